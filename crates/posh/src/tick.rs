//! The interpreter. One tick is [`decide`], which only reads senses, then [`carry_out`].

use crate::choice::{GOAL, Guard, Shortcut, first_ready};
use crate::element::{Action, Condition, Limit, Node, Sense};
use crate::mind::Mind;
use crate::program::Program;
use crate::vocabulary::COMMON_SENSES;

/// What a plan can read. Reading has no side effect.
pub trait Senses {
    fn sense(&self, index: u16) -> f64;
    fn sense_count(&self) -> usize;
    fn tick(&self) -> u32;
    fn chance(&self) -> f64;
    fn mind(&self) -> &Mind;
}

/// How a plan reaches its world.
pub trait Agent: Senses {
    /// Says whether the action's precondition held.
    fn act(&mut self, index: u32) -> bool;
    /// A random index under `count`.
    fn pick(&mut self, count: u32) -> u32;
    fn mind_mut(&mut self) -> &mut Mind;
    /// The first [`GLANCED`](crate::GLANCED) senses as bits, if they are flags and cheap to read all at once.
    /// It changes no decision. Looking one up is quicker than testing flag after flag.
    #[inline(always)]
    fn glance(&self) -> Option<u8> {
        None
    }
}

/// How to choose among ready drives of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// The drive that ran last tick goes on.
    Keep,
    Reshuffle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    GoalMet,
    NothingReady,
    Fire(Firing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Firing {
    pub drive: u32,
    /// Where the drive's cursor stood.
    pub cursor: Node,
    /// The step or item taken there. A competence that ends has none, nor has a plain action.
    pub element: Option<u32>,
    /// What that leads to: an action to run, or the cursor's next place. A false test leads nowhere.
    pub next: Option<Node>,
}

impl Firing {
    /// As against only moving the cursor.
    pub fn runs_an_action(self) -> bool {
        matches!(self.next, Some(Node::Action(_)))
    }
}

impl Decision {
    /// The world's action that it runs, if it runs one.
    #[inline]
    pub fn action(self) -> Option<usize> {
        match self {
            Self::Fire(Firing { next: Some(Node::Action(Action::World(index))), .. }) => Some(index as usize),
            _ => None,
        }
    }
}

#[inline(always)]
pub fn decide(program: &Program, ties: Ties, agent: &mut impl Agent) -> Decision {
    let glance = agent.glance();
    // The highest level with a ready drive fires one of them.
    let (drive, target) = match program.drives.shortcut(glance) {
        Shortcut::To { element, target } => (element, target),
        Shortcut::From(start) => match first_ready(&program.drives.guards, start, |it| read(it, 0, agent)) {
            None => return Decision::NothingReady,
            Some(Guard { element: GOAL, .. }) => return Decision::GoalMet,
            Some(first) => {
                let kept = agent.mind().kept.filter(|_| ties == Ties::Keep);
                let is_settled = first.element_end == first.level_end || kept == Some(first.element);
                let chosen =
                    if is_settled { first } else { choose_among_equals(program, first, kept, agent) };
                (chosen.element, chosen.target)
            }
        },
    };
    // That drive advances its cursor by one node.
    let element = |index: u32| &program.elements[index as usize];
    let cursor = if program.keeps_notes { agent.mind().cursor(drive).unwrap_or(target) } else { target };
    let (taken, next) = match cursor {
        Node::Action(_) => (None, Some(cursor)),
        Node::Item(item) => {
            (Some(item), holds(&element(item).trigger, agent).then_some(element(item).target))
        }
        Node::Competence(index) => {
            let steps = &program.competences[index as usize].choice;
            match steps.shortcut(glance) {
                Shortcut::To { element, target } => (Some(element), Some(target)),
                Shortcut::From(start) => match first_ready(&steps.guards, start, |it| read(it, drive, agent))
                {
                    None | Some(Guard { element: GOAL, .. }) => (None, None),
                    Some(step) => (Some(step.element), Some(step.target)),
                },
            }
        }
    };
    Decision::Fire(Firing { drive, cursor, element: taken, next })
}

/// The kept drive if it is ready, or else a random one of those that are.
fn choose_among_equals<'p>(
    program: &'p Program,
    first: &'p Guard,
    kept: Option<u32>,
    agent: &mut impl Agent,
) -> &'p Guard {
    let level = &program.drives.guards[..first.level_end as usize];
    let after =
        |guard: &Guard, agent: &_| first_ready(level, guard.element_end, |sense| read(sense, 0, agent));
    let mut count = 0;
    for ready in std::iter::successors(Some(first), |guard| after(guard, agent)) {
        if kept == Some(ready.element) {
            return ready;
        }
        count += 1;
    }
    let chosen = if count > 1 { agent.pick(count) } else { 0 };
    (0..chosen).fold(first, |guard, _| after(guard, agent).unwrap_or(guard))
}

