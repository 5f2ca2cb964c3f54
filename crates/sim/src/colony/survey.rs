//! The colony at the start of a tick, arranged for finding neighbours.

use crate::Animat;
use crate::grid::Grid;
use crate::space::Point;
use std::cell::Cell;

/// Who stood where when the tick began.
#[derive(Debug, Default)]
pub struct Survey {
    pub places: Vec<Point>,
    pub grid: Grid<2>,
    /// Each creature's count of its kin and of its foes, plus one, or 0 until it is first needed.
    pub head_counts: Vec<[Cell<u32>; 2]>,
    pub witnesses: Vec<usize>,
}

impl Survey {
    pub fn take<Body>(&mut self, animats: &[Animat<Body>]) {
        self.places.clear();
        self.places.extend(animats.iter().map(|animat| animat.at));
        self.grid.rebuild(animats.iter().map(|animat| (usize::from(animat.species), animat.at)));
        self.head_counts.clear();
        self.head_counts.resize(animats.len(), Default::default());
    }
}
