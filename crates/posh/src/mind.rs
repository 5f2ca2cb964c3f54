//! What one creature's plan carries from tick to tick.

use crate::element::Node;

/// Cursors, timers and retry counts are kept only where they differ from their start, so a creature costs
/// the same whatever the size of its plan, and a plan that needs none allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Mind {
    /// The drive that ran last tick.
    pub(crate) kept: Option<u32>,
    /// One bit for each of the species' [`Memories`].
    pub(crate) flags: u64,
    /// Sorted by drive, then topic.
    notes: Vec<(Key, Note)>,
}

/// A drive, and a topic: its cursor, its timer, or one of the steps.
type Key = (u32, u32);
const CURSOR: u32 = u32::MAX;
const TIMER: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug)]
enum Note {
    Cursor(Node),
    Count(u32),
}

impl Mind {
    /// Starts a new program, with memories moved as [`Memories::adopt`] said.
    pub fn restart(&mut self, moves: &[(u8, u8)]) {
        let flags = moves.iter().map(|&(from, to)| (self.flags >> from & 1) << to).sum();
        *self = Self { flags, ..Self::default() };
    }

    pub fn heap_bytes(&self) -> usize {
        std::mem::size_of_val(self.notes.as_slice())
    }

    /// Where the drive's cursor is, unless it is on the drive's own target.
    #[inline]
    pub(crate) fn cursor(&self, drive: u32) -> Option<Node> {
        match self.get((drive, CURSOR)) {
            Some(Note::Cursor(node)) => Some(node),
            _ => None,
        }
    }

    pub(crate) fn set_cursor(&mut self, drive: u32, node: Option<Node>) {
        self.set((drive, CURSOR), node.map(Note::Cursor));
    }

    /// The first tick at which the drive may fire again.
    pub(crate) fn rests_until(&self, drive: u32) -> u32 {
        self.count((drive, TIMER))
    }

    pub(crate) fn rest_until(&mut self, drive: u32, tick: u32) {
        self.set((drive, TIMER), Some(Note::Count(tick)));
    }

    pub(crate) fn picks(&self, drive: u32, step: u32) -> u32 {
        self.count((drive, step))
    }

    fn count(&self, key: Key) -> u32 {
        match self.get(key) {
            Some(Note::Count(count)) => count,
            _ => 0,
        }
    }

    pub(crate) fn count_pick(&mut self, drive: u32, step: u32) {
        self.set((drive, step), Some(Note::Count(self.picks(drive, step) + 1)));
    }

    pub(crate) fn clear_picks(&mut self, drive: u32, steps: &std::ops::Range<u32>) {
        self.notes.retain(|((owner, topic), _)| *owner != drive || !steps.contains(topic));
    }

    fn get(&self, key: Key) -> Option<Note> {
        self.notes.binary_search_by_key(&key, |(key, _)| *key).ok().map(|i| self.notes[i].1)
    }

    fn set(&mut self, key: Key, note: Option<Note>) {
        match (self.notes.binary_search_by_key(&key, |(key, _)| *key), note) {
            (Ok(i), Some(note)) => self.notes[i].1 = note,
            (Ok(i), None) => drop(self.notes.remove(i)),
            (Err(i), Some(note)) => self.notes.insert(i, (key, note)),
            (Err(_), None) => {}
        }
    }
}

/// The names of a species' memory flags: the running plan's first, then those of earlier plans.
#[derive(Clone, Debug, Default)]
pub struct Memories(Vec<String>);

impl Memories {
    /// Renumbers the flags for a new plan, and says how each old bit moves.
    pub fn adopt(&mut self, flags: &[String]) -> Vec<(u8, u8)> {
        let earlier = self.0.iter().filter(|name| !flags.contains(name));
        let names: Vec<String> = flags.iter().chain(earlier).take(u64::BITS as usize).cloned().collect();
        let new_place = |name| names.iter().position(|other| other == name);
        let moves =
            (0..).zip(&self.0).filter_map(|(from, name)| Some((from, new_place(name)? as u8))).collect();
        self.0 = names;
        moves
    }

    pub fn held_by<'a>(&'a self, mind: &'a Mind) -> impl Iterator<Item = &'a str> {
        (0..).zip(&self.0).filter(|(bit, _)| mind.flags >> bit & 1 == 1).map(|(_, name)| name.as_str())
    }
}
