//! Turns what an experiment asks for into a task.

use crate::{Experiment, Task, colony_report, latching_paper, search, sweep};
use scenario::{Result, Scenario};

/// The studies that can be reproduced: name, title and default number of trials.
pub const STUDIES: [(&str, &str, u32); 2] =
    [("foraging", "The latching paper", 15), ("colony", "The colony report", 40)];

impl Experiment {
    /// Refuses, before any trial runs, whatever cannot be done.
    pub fn prepare(&self, scenario: &Scenario) -> Result<Task> {
        if !(50.0..=99.9999).contains(&self.analysis.confidence) {
            return Err(format!(
                "The confidence level must be from 50 to 99.9999 percent, not {}.",
                self.analysis.confidence
            ));
        }
        match self.reproduce.as_deref() {
            None if let Some(aim) = &self.search => search::prepare(self, aim, scenario),
            None => sweep::prepare(&self.following(scenario).with_every_factor(), scenario),
            Some("foraging") => latching_paper::prepare(scenario.seed, self.trials),
            Some("colony") => colony_report::prepare(scenario.seed, self.trials),
            Some(other) => Err(format!(
                "There is no study called `{}`. Reproduce `foraging` or `colony`.",
                source::shorten(other)
            )),
        }
    }
}
