//! What one creature senses for free: the senses in its world's table, and those that every world has.

use crate::World;
use posh::{Mind, Senses};

pub(crate) struct WorldSenses<'w, W> {
    pub world: &'w W,
    pub index: usize,
}

impl<W: World> WorldSenses<'_, W> {
    /// The senses that every world has follow the world's own.
    #[inline(always)]
    pub fn read(&self, sense: usize) -> f64 {
        match sense.checked_sub(self.sense_count()) {
            None => (W::SENSES[sense].read)(self.world, self.index),
            Some(common) => posh::read_common(common, self),
        }
    }
}

impl<W: World> Senses for WorldSenses<'_, W> {
    #[inline]
    fn sense(&self, sense: u16) -> f64 {
        (W::SENSES[usize::from(sense)].read)(self.world, self.index)
    }

    fn sense_count(&self) -> usize {
        self.world.sense_count(self.index)
    }

    fn tick(&self) -> u32 {
        self.world.stage().tick
    }

    /// A hash, not a draw, so that reading it disturbs nothing.
    fn chance(&self) -> f64 {
        self.world.stage().moment_of(self.index).fraction()
    }

    #[inline]
    fn mind(&self) -> &Mind {
        &self.world.stage()[self.index].mind
    }
}
