//! An experiment, whose trials are run by workers.

use crate::blocks::{ShownBlock, shown};
use crate::chart::Chart;
use crate::jobs::runs_a_batch;
use crate::{Js, list_to_js, to_js};
use experiment::ReportOptions;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Task {
    inner: experiment::Task,
    /// Those of the last report.
    figures: Vec<report::figure::Figure>,
    analysis: ReportOptions,
}

runs_a_batch!(Task, inner.batch);

/// Keys and labels.
#[derive(Serialize, Tsify)]
pub struct Measures(Vec<(String, String)>);

#[derive(Serialize, Tsify)]
pub struct NamedLink {
    name: String,
    link: String,
}

#[wasm_bindgen]
impl Task {
    pub(crate) fn new(inner: experiment::Task) -> Self {
        Self { inner, figures: vec![], analysis: ReportOptions::default() }
    }

    pub fn report(&mut self, analysis: Option<Ts<ReportOptions>>) -> Js<Vec<Ts<ShownBlock>>> {
        self.analysis = analysis.map(|it| it.to_rust()).transpose()?.unwrap_or_default();
        let (blocks, figures) = shown(self.inner.report(&self.analysis));
        self.figures = figures;
        list_to_js(blocks)
    }

    /// An experiment has only one.
    pub fn next_round(&self) -> bool {
        false
    }

    /// Trials done, and trials in all.
    pub fn progress(&self) -> Vec<usize> {
        <[usize; 2]>::from(self.inner.batch.progress()).into()
    }

    pub fn chart(&self, number: usize) -> Chart {
        Chart::new(self.figures[number].clone())
    }

    pub fn caption(&self, chart: &Chart, link: &str) -> String {
        self.inner.caption(&chart.figure, link)
    }

    /// At the confidence of the last report.
    pub fn csv(&self, per_trial: bool) -> String {
        if per_trial { self.inner.trial_csv() } else { self.inner.table(&self.analysis).to_csv() }
    }

    pub fn measures(&self) -> Js<Ts<Measures>> {
        to_js(Measures(self.inner.measures()))
    }

    pub fn condition_names(&self) -> Vec<String> {
        self.inner.condition_names()
    }

    /// `number` counts from 0.
    pub fn trial(&self, condition: usize, number: u32) -> Js<Ts<NamedLink>> {
        to_js(self.named_link(condition, self.inner.batch.first_seed.wrapping_add(number)))
    }

    pub fn trial_at(&self, chart: &Chart, x: f64, y: f64, reach: f64) -> Js<Option<Ts<NamedLink>>> {
        chart.spot_at(x, y, reach).map(|spot| to_js(self.named_link(spot.condition, spot.seed))).transpose()
    }

    fn named_link(&self, condition: usize, seed: u32) -> NamedLink {
        let name = self.condition_names().get(condition).map_or(String::new(), |name| format!(" of {name}"));
        NamedLink {
            name: format!("the trial{name} on seed {seed}"),
            link: self.inner.batch.link(condition, seed).fragment(),
        }
    }
}
