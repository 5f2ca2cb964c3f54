//! Runs a creature's plan for one tick, and hands one that has behaviours on to those.

use crate::senses::WorldSenses;
use crate::troop::{Manner, Troop};
use crate::{Animat, Interest, Observer, Plans, World, behaviours};
use posh::{Agent, Mind, Plan, Senses, Ties};
use std::cell::Cell;

/// An observer, or `()` for none, which the compiler removes.
pub(crate) trait Audience {
    fn observer(&mut self) -> Option<&mut dyn Observer>;
}

impl Audience for () {
    #[inline(always)]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        None
    }
}

impl Audience for &mut dyn Observer {
    #[inline(always)]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        Some(*self)
    }
}

pub(crate) struct Planner<'a, A> {
    pub troops: &'a mut [Troop],
    pub ties: Ties,
    pub audience: A,
}

impl<A: Audience> Plans for Planner<'_, A> {
    #[inline(always)]
    fn run<W: World>(&mut self, world: &mut W, index: usize) {
        let (species, observer) = (world.species(index), self.audience.observer());
        let Troop { plan, manner, .. } = &self.troops[species];
        match if W::IS_METERED { Manner::WithBehaviours } else { *manner } {
            Manner::Plain => take_turn(plan, self.ties, PlainTurn { world, index, memo: () }, observer),
            Manner::Repetitive => take_remembering_turn(plan, self.ties, world, index, observer),
            Manner::WithBehaviours => behaviours::take_turn(self.troops, self.ties, world, index, observer),
        }
    }

    fn welcome<W: World>(&mut self, world: &mut W, child: usize, parent: Option<usize>) {
        let (who, observer) = (world.stage().who(child), self.audience.observer());
        let is_traced =
            observer.as_ref().is_some_and(|it| it.interest(who.id, who.species) >= Interest::Lines);
        let start = self.troops[usize::from(who.species)].conduct.welcome(world, child, parent, is_traced);
        if let (Some(observer), Some(story)) = (observer, start.and_then(|mut start| start.story())) {
            observer.traced(who.id, who.species, &story);
        }
    }
}

#[inline(never)]
fn take_remembering_turn<W: World>(
    plan: &Plan,
    ties: Ties,
    world: &mut W,
    index: usize,
    observer: Option<&mut dyn Observer>,
) {
    take_turn(
        plan,
        ties,
        PlainTurn { world, index, memo: Answers([const { Cell::new(f64::NAN) }; 32]) },
        observer,
    );
}

#[inline(always)]
fn take_turn<W: World>(
    plan: &Plan,
    ties: Ties,
    mut turn: PlainTurn<W, impl Memo>,
    mut observer: Option<&mut dyn Observer>,
) {
    let decision = posh::decide(&plan.program, ties, &mut turn);
    let Animat { id, species, .. } = turn.world.stage()[turn.index];
    if let Some(observer) = &mut observer {
        observer.decided(id, species, decision, &turn);
    }
    let succeeded = posh::carry_out(&plan.program, decision, &mut turn);
    if let (false, Some(observer), Some(action)) = (succeeded, observer, decision.action()) {
        observer.failed(id, species, decision, &|| turn.world.why_not(turn.index, action));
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

struct PlainTurn<'w, W, M> {
    world: &'w mut W,
    index: usize,
    memo: M,
}

impl<W: World, M> PlainTurn<'_, W, M> {
    #[inline(always)]
    fn plain(&self) -> WorldSenses<'_, W> {
        WorldSenses { world: self.world, index: self.index }
    }
}

impl<W: World, M: Memo> Senses for PlainTurn<'_, W, M> {
    #[inline]
    fn sense(&self, sense: u16) -> f64 {
        self.memo.recall(sense.into(), || self.plain().sense(sense))
    }

    fn sense_count(&self) -> usize {
        W::SENSES.len()
    }

    fn tick(&self) -> u32 {
        self.plain().tick()
    }

    fn chance(&self) -> f64 {
        self.plain().chance()
    }

    #[inline]
    fn mind(&self) -> &Mind {
        &self.world.stage()[self.index].mind
    }
}

impl<W: World, M: Memo> Agent for PlainTurn<'_, W, M> {
    #[inline]
    fn act(&mut self, action: u32) -> bool {
        (W::ACTIONS[action as usize].run)(self.world, self.index)
    }

    #[inline(always)]
    fn glance(&self) -> Option<u8> {
        let bit = |sense: usize| u8::from(self.plain().sense(sense as u16) != 0.0) << sense;
        W::HAS_QUICK_FLAGS.then(|| (0..posh::GLANCED).map(bit).sum())
    }

    fn pick(&mut self, count: u32) -> u32 {
        self.world.stage_mut().rng.below(count as usize) as u32
    }

    #[inline]
    fn mind_mut(&mut self) -> &mut Mind {
        &mut self.world.stage_mut()[self.index].mind
    }
}
