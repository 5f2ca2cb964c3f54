//! Narrows the search for a grooming partner in a large population, without changing what it finds.

use super::{Foraging, Need};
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
    pub fn gather(world: &Foraging) -> Self {
        let rules = &world.rules.needs[Need::Groom as usize];
        let could_want = |&who: &u32| {
            let latch = world.latch(who as usize, Need::Groom);
            // Its level is yet to fall, and grooming a partner would close its latch.
            let soon = latch.level - rules.decay < rules.thresholds.trigger || latch.target.is_some();
            world.stage[who as usize].alive && (latch.closed || soon)
        };
        let members: Vec<u32> = (0..world.stage.animats.len() as u32).filter(could_want).collect();
        let mut grid = Grid::default();
        grid.rebuild(members.iter().map(|&who| (0, world.stage[who as usize].at)));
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
