//! Shows each decision to the breakpoints, and to the record of the selected creature.

use crate::breakpoints::Tripwire;
use crate::focus::Sightings;
use posh::{Decision, Senses, Words};
use sim::{Interest, Observer, Story};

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

    fn interest(&self, id: u32, species: u8) -> Interest {
        let for_lines =
            if self.tripwire.lines.are_armed(species) { Interest::Lines } else { Interest::Decisions };
        self.seen.as_ref().map_or(for_lines, |seen| seen.interest(id, species).max(for_lines))
    }

    fn traced(&mut self, id: u32, species: u8, story: &Story) {
        self.tripwire.lines.see(id, species, &story.trace);
        if let Some(seen) = &mut self.seen {
            seen.traced(id, species, story);
        }
    }
}
