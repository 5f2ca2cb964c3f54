//! Narrows the search for a grooming partner in a large population, without changing what it finds.

use crate::grid::Grid;
use crate::space::{Point, SIZE};

/// With fewer foragers than this, looking at each is quicker.
pub const SMALLEST_CROWD: usize = 200;

/// All who could want grooming before this tick is over, and where they stood when it was first needed.
#[derive(Debug, Default)]
pub struct Crowd {
    pub members: Vec<u32>,
    grid: Grid<1>,
}

impl Crowd {
    pub fn new(members: Vec<u32>, place_of: impl Fn(u32) -> Point) -> Self {
        let mut grid = Grid::default();
        grid.rebuild(members.iter().map(|&who| (0, place_of(who))));
        Self { members, grid }
    }

    /// Visits at least those who stood within `radius` of `centre`, across the edges too.
    pub fn around(&self, centre: Point, radius: f64, mut visit: impl FnMut(u32)) {
        let images = |x: f64| [x, if x < SIZE / 2.0 { x + SIZE } else { x - SIZE }].into_iter();
        let is_in_range = |x: &f64| (-radius..=SIZE + radius).contains(x);
        for x in images(centre.x).filter(is_in_range) {
            for y in images(centre.y).filter(is_in_range) {
                self.grid.within(0, Point::new(x, y), radius, |member, _| visit(self.members[member]));
            }
        }
    }
}
