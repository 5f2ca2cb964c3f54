//! Counts where the ticks went since the last edit: by element of the plan, by action, and in failures.

use posh::{Decision, Plan, Words};
use scenario::Setup;
use sim::Repertoire;
use std::sync::Arc;

#[derive(Clone)]
pub struct Activity {
    pub since: u32,
    pub species: Vec<Counts>,
}

#[derive(Clone)]
pub struct Counts {
    pub turns: u64,
    /// Turns that a fault ended before any drive was chosen.
    pub faults: u64,
    /// These two include the ticks that failed.
    pub elements: Vec<u64>,
    pub actions: Vec<u64>,
    /// Sorted. A map would take ten times the room in every checkpoint.
    pub failures: Vec<(Failure, u64)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Failure {
    pub drive: u32,
    pub element: Option<u32>,
    pub action: usize,
    pub why: Words,
}

impl Activity {
    pub fn new(since: u32, setup: &Setup) -> Self {
        let counts = |(plan, repertoire): (&Arc<Plan>, &Arc<Repertoire>)| Counts {
            turns: 0,
            faults: 0,
            elements: vec![0; plan.outline.entries.len()],
            actions: vec![0; repertoire.looks.len()],
            failures: vec![],
        };
        Self {
            since,
            species: setup.plans.iter().zip(&setup.scenario.model.repertoires).map(counts).collect(),
        }
    }

    #[inline]
    pub fn count(&mut self, species: u8, decision: Decision) {
        let counts = &mut self.species[usize::from(species)];
        counts.turns += 1;
        if let Decision::Fire(firing) = decision {
            counts.elements[firing.drive as usize] += 1;
            if let Some(element) = firing.element {
                counts.elements[element as usize] += 1;
            }
            if let Some(action) = decision.action() {
                counts.actions[action] += 1;
            }
        }
    }

    pub fn count_failure(&mut self, species: u8, decision: Decision, why: Words) {
        if let (Decision::Fire(firing), Some(action)) = (decision, decision.action()) {
            let failure = Failure { drive: firing.drive, element: firing.element, action, why };
            let failures = &mut self.species[usize::from(species)].failures;
            match failures.binary_search_by(|(known, _)| known.cmp(&failure)) {
                Ok(index) => failures[index].1 += 1,
                Err(index) => failures.insert(index, (failure, 1)),
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let bytes = |it: &Counts| {
            let failures = size_of_val(it.failures.as_slice());
            size_of::<Counts>() + 8 * (it.elements.len() + it.actions.len()) + failures
        };
        self.species.iter().map(bytes).sum()
    }
}
