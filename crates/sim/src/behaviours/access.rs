//! How a creature's behaviours reach its senses and variables. Some senses search the whole crowd, so answers are kept.

use super::thought::Thought;
use crate::senses::WorldSenses;
use crate::{Digest, World};
use script::{Holder, Host, Trace};

/// In one turn. For so few, keeping the answers would cost more than it saves.
const FEW_READS: u32 = 8;

#[derive(Clone, Copy, Default)]
pub struct Answer {
    moment: u64,
    value: f64,
    /// What it cost, in a world that charges.
    steps: u32,
}

#[inline(always)]
pub fn read<W: World>(
    world: &W,
    thought: &mut Thought,
    sense: usize,
    answers: &mut Vec<Answer>,
    moment: u64,
) -> Option<f64> {
    let senses = WorldSenses { world, index: thought.index };
    if W::IS_METERED {
        thought.reads += 1;
        return match sense < thought.world_senses {
            _ if thought.fault.is_some() => None,
            true if thought.reads <= FEW_READS => pay_for(world, thought, sense),
            true => pay_again(world, thought, sense, answers, moment),
            false => Some(senses.read(sense)),
        };
    }
    let answer = &mut answers[sense];
    if answer.moment != moment {
        *answer = Answer { moment, value: senses.read(sense), steps: 0 };
    }
    Some(answer.value)
}

#[inline(always)]
fn pay_for<W: World>(world: &W, thought: &mut Thought, sense: usize) -> Option<f64> {
    match world.sense(thought.index, sense, &mut thought.steps_left) {
        Ok(value) => Some(value),
        Err(fault) => {
            (thought.fault, thought.is_in_world) = (Some(fault), true);
            None
        }
    }
}

/// An answer that was kept saves time but no steps, or an observer's reading would spare the creature its own.
#[inline(never)]
fn pay_again<W: World>(
    world: &W,
    thought: &mut Thought,
    sense: usize,
    answers: &mut Vec<Answer>,
    moment: u64,
) -> Option<f64> {
    answers.resize(answers.len().max(sense + 1), Answer::default());
    let (answer, before) = (&mut answers[sense], thought.steps_left);
    if answer.moment == moment && answer.steps <= before {
        thought.steps_left -= answer.steps;
    } else {
        *answer =
            Answer { moment, value: pay_for(world, thought, sense)?, steps: before - thought.steps_left };
    }
    Some(answer.value)
}

/// All that a creature's behaviours can reach.
pub struct Access<'a, W> {
    pub(super) world: &'a W,
    pub(super) values: &'a mut [f64],
    pub(super) answers: &'a mut Vec<Answer>,
    pub(super) moment: u64,
    pub(super) thought: &'a mut Thought,
}

impl<W: World> Host for Access<'_, W> {
    fn tick(&self) -> f64 {
        self.world.stage().tick.into()
    }

    #[inline(always)]
    fn sense(&mut self, sense: u32) -> Option<f64> {
        read(self.world, self.thought, sense as usize, self.answers, self.moment)
    }

    /// It leaves the world's generator alone, so that behaviours that only watch change nothing.
    fn random(&mut self) -> f64 {
        self.thought.draws += 1;
        let mut moment: Digest = self.world.stage().moment_of(self.thought.index);
        moment.word(self.thought.draws).fraction()
    }

    #[inline]
    fn load(&self, holder: Holder, offset: usize) -> f64 {
        self.values[offset + if holder == Holder::Other { self.thought.parent_row } else { self.thought.row }]
    }

    #[inline]
    fn store(&mut self, _: Holder, offset: usize, value: f64) {
        self.values[self.thought.row + offset] = value;
    }

    #[inline]
    fn spend(&mut self, steps: u32) -> bool {
        let is_covered = steps <= self.thought.steps_left;
        self.thought.steps_left = self.thought.steps_left.saturating_sub(steps);
        is_covered
    }

    fn trace(&mut self) -> Option<&mut Trace> {
        self.thought.trace.as_deref_mut()
    }
}
