//! The edit log: what was in force from which tick on.

use crate::{Edit, Setup};
use posh::Plan;
use std::sync::Arc;

#[derive(Clone)]
pub struct Version {
    /// It takes over once this many ticks have run.
    pub tick: u32,
    pub setup: Setup,
}

/// In order of tick, at most one to a tick, and the first at tick 0.
#[derive(Clone)]
pub struct Versions(Vec<Version>);

impl Versions {
    pub fn new(setup: Setup) -> Self {
        Self(vec![Version { tick: 0, setup }])
    }

    pub fn all(&self) -> &[Version] {
        &self.0
    }

    pub fn first(&self) -> &Setup {
        &self.0[0].setup
    }

    pub fn last(&self) -> &Setup {
        &self.0[self.0.len() - 1].setup
    }

    fn index_at(&self, tick: u32) -> usize {
        self.0.partition_point(|version| version.tick <= tick) - 1
    }

    pub fn at(&self, tick: u32) -> &Version {
        &self.0[self.index_at(tick)]
    }

    /// Replaces everything from `tick` on. So edits at one tick merge, and one that is undone leaves no trace.
    pub fn branch(&mut self, tick: u32, setup: Setup) {
        self.0.retain(|version| version.tick < tick);
        if self.0.last().is_none_or(|last| last.setup.scenario != setup.scenario) {
            self.0.push(Version { tick, setup });
        }
    }

    /// Gives new words to the program that runs at `tick`, for as long as it has run and will run.
    pub fn reword(&mut self, tick: u32, species: usize, text: &Arc<str>, plan: &Arc<Plan>) {
        let index = self.index_at(tick);
        let (past, future) = self.0.split_at_mut(index);
        let is_same = |version: &&mut Version| version.setup.plans[species].runs_like(plan);
        for version in past.iter_mut().rev().take_while(is_same).chain(future.iter_mut().take_while(is_same))
        {
            version.setup.scenario.plans[species] = text.clone();
            version.setup.plans[species] = plan.clone();
        }
    }

    pub fn retitle(&mut self, title: &str) {
        self.0.iter_mut().for_each(|version| version.setup.scenario.title = title.into());
    }

    /// The log as a link carries it.
    pub fn edits(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for pair in self.0.windows(2) {
            let (before, after) = (&pair[0].setup.scenario, &pair[1].setup.scenario);
            let mut changes = after.changes_from(before);
            // Lowering goes first, so that no state on the way breaks a limit that both ends keep.
            let number = |text: &str| text.parse::<f64>().ok();
            changes.sort_by_key(|(key, value)| {
                key.starts_with("plan") || number(value) > number(&before.settings.text(key))
            });
            edits.extend(changes.into_iter().map(|(key, value)| Edit { tick: pair[1].tick, key, value }));
        }
        edits
    }
}
