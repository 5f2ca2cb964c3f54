//! A search for the best settings of a noisy world. See `docs/experiments.md`.

mod findings;
mod judge;
mod rounds;
mod sampling;
mod space;

use crate::{Aim, Batch, Experiment, Finding, MAX_TRIALS, ReportOptions, Study, Task};
use judge::Judge;
use report::number::for_people;
use report::table::Table;
use rounds::{LEAST_TRIALS, Search};
use scenario::{Result, Scenario, Setup};
use space::Space;

/// For each setting, unless the user says how many in all.
pub const SEARCH_TRIALS: u32 = 2000;

pub fn prepare(experiment: &Experiment, aim: &Aim, base: &Scenario) -> Result<Task> {
    if !experiment.plans.is_empty() {
        return Err("A search varies only settings. To compare texts, use a sweep.".into());
    }
    let base = &mut base.clone();
    aim.from.iter().try_for_each(|(key, value)| base.set(key, value))?;
    Setup::new(base)?;
    let (space, judge) = (Space::new(&experiment.vary, base)?, Judge::new(aim, &base.model.metrics)?);
    let (budget, least) = (experiment.trials as usize, LEAST_TRIALS * (1 + space.ranges.len()));
    if !(least..=MAX_TRIALS).contains(&budget) {
        let [budget, least, most] = [budget, least, MAX_TRIALS].map(|it| for_people(it as f64));
        return Err(format!(
            "This search takes from {least} trials in all to the limit of {most}, not {budget}."
        ));
    }
    let mut search = Search::new(space, judge, budget);
    Ok(Task::new(search.batch()?, search))
}

impl Study for Search {
    fn report(&self, batch: &Batch, analysis: &ReportOptions) -> report::Report {
        findings::for_people(self, batch, analysis)
    }

    fn table(&self, _: &Batch, _: &ReportOptions) -> Table {
        findings::everything_tried(self)
    }

    fn labels(&self, _: &Batch) -> Table {
        findings::settings(self, self.field.iter())
    }

    fn subject(&self) -> String {
        findings::subject(self)
    }

    fn next_round(&mut self, finished: &Batch) -> Result<Option<Batch>> {
        self.take_in(finished).then(|| self.batch()).transpose()
    }

    fn progress(&self, batch: &Batch) -> (usize, usize) {
        if self.is_done() { (self.spent, self.spent) } else { (self.spent + batch.progress().0, self.budget) }
    }

    fn extent(&self, batch: &Batch) -> String {
        format!(
            "{} trials in all, on seeds from {}",
            for_people(self.progress(batch).0 as f64),
            self.space.base.seed
        )
    }

    fn finding(&self, batch: &Batch) -> Option<Finding> {
        let (space, best) = (&self.space, &self.best()?.values);
        let json = findings::for_programs(self, batch);
        Some(Finding {
            name: space.name(best),
            best: space.written(best),
            start: space.written(&space.start()),
            json,
        })
    }
}
