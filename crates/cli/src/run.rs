//! `animat run`: one run, or the means of several. A link that compares two scenarios runs both.

use crate::args::{Format, RunArgs};
use crate::fault::OrFail;
use crate::input::whole_number;
use crate::trials::complete;
use crate::{output, raw};
use anyhow::Result;
use experiment::stats::Summary;
use experiment::{Batch, MAX_TRIALS, Mishaps};
use report::join::{one_above_the_other, side_by_side};
use report::number::for_people;
use report::table::{Cell, Table};
use scenario::link::Link;
use serde_json::{Value, json};
use sim::Digest;
use sim::declare::Ending;

pub fn run(args: &RunArgs, format: Format) -> Result<String> {
    let trials =
        args.trials.as_ref().map_or(Ok(1), |text| whole_number("--trials", text, 1, MAX_TRIALS as u32))?;
    let link = args.scenario.load()?.runnable()?;
    // A keeps step with B, whatever its own length.
    let link = Link { at: Some(link.end()), ..link };
    let files = raw::prepare(args, &link, trials)?;
    let a = link.side_a().map(|a| Outcome::of(&a, trials, "A: ")).transpose()?;
    let b = Outcome::of(&link, trials, if a.is_some() { "B: " } else { "" })?;
    files.iter().try_for_each(raw::RawFile::write)?;
    if files.iter().any(|file| file.destination.is_standard_output()) {
        return Ok(String::new());
    }
    Ok(match (format, a) {
        (Format::Json, None) => output::json(&b.json()),
        (Format::Json, Some(a)) => {
            let mut result = b.json();
            result["compare"] = a.json();
            output::json(&result)
        }
        (Format::Csv, None) => b.row().to_csv(),
        (Format::Csv, Some(a)) => one_above_the_other([a.row(), b.row()]).to_csv(),
        (Format::Text, None) => format!("{}\n{}", b.heading(), b.metrics().to_text()),
        (Format::Text, Some(a)) => {
            let mut both = side_by_side([a.metrics(), b.metrics()], 1);
            both.remove_column("seeds_difference");
            format!("A: {}B: {}\n{}", a.heading(), b.heading(), both.to_text())
        }
    })
}

/// Runs a trial again, to say where its behaviours first went wrong.
fn first_fault(link: &Link) -> Option<String> {
    let replay = link.replay().ok()?;
    let mut simulation = replay.first().start(link.scenario.seed);
    while simulation.faults() == 0 && simulation.ending().is_none() && simulation.tick() < link.end() {
        let next = simulation.tick() + 1;
        replay.run_to(simulation.as_mut(), next);
    }
    let model = &replay.at(simulation.tick().saturating_sub(1)).setup.scenario.model;
    let incident = *simulation.first_faults().first()?;
    Some(format!("On seed {}, at tick {}, {}", link.scenario.seed, incident.tick, model.account_of(incident)))
}

/// Runs a trial again, for the words of an ending that only the run itself has.
fn own_ending(link: &Link) -> Option<Ending> {
    let replay = link.replay().ok()?;
    let mut simulation = replay.first().start(link.scenario.seed);
    replay.run_to(simulation.as_mut(), link.end());
    simulation.ending().cloned()
}

/// The finished trials of one link.
struct Outcome {
    batch: Batch,
    /// What ran, in words.
    summary: String,
    /// The first fault or overrun of a world's text, with its seed.
    mishap: Option<(u32, Ending)>,
}

impl Outcome {
    /// `side` starts its warning.
    fn of(link: &Link, trials: u32, side: &str) -> Result<Self> {
        let mut batch = Batch::of_link(link, trials).or_fail()?;
        complete(&mut batch)?;
        let longest = batch.trials_of(0).map(|trial| trial.ticks()).max().unwrap_or(0);
        let summary = link.scenario.summary() + &link.replay().or_fail()?.edits_summary(longest);
        if let Some(account) = batch.faulty_seeds(0).next().and_then(|seed| first_fault(&batch.link(0, seed)))
        {
            output::warn(&format!("warning: {side}{account}\n"));
        }
        let stopped = batch.trials_of(0).find(|trial| trial.stop().is_some_and(Ending::is_mishap));
        let mishap = stopped.and_then(|trial| Some((trial.seed, own_ending(&batch.link(0, trial.seed))?)));
        if let Some((seed, ending)) = mishap.as_ref().filter(|_| trials > 1) {
            output::warn(&format!("warning: {side}On seed {seed}: {}\n", ending.text));
        }
        Ok(Self { batch, summary, mishap })
    }

