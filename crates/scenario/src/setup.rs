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
        let plans = (0..scenario.model.repertoires.len())
            .map(|species| scenario.compile(species))
            .collect::<Result<_>>()?;
        Ok(Self { scenario: scenario.clone(), plans })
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
    pub fn with(&self, changes: &[Change]) -> Result<Self> {
        let (texts, settings): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.key().is_text());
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

    /// Whether no run could tell one species' texts here from those in `other`.
    pub fn runs_like(&self, other: &Self, species: usize) -> bool {
        let [own, others] = [self, other].map(|setup| &setup.scenario.model.repertoires[species].behaviours);
        self.plans[species].runs_like(&other.plans[species]) && own.runs_like(others)
    }

    /// Roughly the most tests and steps that one creature's turn can take.
    pub fn turn_cost(&self) -> usize {
        let steps = self.scenario.model.repertoires.iter().map(|it| it.most_steps());
        self.plans.iter().zip(steps).map(|(plan, steps)| plan.program.worst_cost() + steps).max().unwrap_or(1)
    }

    /// Lets this setup take over a running world.
    pub(crate) fn take_over(&self, simulation: &mut dyn Simulation) {
        simulation.take_over(&self.scenario.settings, &self.plans, &self.scenario.model.repertoires);
    }
}
