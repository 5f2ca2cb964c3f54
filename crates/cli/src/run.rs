//! `animat run`: one run, or the means of several.

use crate::args::{Format, ScenarioArgs};
use crate::input::{OrFail, whole_number};
use crate::{experiments, output};
use anyhow::Result;
use indicatif::ParallelProgressIterator;
use lab::experiment::MAX_TRIALS;
use lab::experiment::stats::Summary;
use lab::link::Link;
use lab::live::Live;
use lab::table::{Cell, Table, for_people};
use rayon::prelude::*;
use serde_json::{Value, json};
use sim::Digest;
use sim::declare::Ending;
use std::path::Path;

struct Outcome {
    ticks: u32,
    digest: Digest,
    ending: Option<&'static Ending>,
    metrics: Vec<Option<f64>>,
}

pub fn run(
    args: &ScenarioArgs,
    trials: Option<&str>,
    series: Option<&Path>,
    format: Format,
) -> Result<String> {
    let trials = trials.map_or(Ok(1), |text| whole_number("--trials", text, 1, MAX_TRIALS as u32))?;
    let link = args.load()?.runnable()?;
    let (setup, model) = (link.scenario.setup().or_fail()?, link.scenario.model());
    let end = link.at.unwrap_or(link.latest().or_fail()?.settings.ticks());
    let progress = experiments::progress_bar(trials as usize);
    let outcomes = (0..trials).into_par_iter().progress_with(progress).map(|trial| {
        let simulation = link.run_to(&setup, link.scenario.seed.wrapping_add(trial), end)?;
        let metrics = (0..model.metrics.len()).map(|metric| simulation.metric(metric)).collect();
        Ok(Outcome {
            ticks: simulation.tick(),
            digest: simulation.digest(),
            ending: simulation.ending(),
            metrics,
        })
    });
    let outcomes = outcomes.collect::<lab::Result<Vec<Outcome>>>().or_fail()?;
    if let Some(path) = series {
        output::write_file(path, &series_csv(&link, end))?;
    }
    Ok(show(&link, &outcomes, format))
}

fn series_csv(link: &Link, end: u32) -> String {
    let (mut live, _) = Live::open(&Link { at: Some(end), ..link.clone() });
    live.advance(0, &mut || false);
    live.with_settings(live.series_table(None)).to_csv()
}

fn show(link: &Link, outcomes: &[Outcome], format: Format) -> String {
    let mean = |value: &dyn Fn(&Outcome) -> Option<f64>| {
        Cell::from(
            Summary::of(&outcomes.iter().filter_map(value).collect::<Vec<_>>()).map(|summary| summary.mean),
        )
    };
    let ticks = mean(&|outcome| Some(outcome.ticks.into()));
    let keys = link.scenario.model().metrics.iter().map(|metric| metric.key);
    let metrics: Vec<(&str, Cell)> =
        keys.enumerate().map(|(index, key)| (key, mean(&|it| it.metrics[index]))).collect();
    let digest = match outcomes {
        [only] => only.digest,
        all => all
            .iter()
            .flat_map(|it| it.digest.to_string().into_bytes())
            .fold(Digest::default(), |mut sum, byte| *sum.word(byte)),
    };
    let mut endings: Vec<&Ending> = outcomes.iter().filter_map(|outcome| outcome.ending).collect();
    endings.sort_by_key(|ending| ending.key);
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
                    json!(only.ending.map(|it| json!({ "reason": it.key, "message": it.text })));
            } else {
                result["trials"] = count.into();
                result["endings"] = endings.iter().map(|(ending, count)| (ending.key, *count)).collect();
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
