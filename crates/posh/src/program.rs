//! A plan as the interpreter sees it: indices and numbers, with no names or layout.
//!
//! Definitions are numbered in the order in which the collection reaches them, so two plans that differ
//! only in labels, comments or the order of their definitions are equal programs.

use crate::choice::Choice;
use crate::syntax::Operator;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub(crate) goal: Condition,
    /// Ranges of `elements`, highest priority first. The drives are the first elements.
    pub(crate) levels: Vec<Range<u32>>,
    pub(crate) elements: Vec<Element>,
    pub(crate) competences: Vec<Competence>,
    /// The goal and the drives, as a tick reads them.
    pub(crate) drives: Choice,
    /// Whether it has a cursor that can move, a timer or a retry count.
    pub(crate) keeps_notes: bool,
}

/// A drive, a step, or an item of a pattern.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    pub trigger: Condition,
    pub target: Node,
    pub limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    None,
    /// A drive's least number of ticks between firings.
    Gap(u32),
    /// How often a step may be picked before its competence ends.
    Picks(u32),
    /// Marks a pattern's last item.
    Last,
}

impl Limit {
    /// What this limit asks of the element at `index`, besides its trigger.
    pub fn test(self, index: u32) -> Option<Test> {
        match self {
            Self::Gap(_) => Some(Test::new(Sense::Rest(index), 0.0, Operator::Equal)),
            Self::Picks(most) => Some(Test::new(Sense::Picks(index), most.into(), Operator::Less)),
            Self::None | Self::Last => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Competence {
    pub goal: Condition,
    pub steps: Range<u32>,
    /// The goal and the steps, as a tick reads them.
    pub choice: Choice,
}

/// What a drive's cursor can rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Action(Action),
    Competence(u32),
    /// An item of a pattern, by its index among the elements.
    Item(u32),
}

/// Every index is 32 bits wide, so that a [`Node`] travels in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    World(u32),
    Nothing,
    Remember(u32),
    Forget(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    World(u16),
    Constant(bool),
    Tick,
    Chance,
    Memory(u8),
    /// The ticks for which its frequency still holds this drive back.
    Rest(u32),
    /// How often the running drive has picked this step.
    Picks(u32),
}

/// Every comparison is one shape: the value lies inside an interval, or outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub sense: Sense,
    pub low: f64,
    pub high: f64,
    pub inside: bool,
}

impl Test {
    pub fn new(sense: Sense, value: f64, operator: Operator) -> Self {
        let (low, high) = match operator {
            Operator::Equal | Operator::NotEqual => (value, value),
            Operator::Less => (f64::NEG_INFINITY, value.next_down()),
            Operator::AtMost => (f64::NEG_INFINITY, value),
            Operator::Greater => (value.next_up(), f64::INFINITY),
            Operator::AtLeast => (value, f64::INFINITY),
        };
        Self { sense, low, high, inside: operator != Operator::NotEqual }
    }

    #[inline]
    pub fn accepts(&self, value: f64) -> bool {
        ((self.low <= value) & (value <= self.high)) == self.inside
    }

    /// The outcome, where it is known before the plan runs.
    pub fn constant(&self) -> Option<bool> {
        match self.sense {
            Sense::Constant(value) => Some(self.accepts(f64::from(value))),
            _ => None,
        }
    }
}

/// Tests that must all hold, with the constant ones folded away.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Condition {
    #[default]
    Never,
    All(Box<[Test]>),
}

impl Condition {
    pub fn trigger(tests: impl Iterator<Item = Test> + Clone) -> Self {
        if tests.clone().any(|test| test.constant() == Some(false)) {
            return Self::Never;
        }
        Self::All(tests.filter(|test| test.constant().is_none()).collect())
    }

    /// An empty trigger always holds, but an empty goal never does.
    pub fn goal(tests: impl Iterator<Item = Test> + Clone) -> Self {
        if tests.clone().next().is_none() { Self::Never } else { Self::trigger(tests) }
    }

    fn cost(&self) -> usize {
        match self {
            Self::Never => 1,
            Self::All(tests) => 1 + tests.len(),
        }
    }
}

impl Program {
    /// Derives what a tick reads, once every element is in place.
    pub(crate) fn lay_out(&mut self) {
        self.drives = Choice::new(&self.goal, &self.levels, &self.elements);
        for Competence { goal, steps, choice } in &mut self.competences {
            *choice = Choice::new(goal, std::slice::from_ref(steps), &self.elements);
        }
        let descends = |step: &Element| !matches!(step.target, Node::Action(_));
        self.keeps_notes = self.elements.iter().any(|element| element.limit != Limit::None)
            || self.elements[self.drive_count()..].iter().any(descends);
    }

    pub fn drive_count(&self) -> usize {
        self.levels.last().map_or(0, |level| level.end as usize)
    }

    /// The most tests of any one of the world's senses.
    pub fn most_reads(&self) -> usize {
        let goals = self.competences.iter().map(|competence| &competence.goal).chain([&self.goal]);
        let mut reads = std::collections::BTreeMap::<u16, usize>::new();
        for condition in self.elements.iter().map(|element| &element.trigger).chain(goals) {
            let Condition::All(tests) = condition else { continue };
            for test in tests {
                if let Sense::World(index) = test.sense {
                    *reads.entry(index).or_default() += 1;
                }
            }
        }
        reads.into_values().max().unwrap_or(0)
    }

    /// Roughly the most tests that one tick of one creature can read.
    pub fn worst_cost(&self) -> usize {
        let cost = |range: Range<u32>| range.map(|i| self.elements[i as usize].trigger.cost()).sum::<usize>();
        let competences = self.competences.iter().map(|it| it.goal.cost() + cost(it.steps.clone()));
        self.goal.cost() + cost(0..self.drive_count() as u32) + competences.max().unwrap_or(0)
    }
}
