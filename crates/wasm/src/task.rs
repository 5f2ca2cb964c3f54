//! An experiment, whose trials are run by workers.

use crate::blocks::{ShownBlock, shown};
use crate::chart::Chart;
use crate::jobs::runs_in_rounds;
use crate::{Js, list_to_js, sentence, to_js};
use experiment::{Experiment, Finding, ReportOptions};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Some tens of milliseconds.
const ROWS_IN_A_PART: usize = 10_000;

#[wasm_bindgen]
pub struct Task {
    inner: experiment::Task,
    /// Those of the last report.
    figures: Vec<report::figure::Figure>,
    analysis: ReportOptions,
}

runs_in_rounds!(Task, inner);

#[derive(Serialize, Tsify)]
pub struct Pairs(Vec<(String, String)>);

#[derive(Serialize, Tsify)]
pub struct NamedLink {
    name: String,
    link: String,
}

#[wasm_bindgen]
impl Task {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str, experiment: Ts<Experiment>) -> Js<Self> {
        let scenario = scenario::link::read(scenario).whole().map_err(sentence)?.latest();
        let inner = experiment.to_rust()?.prepare(&scenario).map_err(sentence)?;
        Ok(Self { inner, figures: vec![], analysis: ReportOptions::default() })
    }

    pub fn report(&mut self, analysis: Option<Ts<ReportOptions>>) -> Js<Vec<Ts<ShownBlock>>> {
        self.analysis = analysis.map(|it| it.to_rust()).transpose()?.unwrap_or_default();
        let (blocks, figures) = shown(self.inner.report(&self.analysis));
        self.figures = figures;
        list_to_js(blocks)
    }

    pub fn settle(&self, analysis: Ts<ReportOptions>) -> Js<Ts<ReportOptions>> {
        to_js(self.inner.settle(&analysis.to_rust()?).map_err(sentence)?)
    }

    pub fn is_sampled(&self) -> bool {
        self.inner.is_sampled()
    }

    pub fn finding(&self) -> Js<Option<Ts<Finding>>> {
        self.inner.finding().map(to_js).transpose()
    }

    /// In each condition that can be watched.
    pub fn trial_count(&self) -> u32 {
        self.inner.batch.trials
    }

    pub fn chart(&self, number: usize) -> Chart {
        Chart::new(self.figures[number].clone())
    }

    pub fn caption(&self, chart: &Chart, link: &str) -> String {
        self.inner.caption(&chart.figure, link)
    }

    /// One part of the file, counting from 0, with the options of the last report. There is none past its end.
    pub fn csv(&self, per_trial: bool, part: usize) -> Option<Vec<u8>> {
        let rows = self.inner.rows(&self.analysis, per_trial);
        let range = part * ROWS_IN_A_PART..(part + 1) * ROWS_IN_A_PART;
        Some(report::csv::in_memory(|out| rows.write_csv_rows(out, range)))
            .filter(|text| !text.is_empty())
            .map(String::into_bytes)
    }

    /// Keys and labels.
    pub fn measures(&self) -> Js<Ts<Pairs>> {
        to_js(Pairs(experiment::measures(&self.inner.batch.metrics)))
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
