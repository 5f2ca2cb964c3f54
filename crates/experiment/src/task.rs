//! A batch of trials, with the study that makes sense of them.

use crate::{Batch, LENGTH, ReportOptions, tidy};
use report::Report;
use report::figure::Figure;
use report::table::Table;

pub trait Study: Send + Sync {
    /// Works on whatever trials are done.
    fn report(&self, batch: &Batch, analysis: &ReportOptions) -> Report;

    /// Results for programs to read.
    fn table(&self, batch: &Batch, analysis: &ReportOptions) -> Table;

    /// The columns that tell a batch's conditions apart.
    fn labels(&self, _batch: &Batch) -> Table {
        Table::default()
    }

    /// More columns on each condition, which come last in a table for programs.
    fn notes(&self) -> Table {
        Table::default()
    }

    /// What a figure's caption says of the scenario.
    fn subject(&self) -> String {
        String::new()
    }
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

    /// A row for each trial.
    pub fn trial_table(&self) -> Table {
        let (columns, rows) = tidy::trials(&self.batch, self.study.labels(&self.batch), self.study.notes());
        Table { columns, rows: rows.collect() }
    }

    /// The same as CSV, without holding every cell in memory.
    pub fn trial_csv(&self) -> String {
        let (columns, rows) = tidy::trials(&self.batch, self.study.labels(&self.batch), self.study.notes());
        report::table::csv(&columns, rows)
    }

    /// The key and label of each thing that its trials measure.
    pub fn measures(&self) -> Vec<(String, String)> {
        let metrics = self.batch.metrics.iter().map(|it| (it.key.to_string(), it.label.to_string()));
        metrics.chain([(LENGTH.0.into(), LENGTH.1.into())]).collect()
    }

    pub fn condition_names(&self) -> Vec<String> {
        tidy::names(&self.study.labels(&self.batch))
    }

    pub fn caption(&self, figure: &Figure, link: &str) -> String {
        let (subject, extent) = (self.study.subject(), self.batch.extent());
        format!("{}. {subject} {extent}. {}Made with Animat Lab: {link}", figure.title, figure.caveat)
    }
}
