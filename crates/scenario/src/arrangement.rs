//! The touches made at tick 0, which are part of the scenario.

use crate::touches::MOST_TOUCHES;
use crate::{Result, Scenario};
use sim::{Landing, Touch};
use std::sync::Arc;

impl Scenario {
    /// What comes of each touch. One may miss, as when a setting has since taken its subject away.
    fn landings(&self) -> Vec<Landing> {
        if self.arrangement.is_empty() || self.capacity().is_err() {
            return vec![];
        }
        let mut simulation = self.model.start(&self.settings, self.seed, &[]);
        self.arrangement.iter().map(|&touch| simulation.touch(touch)).collect()
    }

    /// The arrangement after one more touch. It holds only where each thing ends up.
    pub fn arranged_with(&self, touch: Touch) -> Result<Arc<[Touch]>> {
        let mut touches = self.arrangement.to_vec();
        touches.retain(|earlier| !touch.replaces(earlier));
        touches.push(touch);
        match touches.len() {
            ..=MOST_TOUCHES => Ok(touches.into()),
            _ => Err("The arrangement is at its limit of 2,000 touches.".into()),
        }
    }

    pub(crate) fn founders_added(&self) -> usize {
        let is_founder =
            |touch: &&Touch| matches!(touch, Touch::Add { kind, .. } if self.model.about.is_species(*kind));
        self.arrangement.iter().filter(is_founder).count()
    }

    /// "arranged by hand in 3 touches".
    pub fn describe_arrangement(&self) -> String {
        let misses = match self.landings().iter().filter(|landing| landing.is_err()).count() {
            0 => String::new(),
            count => format!(" ({count} with no effect)"),
        };
        match self.arrangement.len() {
            0 => "not arranged by hand".into(),
            1 => format!("arranged by hand in 1 touch{misses}"),
            count => format!("arranged by hand in {count} touches{misses}"),
        }
    }
}
