//! The texts that a scenario holds.

use sim::Model;
use std::sync::Arc;

/// Which of a scenario's texts, with the index of its species. Each may name what those before it declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextName {
    World,
    Behaviours(usize),
    Plan(usize),
}

impl TextName {
    /// The plans, the behaviours, and then any world, as users meet them.
    pub fn all(model: &Model) -> impl Iterator<Item = Self> + use<> {
        let species = 0..model.about.species.len();
        species
            .clone()
            .map(Self::Plan)
            .chain(species.map(Self::Behaviours))
            .chain(model.rules.is_some().then_some(Self::World))
    }

    /// A species' texts take over together.
    pub fn of_species(species: usize) -> [Self; 2] {
        [Self::Behaviours(species), Self::Plan(species)]
    }

    pub fn species(self) -> Option<usize> {
        match self {
            Self::Plan(species) | Self::Behaviours(species) => Some(species),
            Self::World => None,
        }
    }

    pub fn is_plan(self) -> bool {
        matches!(self, Self::Plan(_))
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::World => "rules",
            Self::Behaviours(_) => "behaviours",
            Self::Plan(_) => "plan",
        }
    }

    /// `plan`, or `plan.ants` where a world has several species or may come to.
    pub fn key(self, model: &Model) -> String {
        match self.species().filter(|_| model.about.species.len() > 1 || model.rules.is_some()) {
            Some(species) => format!("{}.{}", self.kind(), model.about.species[species].key),
            None => self.kind().into(),
        }
    }

    /// "ants' plan".
    pub fn noun(self, model: &Model) -> String {
        let Some(species) = self.species() else { return "world".into() };
        let key = &model.about.species[species].key;
        format!("{key}'{} {}", if key.ends_with('s') { "" } else { "s" }, self.kind())
    }

    pub fn default_text(self, model: &Model) -> Arc<str> {
        match self {
            Self::World => model.first_rules().map(|rules| rules.text.clone()).unwrap_or_default(),
            Self::Behaviours(_) => Arc::default(),
            Self::Plan(species) => model.about.species[species].plan.clone(),
        }
    }
}

/// Without a byte order mark and with `\n` line ends, as a textarea holds it, so that offsets agree.
pub fn plain_text(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
