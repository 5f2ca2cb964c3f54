//! Trials to be run by workers: an experiment, a check of one attempt, or the marking of a class.

use crate::chart::Chart;
use crate::{Js, sentence, to_js};
use course::{Attempt, Lesson, Score};
use experiment::{Job, ReportOptions};
use report::Block;
use report::table::ShownTable;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a worker does.
#[wasm_bindgen]
pub fn run_job(job: Ts<Job>) -> Js<Vec<f64>> {
    job.to_rust()?.run().map_err(sentence)
}

/// Gives a class the methods by which the page's pool of workers runs its batch.
macro_rules! runs_a_batch {
    ($class:ident) => {
        #[wasm_bindgen]
        impl $class {
            pub fn job_count(&self) -> usize {
                self.inner.batch.job_count()
            }

            pub fn job(&self, number: usize) -> Js<Ts<Job>> {
                to_js(self.inner.batch.job(number))
            }

            pub fn accept(&mut self, number: usize, numbers: Vec<f64>) {
                self.inner.batch.accept(number, numbers);
            }

            /// Trials done, and trials in all.
            pub fn progress(&self) -> Vec<usize> {
                <[usize; 2]>::from(self.inner.batch.progress()).into()
            }
        }
    };
}

#[wasm_bindgen]
pub struct Check {
    pub(crate) inner: Attempt,
}

runs_a_batch!(Check);

#[wasm_bindgen]
impl Check {
    pub fn ignored(&self) -> Vec<String> {
        self.inner.ignored.clone()
    }

    pub fn score(&self) -> Js<Ts<Score>> {
        to_js(self.inner.score())
    }
}

#[wasm_bindgen]
pub struct Task {
    inner: experiment::Task,
    /// Those of the last report.
    figures: Vec<report::figure::Figure>,
    analysis: ReportOptions,
}

runs_a_batch!(Task);

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub enum ShownBlock {
    Heading(String),
    Text(String),
    Table(ShownTable),
    /// Its number, for `Task.chart`.
    Figure(usize),
}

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

    /// Without a seed, the lesson's own is the first.
    pub fn marking(lesson: &str, class_list: &str, seed: &str, base: &str) -> Js<Task> {
        let mut lesson = Lesson::read(lesson).map_err(sentence)?;
        if !seed.trim().is_empty() {
            lesson.scenario.set("seed", seed).map_err(sentence)?;
        }
        lesson
            .challenge()
            .and_then(|it| it.mark(class_list, lesson.scenario.seed, base))
            .map(Self::new)
            .map_err(sentence)
    }

    pub fn report(&mut self, analysis: Option<Ts<ReportOptions>>) -> Js<Vec<Ts<ShownBlock>>> {
        self.analysis = analysis.map(|it| it.to_rust()).transpose()?.unwrap_or_default();
        self.figures.clear();
        crate::list_to_js(self.inner.report(&self.analysis).into_iter().map(|block| match block {
            Block::Heading(text) => ShownBlock::Heading(text),
            Block::Text(text) => ShownBlock::Text(text),
            Block::Table(table) => ShownBlock::Table(table.shown()),
            Block::Figure(figure) => {
                self.figures.push(*figure);
                ShownBlock::Figure(self.figures.len() - 1)
            }
        }))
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
