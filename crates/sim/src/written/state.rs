//! All that changes as a text's world runs.

use super::cells::cell_at;
use crate::Stage;
use crate::space::Point;
use script::physics::{Breeds, MOST_BREEDS, Physics};

#[derive(Clone)]
pub struct State {
    /// Things stand on it too. The dead stay until the end of the tick, so that an index lasts as long.
    pub stage: Stage<Body>,
    /// The world's variables, and then a row for each creature and thing. One that holds a creature has its
    /// [`token`].
    pub numbers: Vec<f64>,
    pub fields: Vec<Vec<f64>>,
    /// These three are by breed. The dead are those still on the stage.
    pub living: [u32; MOST_BREEDS],
    pub dead: [u32; MOST_BREEDS],
    pub made: [u32; MOST_BREEDS],
    /// The cells along one side of each kind's grid. It is state because the work of a search depends on it.
    pub sides: [u32; MOST_BREEDS],
    /// The living that are not things.
    pub creatures: u32,
}

#[derive(Clone, Copy)]
pub struct Body {
    pub kind: u8,
    /// Where its variables begin.
    pub row: u32,
    pub born: u32,
    /// What a hand knows it by: a creature's id, or a thing's number among its kind.
    pub number: u32,
}

impl State {
    #[inline]
    pub fn kind_of(&self, index: usize) -> usize {
        self.stage[index].body.kind.into()
    }

    pub fn count(&self, breeds: Breeds) -> u32 {
        breeds.each().map(|breed| self.living[usize::from(breed)]).sum()
    }

    /// The place must be on the board.
    #[inline(always)]
    pub fn cell(&self, field: u8, at: Point, physics: &Physics) -> f64 {
        self.fields[usize::from(field)][cell_at(at, physics.fields[usize::from(field)].cells)]
    }

    pub fn population(&self) -> usize {
        self.living.iter().sum::<u32>() as usize
    }

    /// The index of the one that a slot or a variable holds, if it is alive.
    #[inline(always)]
    pub fn find(&self, who: f64) -> Option<usize> {
        let index = from_slot(who).wrapping_sub(1);
        self.stage.animats.get(index).is_some_and(|it| it.alive).then_some(index)
    }
}

/// A count in the bits of a slot, which costs nothing to put in or take out. Code only copies and compares such a number.
#[inline(always)]
pub fn to_slot(count: usize) -> f64 {
    f64::from_bits(count as u64)
}

#[inline(always)]
pub fn from_slot(slot: f64) -> usize {
    slot.to_bits() as usize
}

/// What a slot or a variable holds for the one at an index. `none` is 0.
#[inline(always)]
pub fn token(index: Option<usize>) -> f64 {
    to_slot(index.map_or(0, |index| index + 1))
}

/// The other way, whether that one is alive or not.
#[inline(always)]
pub fn index_in(token: f64) -> Option<usize> {
    from_slot(token).checked_sub(1)
}
