//! A world and its plans behind one interface, so that nothing above this crate asks which world it has.

use crate::behaviours::Repertoire;
use crate::declare::{Ending, Source};
use crate::looks::Sprite;
use crate::planner::{Audience, Planner};
use crate::space::Point;
use crate::touch::Additions;
use crate::troop::Troop;
use crate::view::{Curve, Portrait};
use crate::{
    Animat, Burden, Digest, Event, Handle, Happening, Incident, Landing, MAX_TICKS, Observer, Settings,
    Stage, Touch, World,
};
use posh::{Plan, Ties};
use std::sync::Arc;

/// In everyone's variables together, a world's and its behaviours': 256 MB.
pub const MOST_NUMBERS: usize = 32_000_000;

/// A creature, as any world can describe it.
#[derive(Clone, Debug)]
pub struct Creature {
    pub id: u32,
    pub species: u8,
    pub alive: bool,
    pub at: Point,
}

/// What a run takes from its model, which may be given others as it goes.
#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub rules: Option<&'a Arc<script::Analysis>>,
    pub repertoires: &'a [Arc<Repertoire>],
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
    /// Also takes a plan for each species, and the model's texts. Those must leave the world's shape as it is.
    fn take_over(&mut self, settings: &Settings, plans: &[Arc<Plan>], texts: Texts);
    /// What comes of it joins the last tick's events.
    fn touch(&mut self, touch: Touch) -> Landing;
    /// The same touch, in words that hold with other founders or on another seed.
    fn lasting(&self, touch: Touch) -> Touch;

    /// Covers the world's state and its generator, not settings, texts, minds or the variables of behaviours.
    fn digest(&self) -> Digest;
    /// A mean over nobody has no value, nor has one too large for a plot or a statistic.
    fn metric(&self, metric: &Source) -> Option<f64>;
    /// The values that a mean is taken over. Other metrics have none.
    fn each(&self, metric: &Source) -> Vec<f64>;
    /// One living creature's part in a mean.
    fn own(&self, metric: &Source, id: u32) -> Option<f64>;
    /// In all species' behaviours, since the run began.
    fn faults(&self) -> u64;
    /// Each species' first since its behaviours last changed.
    fn first_faults(&self) -> Vec<Incident>;
    /// The fault in the world's own text that has ended the run, if one has.
    fn mishap(&self) -> Option<Incident>;

    /// Oldest first, with any dead that are still on the map.
    fn creatures(&self) -> Box<dyn DoubleEndedIterator<Item = Creature> + '_>;
    fn creature(&self, id: u32) -> Option<Creature>;
    fn portrait(&self, id: u32) -> Option<Portrait>;
    /// Adds the numbers that [`Model::variables`](crate::Model::variables) names. NaN stands for none.
    fn variables(&self, id: u32, numbers: &mut Vec<f64>);
    fn sprites(&self, draw: &mut dyn FnMut(Sprite));
    /// The cells of each field, row by row.
    fn fields(&self) -> &[Vec<f64>];
    fn curves(&self) -> Vec<Curve>;

    fn checkpoint(&self) -> Box<dyn Simulation>;
    fn bytes(&self) -> usize;
}

#[derive(Clone)]
pub(crate) struct Running<W> {
    world: W,
    troops: Vec<Troop>,
    ties: Ties,
    additions: Additions,
    /// The world's text as it is run, if it has one.
    rules: Option<Arc<script::Program>>,
}

/// Its square, summed over any number of trials, is still a number.
const LARGEST_METRIC: f64 = 1e100;

/// The one ending that every world has.
pub static LAST_TICK: Ending =
    Ending::new(script::physics::TICK_LIMIT, "The run reached the limit of 10 million ticks.");

impl<W: World> Running<W> {
    pub fn new(world: W, settings: &Settings, plans: &[Arc<Plan>], texts: Texts) -> Self {
        let mut running = Self {
            world,
            troops: vec![Troop::default(); texts.repertoires.len()],
            ties: settings.ties(),
            additions: Additions::default(),
            rules: None,
        };
        running.take_over(settings, plans, texts);
        running
    }

    fn advance(&mut self, until: u32, audience: impl Audience) {
        let has_variables = self.troops.iter().any(|troop| troop.conduct.program.width() > 0);
        self.troops.iter_mut().for_each(|troop| troop.conduct.prepare::<W>());
        let mut planner = Planner { troops: &mut self.troops, ties: self.ties, audience };
        while self.world.stage().tick < until.min(MAX_TICKS) && self.world.ending().is_none() {
            let stage = self.world.stage_mut();
            stage.tick += 1;
            stage.events.clear();
            self.world.step(&mut planner);
            if has_variables && self.world.stage().events.iter().any(|event| event.what == Happening::Death) {
                tidy(planner.troops, self.world.stage_mut());
            }
        }
    }

    /// Lets `take` have each part of a mean, among these creatures.
    fn parts(&self, metric: &Source, animats: &[Animat<W::Body>], mut take: impl FnMut(f64)) {
        let living =
            |species: u8| animats.iter().filter(move |animat| animat.alive && animat.species == species);
        match *metric {
            Source::World(_) | Source::Named(_) => self.world.parts(metric, animats, take),
            Source::Variable { species, ref name } => {
                let conduct = &self.troops[usize::from(species)].conduct;
                if let Some(offset) = conduct.offset_of(name) {
                    living(species).for_each(|animat| take(conduct.values[animat.row as usize + offset]));
                }
            }
            Source::Faults { .. } => {}
        }
    }

    /// A thing may be on the stage too, and is none.
    fn describe(&self, index: usize) -> Option<Creature> {
        let &Animat { id, species, alive, at, .. } = &self.world.stage()[index];
        (usize::from(species) < self.troops.len()).then_some(Creature { id, species, alive, at })
    }
}

