//! Runs a creature's plan for one tick: the only place where `posh` meets a world.

use crate::{Animat, Digest, Plans, World};
use posh::{Agent, Decision, Mind, Plan, Senses, Ties, Words};
use std::cell::Cell;
use std::sync::Arc;

/// Sees each decision just before it is carried out, and each failure just after. It has no way to change the run.
pub trait Observer {
    fn decided(&mut self, id: u32, species: u8, decision: Decision, senses: &dyn Senses);

    /// The action of that decision has failed. Only a call to `why` works out the reason.
    #[inline]
    fn failed(&mut self, _id: u32, _species: u8, _decision: Decision, _why: &dyn Fn() -> Words) {}
}

/// Nobody is watching, and the compiler removes the call.
impl Observer for () {
    #[inline]
    fn decided(&mut self, _: u32, _: u8, _: Decision, _: &dyn Senses) {}
}

impl Observer for &mut dyn Observer {
    fn decided(&mut self, id: u32, species: u8, decision: Decision, senses: &dyn Senses) {
        (**self).decided(id, species, decision, senses);
    }

    fn failed(&mut self, id: u32, species: u8, decision: Decision, why: &dyn Fn() -> Words) {
        (**self).failed(id, species, decision, why);
    }
}

/// A species' plan, ready to run.
#[derive(Clone)]
pub(crate) struct Script {
    pub plan: Arc<Plan>,
    /// Some senses search the whole crowd. A plan that asks one many times gets a remembered answer.
    is_repetitive: bool,
}

impl Script {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self { is_repetitive: plan.program.most_reads() > 2, plan }
    }
}

pub(crate) struct Planner<'a, O> {
    pub scripts: &'a [Script],
    pub ties: Ties,
    pub observer: O,
}

impl<O: Observer> Plans for Planner<'_, O> {
    #[inline(always)]
    fn run<W: World>(&mut self, world: &mut W, index: usize) {
        let script = &self.scripts[usize::from(world.stage()[index].species)];
        if script.is_repetitive {
            self.take_remembering_turn(&script.plan, world, index);
        } else {
            self.take_turn(&script.plan, Turn { world, index, memo: () });
        }
    }
}

impl<O: Observer> Planner<'_, O> {
    #[inline(never)]
    fn take_remembering_turn<W: World>(&mut self, plan: &Plan, world: &mut W, index: usize) {
        self.take_turn(plan, Turn { world, index, memo: Answers([const { Cell::new(f64::NAN) }; 32]) });
    }

    #[inline(always)]
    fn take_turn<W: World>(&mut self, plan: &Plan, mut turn: Turn<W, impl Memo>) {
        let decision = posh::decide(&plan.program, self.ties, &mut turn);
        let Animat { id, species, .. } = turn.world.stage()[turn.index];
        self.observer.decided(id, species, decision, &turn);
        let succeeded = posh::carry_out(&plan.program, decision, &mut turn);
        if !succeeded && let Some(action) = decision.action() {
            let why = || Words::from((W::ACTIONS[action].why_not)(turn.world, turn.index));
            self.observer.failed(id, species, decision, &why);
        }
    }
}

trait Memo {
    fn recall(&self, sense: usize, read: impl FnOnce() -> f64) -> f64;
}

impl Memo for () {
    #[inline]
    fn recall(&self, _: usize, read: impl FnOnce() -> f64) -> f64 {
        read()
    }
}

/// NaN stands for a sense not yet read in this turn.
struct Answers([Cell<f64>; 32]);

impl Memo for Answers {
    fn recall(&self, sense: usize, read: impl FnOnce() -> f64) -> f64 {
        let Some(answer) = self.0.get(sense) else { return read() };
        if answer.get().is_nan() {
            answer.set(read());
        }
        answer.get()
    }
}

struct Turn<'w, W, M> {
    world: &'w mut W,
    index: usize,
    memo: M,
}

impl<W: World, M: Memo> Senses for Turn<'_, W, M> {
    #[inline]
    fn sense(&self, sense: u16) -> f64 {
        self.memo.recall(sense.into(), || (W::SENSES[usize::from(sense)].read)(self.world, self.index))
    }

    fn tick(&self) -> u32 {
        self.world.stage().tick
    }

    /// A hash, not a draw, so that reading it disturbs nothing.
    fn chance(&self) -> f64 {
        let stage = self.world.stage();
        Digest::default().word(stage.seed).word(stage[self.index].id).word(stage.tick).fraction()
    }

    #[inline]
    fn mind(&self) -> &Mind {
        &self.world.stage()[self.index].mind
    }
}

impl<W: World, M: Memo> Agent for Turn<'_, W, M> {
    #[inline]
    fn act(&mut self, action: u32) -> bool {
        (W::ACTIONS[action as usize].run)(self.world, self.index)
    }

    fn pick(&mut self, count: u32) -> u32 {
        self.world.stage_mut().rng.below(count as usize) as u32
    }

    #[inline]
    fn mind_mut(&mut self) -> &mut Mind {
        &mut self.world.stage_mut()[self.index].mind
    }
}
