//! "The first of these that is ready", laid out flat so that a tick reads only the tests that it must.

use crate::element::{Action, Condition, Element, Limit, Node, Sense, Test};
use crate::syntax::Operator;
use std::ops::Range;

/// Stands for the goal where an element's index is expected. It is tried before any element.
pub const GOAL: u32 = u32::MAX;

/// The tests of a collection or a competence, in order. An element that can never be ready has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub guards: Vec<Guard>,
    /// By the bits of a glance.
    shortcuts: Vec<Shortcut>,
}

/// How many of a world's first senses a [glance](crate::Agent::glance) holds.
pub const GLANCED: usize = 6;

/// How far a glance alone takes a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    /// This element is ready, and has no rival.
    To { element: u32, target: Node },
    /// No element before this guard is ready.
    From(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guard {
    pub test: Test,
    pub element: u32,
    pub target: Node,
    /// Where the next element's guards begin: the place to go on from if this one fails.
    pub element_end: u32,
    /// Where the next priority level's guards begin.
    pub level_end: u32,
}

impl Choice {
    /// `levels` are ranges of `elements` with equal priority. Each step of a competence is a level of its own.
    pub fn new(goal: &Condition, levels: impl Iterator<Item = Range<u32>>, elements: &[Element]) -> Self {
        let mut choice = Self::default();
        let goal =
            Element { trigger: goal.clone(), target: Node::Action(Action::Nothing), limit: Limit::None };
        choice.add_level([(GOAL, &goal)]);
        for level in levels {
            choice.add_level(level.map(|index| (index, &elements[index as usize])));
        }
        choice.shortcuts = (0..1 << GLANCED).map(|glance| choice.find_shortcut(glance)).collect();
        choice
    }

    #[inline(always)]
    pub fn shortcut(&self, glance: Option<u8>) -> Shortcut {
        glance
            .and_then(|glance| self.shortcuts.get(usize::from(glance)).copied())
            .unwrap_or(Shortcut::From(0))
    }

    fn find_shortcut(&self, glance: u8) -> Shortcut {
        match self.follow(glance, 0, self.guards.len() as u32) {
            (at, true) => {
                let Guard { element, target, element_end, level_end, .. } = self.guards[at as usize];
                let is_alone = self.follow(glance, element_end, level_end) == (level_end, false);
                if is_alone && element != GOAL {
                    Shortcut::To { element, target }
                } else {
                    Shortcut::From(at)
                }
            }
            (at, false) => Shortcut::From(at),
        }
    }

    /// Goes through the guards as far as a glance can. Says where it stopped, and whether an element is ready there.
    fn follow(&self, glance: u8, mut at: u32, end: u32) -> (u32, bool) {
        while at < end {
            let guard = &self.guards[at as usize];
            let value = match guard.test.sense {
                Sense::World(index) if usize::from(index) < GLANCED => glance >> index & 1 == 1,
                Sense::Constant(value) => value,
                _ => break,
            };
            if !guard.test.accepts(value.into()) {
                at = guard.element_end;
            } else if at + 1 == guard.element_end {
                return (at, true);
            } else {
                at += 1;
            }
        }
        (at, false)
    }

    fn add_level<'a>(&mut self, members: impl IntoIterator<Item = (u32, &'a Element)>) {
        let start = self.guards.len();
        for (element, &Element { ref trigger, target, limit }) in members {
            let Condition::All(tests) = trigger else { continue };
            let mut tests: Vec<Test> = tests.iter().copied().chain(limit.test(element)).collect();
            if tests.is_empty() {
                tests.push(Test::new(Sense::Constant(true), 1.0, Operator::Equal));
            }
            let element_end = (self.guards.len() + tests.len()) as u32;
            self.guards.extend(tests.into_iter().map(|test| Guard {
                test,
                element,
                target,
                element_end,
                level_end: 0,
            }));
        }
        let level_end = self.guards.len() as u32;
        self.guards[start..].iter_mut().for_each(|guard| guard.level_end = level_end);
    }
}

/// The last guard of the first element, from `start` on, whose tests all hold.
#[inline(always)]
pub fn first_ready(guards: &[Guard], start: u32, read: impl Fn(Sense) -> f64) -> Option<&Guard> {
    let mut at = start;
    while let Some(guard) = guards.get(at as usize) {
        at += 1;
        if !guard.test.accepts(read(guard.test.sense)) {
            at = guard.element_end;
        } else if at == guard.element_end {
            return Some(guard);
        }
    }
    None
}
