//! The interpreter. One tick is [`decide`], which only reads senses, then [`carry_out`].

use crate::mind::Mind;
use crate::program::{Action, Condition, Element, Limit, Node, Program, Sense};

/// What a plan can read. Reading has no side effect.
pub trait Senses {
    fn sense(&self, index: u16) -> f64;
    fn tick(&self) -> u32;
    fn chance(&self) -> f64;
    fn mind(&self) -> &Mind;
}

/// How a plan reaches its world.
pub trait Agent: Senses {
    /// Says whether the action's precondition held.
    fn act(&mut self, index: u16) -> bool;
    /// A random index under `count`.
    fn pick(&mut self, count: u32) -> u32;
    fn mind_mut(&mut self) -> &mut Mind;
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

#[inline]
pub fn decide(program: &Program, ties: Ties, agent: &mut impl Agent) -> Decision {
    if holds(&program.goal, agent) {
        return Decision::GoalMet;
    }
    let Some(drive) = choose_drive(program, ties, agent) else { return Decision::NothingReady };
    let element = |index: u32| &program.elements[index as usize];
    let cursor = agent.mind().cursor(drive).unwrap_or(element(drive).target);
    let (taken, next) = match cursor {
        Node::Action(_) => (None, Some(cursor)),
        Node::Item(item) => {
            (Some(item), holds(&element(item).trigger, agent).then_some(element(item).target))
        }
        Node::Competence(index) => {
            let competence = &program.competences[index as usize];
            let step = match holds(&competence.goal, agent) {
                true => None,
                false => competence.steps.clone().find(|&step| is_ready(element(step), drive, step, agent)),
            };
            (step, step.map(|step| element(step).target))
        }
    };
    Decision::Fire(Firing { drive, cursor, element: taken, next })
}

/// The highest level with a ready drive fires one of them.
#[inline]
fn choose_drive(program: &Program, ties: Ties, agent: &mut impl Agent) -> Option<u32> {
    let kept = agent.mind().kept.filter(|_| ties == Ties::Keep);
    for level in &program.levels {
        let ready = |drive: u32, agent: &_| is_ready(&program.elements[drive as usize], drive, drive, agent);
        let (mut count, mut first) = (0, 0);
        for drive in level.clone() {
            if ready(drive, agent) {
                if kept == Some(drive) {
                    return kept;
                }
                first = if count == 0 { drive } else { first };
                count += 1;
            }
        }
        match count {
            0 => {}
            1 => return Some(first),
            _ => {
                let chosen = agent.pick(count) as usize;
                return level.clone().filter(|&drive| ready(drive, agent)).nth(chosen);
            }
        }
    }
    None
}

#[inline]
pub fn carry_out(program: &Program, decision: Decision, agent: &mut impl Agent) {
    let Decision::Fire(Firing { drive, cursor, element, next }) = decision else {
        agent.mind_mut().kept = None;
        return;
    };
    let limit = |index: u32| program.elements[index as usize].limit;
    let succeeded = matches!(next, Some(Node::Action(action)) if perform(action, agent));
    let now = agent.tick();
    let mind = agent.mind_mut();
    mind.kept = Some(drive);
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
}

#[inline]
fn perform(action: Action, agent: &mut impl Agent) -> bool {
    match action {
        Action::World(index) => return agent.act(index),
        Action::Remember(flag) => agent.mind_mut().flags |= 1 << flag,
        Action::Forget(flag) => agent.mind_mut().flags &= !(1 << flag),
        Action::Nothing => {}
    }
    true
}

#[inline(always)]
pub(crate) fn is_ready(element: &Element, drive: u32, index: u32, agent: &impl Senses) -> bool {
    holds(&element.trigger, agent)
        && match element.limit {
            Limit::Gap(_) => agent.mind().rests_until(drive) <= agent.tick(),
            Limit::Picks(most) => agent.mind().picks(drive, index) < most,
            Limit::None | Limit::Last => true,
        }
}

#[inline(always)]
pub(crate) fn holds(condition: &Condition, agent: &impl Senses) -> bool {
    let Condition::All(tests) = condition else { return false };
    tests.iter().all(|test| test.accepts(read(test.sense, agent)))
}

#[inline(always)]
pub(crate) fn read(sense: Sense, agent: &impl Senses) -> f64 {
    match sense {
        Sense::World(index) => agent.sense(index),
        Sense::Constant(value) => f64::from(value),
        Sense::Tick => f64::from(agent.tick()),
        Sense::Chance => agent.chance(),
        Sense::Memory(flag) => (agent.mind().flags >> flag & 1) as f64,
    }
}
