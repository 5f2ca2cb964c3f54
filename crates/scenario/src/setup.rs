//! A scenario that is ready to run.

use crate::Result;
use crate::change::Change;
use crate::scenario::Scenario;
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
        let plans = scenario.texts.keys().map(|&name| scenario.compile(name)).collect::<Result<_>>()?;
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

    /// This setup after changes made at one tick. A text that fails its checks leaves the last good one.
    pub fn with(&self, changes: &[Change]) -> Result<Self> {
        let settings = changes.iter().filter(|change| !change.key().is_text());
        let mut next = Self { scenario: self.scenario.with(settings), plans: self.plans.clone() };
        next.scenario.capacity()?;
        for change in changes {
            if let Change::Text(name, text) = change
                && let Some(plan) = next.scenario.analyse(text).plan
            {
                next.scenario.apply(change);
                next.plans[name.species()] = Arc::new(plan);
            }
        }
        Ok(next)
    }

    /// Lets this setup take over a running world.
    pub(crate) fn take_over(&self, simulation: &mut dyn Simulation) {
        simulation.retune(&self.scenario.settings);
        for (species, plan) in self.plans.iter().enumerate() {
            simulation.set_plan(species, plan.clone());
        }
    }
}
