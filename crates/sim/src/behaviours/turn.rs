//! The turn of a creature that has behaviours: `each tick`, and then a plan that can use their senses and actions.

use super::conduct::{Conduct, Thought};
use super::repertoire::TURN_BUDGET;
use crate::observer::{Interest, Observer, Story, Working};
use crate::senses::WorldSenses;
use crate::{Animat, Happening, World};
use posh::{Agent, Decision, Mind, Plan, Senses, Ties, Words};
use script::{Exit, Shortcut, Site};
use std::cell::{Cell, RefCell};

/// In steps, for all that is read of one creature only to be shown.
const OBSERVING_BUDGET: u32 = 30 * TURN_BUDGET;

#[inline(never)]
pub fn take_turn<W: World>(
    conduct: &mut Conduct,
    plan: &Plan,
    ties: Ties,
    world: &mut W,
    index: usize,
    mut observer: Option<&mut dyn Observer>,
) {
    let Animat { id, species, .. } = world.stage()[index];
    let interest = observer.as_ref().map_or(Interest::Decisions, |it| it.interest(id, species));
    let mut thought = Thought::new(world.stage(), index, interest >= Interest::Lines);
    conduct.forget_answers();
    for block in 0..conduct.program.routines.each_tick.len() {
        conduct.run(world, &mut thought, conduct.program.routines.each_tick[block]);
    }
    let (own, is_observed) = (RefCell::new((conduct, thought)), observer.is_some());
    let mut turn = Turn { world, index, own, is_observed, failure: None, newborn: vec![] };
    let decision = posh::decide(&plan.program, ties, &mut turn);
    let is_cut_short = turn.own.get_mut().1.fault.is_some();
    let decision = if is_cut_short { Decision::NothingReady } else { decision };
    let mut workings = vec![];
    if let Some(observer) = &mut observer {
        let onlooker = Onlooker { turn: &turn, steps_left: Cell::new(OBSERVING_BUDGET) };
        observer.decided(id, species, decision, &onlooker);
        if is_cut_short {
            observer.faulted(id, species);
        } else if interest == Interest::Workings {
            workings = Onlooker { steps_left: Cell::new(OBSERVING_BUDGET), ..onlooker }.workings();
        }
    }
    let succeeded = posh::carry_out(&plan.program, decision, &mut turn);
    if let Some(observer) = observer {
        if !succeeded && let Some(action) = decision.action() {
            observer.failed(id, species, decision, &|| turn.why_not(action));
        }
        let failure = turn.failure.map(|(site, _)| site);
        for (id, thought) in [(id, &mut turn.own.get_mut().1)]
            .into_iter()
            .chain(turn.newborn.iter_mut().map(|(id, it)| (*id, it)))
        {
            if let Some(trace) = thought.trace.take() {
                let failure = failure.filter(|_| thought.index == index);
                observer.traced(
                    id,
                    species,
                    &Story {
                        trace: *trace,
                        failure,
                        fault: thought.fault,
                        workings: std::mem::take(&mut workings),
                    },
                );
            }
        }
    }
    let (conduct, thought) = turn.own.get_mut();
    conduct.count_fault(turn.world.stage(), thought);
}

struct Turn<'a, W> {
    world: &'a mut W,
    index: usize,
    /// A plan reads its senses through a shared reference, but reading one takes working memory.
    own: RefCell<(&'a mut Conduct, Thought)>,
    is_observed: bool,
    /// The `need` or the `do` at which an action failed, with the world's action if it was a `do`.
    failure: Option<(Site, Option<usize>)>,
    /// Those born in this turn, if it is traced.
    newborn: Vec<(u32, Thought)>,
}

