//! Many trials, cut into jobs that any thread or worker can run in any order.
//!
//! A job's result is filed under its number, so nothing depends on who ran it or when.

use crate::job::{HEAD, Job, Watch, endings, weight};
use report::number::for_people;
use scenario::link::Link;
use scenario::{Log, Result, Scenario};
use sim::Digest;
use sim::declare::{Ending, MetricInfo, Source};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

pub const MAX_TRIALS: usize = 1_000_000;
/// The key and label of the one measure that every world has.
pub const LENGTH: (&str, &str) = ("ticks", "Length of the run");
/// Bounds memory where each trial is sampled at many ticks.
const MAX_NUMBERS: usize = 25_000_000;
/// Creature-ticks in a job: some tens of milliseconds.
const JOB_SIZE: usize = 1_000_000;

/// One finished trial.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub seed: u32,
    batch: &'a Batch,
    numbers: &'a [f64],
}

impl<'a> Trial<'a> {
    pub fn ticks(&self) -> u32 {
        self.numbers[0] as u32
    }

    /// Why it stopped short, if it did.
    pub fn ending(&self) -> Option<&'a Ending> {
        self.stop().filter(|&ending| *ending != sim::LAST_TICK)
    }

    /// Why it can go no further, which may be that no run is longer.
    pub fn stop(&self) -> Option<&'a Ending> {
        let index = (self.numbers[1] >= 0.0).then_some(self.numbers[1] as usize)?;
        endings(
            [&self.batch.conditions[0].model].into_iter().chain(&self.batch.later_models).map(Arc::as_ref),
        )
        .nth(index)
    }

    pub fn digest(&self) -> Digest {
        Digest::from((self.numbers[2] as u64) << 32 | self.numbers[3] as u64)
    }

    /// The turns that a fault in some behaviours cut short.
    pub fn faults(&self) -> u64 {
        self.numbers[4] as u64
    }

    /// A metric at the end. `ticks` is the trial's length.
    pub fn last(&self, key: &str) -> Option<f64> {
        if key == LENGTH.0 { Some(self.numbers[0]) } else { self.sample(self.batch.probes.len(), key) }
    }

    /// A metric at one of the batch's probes. After an early end it keeps its last value.
    pub fn at(&self, tick: u32, key: &str) -> Option<f64> {
        self.sample(self.batch.probes.binary_search(&tick).ok()?, key)
    }

    /// Every metric at the probe with this index, or after the last one at the end. NaN stands for no value.
    pub fn samples(&self, probe: usize) -> &'a [f64] {
        &self.numbers[HEAD + probe * self.batch.metrics.len()..][..self.batch.metrics.len()]
    }

    /// The lowest and the highest value in one of the batch's watches. There are none if any tick lacked a value.
    pub fn extremes(&self, watch: Watch) -> Option<[f64; 2]> {
        let from_end = self.batch.watches.len() - self.batch.watches.iter().position(|it| *it == watch)?;
        let pair = &self.numbers[self.numbers.len() - 2 * from_end..];
        (self.ticks() >= watch.to && !pair[0].is_nan()).then(|| [pair[0], pair[1]])
    }

    /// Whether it came out as another did in the metric `key`, and in all of the world's own.
    pub fn is_like(&self, other: &Self, key: &str) -> bool {
        let of_world =
            self.batch.metrics.iter().filter(|it| matches!(it.source, Source::World(_) | Source::Named(_)));
        let mut keys = of_world.map(|metric| metric.key.as_ref()).chain([key, LENGTH.0]);
        self.stop() == other.stop() && keys.all(|key| self.last(key) == other.last(key))
    }

    fn sample(&self, probe: usize, key: &str) -> Option<f64> {
        let metric = self.batch.metrics.iter().position(|metric| metric.key == key)?;
        Some(self.samples(probe)[metric]).filter(|it| !it.is_nan())
    }
}

/// Each that any of them declares, once.
pub(crate) fn all_metrics<'a>(scenarios: impl Iterator<Item = &'a Scenario>) -> Vec<MetricInfo> {
    let mut seen = BTreeSet::new();
    scenarios.flat_map(|it| &it.model.metrics).filter(|metric| seen.insert(&metric.key)).cloned().collect()
}

/// The key and label of each of these, and of a trial's length.
pub fn measures(metrics: &[MetricInfo]) -> Vec<(String, String)> {
    let metrics = metrics.iter().map(|it| (it.key.to_string(), it.label.to_string()));
    metrics.chain([(LENGTH.0.into(), LENGTH.1.into())]).collect()
}

/// Fails for a key that is neither one of these nor the trial's length.
pub(crate) fn check_measure(metrics: &[MetricInfo], key: &str) -> Result<()> {
    let known: Vec<&str> = metrics.iter().map(|it| it.key.as_ref()).chain([LENGTH.0]).collect();
    if known.contains(&key) {
        Ok(())
    } else {
        Err(format!("There is no metric `{}`. There are: {}.", source::shorten(key), known.join(", ")))
    }
}

