//! The turn of a creature that has behaviours, or a budget: `each tick`, and then a plan that can use their words.

use super::conduct::Conduct;
use super::thought::Thought;
use crate::observer::{Interest, Observer, Story, Working};
use crate::senses::WorldSenses;
use crate::troop::Troop;
use crate::{Animat, Who, World};
use posh::{Agent, Decision, Mind, Program, Senses, Ties, Words};
use script::{Exit, MOST_ARGUMENTS, Shortcut, Site, TURN_BUDGET};
use std::cell::{Cell, RefCell};

/// In steps, for all that is read of one creature only to be shown.
const OBSERVING_BUDGET: u32 = 30 * TURN_BUDGET;

/// What a plan passes.
const NO_ARGUMENTS: [f64; MOST_ARGUMENTS] = [0.0; MOST_ARGUMENTS];

#[inline(never)]
pub fn take_turn<W: World>(
    troops: &mut [Troop],
    ties: Ties,
    world: &mut W,
    index: usize,
    observer: Option<&mut dyn Observer>,
) {
    let Animat { id, species, .. } = world.stage()[index];
    let (earlier, rest) = troops.split_at_mut(species.into());
    let (Troop { plan, conduct, .. }, later) = rest.split_first_mut().expect("each species has a troop");
    let interest = observer.as_ref().map_or(Interest::Decisions, |it| it.interest(id, species));
    let own = RefCell::new((conduct, Thought::new(world, index, interest >= Interest::Lines)));
    let newborn = observer.is_some().then(Vec::new);
    let mut turn = Turn { world, index, own, others: [earlier, later], failure: None, newborn };
    let (conduct, thought) = turn.own.get_mut();
    conduct.forget_answers();
    for block in 0..conduct.program.routines.each_tick.len() {
        if let Exit::Fault(_) = conduct.run(turn.world, thought, conduct.program.routines.each_tick[block]) {
            break;
        }
    }
    let decision = posh::decide(&plan.program, ties, &mut turn);
    let is_cut_short = turn.own.get_mut().1.fault.is_some();
    let decision = if is_cut_short { Decision::NothingReady } else { decision };
    match observer {
        None => drop(posh::carry_out(&plan.program, decision, &mut turn)),
        Some(observer) => turn.finish_in_view(&plan.program, decision, interest, observer),
    }
    let (conduct, thought) = turn.own.get_mut();
    conduct.answer_for(turn.world, thought);
}

