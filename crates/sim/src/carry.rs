//! What becomes of a row of variables when their text changes: each keeps its value by name and type.

use script::outline::Variable;
use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) struct Carry {
    width: usize,
    /// Where each one that is kept was, and where it begins now.
    moves: Vec<(Range<usize>, usize)>,
    /// The functions that start the others.
    pub fresh: Vec<usize>,
}

impl Carry {
    /// `starts` has a function for each new variable.
    pub fn new(old: &[Variable], new: &[Variable], starts: &[usize]) -> Self {
        let earlier: BTreeMap<&str, _> = old.iter().map(|it| (it.name.as_str(), it)).collect();
        let mut carry = Self { width: Variable::width_of(new), moves: vec![], fresh: vec![] };
        for (variable, &start) in new.iter().zip(starts) {
            match earlier.get(variable.name.as_str()).filter(|it| it.is_like(variable)) {
                Some(source) => carry.moves.push((source.numbers(), variable.offset)),
                None => carry.fresh.push(start),
            }
        }
        carry
    }

    /// Adds a new row to `rows`, with what it keeps of the old one.
    pub fn copy(&self, old_row: &[f64], rows: &mut Vec<f64>) {
        let row = rows.len();
        rows.resize(row + self.width, 0.0);
        for (source, offset) in &self.moves {
            rows[row + offset..][..source.len()].copy_from_slice(&old_row[source.clone()]);
        }
    }
}
