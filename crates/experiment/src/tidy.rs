//! A batch as tidy tables: a row for each condition or each trial, with seed and settings in columns.

use crate::stats::Summary;
use crate::{Batch, LENGTH, ReportOptions, Trial};
use report::Stream;
use report::table::{Cell, Table};
use scenario::columns::{apart_from_ours, setting_column};
use sim::Settings;
use std::rc::Rc;

/// "latch=50, commitment=0" for each row of labels.
pub fn names(labels: &Table) -> Vec<String> {
    let name = |row: &Vec<Cell>| {
        let parts = labels.columns.iter().zip(row).map(|(key, cell)| match cell {
            Cell::Number(number) | Cell::Exact(number) => format!("{key}={number}"),
            Cell::Text(text) | Cell::Link(text, _) => format!("{key}={text}"),
            Cell::Empty | Cell::Flag(_) => key.clone(),
        });
        parts.collect::<Vec<_>>().join(", ")
    };
    labels.rows.iter().map(name).collect()
}

/// The settings that are not among the labels, for each condition.
fn other_settings(batch: &Batch, labels: &Table) -> Table {
    let first = &batch.conditions[0];
    let mut keys = Settings::keys_with_values(batch.conditions.iter().map(|it| &it.settings));
    keys.retain(|key| !labels.columns.contains(key));
    let mut table = Table::new(keys.iter().map(|key| setting_column(&first.model, key)));
    batch
        .conditions
        .iter()
        .for_each(|it| table.push(keys.iter().map(|key| Cell::value(&it.settings.text(key)))));
    table
}

/// Beside means, no factor can be taken for a metric.
fn label_columns(labels: &Table) -> Vec<String> {
    labels.columns.iter().map(|key| apart_from_ours(key)).collect()
}

fn metric_keys(batch: &Batch) -> impl Iterator<Item = &str> {
    batch.metrics.iter().map(|metric| metric.key.as_ref()).chain([LENGTH.0])
}

pub fn conditions(batch: &Batch, labels: &Table, notes: Table, analysis: &ReportOptions) -> Table {
    let others = other_settings(batch, labels);
    let mut table = Table::new(label_columns(labels));
    table.columns.extend(
        metric_keys(batch).flat_map(|key| ["mean", "sd", "ci95"].map(|part| format!("{key}_{part}"))),
    );
    table
        .columns
        .extend(["trials", "ended_early", "first_seed"].map(String::from).into_iter().chain(others.columns));
    for (condition, others) in others.rows.into_iter().enumerate() {
        let mut row = labels.rows[condition].clone();
        row.extend(metric_keys(batch).flat_map(|key| statistics(&batch.values(condition, key), 0.95)));
        let trials = batch.trials_of(condition);
        row.extend([
            trials.clone().count().into(),
            trials.filter(|it| it.ending().is_some()).count().into(),
            f64::from(batch.first_seed).into(),
        ]);
        table.push(row.into_iter().chain(others));
    }
    table.append_columns(notes);
    let summaries =
        |key| (0..batch.conditions.len()).map(move |condition| Summary::of(&batch.values(condition, key)));
    for metric in batch.metrics.iter().filter(|metric| metric.is_mean) {
        let counts = summaries(&metric.key).map(|it| it.map_or(0, |it| it.count).into());
        table.add_column(format!("{}_n", metric.key), counts);
    }
    for key in metric_keys(batch).filter(|_| analysis.confidence != 95.0) {
        let margins = summaries(key).map(|it| it.and_then(|it| it.margin(analysis.level())).into());
        table.add_column(format!("{key}_ci{}", analysis.confidence), margins);
    }
    table
}

