//! Many trials, cut into jobs that any thread or worker can run in any order.
//!
//! A job's result is filed under its number, so nothing depends on who ran it or when.

use crate::link::{self, Link};
use crate::table::for_people;
use crate::{Result, Scenario};
use serde::{Deserialize, Serialize};
use sim::Model;
use sim::declare::Ending;

pub const MAX_TRIALS: usize = 1_000_000;
/// Bounds memory where each trial is sampled at many ticks.
const MAX_NUMBERS: usize = 25_000_000;
/// Creature-ticks in a job: some tens of milliseconds.
const JOB_SIZE: usize = 1_000_000;

/// Trials of one scenario on consecutive seeds. It is plain data, to be sent to a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Job {
    pub link: String,
    pub first_seed: u32,
    pub trials: u32,
    pub probes: Vec<u32>,
}

impl Job {
    /// For each trial: its last tick, its ending (or −1), then every metric at each probe and at the end.
    /// NaN stands for no value.
    pub fn run(&self) -> Result<Vec<f64>> {
        let setup = link::read(&self.link).whole()?.scenario.setup()?;
        let (model, end) = (setup.scenario.model(), setup.scenario.settings.ticks());
        let mut numbers = Vec::new();
        for trial in 0..self.trials {
            let mut simulation = setup.start(self.first_seed.wrapping_add(trial));
            let mut samples = Vec::new();
            for &tick in self.probes.iter().chain([&end]) {
                simulation.run_to(tick.min(end));
                samples.extend(
                    (0..model.metrics.len()).map(|metric| simulation.metric(metric).unwrap_or(f64::NAN)),
                );
            }
            let ending = model.about.endings.iter().position(|it| Some(*it) == simulation.ending());
            numbers.extend([simulation.tick().into(), ending.map_or(-1.0, |index| index as f64)]);
            numbers.extend(samples);
        }
        Ok(numbers)
    }
}

/// One finished trial.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub seed: u32,
    model: &'static Model,
    probes: &'a [u32],
    numbers: &'a [f64],
}

impl Trial<'_> {
    pub fn ticks(&self) -> u32 {
        self.numbers[0] as u32
    }

    /// Why it stopped short, if it did.
    pub fn ending(&self) -> Option<&'static Ending> {
        (self.numbers[1] >= 0.0).then(|| self.model.about.endings[self.numbers[1] as usize])
    }

    /// A metric at the end. `ticks` is the trial's length.
    pub fn last(&self, key: &str) -> Option<f64> {
        if key == "ticks" { Some(self.numbers[0]) } else { self.sample(self.probes.len(), key) }
    }

    /// A metric at one of the batch's probes. After an early end it keeps its last value.
    pub fn at(&self, tick: u32, key: &str) -> Option<f64> {
        self.sample(self.probes.binary_search(&tick).ok()?, key)
    }

    fn sample(&self, probe: usize, key: &str) -> Option<f64> {
        Some(self.numbers[2 + probe * self.model.metrics.len() + self.model.metric(key)?])
            .filter(|it| !it.is_nan())
    }
}

/// The same seeds in every condition.
pub struct Batch {
    pub conditions: Vec<Scenario>,
    pub first_seed: u32,
    pub trials: u32,
    probes: Vec<u32>,
    per_job: u32,
    /// Jobs go round the conditions, so that early results cover them all.
    results: Vec<Vec<f64>>,
    done: usize,
}

impl Batch {
    /// `probes` are ticks at which to sample the metrics, besides the end.
    pub fn new(
        conditions: Vec<Scenario>,
        first_seed: u32,
        trials: u32,
        mut probes: Vec<u32>,
    ) -> Result<Self> {
        probes.sort();
        probes.dedup();
        let total = conditions.len() as u64 * u64::from(trials);
        let width = conditions.first().map_or(1, |it| 2 + (probes.len() + 1) * it.model().metrics.len());
        let most = MAX_TRIALS.min(MAX_NUMBERS / width);
        if trials == 0 {
            return Err("The number of trials must be at least 1.".into());
        }
        if total > most as u64 {
            let [total, most] = [total as f64, most as f64].map(for_people);
            return Err(format!("{total} trials are over the limit of {most} in one experiment."));
        }
        let mut largest = 1;
        for condition in &conditions {
            largest = largest
                .max(condition.settings.capacity()?.saturating_mul(condition.settings.ticks() as usize));
        }
        let per_job = (JOB_SIZE / largest).clamp(1, 1000) as u32;
        let results = vec![vec![]; conditions.len() * trials.div_ceil(per_job) as usize];
        Ok(Self { conditions, first_seed, trials, probes, per_job, results, done: 0 })
    }

    pub fn job_count(&self) -> usize {
        self.results.len()
    }

    pub fn job(&self, number: usize) -> Job {
        let skipped = (number / self.conditions.len()) as u32 * self.per_job;
        Job {
            link: Link::from(self.conditions[number % self.conditions.len()].clone()).fragment(),
            first_seed: self.first_seed.wrapping_add(skipped),
            trials: self.per_job.min(self.trials - skipped),
            probes: self.probes.clone(),
        }
    }

    fn width(&self) -> usize {
        2 + (self.probes.len() + 1) * self.conditions[0].model().metrics.len()
    }

    pub fn accept(&mut self, number: usize, numbers: Vec<f64>) {
        self.done += numbers.len() / self.width();
        self.results[number] = numbers;
    }

    /// Trials done, and trials in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.conditions.len() * self.trials as usize)
    }

    /// A condition's finished trials, in order of seed.
    pub fn trials_of(&self, condition: usize) -> impl Iterator<Item = Trial<'_>> + Clone {
        let model = self.conditions[condition].model();
        let jobs = self.results.iter().skip(condition).step_by(self.conditions.len());
        (0..).zip(jobs).flat_map(move |(round, numbers): (u32, _)| {
            (round * self.per_job..).zip(numbers.chunks(self.width())).map(move |(offset, numbers)| Trial {
                seed: self.first_seed.wrapping_add(offset),
                model,
                probes: &self.probes,
                numbers,
            })
        })
    }

    /// A metric at the end of each trial that has a value for it.
    pub fn values(&self, condition: usize, key: &str) -> Vec<f64> {
        self.trials_of(condition).filter_map(|trial| trial.last(key)).collect()
    }

    /// Opens one trial in the world.
    pub fn link(&self, condition: usize, seed: u32) -> Link {
        Scenario { seed, ..self.conditions[condition].clone() }.into()
    }
}
