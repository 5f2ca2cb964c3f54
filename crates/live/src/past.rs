//! The record of a live run: checkpoints, series, the ethogram and deaths.

use crate::checkpoints::{Checkpoints, State};
use crate::ethogram::Ethogram;
use sim::declare::{Ending, MetricInfo, Shape};
use sim::{Event, Happening, Model, Series};
use std::collections::VecDeque;
use std::sync::Arc;

const MOST_DEATHS: usize = 10_000;
/// Beyond this many, the series of variables that are gone are dropped.
const MOST_SERIES: usize = 100;

/// What is kept of the ticks up to the furthest one run.
pub struct Past {
    pub frontier: u32,
    /// How the run ended there, if it did.
    pub ending: Option<Ending>,
    /// The tick in which the last creature died.
    pub extinction: Option<u32>,
    /// The first tick by which any behaviours had a fault.
    pub first_fault: Option<u32>,
    pub checkpoints: Checkpoints,
    /// Each metric that has been plotted, from when it first was.
    pub series: Vec<(MetricInfo, Series)>,
    /// The model whose plots were last looked through.
    plotted: Arc<Model>,
    pub ethogram: Ethogram,
    /// The latest deaths, with their ticks.
    pub deaths: VecDeque<(u32, Event)>,
}

impl Past {
    pub fn new(start: &State, model: &Arc<Model>) -> Self {
        let ethogram = Ethogram::new(start.simulation.as_ref(), model.about.species.len());
        let mut past = Self {
            frontier: 0,
            ending: None,
            extinction: None,
            first_fault: None,
            checkpoints: Checkpoints::new(start),
            series: vec![],
            plotted: model.clone(),
            ethogram,
            deaths: VecDeque::new(),
        };
        past.add_series();
        past.measure(start);
        past.see(&[], start);
        past
    }

    pub fn record(&mut self, state: &State, model: &Arc<Model>) {
        if !Arc::ptr_eq(&self.plotted, model) {
            self.plotted = model.clone();
            self.add_series();
        }
        self.frontier = state.tick();
        self.checkpoints.offer(state);
        self.ethogram.after_tick(state.tick(), state.activity.since);
        self.see(state.simulation.events(), state);
        self.measure(state);
    }

    fn add_series(&mut self) {
        let model = &self.plotted;
        if self.series.len() > MOST_SERIES {
            self.series.retain(|(metric, _)| model.metric(&metric.key).is_some());
        }
        let plots = model.plots.iter().filter(|plot| matches!(plot.shape, Shape::Series(_)));
        for metric in plots.flat_map(|plot| &plot.metrics).filter_map(|key| model.metric(key)) {
            if self.series.iter().all(|(known, _)| known.key != metric.key) {
                self.series.push((metric.clone(), Series::default()));
            }
        }
    }

    /// Takes in what came of a touch at the frontier.
    pub fn record_touch(&mut self, events: &[Event], state: &State) {
        self.checkpoints.renew(state);
        self.see(events, state);
        for Event { who, .. } in events.iter().filter(|event| event.what == Happening::Birth) {
            self.ethogram.welcome(who.id, who.species);
            self.extinction = None;
        }
    }

    fn see(&mut self, events: &[Event], state: &State) {
        self.ending = state.simulation.ending().cloned();
        self.first_fault = self.first_fault.or((state.simulation.faults() > 0).then_some(state.tick()));
        self.ethogram.see(events, state.simulation.as_ref());
        let deaths = events.iter().filter(|event| event.what == Happening::Death);
        self.deaths.extend(deaths.map(|&event| (state.tick(), event)));
        if self.deaths.back().is_some_and(|(tick, _)| *tick == state.tick()) {
            self.look_for_life(state);
        }
        self.deaths.drain(..self.deaths.len().saturating_sub(MOST_DEATHS));
    }

    fn look_for_life(&mut self, state: &State) {
        let is_extinct = state.simulation.creatures().all(|creature| !creature.alive);
        self.extinction = self.deaths.back().filter(|_| is_extinct).map(|(tick, _)| *tick);
    }

    fn measure(&mut self, state: &State) {
        for (metric, series) in &mut self.series {
            series.record(state.tick(), state.simulation.metric(&metric.source));
        }
    }

    /// Makes `state` the furthest point.
    pub fn cut(&mut self, state: &State) {
        if self.frontier > state.tick() {
            (self.frontier, self.ending) = (state.tick(), None);
            self.first_fault.take_if(|tick| *tick > state.tick());
            self.checkpoints.cut_after(state.tick());
            self.deaths.retain(|&(tick, _)| tick <= state.tick());
            self.look_for_life(state);
            self.ethogram.cut(state.simulation.as_ref());
            for (metric, series) in &mut self.series {
                series.cut(state.tick());
                series.record(state.tick(), state.simulation.metric(&metric.source));
            }
        }
    }
}
