//! A world and its plans behind one interface, so that nothing above this crate asks which world it has.

use crate::declare::Ending;
use crate::looks::Sprite;
use crate::planner::{Planner, Script};
use crate::space::Point;
use crate::tables::Measure;
use crate::touch::Additions;
use crate::view::{Curve, Portrait};
use crate::{Digest, Event, Handle, Landing, MAX_TICKS, Observer, Settings, Stage, Touch, World};
use posh::{Memories, Plan, Ties};
use std::sync::Arc;

/// A creature, as any world can describe it.
#[derive(Clone, Debug)]
pub struct Creature {
    pub id: u32,
    pub species: u8,
    pub alive: bool,
    pub at: Point,
}

pub trait Simulation: Send {
    fn tick(&self) -> u32;
    fn ending(&self) -> Option<&Ending>;
    /// Runs unobserved to `tick`, or until the run ends.
    fn run_to(&mut self, tick: u32);
    /// Runs one tick, unless the run has ended.
    fn step(&mut self, observer: &mut dyn Observer);
    fn events(&self) -> &[Event];

    fn retune(&mut self, settings: &Settings);
    /// A plan that compiles to the running program changes nothing. Any other resets its species' minds.
    fn set_plan(&mut self, species: usize, plan: Arc<Plan>);
    /// What comes of it joins the last tick's events.
    fn touch(&mut self, touch: Touch) -> Landing;
    /// The same touch, in words that hold with other founders or on another seed.
    fn lasting(&self, touch: Touch) -> Touch;

    /// Covers the world's state and its generator, not settings, plans or minds.
    fn digest(&self) -> Digest;
    fn metric(&self, metric: usize) -> Option<f64>;
    /// The values that a mean is taken over. Other metrics have none.
    fn each(&self, metric: usize) -> Vec<f64>;
    /// One living creature's part in a mean.
    fn own(&self, metric: usize, id: u32) -> Option<f64>;

    /// Oldest first, with any dead that are still on the map.
    fn creatures(&self) -> Box<dyn DoubleEndedIterator<Item = Creature> + '_>;
    fn creature(&self, id: u32) -> Option<Creature>;
    fn portrait(&self, id: u32) -> Option<Portrait>;
    fn sprites(&self, draw: &mut dyn FnMut(Sprite));
    fn curves(&self) -> Vec<Curve>;

    fn checkpoint(&self) -> Box<dyn Simulation>;
    fn bytes(&self) -> usize;
}

#[derive(Clone)]
pub(crate) struct Running<W> {
    world: W,
    scripts: Vec<Script>,
    memories: Vec<Memories>,
    ties: Ties,
    additions: Additions,
}

/// The one ending that every world has.
pub static LAST_TICK: Ending = Ending::new("tick_limit", "The run reached the limit of 10 million ticks.");

impl<W: World> Running<W> {
    pub fn new(settings: &Settings, seed: u32, plans: &[Arc<Plan>]) -> Self {
        let mut memories = vec![Memories::default(); plans.len()];
        for (memories, plan) in memories.iter_mut().zip(plans) {
            memories.adopt(&plan.flags);
        }
        let scripts = plans.iter().cloned().map(Script::new).collect();
        Self {
            world: W::new(settings, Stage::new(seed)),
            scripts,
            memories,
            ties: settings.ties(),
            additions: Additions::default(),
        }
    }

    fn advance(&mut self, until: u32, observer: impl Observer) {
        let mut planner = Planner { scripts: &self.scripts, ties: self.ties, observer };
        while self.world.stage().tick < until.min(MAX_TICKS) && self.world.ending().is_none() {
            let stage = self.world.stage_mut();
            stage.tick += 1;
            stage.events.clear();
            self.world.step(&mut planner);
        }
    }

    fn living(&self, species: u8) -> impl Iterator<Item = &W::Body> {
        let animats = self.world.stage().animats.iter();
        animats.filter(move |animat| animat.alive && animat.species == species).map(|animat| &animat.body)
    }

    fn describe(&self, index: usize) -> Creature {
        let animat = &self.world.stage()[index];
        Creature { id: animat.id, species: animat.species, alive: animat.alive, at: animat.at }
    }
}

