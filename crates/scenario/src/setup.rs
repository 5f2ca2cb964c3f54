//! A scenario that is ready to run.

use crate::Result;
use crate::change::{Change, Key};
use crate::scenario::Scenario;
use crate::text::TextName;
use posh::Plan;
use sim::Simulation;
use std::sync::Arc;

/// A scenario that has passed its checks, with a compiled plan for each species.
#[derive(Clone, Debug)]
pub struct Setup {
    pub scenario: Scenario,
    pub plans: Vec<Arc<Plan>>,
}

impl Setup {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        scenario.capacity()?;
        scenario.refuse_errors(TextName::World, &scenario.diagnostics(TextName::World))?;
        let plans = (0..scenario.model.repertoires.len())
            .map(|species| scenario.compile(species))
            .collect::<Result<_>>()?;
        Ok(Self { scenario: scenario.clone(), plans })
    }

    /// Something that runs in a scenario's world: its defaults, with the starter for a plan that no longer fits.
    pub fn fallback(scenario: &Scenario) -> Self {
        let mut plain = Scenario::new(&scenario.model).with(&scenario.sound_rules());
        for species in 0..plain.model.about.species.len() {
            if plain.compile(species).is_err() {
                plain.apply(&Change::Text(TextName::Plan(species), sim::STARTER.into()));
            }
        }
        Self::new(&plain).expect("a world's defaults run")
    }

    pub fn start(&self, seed: u32) -> Box<dyn Simulation> {
        let mut simulation = self.scenario.model.start(&self.scenario.settings, seed, &self.plans);
        for &touch in self.scenario.arrangement.iter() {
            // It lands where it can.
            drop(simulation.touch(touch));
        }
        simulation
    }

    /// This setup after changes made at one tick. Texts that fail their checks leave their species' last good ones.
    /// A new text for the world takes over with all the others, or else none does.
    pub fn with(&self, changes: &[Change]) -> Result<Self> {
        let (mut texts, settings): (Vec<_>, Vec<_>) =
            changes.iter().partition(|change| change.key().is_text());
        if texts.iter().any(|change| change.key().is_world() && !self.scenario.has(change)) {
            match Self::new(&self.scenario.with(texts.iter().chain(&settings).copied())) {
                Ok(next) => return Ok(next),
                Err(_) => texts.clear(),
            }
        }
        let mut next =
            Self { scenario: self.scenario.with(settings.iter().copied()), plans: self.plans.clone() };
        next.scenario.capacity()?;
        for species in 0..self.plans.len() {
            let own = TextName::of_species(species).map(Key::Text);
            let mut texts = texts.iter().filter(|change| own.contains(&change.key())).peekable();
            let mut tried = next.scenario.clone();
            while let Some(change) = texts.next() {
                tried.apply(change);
                // Behaviours and the plan that follows them stand or fall together.
                let waits = change.key() == own[0] && texts.peek().is_some_and(|plan| plan.key() == own[1]);
                if !waits && let Ok(plan) = tried.compile(species) {
                    (next.scenario, next.plans[species]) = (tried.clone(), plan);
                }
            }
        }
        // Some may have been declared only just now.
        next.scenario = next.scenario.with(settings);
        Ok(next)
    }

    /// Whether no run could tell the world's text here from that in `other`.
    pub fn has_rules_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|setup| setup.scenario.model.sound_rules());
        own.zip(others).is_none_or(|(own, others)| own.runs_like(others))
    }

    /// The same for one species' texts.
    pub fn runs_like(&self, other: &Self, species: usize) -> bool {
        let [own, others] = [self, other].map(|setup| &setup.scenario.model.repertoires[species].behaviours);
        self.plans[species].runs_like(&other.plans[species]) && own.runs_like(others)
    }

    /// Roughly the most tests and steps that one creature's turn can take. A world's text may take any number.
    pub fn turn_cost(&self) -> usize {
        if self.scenario.model.rules.is_some() {
            return 100_000;
        }
        let steps = self.scenario.model.repertoires.iter().map(|it| it.most_steps());
        self.plans.iter().zip(steps).map(|(plan, steps)| plan.program.worst_cost() + steps).max().unwrap_or(1)
    }

    /// Lets this setup take over a running world.
    pub(crate) fn take_over(&self, simulation: &mut dyn Simulation) {
        simulation.take_over(&self.scenario.settings, &self.plans, self.scenario.model.texts());
    }
}
