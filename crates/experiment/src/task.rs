//! A batch of trials, with the study that makes sense of them.

use crate::{Batch, ReportOptions, Rounds, tidy};
use report::figure::Figure;
use report::table::Table;
use report::{Report, Stream};
use scenario::Result;
use serde::Serialize;

pub trait Study: Send + Sync {
    /// Works on whatever trials are done.
    fn report(&self, batch: &Batch, analysis: &ReportOptions) -> Report;

    /// Results for programs to read.
    fn table(&self, batch: &Batch, analysis: &ReportOptions) -> Table;

    /// The columns that tell a batch's conditions apart.
    fn labels(&self, batch: &Batch) -> Table;

    /// More columns on each condition, which come last in a table for programs.
    fn notes(&self) -> Table {
        Table::default()
    }

    /// What a figure's caption says of the scenario.
    fn subject(&self) -> String;

    /// The same options with each open choice made.
    fn settle(&self, analysis: &ReportOptions) -> Result<ReportOptions> {
        Ok(analysis.clone())
    }

    /// Takes in a finished batch, and gives any that must follow.
    fn next_round(&mut self, _finished: &Batch) -> Result<Option<Batch>> {
        Ok(None)
    }

    /// Trials done, and trials in all.
    fn progress(&self, batch: &Batch) -> (usize, usize) {
        batch.progress()
    }

    /// Which trials a figure rests on.
    fn extent(&self, batch: &Batch) -> String {
        batch.extent()
    }

    /// What a search has found so far.
    fn finding(&self, _batch: &Batch) -> Option<Finding> {
        None
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Finding {
    /// "latch=50, trigger=200".
    pub name: String,
    /// These two have each searched setting's key and value, as a user would write them.
    pub best: Vec<(String, String)>,
    pub start: Vec<(String, String)>,
    /// All of it, for programs.
    #[serde(skip)]
    pub json: serde_json::Value,
}

pub struct Task {
    pub batch: Batch,
    study: Box<dyn Study>,
}

impl Task {
    pub fn new(batch: Batch, study: impl Study + 'static) -> Self {
        Self { batch, study: Box::new(study) }
    }

    pub fn report(&self, analysis: &ReportOptions) -> Report {
        self.study.report(&self.batch, analysis)
    }

    pub fn table(&self, analysis: &ReportOptions) -> Table {
        self.study.table(&self.batch, analysis)
    }

    /// Results for programs, or with `per_trial` what they were worked out from.
    pub fn rows(&self, analysis: &ReportOptions, per_trial: bool) -> Stream<'_> {
        let (batch, labels) = (&self.batch, self.study.labels(&self.batch));
        match (per_trial, analysis.over_time && self.is_sampled()) {
            (true, over_time) => tidy::trials(batch, labels, self.study.notes(), over_time),
            (false, true) => tidy::courses(batch, labels, analysis),
            (false, false) => self.table(analysis).into(),
        }
    }

    /// Whether it can be shown over time.
    pub fn is_sampled(&self) -> bool {
        !self.batch.probes().is_empty()
    }

    pub fn settle(&self, analysis: &ReportOptions) -> Result<ReportOptions> {
        self.study.settle(analysis)
    }

    pub fn finding(&self) -> Option<Finding> {
        self.study.finding(&self.batch)
    }

    pub fn condition_names(&self) -> Vec<String> {
        tidy::names(&self.study.labels(&self.batch))
    }

    pub fn caption(&self, figure: &Figure, link: &str) -> String {
        let (subject, extent) = (self.study.subject(), self.study.extent(&self.batch));
        format!("{}. {subject} {extent}. {}Made with Animat Lab: {link}", figure.title, figure.caveat)
    }
}

impl Rounds for Task {
    fn batch(&mut self) -> &mut Batch {
        &mut self.batch
    }

    fn next_round(&mut self) -> Result<bool> {
        let Some(next) = self.study.next_round(&self.batch)? else { return Ok(false) };
        self.batch = next;
        Ok(true)
    }

    fn progress(&self) -> (usize, usize) {
        self.study.progress(&self.batch)
    }
}