/// Returns false if it ran an action, and that failed.
#[inline(always)]
pub fn carry_out(program: &Program, decision: Decision, agent: &mut impl Agent) -> bool {
    let Decision::Fire(Firing { drive, cursor, element, next }) = decision else {
        agent.mind_mut().kept = None;
        return true;
    };
    agent.mind_mut().kept = Some(drive);
    match next {
        Some(Node::Action(Action::World(index))) if !program.keeps_notes => agent.act(index),
        _ => advance(program, Firing { drive, cursor, element, next }, agent),
    }
}

/// Runs any action, moves the drive's cursor, and keeps its timer and its retry counts.
#[inline(never)]
fn advance(program: &Program, firing: Firing, agent: &mut impl Agent) -> bool {
    let Firing { drive, cursor, element, next } = firing;
    let succeeded = matches!(next, Some(Node::Action(action)) if perform(action, agent));
    let limit = |index: u32| program.elements[index as usize].limit;
    let now = agent.tick();
    let mind = agent.mind_mut();
    if let Limit::Gap(gap) = limit(drive) {
        mind.rest_until(drive, now.saturating_add(gap));
    }
    match (cursor, element) {
        (Node::Competence(index), None) => {
            mind.clear_picks(drive, &program.competences[index as usize].steps)
        }
        (_, Some(step)) if matches!(limit(step), Limit::Picks(_)) => mind.count_pick(drive, step),
        _ => {}
    }
    // The slip-stack: nothing records where the cursor came from, so it can only slip back to the top.
    let cursor = match (cursor, next) {
        (_, Some(Node::Competence(_) | Node::Item(_))) => next,
        (Node::Item(item), _) if succeeded && limit(item) != Limit::Last => Some(Node::Item(item + 1)),
        _ => None,
    };
    mind.set_cursor(drive, cursor);
    succeeded || !matches!(next, Some(Node::Action(_)))
}

fn perform(action: Action, agent: &mut impl Agent) -> bool {
    match action {
        Action::World(index) => return agent.act(index),
        Action::Remember(flag) => agent.mind_mut().flags |= 1 << flag,
        Action::Forget(flag) => agent.mind_mut().flags &= !(1 << flag),
        Action::Nothing => {}
    }
    true
}

pub(crate) fn holds(condition: &Condition, agent: &impl Senses) -> bool {
    matches!(condition, Condition::All(tests) if tests.iter().all(|test| test.accepts(read(test.sense, 0, agent))))
}

/// One of the senses that every world has, by its place among [`COMMON_SENSES`].
pub fn read_common(index: usize, agent: &impl Senses) -> f64 {
    read(COMMON_SENSES[index].1, 0, agent)
}

/// `drive` is the one whose retry counts are meant. The two common kinds are tried before any jump table.
#[inline(always)]
pub(crate) fn read(sense: Sense, drive: u32, agent: &impl Senses) -> f64 {
    match sense {
        Sense::World(index) => agent.sense(index),
        Sense::Constant(value) => f64::from(value),
        _ => read_own(sense, drive, agent),
    }
}

#[inline(never)]
fn read_own(sense: Sense, drive: u32, agent: &impl Senses) -> f64 {
    match sense {
        Sense::Chance => agent.chance(),
        Sense::Memory(flag) => (agent.mind().flags >> flag & 1) as f64,
        Sense::Rest(drive) => agent.mind().rests_until(drive).saturating_sub(agent.tick()).into(),
        Sense::Picks(step) => agent.mind().picks(drive, step).into(),
        Sense::Tick => agent.tick().into(),
        Sense::World(_) | Sense::Constant(_) => read(sense, drive, agent),
    }
}
