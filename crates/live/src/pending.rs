//! Changes that are not in the log: a slider that is still moving, and texts being typed or in error.

use scenario::{Change, TextName};
use sim::Model;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Default)]
pub struct Pending {
    pub setting: Option<Change>,
    pub texts: BTreeMap<TextName, Arc<str>>,
    /// Whether anything has been proposed since the last commit.
    pub is_fresh: bool,
    /// A link's values for the settings of behaviours that have yet to run.
    pub held: Vec<Change>,
    /// The texts that have had errors ever since they were opened, so that the default runs in their place.
    pub never_ran: BTreeSet<TextName>,
}

impl Pending {
    /// The world's text comes after the others, which are numbered by the species that are running.
    pub fn changes(&self) -> Vec<Change> {
        let mut texts: Vec<_> =
            self.texts.iter().map(|(&name, text)| Change::Text(name, text.clone())).collect();
        texts.rotate_left(self.has_world().into());
        self.setting.iter().cloned().chain(texts).chain(self.held.iter().cloned()).collect()
    }

    pub fn has_world(&self) -> bool {
        self.texts.contains_key(&TextName::World)
    }

    /// Those that have a text here.
    pub fn species(&self) -> BTreeSet<usize> {
        self.texts.keys().filter_map(|name| name.species()).collect()
    }

    /// A species' texts, and the values that wait for them.
    pub fn changes_to(&self, species: usize, model: &Model) -> [Vec<Change>; 2] {
        let typed = |name| Some(Change::Text(name, self.texts.get(&name)?.clone()));
        let held = self.held.iter().filter(|it| it.key().owner(model) == Some(TextName::Behaviours(species)));
        [TextName::of_species(species).into_iter().filter_map(typed).collect(), held.cloned().collect()]
    }

    pub fn clear(&mut self, species: usize, model: &Model) {
        self.texts.retain(|name, _| name.species() != Some(species));
        self.never_ran.retain(|name| name.species() != Some(species));
        self.held.retain(|it| it.key().owner(model) != Some(TextName::Behaviours(species)));
    }
}