/// A row for each trial, or for each of its samples `over_time`.
pub fn trials(batch: &Batch, labels: Table, notes: Table, over_time: bool) -> Stream<'_> {
    let (model, mut others) = (&*batch.conditions[0].model, other_settings(batch, &labels));
    others.append_columns(notes);
    let are_frames_ascii = labels.is_ascii() && others.is_ascii();
    let results =
        ["seed"].into_iter().chain(over_time.then_some("tick")).chain(metric_keys(batch)).chain(["ending"]);
    let columns = labels.columns.iter().map(|key| setting_column(model, key));
    let columns = columns.chain(results.map(String::from)).chain(others.columns).collect();
    let all_trials =
        || (0..batch.conditions.len()).flat_map(|it| batch.trials_of(it).map(move |trial| (it, trial)));
    let mut endings = all_trials().filter_map(|(_, trial)| trial.ending());
    let is_ascii = are_frames_ascii && endings.all(|it| it.key.is_ascii());
    let frames: Rc<[_]> = labels.rows.into_iter().zip(others.rows).collect();
    let row = move |condition: usize, trial: Trial, probe: usize| {
        let ((labels, others), tick) = (&frames[condition], batch.probes().get(probe));
        let mut row = labels.clone();
        row.push(f64::from(trial.seed).into());
        row.extend(tick.map(|&tick| tick.into()));
        row.extend(trial.samples(probe).iter().map(|&value| value.into()));
        row.extend([
            f64::from(trial.ticks()).into(),
            trial.ending().map_or("none", |ending| &ending.key).into(),
        ]);
        row.extend_from_slice(others);
        row
    };
    let probes = move |trial: Trial| {
        let all = batch.probes();
        if over_time {
            0..all.partition_point(|&tick| tick <= trial.ticks())
        } else {
            all.len()..all.len() + 1
        }
    };
    Stream::new(columns, is_ascii, move |first| {
        let samples =
            all_trials().flat_map(move |(it, trial)| probes(trial).map(move |probe| (it, trial, probe)));
        let row = row.clone();
        samples.skip(first).map(move |(condition, trial, probe)| row(condition, trial, probe))
    })
}

/// A row for each condition and sampled tick, of the trials that reached it.
pub fn courses<'a>(batch: &'a Batch, labels: Table, analysis: &ReportOptions) -> Stream<'a> {
    let (level, interval) = (analysis.level(), format!("ci{}", analysis.confidence));
    let mut columns = label_columns(&labels);
    columns.extend(["tick", "trials", "share_going"].map(String::from));
    columns.extend(
        batch
            .metrics
            .iter()
            .flat_map(|it| ["mean", "sd", &interval].map(|part| format!("{}_{part}", it.key))),
    );
    let means = || batch.metrics.iter().enumerate().filter(|(_, metric)| metric.is_mean);
    columns.extend(means().map(|(_, metric)| format!("{}_n", metric.key)));
    let is_ascii = labels.is_ascii();
    let labels: Rc<[_]> = labels.rows.into();
    let row = move |index: usize| {
        let (condition, probe) = (index / batch.probes().len(), index % batch.probes().len());
        let tick = batch.probes()[probe];
        let going: Vec<Trial> = batch.trials_of(condition).filter(|trial| trial.ticks() >= tick).collect();
        let share = going.len() as f64 / batch.trials_of(condition).count() as f64;
        let mut row = labels[condition].clone();
        row.extend([tick.into(), going.len().into(), share.into()]);
        let values = |metric: usize| -> Vec<f64> {
            going.iter().map(|trial| trial.samples(probe)[metric]).filter(|it| !it.is_nan()).collect()
        };
        row.extend((0..batch.metrics.len()).flat_map(|metric| statistics(&values(metric), level)));
        row.extend(means().map(|(metric, _)| values(metric).len().into()));
        row
    };
    Stream::new(columns, is_ascii, move |first| {
        (first..batch.conditions.len() * batch.probes().len()).map(row.clone())
    })
}

/// The mean, the deviation and half the interval's width.
fn statistics(values: &[f64], level: f64) -> [Cell; 3] {
    let summary = Summary::of(values);
    [
        summary.map(|it| it.mean),
        summary.and_then(|it| it.deviation()),
        summary.and_then(|it| it.margin(level)),
    ]
    .map(Cell::from)
}
