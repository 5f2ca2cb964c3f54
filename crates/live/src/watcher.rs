//! Shows each decision to the breakpoints, and to the record of the selected creature.

use crate::breakpoints::Tripwire;
use crate::focus::Sightings;
use posh::{Decision, Senses, Words};
use sim::Observer;

pub struct Watcher<'a> {
    pub tripwire: &'a mut Tripwire,
    pub seen: Option<&'a mut Sightings>,
}

impl Observer for Watcher<'_> {
    fn decided(&mut self, id: u32, species: u8, decision: Decision, senses: &dyn Senses) {
        self.tripwire.see(id, species, decision);
        if let Some(seen) = &mut self.seen {
            seen.decided(id, species, decision, senses);
        }
    }

    fn failed(&mut self, id: u32, species: u8, decision: Decision, why: &dyn Fn() -> Words) {
        if let Some(seen) = &mut self.seen {
            seen.failed(id, species, decision, why);
        }
    }
}