fn tidy<Body>(troops: &mut [Troop], stage: &mut Stage<Body>) {
    (0..).zip(troops).for_each(|(species, troop)| troop.conduct.tidy(stage, species));
}

fn is_usable(value: &f64) -> bool {
    value.abs() <= LARGEST_METRIC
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
        self.troops.iter_mut().for_each(|troop| troop.conduct.retune(settings));
    }

    fn take_over(&mut self, settings: &Settings, plans: &[Arc<Plan>], texts: Texts) {
        let repertoires = texts.repertoires;
        let burden = |(plan, repertoire): (&Arc<Plan>, &Arc<Repertoire>)| Burden {
            numbers: repertoire.behaviours.program.as_ref().map_or(0, |it| it.width()),
            tests: plan.program.worst_cost(),
        };
        if !self.world.take_over(
            texts.rules,
            settings,
            &plans.iter().zip(repertoires).map(burden).collect::<Vec<_>>(),
        ) {
            return;
        }
        self.retune(settings);
        let rules = texts.rules.and_then(|it| it.program.clone());
        if rules != self.rules {
            self.rules = rules;
            // Its place is one in the text that has gone.
            for troop in &mut self.troops {
                troop.conduct.first_fault.take_if(|it| it.is_in_world);
            }
        }
        for (species, (troop, plan)) in self.troops.iter_mut().zip(plans).enumerate() {
            troop.take_over(&mut self.world, species, plan, &repertoires[species], settings);
        }
    }

    fn touch(&mut self, touch: Touch) -> Landing {
        let landing = self.world.touch(touch.renaming(|what| self.additions.plain(what)));
        if let Touch::Add { kind, .. } = touch {
            // One that was refused keeps its place in the count.
            self.additions.0.push(landing.clone().unwrap_or(Handle::new(kind, 0)));
        }
        if let (Touch::Add { kind, .. }, Ok(newcomer)) = (touch, &landing)
            && let Some(troop) = self.troops.get_mut(usize::from(kind)).filter(|it| it.conduct.is_active())
            && let Some(index) = self.world.stage().index_of(newcomer.number)
        {
            self.world.look_around();
            troop.conduct.welcome(&mut self.world, index, None, false);
        }
        tidy(&mut self.troops, self.world.stage_mut());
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

    fn metric(&self, metric: &Source) -> Option<f64> {
        match *metric {
            _ if let Some(value) = self.world.measure(metric) => Some(value).filter(is_usable),
            Source::Faults { species } => Some(self.troops[usize::from(species)].conduct.faults as f64),
            Source::World(_) | Source::Named(_) | Source::Variable { .. } => {
                let (mut sum, mut count) = (0.0, 0);
                self.parts(metric, &self.world.stage().animats, |value| {
                    (sum, count) = (sum + value, count + 1)
                });
                Some(sum / f64::from(count)).filter(is_usable)
            }
        }
    }

    fn each(&self, metric: &Source) -> Vec<f64> {
        let mut values = vec![];
        self.parts(metric, &self.world.stage().animats, |value| values.extend(Some(value).filter(is_usable)));
        values
    }

    fn own(&self, metric: &Source, id: u32) -> Option<f64> {
        let (index, mut own) = (self.world.stage().index_of(id)?, None);
        self.parts(metric, &self.world.stage().animats[index..=index], |value| own = Some(value));
        own.filter(is_usable)
    }

    fn faults(&self) -> u64 {
        self.troops.iter().map(|troop| troop.conduct.faults).sum()
    }

    fn first_faults(&self) -> Vec<Incident> {
        self.troops.iter().filter_map(|troop| troop.conduct.first_fault).collect()
    }

    fn mishap(&self) -> Option<Incident> {
        self.world.mishap()
    }

    fn creatures(&self) -> Box<dyn DoubleEndedIterator<Item = Creature> + '_> {
        Box::new((0..self.world.stage().animats.len()).filter_map(|index| self.describe(index)))
    }

    fn creature(&self, id: u32) -> Option<Creature> {
        self.world.stage().index_of(id).and_then(|index| self.describe(index))
    }

    fn portrait(&self, id: u32) -> Option<Portrait> {
        let index = self.world.stage().index_of(id)?;
        let (mut portrait, animat) = (self.world.portrait(index), &self.world.stage()[index]);
        let troop = self.troops.get(usize::from(animat.species))?;
        let (variables, row) = (&troop.conduct.program.variables, animat.row as usize);
        portrait
            .variables
            .extend(variables.iter().map(|it| (it.name.clone(), it.show(&troop.conduct.values[row..]))));
        let flags: Vec<&str> = troop.memories.held_by(&animat.mind).collect();
        if !flags.is_empty() {
            portrait.facts.push(format!("Remembers {}", flags.join(", ")));
        }
        Some(portrait)
    }

    fn variables(&self, id: u32, numbers: &mut Vec<f64>) {
        let Some(index) = self.world.stage().index_of(id) else { return };
        let animat = &self.world.stage()[index];
        self.world.variables(index, numbers);
        let conduct = &self.troops[usize::from(animat.species)].conduct;
        numbers.extend(conduct.values.iter().skip(animat.row as usize).take(conduct.program.width()));
    }

    fn sprites(&self, draw: &mut dyn FnMut(Sprite)) {
        self.world.sprites(draw);
    }

    fn fields(&self) -> &[Vec<f64>] {
        self.world.fields()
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
            + self.troops.iter().map(|troop| size_of::<Troop>() + troop.conduct.bytes()).sum::<usize>()
            + size_of_val(self.additions.0.as_slice())
            + self.world.heap_bytes()
    }
}