/// The most work in one trial, in plain creature-ticks.
fn size(scenario: &Scenario, ticks: u32) -> Result<usize> {
    let steps = scenario.model.repertoires.iter().map(|it| it.most_steps()).max().unwrap_or(0);
    scenario.capacity()?;
    Ok(scenario.usual_size().saturating_mul(ticks as usize).saturating_mul(weight(steps)))
}

/// The same seeds in every condition.
pub struct Batch {
    pub conditions: Vec<Scenario>,
    /// What each trial measures. A condition's behaviours may lack some.
    pub metrics: Vec<MetricInfo>,
    pub first_seed: u32,
    pub trials: u32,
    /// Each condition's, once a job has needed it.
    fragments: Vec<OnceLock<String>>,
    /// Played in every trial.
    log: Log,
    /// Those that the log puts in force, which may have other endings.
    later_models: Vec<Arc<sim::Model>>,
    /// Where every trial stops, if not at its own length.
    at: Option<u32>,
    probes: Vec<u32>,
    watches: Vec<Watch>,
    per_job: u32,
    /// Jobs go round the conditions, so that early results cover them all.
    results: Vec<Vec<f64>>,
    done: usize,
}

impl Batch {
    /// `probes` are ticks at which to sample the metrics, besides the end.
    pub fn new(conditions: Vec<Scenario>, first_seed: u32, trials: u32, probes: Vec<u32>) -> Result<Self> {
        Self::measuring(all_metrics(conditions.iter()), conditions, first_seed, trials, probes)
    }

    /// The same with only these metrics.
    pub fn measuring(
        metrics: Vec<MetricInfo>,
        conditions: Vec<Scenario>,
        first_seed: u32,
        trials: u32,
        mut probes: Vec<u32>,
    ) -> Result<Self> {
        probes.sort();
        probes.dedup();
        let total = conditions.len() as u64 * u64::from(trials);
        let width = 2 + (probes.len() + 1) * metrics.len();
        let most = MAX_TRIALS.min(MAX_NUMBERS / width);
        if trials == 0 {
            return Err("The number of trials must be at least 1.".into());
        }
        if total > most as u64 {
            let [total, most] = [total as f64, most as f64].map(for_people);
            let kind = if probes.is_empty() { "" } else { " that is sampled over time" };
            let cause = if width > MAX_NUMBERS / MAX_TRIALS {
                format!(" Each gives {width} numbers, of 25 million in all.")
            } else {
                String::new()
            };
            return Err(format!(
                "{total} trials are over the limit of {most} in one experiment{kind}.{cause}"
            ));
        }
        let mut largest = 1;
        for condition in &conditions {
            largest = largest.max(size(condition, condition.settings.ticks())?);
        }
        let mut batch = Self {
            fragments: vec![OnceLock::new(); conditions.len()],
            conditions,
            metrics,
            first_seed,
            trials,
            log: Log::default(),
            later_models: vec![],
            at: None,
            probes,
            watches: vec![],
            per_job: 1,
            results: vec![],
            done: 0,
        };
        batch.cut_into_jobs(largest);
        Ok(batch)
    }

    pub fn watching(self, watches: Vec<Watch>) -> Self {
        Self { watches, ..self }
    }

    /// Trials of one link from its own seed on, each with its edits and to its tick.
    pub fn of_link(link: &Link, trials: u32) -> Result<Self> {
        let replay = link.replay()?;
        let scenarios = replay.stretches().iter().map(|stretch| &stretch.setup.scenario);
        let (metrics, later_models) =
            (all_metrics(scenarios.clone()), scenarios.skip(1).map(|it| it.model.clone()).collect());
        let plain =
            Self::measuring(metrics, vec![link.scenario.clone()], link.scenario.seed, trials, vec![])?;
        let mut batch = Self { log: link.log.clone(), later_models, at: link.at, ..plain };
        batch.cut_into_jobs(size(&link.scenario, link.end())?);
        Ok(batch)
    }

    /// `trial_size` is the most creature-ticks in one trial.
    fn cut_into_jobs(&mut self, trial_size: usize) {
        self.per_job = (JOB_SIZE / trial_size.max(1)).clamp(1, 1000) as u32;
        self.results = vec![vec![]; self.conditions.len() * self.trials.div_ceil(self.per_job) as usize];
    }

    pub fn job_count(&self) -> usize {
        self.results.len()
    }

    pub fn job(&self, number: usize) -> Job {
        let skipped = (number / self.conditions.len()) as u32 * self.per_job;
        let condition = number % self.conditions.len();
        Job {
            link: self.fragments[condition]
                .get_or_init(|| self.link(condition, self.first_seed).fragment())
                .clone(),
            first_seed: self.first_seed.wrapping_add(skipped),
            trials: self.per_job.min(self.trials - skipped),
            metrics: self.metrics.iter().map(|metric| metric.source.clone()).collect(),
            probes: self.probes.clone(),
            watches: self.watches.clone(),
        }
    }