struct Turn<'a, W> {
    world: &'a mut W,
    index: usize,
    /// A plan reads its senses through a shared reference, but reading one takes working memory.
    own: RefCell<(&'a mut Conduct, Thought)>,
    /// Those of the species before its own, and after. An action may bear any of them a child.
    others: [&'a mut [Troop]; 2],
    /// The `need` or the `do` at which an action failed, with the world's action if it was a `do`.
    failure: Option<(Site, Option<usize>)>,
    /// Those born in this turn, if it is observed.
    newborn: Option<Vec<(Who, Story)>>,
}

impl<W: World> Turn<'_, W> {
    fn plain(&self) -> WorldSenses<'_, W> {
        WorldSenses { world: self.world, index: self.index }
    }

    #[inline(never)]
    fn finish_in_view(
        &mut self,
        plan: &Program,
        decision: Decision,
        interest: Interest,
        observer: &mut dyn Observer,
    ) {
        let Who { id, species } = self.world.stage().who(self.index);
        let onlooker = || Onlooker { turn: self, steps_left: Cell::new(OBSERVING_BUDGET) };
        observer.decided(id, species, decision, &onlooker());
        let is_cut_short = self.own.borrow().1.fault.is_some();
        if is_cut_short {
            observer.faulted(id, species);
        }
        let workings =
            if interest == Interest::Workings && !is_cut_short { onlooker().workings() } else { vec![] };
        if !posh::carry_out(plan, decision, self)
            && let Some(action) = decision.action()
        {
            observer.failed(id, species, decision, &|| self.why_not(action));
        }
        if let Some(story) = self.own.get_mut().1.story() {
            observer.traced(
                id,
                species,
                &Story { failure: self.failure.map(|(site, _)| site), workings, ..story },
            );
        }
        for (Who { id, species }, story) in self.newborn.take().into_iter().flatten() {
            if observer.interest(id, species) >= Interest::Lines {
                observer.traced(id, species, &story);
            }
        }
    }

    /// The index after the world's actions is `a_do_nothing`.
    #[inline(always)]
    fn world_action(&mut self, action: usize, arguments: &[f64]) -> bool {
        let Self { world, index, own, others: [earlier, later], newborn, .. } = self;
        let conduct = &mut *own.get_mut().0;
        let mut welcome = |world: &mut W, child: usize, parent: Option<usize>| {
            let who = world.stage().who(child);
            let home = match usize::from(who.species).checked_sub(earlier.len()) {
                None => &mut earlier[usize::from(who.species)].conduct,
                Some(0) => &mut *conduct,
                Some(after) => &mut later[after - 1].conduct,
            };
            let story =
                home.welcome(world, child, parent, newborn.is_some()).and_then(|mut start| start.story());
            if let (Some(newborn), Some(story)) = (newborn.as_mut(), story) {
                newborn.push((who, story));
            }
        };
        let succeeded =
            action == world.action_count(*index) || world.act(*index, action, arguments, &mut welcome);
        conduct.forget_answers();
        succeeded
    }

    #[inline(always)]
    fn own_action(&mut self, action: usize) -> bool {
        let (conduct, thought) = self.own.get_mut();
        let function = conduct.program.routines.actions[action];
        // Only an observer asks where an action failed.
        let shortcut = conduct.program.plain.shortcut(function).filter(|_| self.newborn.is_none());
        match thought.take(shortcut) {
            Some(Shortcut::Do(action)) => self.world_action(action as usize, &NO_ARGUMENTS),
            _ => self.run_action(function),
        }
    }

    #[inline(never)]
    fn run_action(&mut self, function: usize) -> bool {
        let (conduct, thought) = self.own.get_mut();
        let mut exit = conduct.run(self.world, thought, function);
        if let Exit::Do { action, next } = exit {
            let arguments = conduct.arguments(thought, next);
            let succeeded = self.world_action(action as usize, &arguments);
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
        let of_world = |action: usize| self.world.why_not(self.index, action);
        let quote = |site| self.own.borrow().0.repertoire.behaviours.quote(site);
        match self.failure {
            Some((site, Some(action))) => format!("at `{}`, {}", quote(site), of_world(action)).into(),
            Some((site, None)) => format!("`{}` is not met", quote(site)).into(),
            None if action < self.world.action_count(self.index) => of_world(action),
            None => "it has a fault".into(),
        }
    }
}

impl<W: World> Senses for Turn<'_, W> {
    #[inline(always)]
    fn sense(&self, sense: u16) -> f64 {
        let (conduct, thought) = &mut *self.own.borrow_mut();
        conduct.sense(self.world, thought, sense.into())
    }

    fn sense_count(&self) -> usize {
        self.world.sense_count(self.index) + self.own.borrow().0.program.routines.senses.len()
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
        match (action as usize).checked_sub(self.world.action_count(self.index)) {
            Some(own) => self.own_action(own),
            None => self.world_action(action as usize, &NO_ARGUMENTS),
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
        let mut thought = Thought::new(self.turn.world, self.turn.index, is_traced);
        let Some(left) = self.steps_left.get().checked_sub(thought.steps_left()) else {
            return Working { value: f64::NAN, readings: vec![] };
        };
        let value = self.turn.own.borrow_mut().0.sense(self.turn.world, &mut thought, sense);
        self.steps_left.set(left + thought.steps_left());
        Working { value, readings: thought.trace.map_or(vec![], |trace| trace.readings) }
    }

    fn workings(&self) -> Vec<Working> {
        (self.turn.plain().sense_count()..self.sense_count())
            .map(|sense| self.work_out(sense, true))
            .collect()
    }
}

impl<W: World> Senses for Onlooker<'_, '_, W> {
    fn sense(&self, sense: u16) -> f64 {
        let is_free = !W::IS_METERED && usize::from(sense) < W::SENSES.len();
        if is_free { self.turn.plain().sense(sense) } else { self.work_out(sense.into(), false).value }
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