impl<W: World> Simulation for Running<W> {
    fn tick(&self) -> u32 {
        self.world.stage().tick
    }

    fn ending(&self) -> Option<&Ending> {
        self.world.ending().or((self.tick() >= MAX_TICKS).then_some(&LAST_TICK))
    }

    fn run_to(&mut self, tick: u32) {
        self.advance(tick, ());
    }

    fn step(&mut self, observer: &mut dyn Observer) {
        self.advance(self.tick() + 1, observer);
    }

    fn events(&self) -> &[Event] {
        &self.world.stage().events
    }

    fn retune(&mut self, settings: &Settings) {
        self.ties = settings.ties();
        self.world.retune(settings);
    }

    fn set_plan(&mut self, species: usize, plan: Arc<Plan>) {
        if !plan.runs_like(&self.scripts[species].plan) {
            let moves = self.memories[species].adopt(&plan.flags);
            let members =
                self.world.stage_mut().animats.iter_mut().filter(|it| usize::from(it.species) == species);
            members.for_each(|animat| animat.mind.restart(&moves));
        }
        self.scripts[species] = Script::new(plan);
    }

    fn touch(&mut self, touch: Touch) -> Landing {
        let landing = self.world.touch(touch.renaming(|what| self.additions.plain(what)));
        if let Touch::Add { kind, .. } = touch {
            // One that was refused keeps its place in the count.
            self.additions.0.push(landing.clone().unwrap_or(Handle::new(kind, 0)));
        }
        self.world.stage().assert_sound();
        landing
    }

    fn lasting(&self, touch: Touch) -> Touch {
        touch.renaming(|what| self.additions.lasting(what))
    }

    fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        self.world.stage().digest(&mut digest);
        self.world.digest(&mut digest);
        digest
    }

    fn metric(&self, metric: usize) -> Option<f64> {
        match W::METRICS[metric].measure {
            Measure::Whole(read) => Some(read(&self.world)),
            Measure::Mean(species, read) => {
                let (sum, count) =
                    self.living(species).fold((0.0, 0), |(sum, n), body| (sum + read(body), n + 1));
                (count > 0).then(|| sum / f64::from(count))
            }
        }
    }

    fn each(&self, metric: usize) -> Vec<f64> {
        match W::METRICS[metric].measure {
            Measure::Whole(_) => vec![],
            Measure::Mean(species, read) => self.living(species).map(read).collect(),
        }
    }

    fn own(&self, metric: usize, id: u32) -> Option<f64> {
        let Measure::Mean(species, read) = W::METRICS[metric].measure else { return None };
        let animat = &self.world.stage()[self.world.stage().index_of(id)?];
        (animat.alive && animat.species == species).then(|| read(&animat.body))
    }

    fn creatures(&self) -> Box<dyn DoubleEndedIterator<Item = Creature> + '_> {
        Box::new((0..self.world.stage().animats.len()).map(|index| self.describe(index)))
    }

    fn creature(&self, id: u32) -> Option<Creature> {
        self.world.stage().index_of(id).map(|index| self.describe(index))
    }

    fn portrait(&self, id: u32) -> Option<Portrait> {
        let index = self.world.stage().index_of(id)?;
        let (mut portrait, animat) = (self.world.portrait(index), &self.world.stage()[index]);
        let flags: Vec<&str> = self.memories[usize::from(animat.species)].held_by(&animat.mind).collect();
        if !flags.is_empty() {
            portrait.facts.push(format!("Remembers {}", flags.join(", ")));
        }
        Some(portrait)
    }

    fn sprites(&self, draw: &mut dyn FnMut(Sprite)) {
        self.world.sprites(draw);
    }

    fn curves(&self) -> Vec<Curve> {
        self.world.curves()
    }

    fn checkpoint(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        let animats = self.world.stage().animats.as_slice();
        let minds: usize = animats.iter().map(|animat| animat.mind.heap_bytes()).sum();
        size_of::<Self>()
            + size_of_val(animats)
            + size_of_val(self.events())
            + minds
            + size_of_val(self.additions.0.as_slice())
            + self.world.heap_bytes()
    }
}
