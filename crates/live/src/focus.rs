//! The selected creature: its last decision and its trail.

use crate::timeline::Timeline;
use posh::{Decision, Senses, Snapshot, Words};
use sim::space::Point;
use sim::{Interest, Observer, Simulation, Story};
use std::collections::VecDeque;

/// The ticks of movement drawn behind the selected creature.
pub const TRAIL: u32 = 150;

/// What has been seen of one creature.
pub struct Sightings {
    pub id: u32,
    /// Its turn in the last tick.
    pub turn: Option<Turn>,
    /// Where it was after each of the last ticks, if it was on the map.
    pub trail: VecDeque<Option<Point>>,
}

pub struct Turn {
    pub decision: Decision,
    pub sensed: Snapshot,
    pub failure: Option<Words>,
    /// If it has behaviours.
    pub story: Option<Story>,
}

impl Sightings {
    fn new(id: u32) -> Self {
        Self { id, turn: None, trail: VecDeque::new() }
    }

    pub fn after_tick(&mut self, simulation: &dyn Simulation) {
        self.trail.push_back(simulation.creature(self.id).map(|creature| creature.at));
        if self.trail.len() > TRAIL as usize {
            self.trail.pop_front();
        }
    }
}

impl Observer for Sightings {
    fn decided(&mut self, id: u32, _: u8, decision: Decision, senses: &dyn Senses) {
        if id == self.id {
            self.turn = Some(Turn { decision, sensed: Snapshot::take(senses), failure: None, story: None });
        }
    }

    fn failed(&mut self, id: u32, _: u8, _: Decision, why: &dyn Fn() -> Words) {
        if let Some(turn) = self.turn.as_mut().filter(|_| id == self.id) {
            turn.failure = Some(why());
        }
    }

    fn interest(&self, id: u32, _: u8) -> Interest {
        if id == self.id { Interest::Workings } else { Interest::Decisions }
    }

    fn traced(&mut self, id: u32, _: u8, story: &Story) {
        if let Some(turn) = self.turn.as_mut().filter(|_| id == self.id) {
            turn.story = Some(story.clone());
        }
    }
}

/// A copy of the run that goes over the ticks before a selection, so that the run itself stays where it is.
struct Rerun {
    simulation: Box<dyn Simulation>,
    until: u32,
    seen: Sightings,
}

pub struct Focus {
    pub seen: Sightings,
    rerun: Option<Rerun>,
}

impl Focus {
    pub fn new(id: u32, timeline: &Timeline) -> Self {
        let until = timeline.tick();
        let rerun = (until > 0).then(|| Rerun {
            simulation: timeline
                .past()
                .checkpoints
                .before(until.saturating_sub(TRAIL))
                .simulation
                .checkpoint(),
            until,
            seen: Sightings::new(id),
        });
        Self { seen: Sightings::new(id), rerun }
    }

    /// For a run that has jumped, and will itself go over the ticks that matter.
    pub fn after_jump(id: u32) -> Self {
        Self { seen: Sightings::new(id), rerun: None }
    }

    pub fn is_behind(&self) -> bool {
        self.rerun.is_some()
    }

    /// Runs one tick of the copy. After the last, it adds what that saw.
    pub fn catch_up(&mut self, timeline: &Timeline) {
        let Some(Rerun { simulation, until, seen }) = &mut self.rerun else { return };
        let observer: &mut dyn Observer = if simulation.tick() + 1 == *until { seen } else { &mut () };
        timeline.replay().step(simulation.as_mut(), observer);
        timeline.replay().touch(simulation.as_mut());
        seen.after_tick(simulation.as_ref());
        if simulation.tick() < *until && timeline.tick() < *until + TRAIL {
            return;
        }
        if timeline.tick() == *until {
            self.seen.turn = seen.turn.take();
        }
        let missing = TRAIL as usize - self.seen.trail.len();
        for &place in seen.trail.iter().rev().take(missing) {
            self.seen.trail.push_front(place);
        }
        self.rerun = None;
    }
}
