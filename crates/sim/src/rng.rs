//! Randomness that is the same on every platform and in every release.
//!
//! Saved links depend on each draw, so the ways of turning bits into choices are pinned here:
//! `rand` keeps its generator stable, but may change its ranges and shuffles between versions.

use crate::space::{Point, SIZE};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u32) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.into()))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number from 0 to `count - 1`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (((self.bits() >> 32) * count as u64) >> 32) as usize
    }

    /// From 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        fraction_of(self.bits())
    }

    /// A place anywhere in the world.
    #[inline]
    pub fn point(&mut self) -> Point {
        let bits = self.bits();
        let scale = |half: u32| f64::from(half) * (SIZE / (1u64 << 32) as f64);
        Point::new(scale((bits >> 32) as u32), scale(bits as u32))
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The top 53 bits, as a number from 0 up to 1.
#[inline]
pub(crate) fn fraction_of(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
