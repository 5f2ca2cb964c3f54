//! Which elements of one plan are the same as which of another, across renames and other edits.

use crate::outline::{Entry, Outline};
use std::collections::{BTreeMap, VecDeque};

/// What two elements must share to be taken for one, given the name of their definition. The surest come first.
const LIKENESSES: [for<'a> fn(&'a str, &'a Entry) -> [&'a str; 3]; 4] = [
    |section, entry| [section, &entry.label, ""],
    |section, entry| [section, &entry.when, &entry.target],
    |_, entry| [&entry.label, &entry.when, &entry.target],
    |section, entry| [section, &entry.target, ""],
];

impl Outline {
    /// For each entry here, the index of the one that it has become in `other`.
    pub fn counterparts(&self, other: &Self) -> Vec<Option<u32>> {
        let mut found = vec![None; self.entries.len()];
        let mut is_taken = vec![false; other.entries.len()];
        for likeness in LIKENESSES {
            let mut free = BTreeMap::<_, VecDeque<usize>>::new();
            for (index, entry) in other.entries.iter().enumerate().filter(|(index, _)| !is_taken[*index]) {
                free.entry(likeness(other.owner(entry), entry)).or_default().push_back(index);
            }
            for (entry, found) in self.entries.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
                let alike = free.get_mut(&likeness(self.owner(entry), entry));
                if let Some(index) = alike.and_then(VecDeque::pop_front) {
                    is_taken[index] = true;
                    *found = Some(index as u32);
                }
            }
        }
        found
    }

    /// The name of the collection, competence or pattern that holds an entry.
    pub fn owner(&self, entry: &Entry) -> &str {
        &self.sections[entry.section as usize].name
    }
}
