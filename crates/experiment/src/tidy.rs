//! A batch as tidy tables: a row for each condition or each trial, with seed and settings in columns.

use crate::stats::Summary;
use crate::{Batch, LENGTH, ReportOptions};
use report::table::{Cell, Table, setting_column};
use std::collections::BTreeSet;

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
    let is_set = |key: &String| batch.conditions.iter().any(|it| !it.settings.text(key).is_empty());
    let mut seen = BTreeSet::new();
    let declared = batch.conditions.iter().flat_map(|it| it.settings.keys()).map(|(key, _)| key);
    let keys: Vec<String> = declared
        .filter(|key| seen.insert(key.clone()) && is_set(key) && !labels.columns.contains(key))
        .collect();
    let mut table = Table::new(keys.iter().map(|key| setting_column(&first.model, key)));
    batch
        .conditions
        .iter()
        .for_each(|it| table.push(keys.iter().map(|key| Cell::value(&it.settings.text(key)))));
    table
}

fn metric_keys(batch: &Batch) -> impl Iterator<Item = &str> {
    batch.metrics.iter().map(|metric| metric.key.as_ref()).chain([LENGTH.0])
}

pub fn conditions(batch: &Batch, labels: &Table, notes: Table, analysis: &ReportOptions) -> Table {
    let others = other_settings(batch, labels);
    let mut table = Table::new(labels.columns.clone());
    table.columns.extend(
        metric_keys(batch).flat_map(|key| ["mean", "sd", "ci95"].map(|part| format!("{key}_{part}"))),
    );
    table
        .columns
        .extend(["trials", "ended_early", "first_seed"].map(String::from).into_iter().chain(others.columns));
    for (condition, others) in others.rows.into_iter().enumerate() {
        let mut row = labels.rows[condition].clone();
        for summary in metric_keys(batch).map(|key| Summary::of(&batch.values(condition, key))) {
            row.extend(
                [
                    summary.map(|it| it.mean),
                    summary.and_then(|it| it.deviation()),
                    summary.and_then(|it| it.margin(0.95)),
                ]
                .map(Cell::from),
            );
        }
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

/// The columns, and the rows one at a time: there may be a million.
pub fn trials(batch: &Batch, labels: Table, notes: Table) -> (Vec<String>, impl Iterator<Item = Vec<Cell>>) {
    let (model, mut others) = (&*batch.conditions[0].model, other_settings(batch, &labels));
    others.append_columns(notes);
    let results = ["seed"].into_iter().chain(metric_keys(batch)).chain(["ending"]).map(String::from);
    let columns =
        labels.columns.iter().map(|key| setting_column(model, key)).chain(results).chain(others.columns);
    let conditions = labels.rows.into_iter().zip(others.rows).enumerate();
    let rows = conditions.flat_map(move |(condition, (labels, others))| {
        batch.trials_of(condition).map(move |trial| {
            let mut row = labels.clone();
            row.push(f64::from(trial.seed).into());
            row.extend(metric_keys(batch).map(|key| Cell::from(trial.last(key))));
            row.push(trial.ending().map_or("none", |ending| &ending.key).into());
            row.extend(others.iter().cloned());
            row
        })
    });
    (columns.collect(), rows)
}
