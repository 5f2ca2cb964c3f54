//! The texts that a scenario holds.

use sim::Model;
use std::sync::Arc;

/// Which of a scenario's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextName {
    /// Of the species with this index.
    Plan(usize),
}

impl TextName {
    pub fn all(model: &Model) -> impl Iterator<Item = Self> + use<> {
        (0..model.about.species.len()).map(Self::Plan)
    }

    pub fn species(self) -> usize {
        let Self::Plan(species) = self;
        species
    }

    /// `plan`, or `plan.ants` where a world has several species.
    pub fn key(self, model: &Model) -> String {
        match model.about.species.as_slice() {
            [_] => "plan".into(),
            several => format!("plan.{}", several[self.species()].key),
        }
    }

    /// "ants' plan".
    pub fn noun(self, model: &Model) -> String {
        format!("{}' plan", model.about.species[self.species()].key)
    }

    pub fn default_text(self, model: &Model) -> Arc<str> {
        model.about.species[self.species()].plan.clone()
    }
}

/// Without a byte order mark and with `\n` line ends, as a textarea holds it, so that offsets agree.
pub fn plain_text(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