    fn width(&self) -> usize {
        HEAD + (self.probes.len() + 1) * self.metrics.len() + 2 * self.watches.len()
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
        let jobs = self.results.iter().skip(condition).step_by(self.conditions.len());
        (0..).zip(jobs).flat_map(move |(round, numbers): (u32, _)| {
            (round * self.per_job..).zip(numbers.chunks(self.width())).map(move |(offset, numbers)| Trial {
                seed: self.first_seed.wrapping_add(offset),
                batch: self,
                numbers,
            })
        })
    }

    /// Those of its trials in which the behaviours had a fault.
    pub fn faulty_seeds(&self, condition: usize) -> impl Iterator<Item = u32> {
        self.trials_of(condition).filter(|trial| trial.faults() > 0).map(|trial| trial.seed)
    }

    /// The finished trials of two conditions, seed by seed.
    pub fn pairs(&self, a: usize, b: usize) -> impl Iterator<Item = [Trial<'_>; 2]> + Clone {
        let order = |trial: &Trial| self.place_of(trial);
        let mut others = self.trials_of(b).peekable();
        self.trials_of(a).filter_map(move |trial| {
            while others.next_if(|other| order(other) < order(&trial)).is_some() {}
            Some([trial, others.next_if(|other| other.seed == trial.seed)?])
        })
    }

    /// For each seed on which `read` finds something in all these conditions, the mean of that.
    pub fn averaged(&self, conditions: &[usize], read: impl Fn(&Trial) -> Option<f64>) -> Vec<(u32, f64)> {
        let mut seeds = vec![(0, 0.0); self.trials as usize];
        for trial in conditions.iter().flat_map(|&condition| self.trials_of(condition)) {
            if let Some(value) = read(&trial) {
                let (found, sum) = &mut seeds[self.place_of(&trial)];
                (*found, *sum) = (*found + 1, *sum + value);
            }
        }
        let whole = (0..).zip(seeds).filter(|(_, (found, _))| *found == conditions.len());
        whole.map(|(place, (found, sum))| (self.first_seed.wrapping_add(place), sum / found as f64)).collect()
    }

    /// For each condition, what `read` finds on the seeds where it finds something in them all.
    pub fn balanced(&self, conditions: &[usize], read: impl Fn(&Trial) -> Option<f64>) -> Vec<Vec<f64>> {
        let found = |&condition: &usize| {
            self.trials_of(condition).filter_map(|it| Some((self.place_of(&it), read(&it)?)))
        };
        let mut counts = vec![0; self.trials as usize];
        conditions.iter().flat_map(found).for_each(|(place, _)| counts[place] += 1);
        let is_shared = |(place, _): &(usize, f64)| counts[*place] == conditions.len();
        conditions.iter().map(|it| found(it).filter(is_shared).map(|(_, value)| value).collect()).collect()
    }

    fn place_of(&self, trial: &Trial) -> usize {
        trial.seed.wrapping_sub(self.first_seed) as usize
    }

    pub fn probes(&self) -> &[u32] {
        &self.probes
    }

    /// "15 trials a condition, on seeds 1 to 15", or how few have run so far.
    pub fn extent(&self) -> String {
        let (first, (done, all)) = (self.first_seed, self.progress());
        let counts = || (0..self.conditions.len()).map(|condition| self.trials_of(condition).count());
        let [done_text, all_text, fewest, most] =
            [done, all, counts().min().unwrap_or(0), counts().max().unwrap_or(0)]
                .map(|it| for_people(it as f64));
        match self.trials {
            _ if done < all => {
                let each = if fewest == most { most } else { format!("{fewest} to {most}") };
                format!(
                    "Only {done_text} of {all_text} trials have run: {each} a condition, on seeds from {first}"
                )
            }
            1 => format!("One trial a condition, on seed {first}"),
            trials => {
                format!("{most} trials a condition, on seeds {first} to {}", first.wrapping_add(trials - 1))
            }
        }
    }

    pub fn metric(&self, key: &str) -> Option<&MetricInfo> {
        self.metrics.iter().find(|metric| metric.key == key)
    }

    /// A metric at the end of each trial that has a value for it.
    pub fn values(&self, condition: usize, key: &str) -> Vec<f64> {
        self.trials_of(condition).filter_map(|trial| trial.last(key)).collect()
    }

    /// Opens one trial in the world.
    pub fn link(&self, condition: usize, seed: u32) -> Link {
        let scenario = Scenario { seed, ..self.conditions[condition].clone() };
        Link { log: self.log.clone(), at: self.at, ..scenario.into() }
    }
}
