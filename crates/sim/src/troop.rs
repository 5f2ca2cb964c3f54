//! One species in a run: its plan and its behaviours.

use crate::behaviours::{Conduct, Repertoire};
use crate::{Settings, World};
use posh::{Memories, Plan};
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct Troop {
    pub plan: Arc<Plan>,
    pub manner: Manner,
    pub memories: Memories,
    pub conduct: Conduct,
}

/// How its turns are taken.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Manner {
    #[default]
    Plain,
    /// Some senses search the whole crowd. A plan that asks one many times gets a remembered answer.
    Repetitive,
    WithBehaviours,
}

impl Troop {
    /// A plan that compiles to the running program changes nothing. Any other resets its species' minds.
    pub fn take_over<W: World>(
        &mut self,
        world: &mut W,
        species: usize,
        plan: &Arc<Plan>,
        repertoire: &Arc<Repertoire>,
        settings: &Settings,
    ) {
        if !plan.runs_like(&self.plan) {
            let moves = self.memories.adopt(&plan.flags);
            let members =
                world.stage_mut().animats.iter_mut().filter(|it| usize::from(it.species) == species);
            members.for_each(|animat| animat.mind.restart(&moves));
        }
        self.plan = plan.clone();
        self.conduct.take_over(world, species as u8, repertoire, settings);
        self.manner = match plan.program.most_reads() {
            _ if self.conduct.is_active() => Manner::WithBehaviours,
            ..=2 => Manner::Plain,
            _ => Manner::Repetitive,
        };
    }
}