    fn is_single(&self) -> bool {
        self.batch.trials == 1
    }

    fn mean(&self, key: &str) -> Cell {
        Summary::of(&self.batch.values(0, key)).map(|summary| summary.mean).into()
    }

    /// How many seeds a mean covers. One on which nobody was left has no part in a mean over the living.
    fn count(&self, key: &str) -> usize {
        self.batch.values(0, key).len()
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.batch.metrics.iter().map(|metric| metric.key.as_ref())
    }

    fn digest(&self) -> Digest {
        match self.batch.trials_of(0).map(|trial| trial.digest()).collect::<Vec<_>>().as_slice() {
            [only] => *only,
            all => all.iter().fold(Digest::default(), |mut sum, digest| *sum.text(&digest.to_string())),
        }
    }

    fn endings(&self) -> Vec<(&Ending, usize)> {
        if let Some((_, ending)) = self.mishap.as_ref().filter(|_| self.is_single()) {
            return vec![(ending, 1)];
        }
        let mut endings: Vec<&Ending> = self.batch.trials_of(0).filter_map(|trial| trial.stop()).collect();
        endings.sort_by_key(|ending| &ending.key);
        endings.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
    }

    fn json(&self) -> Value {
        let metrics: Value = self.keys().map(|key| (key, Value::from(&self.mean(key)))).collect();
        let (ticks, endings) = (Value::from(&self.mean("ticks")), self.endings());
        let mut result = json!({ "ticks": ticks, "digest": self.digest().to_string(), "metrics": metrics });
        if self.is_single() {
            result["ended"] =
                json!(endings.first().map(|(it, _)| json!({ "reason": it.key, "message": it.text })));
        } else {
            result["trials"] = self.batch.trials.into();
            result["endings"] = endings.iter().map(|(ending, count)| (ending.key.as_ref(), *count)).collect();
            result["seeds"] = self.keys().map(|key| (key, self.count(key))).collect();
        }
        result
    }

    fn row(&self) -> Table {
        let ended = self.batch.trials_of(0).filter(|trial| trial.ending().is_some()).count();
        let mut table = Table::new(["seed", "trials", "ticks", "ended_early"]);
        table.push([
            self.batch.first_seed.into(),
            self.batch.trials.into(),
            self.mean("ticks"),
            ended.into(),
        ]);
        self.keys().for_each(|key| table.add_column(key, [self.mean(key)]));
        for metric in self.batch.metrics.iter().filter(|it| it.is_mean && !self.is_single()) {
            table.add_column(format!("{}_n", metric.key), [self.count(&metric.key).into()]);
        }
        table
    }

    fn heading(&self) -> String {
        let Batch { first_seed: seed, trials, .. } = self.batch;
        let length = for_people(self.mean("ticks").number().unwrap_or(0.0));
        let unit = if length == "1" { "tick" } else { "ticks" };
        let seeds = if self.is_single() {
            format!("seed {seed}")
        } else {
            format!("means over {trials} seeds from {seed}")
        };
        let mut text = format!("{} ({seeds}): {length} {unit}, digest {}\n", self.summary, self.digest());
        for (ending, times) in self.endings() {
            let on = if self.is_single() { String::new() } else { format!("On {times} of {trials} seeds: ") };
            text += &format!("{on}{}\n", ending.text);
        }
        let Mishaps { deaths, faults, .. } = Mishaps::of(&self.batch, 0);
        let faults = faults.map(|faults| format!("Beware: {faults}"));
        deaths.into_iter().chain(faults).fold(text, |text, clause| text + &clause + ".\n")
    }

    fn metrics(&self) -> Table {
        let mut table = Table::new(["metric", "value"]);
        self.keys().for_each(|key| table.push([key.into(), self.mean(key)]));
        if !self.is_single() {
            table.add_column("seeds", self.keys().map(|key| self.count(key).into()));
        }
        table
    }
}
