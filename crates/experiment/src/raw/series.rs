//! Rows of every metric, with the seed and the settings that each ran under.

use crate::batch::all_metrics;
use report::table::Cell;
use scenario::columns::setting_column;
use scenario::{Replay, Scenario};
use sim::declare::{MetricInfo, Shape, Source};
use sim::{Bucket, Series, Settings, Simulation};

pub struct Metrics {
    all: Vec<MetricInfo>,
    /// So many come before the seed and the settings: those that are plotted.
    leading: usize,
    setting_columns: Vec<String>,
    /// By side and stretch.
    settings: Vec<Vec<Vec<Cell>>>,
}

impl Metrics {
    pub fn new(sides: &[Replay]) -> Self {
        let scenarios =
            || sides.iter().rev().flat_map(Replay::stretches).map(|stretch| &stretch.setup.scenario);
        let plots =
            scenarios().flat_map(|it| &it.model.plots).filter(|plot| matches!(plot.shape, Shape::Series(_)));
        let plotted: Vec<&String> = plots.flat_map(|plot| &plot.metrics).collect();
        let place = |metric: &MetricInfo| plotted.iter().position(|key| **key == metric.key);
        let mut all = all_metrics(scenarios());
        all.sort_by_key(|metric| place(metric).unwrap_or(usize::MAX));

        let keys = Settings::keys_with_values(scenarios().map(|it| &it.settings));
        let cells =
            |it: &Scenario| keys.iter().map(|key| Cell::value(&it.settings.text_in_force(key))).collect();
        let model = &sides[0].first().scenario.model;
        Self {
            leading: all.iter().filter_map(place).count(),
            setting_columns: keys.iter().map(|key| setting_column(model, key)).collect(),
            settings: sides
                .iter()
                .map(|side| side.stretches().iter().map(|it| cells(&it.setup.scenario)).collect())
                .collect(),
            all,
        }
    }

    pub fn columns(&self) -> Vec<String> {
        let keys: Vec<String> = self.all.iter().map(|metric| metric.key.to_string()).collect();
        let (leading, others) = keys.split_at(self.leading);
        [&["tick".into()], leading, &["seed".into()], &self.setting_columns, others].concat()
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        self.all.iter().map(|metric| &metric.source)
    }

    pub fn now(&self, simulation: &dyn Simulation) -> Vec<Cell> {
        self.sources().map(|metric| simulation.metric(metric).into()).collect()
    }

    pub fn row(&self, side: usize, replay: &Replay, seed: u32, tick: f64, values: &[Cell]) -> Vec<Cell> {
        let (leading, others) = values.split_at(self.leading);
        let settings = &self.settings[side][replay.stretch_that_ran(tick as u32)];
        [&[Cell::Exact(tick)], leading, &[seed.into()], settings, others].concat()
    }
}

/// Every tick of one trial, in bounded memory.
#[derive(Default)]
pub struct Samples {
    /// It has the stretches of ticks, even where there is no metric.
    clock: Series,
    metrics: Vec<Series>,
}

impl Samples {
    pub fn add(&mut self, metrics: &Metrics, simulation: &dyn Simulation) {
        self.clock.record(simulation.tick(), None);
        self.metrics.resize_with(metrics.all.len(), Series::default);
        for (series, metric) in self.metrics.iter_mut().zip(metrics.sources()) {
            series.record(simulation.tick(), simulation.metric(metric));
        }
    }

    /// The middle of each stretch of ticks, and each metric's mean over it.
    pub fn rows(&self) -> impl Iterator<Item = (f64, Vec<Cell>)> {
        let mut columns: Vec<_> = self.metrics.iter().map(Series::buckets).collect();
        self.clock.buckets().map(move |(tick, _)| {
            let buckets = columns.iter_mut().filter_map(Iterator::next);
            (tick, buckets.map(|(_, bucket)| bucket.map(Bucket::mean).into()).collect())
        })
    }
}
