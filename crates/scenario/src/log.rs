//! The changes made to a run, each with its tick.

use crate::change::{Change, Key};

/// A change made after `tick` ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub tick: u32,
    pub change: Change,
}

/// In the order in which they were made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log(Vec<Edit>);

impl Log {
    pub fn edits(&self) -> &[Edit] {
        &self.0
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.0.iter().map(|edit| &edit.change)
    }

    pub fn last_tick(&self) -> u32 {
        self.0.last().map_or(0, |edit| edit.tick)
    }

    /// The tick of the last change to `key`, or 0 if there is none.
    pub fn last_change_to(&self, key: &Key) -> u32 {
        self.0.iter().rfind(|edit| edit.change.key() == *key).map_or(0, |edit| edit.tick)
    }

    pub fn push(&mut self, tick: u32, change: Change) {
        assert!(tick >= self.last_tick(), "a log is in the order of its ticks");
        self.0.push(Edit { tick, change });
    }

    pub fn retain(&mut self, keep: impl Fn(&Edit) -> bool) {
        self.0.retain(keep);
    }

    /// Puts `change` in the place of the last one to the same key.
    pub(crate) fn amend(&mut self, change: &Change) {
        if let Some(edit) = self.0.iter_mut().rfind(|edit| edit.change.key() == change.key()) {
            edit.change = change.clone();
        }
    }
}