impl<W: World> Turn<'_, W> {
    fn plain(&self) -> WorldSenses<'_, W> {
        WorldSenses { world: self.world, index: self.index }
    }

    /// The index after the world's actions is `a_do_nothing`.
    #[inline(always)]
    fn world_action(&mut self, action: usize) -> bool {
        let count = self.world.stage().animats.len();
        let succeeded = W::ACTIONS.get(action).is_none_or(|action| (action.run)(self.world, self.index));
        self.own.get_mut().0.forget_answers();
        for child in count..self.world.stage().animats.len() {
            self.welcome(child);
        }
        succeeded
    }

    #[cold]
    fn welcome(&mut self, child: usize) {
        let (stage, (conduct, thought)) = (self.world.stage(), self.own.get_mut());
        let (id, is_traced) = (stage[child].id, thought.trace.is_some());
        let birth = stage.events.iter().rfind(|event| event.what == Happening::Birth && event.who.id == id);
        let parent = birth.and_then(|birth| stage.index_of(birth.other?.id));
        let start = conduct.welcome(self.world, child, parent, is_traced);
        self.newborn.extend(is_traced.then_some((id, start)));
    }

    #[inline(always)]
    fn own_action(&mut self, action: usize) -> bool {
        let (conduct, thought) = self.own.get_mut();
        let function = conduct.program.routines.actions[action];
        // Only an observer asks where an action failed.
        let shortcut = conduct.program.plain.shortcut(function).filter(|_| !self.is_observed);
        match thought.take(shortcut) {
            Some(Shortcut::Do(action)) => self.world_action(action as usize),
            _ => self.run_action(function),
        }
    }

    #[inline(never)]
    fn run_action(&mut self, function: usize) -> bool {
        let (conduct, thought) = self.own.get_mut();
        let mut exit = conduct.run(self.world, thought, function);
        if let Exit::Do { action, next } = exit {
            let succeeded = self.world_action(action as usize);
            let (conduct, thought) = self.own.get_mut();
            if !succeeded {
                self.failure = Some((next.site(conduct.code(thought)), Some(action as usize)));
                return false;
            }
            if !self.world.stage()[self.index].alive {
                return true;
            }
            exit = conduct
                .with_machine(self.world, thought, |machine, code, host| machine.resume(code, next, host));
        }
        if let Exit::Failed(site) = exit {
            self.failure = Some((site, None));
        }
        matches!(exit, Exit::Done)
    }

    fn why_not(&self, action: usize) -> Words {
        let of_world = |action: usize| (W::ACTIONS[action].why_not)(self.world, self.index);
        let quote = |site| self.own.borrow().0.repertoire.behaviours.quote(site);
        match self.failure {
            Some((site, Some(action))) => format!("at `{}`, {}", quote(site), of_world(action)).into(),
            Some((site, None)) => format!("`{}` is not met", quote(site)).into(),
            None if action < W::ACTIONS.len() => of_world(action).into(),
            None => "it has a fault".into(),
        }
    }
}

impl<W: World> Senses for Turn<'_, W> {
    #[inline(always)]
    fn sense(&self, sense: u16) -> f64 {
        let (conduct, thought) = &mut *self.own.borrow_mut();
        match usize::from(sense).checked_sub(W::SENSES.len()) {
            Some(own) => conduct.own_sense(self.world, thought, own),
            None => conduct.world_sense(self.world, self.index, sense.into()),
        }
    }

    fn sense_count(&self) -> usize {
        W::SENSES.len() + self.own.borrow().0.program.routines.senses.len()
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

impl<W: World> Agent for Turn<'_, W> {
    #[inline]
    fn act(&mut self, action: u32) -> bool {
        match (action as usize).checked_sub(W::ACTIONS.len()) {
            Some(own) => self.own_action(own),
            None => self.world_action(action as usize),
        }
    }

    /// A turn that a fault has ended draws nothing from the world's generator.
    fn pick(&mut self, count: u32) -> u32 {
        if self.own.get_mut().1.fault.is_some() {
            0
        } else {
            self.world.stage_mut().rng.below(count as usize) as u32
        }
    }

    #[inline]
    fn mind_mut(&mut self) -> &mut Mind {
        &mut self.world.stage_mut()[self.index].mind
    }
}

/// Reads a creature's senses on a budget of its own, so that looking costs the creature nothing.
struct Onlooker<'a, 'b, W> {
    turn: &'a Turn<'b, W>,
    steps_left: Cell<u32>,
}

impl<W: World> Onlooker<'_, '_, W> {
    fn work_out(&self, sense: usize, is_traced: bool) -> Working {
        let mut thought = Thought::new(self.turn.world.stage(), self.turn.index, is_traced);
        let Some(left) = self.steps_left.get().checked_sub(thought.steps_left()) else {
            return Working { value: f64::NAN, readings: vec![] };
        };
        let value = self.turn.own.borrow_mut().0.own_sense(self.turn.world, &mut thought, sense);
        self.steps_left.set(left + thought.steps_left());
        Working { value, readings: thought.trace.map_or(vec![], |trace| trace.readings) }
    }

    fn workings(&self) -> Vec<Working> {
        (0..self.sense_count() - W::SENSES.len()).map(|sense| self.work_out(sense, true)).collect()
    }
}

impl<W: World> Senses for Onlooker<'_, '_, W> {
    fn sense(&self, sense: u16) -> f64 {
        match usize::from(sense).checked_sub(W::SENSES.len()) {
            Some(own) => self.work_out(own, false).value,
            None => self.turn.plain().sense(sense),
        }
    }

    fn sense_count(&self) -> usize {
        self.turn.sense_count()
    }

    fn tick(&self) -> u32 {
        self.turn.tick()
    }

    fn chance(&self) -> f64 {
        self.turn.chance()
    }

    fn mind(&self) -> &Mind {
        self.turn.mind()
    }
}
