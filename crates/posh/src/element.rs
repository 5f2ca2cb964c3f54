//! The parts of a program: elements, and the tests and targets that they are made of.

use crate::syntax::Operator;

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

    pub fn cost(&self) -> usize {
        match self {
            Self::Never => 1,
            Self::All(tests) => 1 + tests.len(),
        }
    }
}
