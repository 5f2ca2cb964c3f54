//! Which drive was active when, for a few creatures.

use report::figure::{Axis, Figure, Layer, Pen};
use report::table::Table;
use sim::view::Tone;
use sim::{Creature, Happening, Model, Simulation};
use std::collections::VecDeque;

const MOST_LANES: usize = 8;
/// A lane forgets its oldest bouts and interruptions beyond this many.
const MOST_BOUTS: usize = 16_384;
/// The ticks on show.
const WINDOW: u32 = 2000;

/// A stretch of ticks in which one creature did one kind of thing.
#[derive(Clone, Copy)]
struct Bout {
    first: u32,
    last: u32,
    id: u32,
    tone: Tone,
    is_helper: bool,
}

/// Follows one creature, and another of its species once that one is gone.
struct Lane {
    id: u32,
    species: u8,
    bouts: VecDeque<Bout>,
    interruptions: VecDeque<u32>,
}

pub struct Ethogram {
    lanes: Vec<Lane>,
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == MOST_BOUTS {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Ethogram {
    pub fn new(simulation: &dyn Simulation, species_count: usize) -> Self {
        let members = |species| {
            simulation
                .creatures()
                .filter(move |it| usize::from(it.species) == species)
                .take(MOST_LANES / species_count)
        };
        let lane = |it: Creature| Lane {
            id: it.id,
            species: it.species,
            bouts: VecDeque::new(),
            interruptions: VecDeque::new(),
        };
        Self { lanes: (0..species_count).flat_map(members).map(lane).collect() }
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

    /// A helper drive with no colour of its own, such as walking, carries on in the colour before it.
    pub fn record(&mut self, tick: u32, id: u32, tone: Tone, is_helper: bool) {
        let Some(lane) = self.lanes.iter_mut().find(|lane| lane.id == id) else { return };
        let previous = lane.bouts.back_mut().filter(|bout| bout.id == id && bout.last + 1 == tick);
        let tone =
            previous.as_ref().filter(|_| tone == Tone::Grey && is_helper).map_or(tone, |bout| bout.tone);
        match previous.filter(|bout| (bout.tone, bout.is_helper) == (tone, is_helper)) {
            Some(bout) => bout.last = tick,
            None => push_bounded(&mut lane.bouts, Bout { first: tick, last: tick, id, tone, is_helper }),
        }
    }

    pub fn after_tick(&mut self, simulation: &dyn Simulation) {
        for event in simulation.events() {
            let Some(index) = self.lanes.iter().position(|lane| lane.id == event.who) else { continue };
            match event.what {
                Happening::Interruption => {
                    push_bounded(&mut self.lanes[index].interruptions, simulation.tick())
                }
                Happening::Death => self.hand_on(index, simulation),
                Happening::Birth => {}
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
        for index in 0..self.lanes.len() {
            let lane = &mut self.lanes[index];
            lane.bouts.retain(|bout| bout.first <= tick);
            lane.bouts.back_mut().into_iter().for_each(|bout| bout.last = bout.last.min(tick));
            lane.interruptions.retain(|&at| at <= tick);
            if simulation.creature(lane.id).is_none() {
                self.hand_on(index, simulation);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.lanes
            .iter()
            .map(|lane| lane.bouts.capacity() * size_of::<Bout>() + 4 * lane.interruptions.capacity())
            .sum()
    }

    /// The window that holds `now`. `drives` names the colours.
    pub fn figure(&self, model: &Model, now: u32, frontier: u32, drives: &[(String, Tone)]) -> Figure {
        let end = (now + WINDOW / 4).min(frontier).max(WINDOW);
        let start = end - WINDOW;
        let name = |lane: &Lane| {
            let id = lane.bouts.iter().rfind(|bout| bout.first <= now).map_or(lane.id, |bout| bout.id);
            format!("{} {id}", model.about.species[usize::from(lane.species)].one)
        };
        let y = Axis::slots("", self.lanes.iter().rev().map(name));
        let mut figure = Figure::new("Ethogram", Axis::time([start, end].map(f64::from)), y);
        figure.table = Table::new(["creature", "drive", "first_tick", "last_tick"]);
        let mut marks = Vec::new();
        for (lane, y) in self.lanes.iter().rev().zip((0..).map(f64::from)) {
            let bouts = || lane.bouts.iter().filter(|bout| bout.last > start && bout.first <= end);
            // A deed may last one tick, so it is drawn over the long helper bouts beside it.
            for bout in bouts().filter(|it| it.is_helper).chain(bouts().filter(|it| !it.is_helper)) {
                let (left, right) = ((bout.first - 1).max(start), bout.last.min(end));
                let pen = Pen::new(bout.tone).faded(if bout.is_helper { 0.4 } else { 1.0 });
                figure.layers.push(Layer::Boxes(pen, vec![[left.into(), y - 0.38, right.into(), y + 0.3]]));
            }
            for run in bouts().collect::<Vec<_>>().chunk_by(|a, b| (a.id, a.tone) == (b.id, b.tone)) {
                let drive =
                    drives.iter().find(|(_, tone)| *tone == run[0].tone).map_or("other", |(label, _)| label);
                let ticks = [run[0].first, run[run.len() - 1].last].map(|tick| f64::from(tick).into());
                figure.table.push([f64::from(run[0].id).into(), drive.into()].into_iter().chain(ticks));
            }
            marks.extend(
                lane.interruptions
                    .iter()
                    .filter(|at| (start..=end).contains(at))
                    .map(|&at| [at.into(), y + 0.3]),
            );
        }
        drives.iter().for_each(|(label, tone)| figure.key(label, Pen::new(*tone)));
        figure.key("pale: on the way", Pen::new(Tone::Grey).faded(0.4));
        if !marks.is_empty() {
            figure.key("dot: interrupted", Pen::new(Tone::Ink).width(0.0));
        }
        figure.layers.push(Layer::Dots(Pen::new(Tone::Ink), marks));
        figure
    }
}
