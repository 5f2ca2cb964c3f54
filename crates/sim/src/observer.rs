//! How a run is watched. An observer has no way to change it.

use posh::{Decision, Senses, Words};
use script::{Fault, Reading, Site, Trace};

/// Sees each decision just before it is carried out, and what came of it just after.
pub trait Observer {
    fn decided(&mut self, id: u32, species: u8, decision: Decision, senses: &dyn Senses);

    /// The action of that decision has failed. Only a call to `why` works out the reason.
    #[inline]
    fn failed(&mut self, _id: u32, _species: u8, _decision: Decision, _why: &dyn Fn() -> Words) {}

    /// It was a fault in the creature's behaviours that left it with no drive.
    fn faulted(&mut self, _id: u32, _species: u8) {}

    /// Asked before the turn of a creature that has behaviours.
    fn interest(&self, _id: u32, _species: u8) -> Interest {
        Interest::Decisions
    }

    /// After a turn whose lines were of interest, and for anyone born in it.
    fn traced(&mut self, _id: u32, _species: u8, _story: &Story) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    Decisions,
    /// Also which lines of the behaviours run.
    Lines,
    /// Also how each of their senses comes by its value.
    Workings,
}

/// What a creature's behaviours did in one turn.
#[derive(Clone, Debug)]
pub struct Story {
    pub trace: Trace,
    /// The `need` or the `do` at which its action failed.
    pub failure: Option<Site>,
    pub fault: Option<Fault>,
    /// One for each of their senses, as the plan could have read it.
    pub workings: Vec<Working>,
}

#[derive(Clone, Debug)]
pub struct Working {
    /// NaN if it has a fault.
    pub value: f64,
    pub readings: Vec<Reading>,
}

/// Nobody is watching.
impl Observer for () {
    #[inline]
    fn decided(&mut self, _: u32, _: u8, _: Decision, _: &dyn Senses) {}
}
