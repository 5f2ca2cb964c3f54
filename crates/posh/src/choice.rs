//! "The first of these that is ready", laid out flat so that a tick reads only the tests that it must.

use crate::element::{Action, Condition, Element, Limit, Node, Sense, Test};
use crate::syntax::Operator;
use std::ops::Range;

/// Stands for the goal where an element's index is expected. It is tried before any element.
pub const GOAL: u32 = u32::MAX;

/// The tests of a collection or a competence, in order. An element that can never be ready has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice(pub Vec<Check>);

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub test: Test,
    pub element: u32,
    pub target: Node,
    /// Where the next element's checks begin: the place to go on from if this one fails.
    pub element_end: u32,
    /// Where the next priority level's checks begin.
    pub level_end: u32,
}

impl Choice {
    /// `levels` are ranges of `elements`.
    pub fn new(goal: &Condition, levels: &[Range<u32>], elements: &[Element]) -> Self {
        let mut choice = Self::default();
        let goal =
            Element { trigger: goal.clone(), target: Node::Action(Action::Nothing), limit: Limit::None };
        choice.add_level([(GOAL, &goal)]);
        for level in levels {
            choice.add_level(level.clone().map(|index| (index, &elements[index as usize])));
        }
        choice
    }

    fn add_level<'a>(&mut self, members: impl IntoIterator<Item = (u32, &'a Element)>) {
        let start = self.0.len();
        for (element, &Element { ref trigger, target, limit }) in members {
            let Condition::All(tests) = trigger else { continue };
            let mut tests: Vec<Test> = tests.iter().copied().chain(limit.test(element)).collect();
            if tests.is_empty() {
                tests.push(Test::new(Sense::Constant(true), 1.0, Operator::Equal));
            }
            let element_end = (self.0.len() + tests.len()) as u32;
            self.0.extend(tests.into_iter().map(|test| Check {
                test,
                element,
                target,
                element_end,
                level_end: 0,
            }));
        }
        let level_end = self.0.len() as u32;
        self.0[start..].iter_mut().for_each(|check| check.level_end = level_end);
    }
}

/// The last check of the first element, from `start` on, whose tests all hold.
#[inline(always)]
pub fn first_ready(checks: &[Check], start: u32, read: impl Fn(Sense) -> f64) -> Option<&Check> {
    let mut at = start;
    while let Some(check) = checks.get(at as usize) {
        at += 1;
        if !check.test.accepts(read(check.test.sense)) {
            at = check.element_end;
        } else if at == check.element_end {
            return Some(check);
        }
    }
    None
}
