//! Experiments: what to run, and how to report it. Whoever holds a [`Work`] decides where its jobs run.

mod batch;
mod colony_report;
mod factor;
mod latching_paper;
pub mod stats;
mod sweep;
mod sweep_figure;
mod tidy;

pub use batch::{Batch, Job, MAX_TRIALS, Trial};
pub use tidy::setting_column;

use crate::figure::Figure;
use crate::table::Table;
use crate::{Result, Scenario};
use serde::{Deserialize, Serialize};

/// The studies that can be reproduced: name, title and default number of trials.
pub const STUDIES: [(&str, &str, u32); 2] =
    [("foraging", "The latching paper", 15), ("colony", "The colony report", 40)];

/// An experiment as a link carries it, so its field names are part of the link format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Experiment {
    /// The study to reproduce. Without one, this is a sweep of the link's scenario.
    pub reproduce: Option<String>,
    /// Each like `latch=0,50,100` or `latch=0..100 step 10`.
    pub vary: Vec<String>,
    pub plans: Vec<NamedPlan>,
    pub trials: u32,
    pub analysis: Analysis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct NamedPlan {
    pub name: String,
    /// `plan`, or `plan.ants`.
    pub key: String,
    pub text: String,
}

/// How to look at a sweep's results. Changing it needs no new trials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Analysis {
    /// Without one, the world's headline metric.
    pub metric: Option<String>,
    /// In percent.
    pub confidence: f64,
    /// Compare each condition with the one before it, not with the first.
    pub stepwise: bool,
}

impl Default for Analysis {
    fn default() -> Self {
        Self { metric: None, confidence: 95.0, stepwise: false }
    }
}

pub enum Block {
    Heading(String),
    Text(String),
    Table(Table),
    Figure(Box<Figure>),
}

/// Results for people to read.
pub type Report = Vec<Block>;

pub trait Study: Send + Sync {
    /// Works on whatever trials are done.
    fn report(&self, batch: &Batch, analysis: &Analysis) -> Report;

    /// Results for programs to read.
    fn table(&self, batch: &Batch) -> Table;

    /// The columns that tell a batch's conditions apart.
    fn labels(&self, _batch: &Batch) -> Table {
        Table::default()
    }

    /// What a figure's caption says of the scenario.
    fn subject(&self) -> String {
        String::new()
    }
}

pub struct Work {
    pub batch: Batch,
    study: Box<dyn Study>,
}

impl Work {
    pub fn new(batch: Batch, study: impl Study + 'static) -> Self {
        Self { batch, study: Box::new(study) }
    }

    pub fn report(&self, analysis: &Analysis) -> Report {
        self.study.report(&self.batch, analysis)
    }

    pub fn table(&self) -> Table {
        self.study.table(&self.batch)
    }

    /// A row for each trial.
    pub fn trial_table(&self) -> Table {
        let (columns, rows) = tidy::trials(&self.batch, self.study.labels(&self.batch));
        Table { columns, rows: rows.collect() }
    }

    /// The same as CSV, without holding every cell in memory.
    pub fn trial_csv(&self) -> String {
        let (columns, rows) = tidy::trials(&self.batch, self.study.labels(&self.batch));
        crate::table::csv(&columns, rows)
    }

    pub fn condition_names(&self) -> Vec<String> {
        tidy::names(&self.study.labels(&self.batch))
    }

    pub fn caption(&self, figure: &Figure, link: &str) -> String {
        let Batch { trials, first_seed, .. } = self.batch;
        let (done, all) = self.batch.progress();
        let stopped =
            if done < all { format!(" (stopped after {done} of {all} trials)") } else { String::new() };
        let seeds = format!("seeds {first_seed} to {}", first_seed.wrapping_add(trials - 1));
        format!(
            "{}. {} {trials} trials a condition, on {seeds}{stopped}. Made with Animat Lab: {link}",
            figure.title,
            self.study.subject()
        )
    }
}

impl Experiment {
    /// Refuses, before any trial runs, whatever cannot be done.
    pub fn prepare(&self, scenario: &Scenario) -> Result<Work> {
        if !(50.0..=99.9999).contains(&self.analysis.confidence) {
            return Err(format!(
                "The confidence level must be from 50 to 99.9999 percent, not {}.",
                self.analysis.confidence
            ));
        }
        match self.reproduce.as_deref() {
            None => sweep::prepare(self, scenario),
            Some("foraging") => latching_paper::prepare(scenario.seed, self.trials),
            Some("colony") => colony_report::prepare(scenario.seed, self.trials),
            Some(other) => Err(format!(
                "There is no study called `{}`. Reproduce `foraging` or `colony`.",
                sim::settings::shorten(other)
            )),
        }
    }
}
