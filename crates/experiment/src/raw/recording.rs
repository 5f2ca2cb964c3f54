//! Runs trials for their raw data, a slice at a time and within a limit.

use super::series::{Metrics, Samples};
use super::trace::{Creatures, Turns};
use report::csv::{CsvWriter, in_memory};
use report::number::for_people;
use report::table::Cell;
use scenario::link::Link;
use scenario::{Replay, Result};
use serde::Deserialize;
use sim::{MOST_BUCKETS, Simulation};

/// About a megabyte.
const VALUES_IN_A_SLICE: u64 = 150_000;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// A row for each creature and sampled tick.
    Trace,
    /// A row for each sampled tick.
    Series,
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub subject: Subject,
    /// Without one, a trace has every tick, and a long series has means over stretches of ticks.
    pub every: Option<u32>,
    pub trials: u32,
    /// Rows × columns.
    pub most_values: u64,
}

enum Form {
    Trace(Creatures),
    Series(Metrics),
}

pub struct Recording {
    request: Request,
    form: Form,
    columns: Vec<String>,
    /// Two in a comparison, A first.
    sides: Vec<Replay>,
    end: u32,
    /// If its creatures stay as many as they start.
    likely_values: u64,
}

impl Recording {
    pub fn new(link: &Link, request: Request) -> Result<Self> {
        let sides = link.side_a().iter().chain([link]).map(Link::replay).collect::<Result<Vec<_>>>()?;
        let (end, every) = (link.end(), request.every.unwrap_or(1));
        let founders = |side: &Replay| side.first().start(link.scenario.seed).creatures().count() as u64;
        let (form, mut rows) = match request.subject {
            Subject::Trace => (Form::Trace(Creatures::new(&sides)), sides.iter().map(founders).sum()),
            Subject::Series => (Form::Series(Metrics::new(&sides)), sides.len() as u64),
        };
        let (mut columns, most_samples) = match &form {
            Form::Trace(creatures) => (creatures.columns(), u32::MAX),
            Form::Series(metrics) => {
                (metrics.columns(), request.every.map_or(MOST_BUCKETS as u32, |_| u32::MAX))
            }
        };
        if sides.len() > 1 {
            columns.push("side".into());
        }
        rows =
            rows.saturating_mul(u64::from(request.trials) * u64::from((end / every + 1).min(most_samples)));
        let likely_values = rows.saturating_mul(columns.len() as u64);
        let recording = Self { request, form, columns, sides, end, likely_values };
        recording
            .check(likely_values)
            .map_err(|fault| format!("That is about {} rows. {fault}", for_people(rows as f64)))?;
        Ok(recording)
    }

    /// Fails once so many have been written that they pass the limit.
    pub fn check(&self, values: u64) -> Result<()> {
        let [rows, most] = [self.request.most_values / self.columns.len() as u64, self.request.most_values]
            .map(|it| for_people(it as f64));
        if values <= self.request.most_values {
            Ok(())
        } else {
            Err(format!(
                "The limit is {most} values, which is {rows} rows of these {} columns. Sample less often, or take fewer ticks or trials.",
                self.columns.len()
            ))
        }
    }

    pub fn header(&self) -> String {
        let is_ascii = matches!(&self.form, Form::Series(_)) || self.sides.iter().all(super::trace::is_ascii);
        in_memory(|out| CsvWriter::begin(out, &self.columns, is_ascii)?.finish())
    }

    /// One for each trial and side.
    pub fn take_count(&self) -> usize {
        self.request.trials as usize * self.sides.len()
    }

    pub fn likely_values_of_a_take(&self) -> u64 {
        self.likely_values / self.take_count() as u64
    }

    pub fn take(&self, number: usize) -> Take {
        let side = number % self.sides.len();
        let setup = self.sides[side].first();
        let seed = setup.scenario.seed.wrapping_add((number / self.sides.len()) as u32);
        let (turns, samples) = Default::default();
        Take { side, seed, simulation: setup.start(seed), has_begun: false, turns, samples, values: 0 }
    }
}

/// The rows of one trial, or of one side of it.
pub struct Take {
    side: usize,
    seed: u32,
    simulation: Box<dyn Simulation>,
    has_begun: bool,
    turns: Turns,
    samples: Samples,
    /// So far.
    pub values: u64,
}

impl Take {
    /// Adds rows to `out` until that holds a megabyte, or time is up. Says whether the trial is done.
    pub fn advance(
        &mut self,
        recording: &Recording,
        out: &mut Vec<u8>,
        is_time_up: &mut dyn FnMut() -> bool,
    ) -> bool {
        let (mut writer, until) = (CsvWriter::new(out), self.values + VALUES_IN_A_SLICE);
        while !self.is_done(recording) && self.values < until {
            self.sample(recording, &mut writer);
            if is_time_up() {
                break;
            }
        }
        writer.finish().expect("memory takes any write");
        self.is_done(recording)
    }

    /// From 0 to 1.
    pub fn progress(&self, recording: &Recording) -> f64 {
        f64::from(self.simulation.tick()) / f64::from(recording.end.max(1))
    }

    fn is_done(&self, recording: &Recording) -> bool {
        self.has_begun && (self.simulation.tick() >= recording.end || self.simulation.ending().is_some())
    }

    /// Runs a tick, unless it has yet to sample the start. Says whether it has reached one to be sampled.
    fn step(&mut self, recording: &Recording) -> bool {
        if !self.has_begun {
            self.has_begun = true;
            return true;
        }
        let (replay, simulation) = (&recording.sides[self.side], self.simulation.as_mut());
        let tick = simulation.tick() + 1;
        let is_sampled = tick.is_multiple_of(recording.request.every.unwrap_or(1));
        if is_sampled && matches!(recording.form, Form::Trace(_)) {
            self.turns.clear();
            replay.step(simulation, &mut self.turns);
            replay.touch(simulation);
        } else {
            replay.run_to(simulation, tick);
        }
        // An edit may end the run before its tick begins.
        is_sampled && simulation.tick() == tick
    }

    fn sample(&mut self, recording: &Recording, writer: &mut CsvWriter<&mut Vec<u8>>) {
        let (is_sampled, is_done) = (self.step(recording), self.is_done(recording));
        let (replay, every) = (&recording.sides[self.side], recording.request.every);
        let side = (recording.sides.len() > 1).then(|| Cell::from(["A", "B"][self.side]));
        let mut write = |row: &mut Vec<Cell>| {
            row.extend(side.clone());
            self.values += row.len() as u64;
            writer.row(row).expect("memory takes any write");
        };
        let simulation = self.simulation.as_ref();
        match &recording.form {
            Form::Trace(creatures) if is_sampled => {
                creatures.rows(self.side, replay, self.seed, simulation, &self.turns, &mut write)
            }
            Form::Trace(_) => {}
            Form::Series(metrics) => {
                let mut write = |tick, values: &[Cell]| {
                    write(&mut metrics.row(self.side, replay, self.seed, tick, values))
                };
                match every {
                    Some(_) if is_sampled => write(simulation.tick().into(), &metrics.now(simulation)),
                    Some(_) => {}
                    None => {
                        self.samples.add(metrics, simulation);
                        if is_done {
                            self.samples.rows().for_each(|(tick, values)| write(tick, &values));
                        }
                    }
                }
            }
        }
    }
}
