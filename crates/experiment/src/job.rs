//! The trials that one thread or worker runs at a time.

use scenario::{Replay, Result, link};
use serde::{Deserialize, Serialize};
use sim::declare::{Ending, Source};
use sim::{Model, Simulation};
use source::Cache;
use std::sync::Arc;

/// The numbers of a trial that come before its metrics.
pub const HEAD: usize = 5;
/// Creature-ticks between looks at the clock: about a millisecond.
const WORK_BETWEEN_LOOKS: usize = 20_000;
const MOST_KEPT: usize = 128;

/// Trials of one scenario on consecutive seeds. It is plain data, to be sent to a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Job {
    pub link: String,
    pub first_seed: u32,
    pub trials: u32,
    #[cfg_attr(feature = "typescript", tsify(type = "unknown[]"))]
    pub metrics: Vec<Source>,
    pub probes: Vec<u32>,
    pub watches: Vec<Watch>,
}

/// A metric that is read on every tick from `from` to `to`, for its lowest and highest value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Watch {
    /// An index into the job's.
    pub metric: usize,
    pub from: u32,
    pub to: u32,
}

/// How many plain turns one of this cost is worth.
pub fn weight(turn_cost: usize) -> usize {
    1 + turn_cost / 50
}

/// Every way in which a run under these models, one after another, can stop. A trial names one by its index here.
pub fn endings<'a>(models: impl Iterator<Item = &'a Model>) -> impl Iterator<Item = &'a Ending> {
    [&sim::LAST_TICK].into_iter().chain(models.flat_map(|model| &model.about.endings))
}

impl Job {
    /// For each trial: its last tick, its ending (or −1), the two halves of its digest and its faults; every metric at each
    /// probe and at the end; and the extremes of each watch. NaN stands for no value.
    pub fn run(&self) -> Result<Vec<f64>> {
        Ok(Underway::new(self.clone())?.advance(&mut || false).expect("with no deadline it finishes"))
    }
}

/// A job that can be run a slice at a time, where there is no worker to give it to.
pub struct Underway {
    job: Job,
    ready: Arc<Ready>,
    finished: u32,
    numbers: Vec<f64>,
    trial: Option<Running>,
}

struct Running {
    simulation: Box<dyn Simulation>,
    /// The metrics at each probe so far.
    samples: Vec<Vec<f64>>,
    extremes: Vec<[f64; 2]>,
}

/// A link that has been read and compiled.
struct Ready {
    replay: Replay,
    end: u32,
    /// Ticks between looks at the clock.
    stride: u32,
}

impl Ready {
    /// A thread or a worker is given one scenario's jobs again and again, so it keeps the latest.
    fn of(link: &str) -> Result<Arc<Self>> {
        thread_local!(static KEPT: Cache<String, Result<Arc<Ready>>> = const { Cache::new(MOST_KEPT) });
        KEPT.with(|kept| kept.get(link.into(), || Self::new(link).map(Arc::new)))
    }

    fn new(link: &str) -> Result<Self> {
        let link = link::read(link).whole()?;
        let replay = link.replay()?;
        let stride = WORK_BETWEEN_LOOKS / link.scenario.capacity()? / weight(replay.first().turn_cost());
        // Nothing bounds the crowd in a text's world.
        let stride = if link.scenario.model.rules.is_some() { 1 } else { stride.max(1) as u32 };
        Ok(Self { replay, end: link.end(), stride })
    }
}

impl Underway {
    pub fn new(job: Job) -> Result<Self> {
        Ok(Self { ready: Ready::of(&job.link)?, job, finished: 0, numbers: vec![], trial: None })
    }

    /// Returns the job's numbers once it is done.
    pub fn advance(&mut self, is_time_up: &mut dyn FnMut() -> bool) -> Option<Vec<f64>> {
        while self.finished < self.job.trials {
            let mut trial = self.trial.take().unwrap_or_else(|| self.start());
            let probe = self
                .job
                .probes
                .get(trial.samples.len())
                .map_or(self.ready.end, |&tick| tick.min(self.ready.end));
            let until = probe.min(trial.simulation.tick() + self.ready.stride);
            trial.run_to(until, &self.ready.replay, &self.job);
            if until == probe || trial.simulation.ending().is_some() {
                let metrics = self.job.metrics.iter();
                trial.samples.push(
                    metrics.map(|metric| trial.simulation.metric(metric).unwrap_or(f64::NAN)).collect(),
                );
            }
            if trial.samples.len() > self.job.probes.len() {
                self.finish(trial)
            } else {
                self.trial = Some(trial)
            }
            if is_time_up() {
                return None;
            }
        }
        self.numbers.shrink_to_fit();
        Some(std::mem::take(&mut self.numbers))
    }

    fn start(&self) -> Running {
        let simulation = self.ready.replay.first().start(self.job.first_seed.wrapping_add(self.finished));
        let extremes = vec![[f64::INFINITY, f64::NEG_INFINITY]; self.job.watches.len()];
        let mut trial = Running { simulation, samples: vec![], extremes };
        trial.look(&self.job);
        trial
    }

    fn finish(&mut self, Running { simulation, samples, extremes }: Running) {
        let models = self.ready.replay.stretches().iter().map(|stretch| &*stretch.setup.scenario.model);
        // The text of a fault is the run's own, so only its key is known beforehand.
        let ending = simulation.ending().and_then(|own| endings(models).position(|it| it.key == own.key));
        let digest = u64::from(simulation.digest());
        self.numbers.extend([simulation.tick().into(), ending.map_or(-1.0, |index| index as f64)]);
        self.numbers.extend([digest >> 32, digest].map(|half| f64::from(half as u32)));
        self.numbers.push(simulation.faults() as f64);
        self.numbers.extend(samples.into_iter().flatten().chain(extremes.into_iter().flatten()));
        self.finished += 1;
    }
}

impl Running {
    /// A tick at a time within a watch, and freely outside.
    fn run_to(&mut self, until: u32, replay: &Replay, job: &Job) {
        while self.simulation.tick() < until && self.simulation.ending().is_none() {
            let next = self.simulation.tick() + 1;
            let watched =
                job.watches.iter().filter(|watch| watch.to >= next).map(|watch| watch.from.max(next));
            replay.run_to(self.simulation.as_mut(), watched.fold(until, u32::min));
            self.look(job);
        }
    }

    fn look(&mut self, job: &Job) {
        let tick = self.simulation.tick();
        for (watch, extremes) in job.watches.iter().zip(&mut self.extremes) {
            if (watch.from..=watch.to).contains(&tick) && !extremes[0].is_nan() {
                let [low, high] = *extremes;
                *extremes = self
                    .simulation
                    .metric(&job.metrics[watch.metric])
                    .map_or([f64::NAN; 2], |it| [low.min(it), high.max(it)]);
            }
        }
    }
}
