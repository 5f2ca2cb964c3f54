//! Records which drive was active when, for a few creatures.

use posh::Words;
use sim::{Creature, Event, Happening, Simulation};
use std::collections::VecDeque;

pub const MOST_LANES: usize = 8;
/// A lane forgets its oldest bouts and interruptions beyond this many.
const MOST_BOUTS: usize = 16_384;

/// A stretch of ticks in which one creature did one kind of thing. It never runs across an edit.
pub struct Bout {
    pub first: u32,
    pub last: u32,
    pub doing: Doing,
}

#[derive(PartialEq)]
pub struct Doing {
    pub id: u32,
    /// An element of the plan that was then in force. One within the limit has fewer than 65,536.
    pub drive: u16,
    pub is_helper: bool,
    /// Its place among the ethogram's reasons. The words would double the size of every bout.
    pub failure: Option<u16>,
}

/// Follows one creature, and another of its species once that one is gone.
pub struct Lane {
    pub id: u32,
    pub species: u8,
    pub bouts: VecDeque<Bout>,
    /// Tick and creature.
    pub interruptions: VecDeque<(u32, u32)>,
    /// In the tick that is running.
    doing: Option<Doing>,
}

impl Lane {
    fn new(id: u32, species: u8) -> Self {
        Self { id, species, bouts: VecDeque::new(), interruptions: VecDeque::new(), doing: None }
    }
}

pub struct Ethogram {
    pub lanes: Vec<Lane>,
    /// The most lanes for one species.
    room: usize,
    pub reasons: Vec<Words>,
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == MOST_BOUTS {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Ethogram {
    pub fn new(simulation: &dyn Simulation, species_count: usize) -> Self {
        let room = (MOST_LANES / species_count.max(1)).max(1);
        let members =
            |species| simulation.creatures().filter(move |it| usize::from(it.species) == species).take(room);
        let lanes = (0..species_count).flat_map(members).map(|it| Lane::new(it.id, it.species)).collect();
        Self { lanes, room, reasons: vec![] }
    }

    /// Gives a creature that was added by hand a lane of its own, if its species has one to spare.
    pub fn welcome(&mut self, id: u32, species: u8) {
        if !self.follows(id) && self.lanes.iter().filter(|lane| lane.species == species).count() < self.room {
            self.lanes
                .insert(self.lanes.partition_point(|lane| lane.species <= species), Lane::new(id, species));
        }
    }

    pub fn follows(&self, id: u32) -> bool {
        self.lanes.iter().any(|lane| lane.id == id)
    }

    /// Gives the creature a lane from now on.
    pub fn follow(&mut self, creature: &Creature) {
        if !self.follows(creature.id)
            && let Some(lane) = self.lanes.iter_mut().rfind(|lane| lane.species == creature.species)
        {
            lane.id = creature.id;
        }
    }

    pub fn record(&mut self, doing: Doing) {
        if let Some(lane) = self.lanes.iter_mut().find(|lane| lane.id == doing.id) {
            lane.doing = Some(doing);
        }
    }

    pub fn record_failure(&mut self, id: u32, why: &Words) {
        if let Some(doing) = self.lanes.iter_mut().find(|lane| lane.id == id).and_then(|it| it.doing.as_mut())
        {
            let known = self.reasons.iter().position(|reason| reason == why);
            doing.failure = Some(known.unwrap_or(self.reasons.len()) as u16);
            if known.is_none() {
                self.reasons.push(why.clone());
            }
        }
    }

    /// `since` is the tick of the last edit.
    pub fn after_tick(&mut self, tick: u32, since: u32) {
        for lane in &mut self.lanes {
            let Some(doing) = lane.doing.take() else { continue };
            match lane
                .bouts
                .back_mut()
                .filter(|bout| bout.last + 1 == tick && bout.first > since && bout.doing == doing)
            {
                Some(bout) => bout.last = tick,
                None => push_bounded(&mut lane.bouts, Bout { first: tick, last: tick, doing }),
            }
        }
    }

    pub fn see(&mut self, events: &[Event], simulation: &dyn Simulation) {
        let tick = simulation.tick();
        for event in events {
            let Some(index) = self.lanes.iter().position(|lane| lane.id == event.who.id) else { continue };
            match event.what {
                Happening::Interruption => {
                    push_bounded(&mut self.lanes[index].interruptions, (tick, event.who.id))
                }
                Happening::Death => self.hand_on(index, simulation),
                Happening::Birth => {}
            }
        }
        // A lane that found no heir waits for the next birth.
        if events.iter().any(|event| event.what == Happening::Birth) {
            self.fill_vacancies(simulation);
        }
    }

    fn fill_vacancies(&mut self, simulation: &dyn Simulation) {
        for index in 0..self.lanes.len() {
            if simulation.creature(self.lanes[index].id).is_none() {
                self.hand_on(index, simulation);
            }
        }
    }

    fn hand_on(&mut self, index: usize, simulation: &dyn Simulation) {
        let fits =
            |it: &Creature| it.alive && it.species == self.lanes[index].species && !self.follows(it.id);
        if let Some(heir) = simulation.creatures().rfind(fits) {
            self.lanes[index].id = heir.id;
        }
    }

    /// Forgets a future that an edit has replaced.
    pub fn cut(&mut self, simulation: &dyn Simulation) {
        let tick = simulation.tick();
        for lane in &mut self.lanes {
            lane.bouts.retain(|bout| bout.first <= tick);
            if let Some(bout) = lane.bouts.back_mut() {
                bout.last = bout.last.min(tick);
            }
            lane.interruptions.retain(|&(at, _)| at <= tick);
        }
        self.fill_vacancies(simulation);
    }

    pub fn bytes(&self) -> usize {
        self.lanes
            .iter()
            .map(|lane| lane.bouts.capacity() * size_of::<Bout>() + 8 * lane.interruptions.capacity())
            .sum()
    }
}
