//! A world as a value: all that it declares, and the way to start it.

use crate::declare::{About, Look, MetricInfo};
use crate::simulation::Running;
use crate::{Event, Settings, Simulation, Who, World};
use posh::{Plan, Vocabulary};
use std::any::TypeId;
use std::sync::Arc;

type Start = fn(&Settings, u32, &[Arc<Plan>]) -> Box<dyn Simulation>;

/// Two are equal when they were made from the same source, whatever they are called.
pub struct Model {
    pub about: About,
    pub vocabulary: Vocabulary,
    /// One for each action of the vocabulary.
    pub looks: Vec<Look>,
    pub metrics: Vec<MetricInfo>,
    source: TypeId,
    start: Start,
}

impl Model {
    pub fn of<W: World>() -> Self {
        let about = W::about();
        let senses = W::SENSES.iter().map(|sense| sense.info.clone()).collect();
        let actions = W::ACTIONS.iter().map(|action| action.info.clone()).collect();
        Self {
            vocabulary: Vocabulary { senses, actions, alternatives: about.alternatives.clone() },
            about,
            looks: W::ACTIONS.iter().map(|action| action.look.clone()).collect(),
            metrics: W::METRICS.iter().map(|metric| metric.info.clone()).collect(),
            source: TypeId::of::<W>(),
            start: |settings, seed, plans| Box::new(Running::<W>::new(settings, seed, plans)),
        }
    }

    pub fn default_settings(&self) -> Settings {
        Settings::new(self.about.settings.clone())
    }

    /// Takes one plan for each species, checked against this model's vocabulary.
    pub fn start(&self, settings: &Settings, seed: u32, plans: &[Arc<Plan>]) -> Box<dyn Simulation> {
        (self.start)(settings, seed, plans)
    }

    /// "Forager 3".
    pub fn name_of(&self, Who { id, species }: Who) -> String {
        format!("{} {id}", self.about.kind(species).one)
    }

    /// What follows the name of one who has died: "was killed in a fight with Spider 90".
    pub fn manner_of(&self, death: &Event) -> String {
        death.killer.map_or(death.how.into(), |killer| format!("{} {}", death.how, self.name_of(killer)))
    }

    /// A metric's label, made to stand without its plot: "Ants: mate (mean priority)".
    pub fn title_of(&self, metric: &MetricInfo) -> String {
        let plot = self.about.plots.iter().find(|plot| plot.metrics.iter().any(|key| *key == metric.key));
        match plot.filter(|_| metric.is_mean) {
            Some(plot) => format!("{} ({})", metric.label, plot.axis),
            None => metric.label.to_string(),
        }
    }

    pub fn metric(&self, key: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| metric.key == key)
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.about.name)
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}
