//! `animat run`: one run, or the means of several.

use crate::args::{Format, ScenarioArgs};
use crate::experiments::complete;
use crate::fault::OrFail;
use crate::input::whole_number;
use crate::output::{self, Destination};
use anyhow::Result;
use experiment::stats::Summary;
use experiment::{Batch, MAX_TRIALS, Trial};
use live::{Live, view};
use report::table::{Cell, Table, for_people};
use scenario::link::Link;
use serde_json::{Value, json};
use sim::Digest;
use sim::declare::Ending;
use std::path::Path;

pub fn run(
    args: &ScenarioArgs,
    trials: Option<&str>,
    series: Option<&Path>,
    format: Format,
) -> Result<String> {
    let trials = trials.map_or(Ok(1), |text| whole_number("--trials", text, 1, MAX_TRIALS as u32))?;
    let series = series.map(|path| Destination::new("--series", path, &args.files())).transpose()?;
    let link = args.load()?.runnable()?;
    let mut batch = Batch::of_link(&link, trials).or_fail()?;
    complete(&mut batch)?;
    let outcomes: Vec<Trial> = batch.trials_of(0).collect();
    if let Some(series) = series {
        series.write(&series_csv(&link, outcomes[0].ticks()))?;
    }
    Ok(show(&link, &outcomes, format))
}

fn series_csv(link: &Link, end: u32) -> String {
    let (mut live, _) = Live::open(&Link { at: Some(end), ..link.clone() });
    live.advance(0, &mut || false);
    view::with_settings(live.timeline(), view::series_table(live.timeline(), None), true).to_csv()
}

fn show(link: &Link, outcomes: &[Trial], format: Format) -> String {
    let mean = |value: &dyn Fn(&Trial) -> Option<f64>| {
        Cell::from(
            Summary::of(&outcomes.iter().filter_map(value).collect::<Vec<_>>()).map(|summary| summary.mean),
        )
    };
    let ticks = mean(&|outcome| Some(outcome.ticks().into()));
    let keys = link.scenario.model.metrics.iter().map(|metric| metric.key.as_ref());
    let metrics: Vec<(&str, Cell)> = keys.map(|key| (key, mean(&|it| it.last(key)))).collect();
    let digest = match outcomes {
        [only] => only.digest(),
        all => all.iter().fold(Digest::default(), |mut sum, trial| *sum.text(&trial.digest().to_string())),
    };
    let mut endings: Vec<&Ending> = outcomes.iter().filter_map(|outcome| outcome.stop()).collect();
    endings.sort_by_key(|ending| &ending.key);
    let endings: Vec<(&Ending, usize)> =
        endings.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect();
    let (seed, count) = (link.scenario.seed, outcomes.len());
    match format {
        Format::Json => {
            let metrics: serde_json::Map<_, _> =
                metrics.iter().map(|(key, cell)| (key.to_string(), Value::from(cell))).collect();
            let mut result =
                json!({ "ticks": Value::from(&ticks), "digest": digest.to_string(), "metrics": metrics });
            if let [only] = outcomes {
                result["ended"] =
                    json!(only.stop().map(|it| json!({ "reason": it.key, "message": it.text })));
            } else {
                result["trials"] = count.into();
                result["endings"] =
                    endings.iter().map(|(ending, count)| (ending.key.as_ref(), *count)).collect();
            }
            output::json(&result)
        }
        Format::Csv => {
            let ended: usize = endings.iter().map(|(_, count)| count).sum();
            let run = [
                ("seed", f64::from(seed).into()),
                ("trials", count.into()),
                ("ticks", ticks),
                ("ended_early", ended.into()),
            ];
            let (columns, row): (Vec<&str>, Vec<Cell>) = run.into_iter().chain(metrics).unzip();
            Table { rows: vec![row], ..Table::new(columns) }.to_csv()
        }
        Format::Text => {
            let length = for_people(Value::from(&ticks).as_f64().unwrap_or(0.0));
            let seeds = if count == 1 {
                format!("seed {seed}")
            } else {
                format!("means over {count} seeds from {seed}")
            };
            let mut text =
                format!("{} ({seeds}): {length} ticks, digest {digest}\n", link.scenario.summary());
            for (ending, times) in endings {
                text += &if count == 1 {
                    format!("{}\n", ending.text)
                } else {
                    format!("On {times} of {count} seeds: {}\n", ending.text)
                };
            }
            let rows = metrics.into_iter().map(|(key, value)| vec![key.into(), value]).collect();
            format!("{text}\n{}", Table { rows, ..Table::new(["metric", "value"]) }.to_text())
        }
    }
}
