//! The texts that a scenario holds.

use sim::Model;
use std::sync::Arc;

/// Which of a scenario's texts, with the index of its species. Behaviours sort first, since all else may name what
/// they declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextName {
    Behaviours(usize),
    Plan(usize),
}

impl TextName {
    /// The plans, and then the behaviours, as users meet them.
    pub fn all(model: &Model) -> impl Iterator<Item = Self> + use<> {
        let species = 0..model.about.species.len();
        species.clone().map(Self::Plan).chain(species.map(Self::Behaviours))
    }

    /// A species' texts take over together.
    pub fn of_species(species: usize) -> [Self; 2] {
        [Self::Behaviours(species), Self::Plan(species)]
    }

    pub fn species(self) -> usize {
        let (Self::Plan(species) | Self::Behaviours(species)) = self;
        species
    }

    pub fn is_plan(self) -> bool {
        matches!(self, Self::Plan(_))
    }

    pub fn kind(self) -> &'static str {
        if self.is_plan() { "plan" } else { "behaviours" }
    }

    /// `plan`, or `plan.ants` where a world has several species.
    pub fn key(self, model: &Model) -> String {
        match model.about.species.as_slice() {
            [_] => self.kind().into(),
            several => format!("{}.{}", self.kind(), several[self.species()].key),
        }
    }

    /// "ants' plan".
    pub fn noun(self, model: &Model) -> String {
        format!("{}' {}", model.about.species[self.species()].key, self.kind())
    }

    pub fn default_text(self, model: &Model) -> Arc<str> {
        if self.is_plan() { model.about.species[self.species()].plan.clone() } else { Arc::default() }
    }
}

/// Without a byte order mark and with `\n` line ends, as a textarea holds it, so that offsets agree.
pub fn plain_text(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
