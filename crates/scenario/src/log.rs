//! The changes made to a run, each with its tick.

use crate::change::{Change, Key};
use sim::Touch;

/// As many as a link may hold.
pub const MAX_EDITS: usize = 2000;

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

    /// Each with its tick, from the tick `from` on.
    pub fn touches(&self, from: u32) -> impl DoubleEndedIterator<Item = (u32, Touch)> {
        self.0[self.0.partition_point(|edit| edit.tick < from)..].iter().filter_map(|edit| {
            match edit.change {
                Change::Touch(touch) => Some((edit.tick, touch)),
                _ => None,
            }
        })
    }

    pub fn touches_at(&self, tick: u32) -> impl Iterator<Item = Touch> {
        let [from, to] = [
            self.0.partition_point(|edit| edit.tick < tick),
            self.0.partition_point(|edit| edit.tick <= tick),
        ];
        self.0[from..to].iter().filter_map(|edit| match edit.change {
            Change::Touch(touch) => Some(touch),
            _ => None,
        })
    }

    /// The touches alone, as side A of a comparison takes them.
    pub fn only_touches(&self) -> Self {
        Self(self.0.iter().filter(|edit| matches!(edit.change, Change::Touch(_))).cloned().collect())
    }

    /// Returns its tick.
    pub(crate) fn remove_last_touch(&mut self) -> Option<u32> {
        let index = self.0.iter().rposition(|edit| matches!(edit.change, Change::Touch(_)))?;
        Some(self.0.remove(index).tick)
    }

    /// The first tick with an edit after this one.
    pub(crate) fn next_after(&self, tick: u32) -> Option<u32> {
        self.0.get(self.0.partition_point(|edit| edit.tick <= tick)).map(|edit| edit.tick)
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
