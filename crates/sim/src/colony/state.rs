//! What the colony is made of.

use super::drives::Drive;
use super::rules::{OVERRUN_FACTOR, Rules};
use super::survey::Survey;
use crate::space::Point;
use crate::{Scratch, Stage};

pub const ANT: u8 = 0;
pub const SPIDER: u8 = 1;

/// Names a drive, and the kind of trip that serves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Mate,
    Destroy,
}

impl Purpose {
    /// The species that the drive is about: kin for mating, foes for destroying.
    pub fn concerns(self, own_species: u8) -> usize {
        usize::from(own_species ^ self as u8)
    }
}

/// A move chosen in this tick, to be made at its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Stay,
    Walk,
    Towards(u32),
    AwayFrom(u32),
}

#[derive(Clone, Debug)]
pub struct Bug {
    pub trip: Option<Purpose>,
    pub next_move: Move,
    pub target: Point,
    pub health: u32,
    pub born: u32,
    pub fertile_from: u32,
    pub drives: [Drive; 2],
    /// What it has witnessed in this tick, and in the last.
    pub sightings: Sightings,
    pub news: Sightings,
}

/// Counts of kin, and then of foes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sightings {
    pub births: [u16; 2],
    pub deaths: [u16; 2],
}

impl Bug {
    pub fn new(health: u32, born: u32, fertile_from: u32, priorities: [f64; 2]) -> Self {
        let drives = priorities.map(Drive::new);
        Self {
            trip: None,
            next_move: Move::Stay,
            target: Point::default(),
            health,
            born,
            fertile_from,
            drives,
            sightings: Sightings::default(),
            news: Sightings::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub births: u64,
    pub fights: u64,
    /// By species, then purpose.
    pub trips: [[u64; 2]; 2],
    pub creature_ticks: u64,
}

#[derive(Clone, Debug)]
pub struct Colony {
    pub stage: Stage<Bug>,
    pub rules: Rules,
    /// These two go by species.
    pub living: [usize; 2],
    pub founders: [usize; 2],
    pub tally: Tally,
    pub survey: Scratch<Survey>,
}

impl Colony {
    /// The population at which a run counts as overrun.
    pub fn tenfold(&self) -> usize {
        OVERRUN_FACTOR * (self.founders[0] + self.founders[1])
    }
}
