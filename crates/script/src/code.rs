//! Flat code over numbered slots. With no recursion, every value in a text can have a slot of its own.

use crate::breeds::Breeds;
use crate::maths::{Binary, Draw, Unary};
use crate::tree::{Comparison, Site};
use crate::verbs::{Aim, Verb};
use std::collections::BTreeMap;

/// A vector takes this one and the next. A truth is 1 or 0.
pub type Slot = u32;

/// The first two slots. The settings follow.
pub const ME: Slot = 0;
pub const PARENT: Slot = 1;
pub const FIRST_SETTING: Slot = 2;

/// Whose numbers a load or a store means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Me,
    /// In behaviours, the parent. In a world, whoever was last reached.
    Other,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Copy {
        to: Slot,
        from: Slot,
    },
    Add {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    /// These five work on vectors, and read both parts before they write either.
    CopyVector {
        to: Slot,
        from: Slot,
    },
    AddVectors {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    SubtractVectors {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Scale {
        to: Slot,
        from: Slot,
        by: Slot,
    },
    Unit {
        to: Slot,
        from: Slot,
    },
    Subtract {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Multiply {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Divide {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Unary {
        function: Unary,
        to: Slot,
        from: Slot,
    },
    Binary {
        function: Binary,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    /// `to` is `a` kept between `bounds` and the slot after it.
    Clamp {
        to: Slot,
        a: Slot,
        bounds: Slot,
    },
    Compare {
        comparison: Comparison,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Draw {
        draw: Draw,
        to: Slot,
        a: Slot,
        b: Slot,
    },

    Tick {
        to: Slot,
    },
    Sense {
        to: Slot,
        sense: u32,
    },
    /// These five reach variables.
    Load {
        to: Slot,
        offset: u16,
        holder: Holder,
    },
    Store {
        from: Slot,
        offset: u16,
        holder: Holder,
    },
    /// Adds to a variable.
    Raise {
        by: Slot,
        offset: u16,
        holder: Holder,
    },
    LoadAt {
        to: Slot,
        index: Slot,
        offset: u16,
        length: u16,
        holder: Holder,
    },
    StoreAt {
        from: Slot,
        index: Slot,
        offset: u16,
        length: u16,
        holder: Holder,
    },
    Board {
        verb: Verb,
        to: Slot,
        a: Slot,
        b: Slot,
    },

    Jump {
        target: u32,
    },
    JumpIf {
        truth: Slot,
        is: bool,
        target: u32,
    },
    JumpIfCompared {
        comparison: Comparison,
        a: Slot,
        b: Slot,
        target: u32,
    },
    /// The same, with one of the creature's own numbers as `a`.
    JumpIfOwn {
        comparison: Comparison,
        offset: u16,
        b: Slot,
        target: u32,
    },
    /// Adds one to a counter, and goes round again while it is under the count.
    Again {
        counter: Slot,
        count: Slot,
        target: u32,
    },
    /// Takes a list's next living member and goes round again, if it has one.
    NextMember {
        list: Slot,
        member: Slot,
        target: u32,
    },
    Call {
        target: u32,
        steps: u32,
    },
    Return,
    Spend {
        steps: u32,
    },
    /// Each of these four faults unless its slot passes.
    CheckStored {
        value: Slot,
    },
    CheckSensed {
        value: Slot,
    },
    CheckWhole {
        count: Slot,
    },
    CheckFound {
        count: Slot,
    },
    Do {
        action: u32,
        /// The first of `count`.
        arguments: Slot,
        count: u8,
    },
    /// An index into the code's births.
    Spawn {
        birth: u32,
    },
    Fail,

    /// These two are left out of code that nobody is watching.
    Line,
    Note {
        value: Slot,
        index: Option<Slot>,
        is_inner: bool,
    },
}

impl Op {
    pub fn target(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target }
            | Self::JumpIf { target, .. }
            | Self::JumpIfCompared { target, .. }
            | Self::JumpIfOwn { target, .. }
            | Self::Again { target, .. }
            | Self::NextMember { target, .. }
            | Self::Call { target, .. } => Some(target),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub start: u32,
    pub steps: u32,
    /// Their first slot, and how many they take.
    pub parameters: (Slot, u32),
    pub result: Slot,
    pub site: Site,
    pub shortcut: Option<Shortcut>,
}

/// All that a function does, where that is so little that starting the machine would be most of its cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    /// It gives one of the world's senses.
    Sense(u32),
    /// It gives the creature's own number at this offset.
    Load(u16),
    /// It compares the cell under the creature, in this field, with a plain number.
    Cell(u8, Comparison, f64),
    Do(u32),
}

impl Shortcut {
    /// Neither a variable nor a world's sense is ever NaN, so the check for that can go.
    fn of(ops: &[Op], result: Slot, constants: &BTreeMap<Slot, f64>) -> Option<Self> {
        match *ops {
            [
                Op::Board { verb: Verb::Cell(field, Aim::Creature), to: cell, a: ME, .. },
                Op::Compare { comparison, to, a, b },
                Op::Return,
                ..,
            ] if (to, a) == (result, cell) => Some(Self::Cell(field, comparison, *constants.get(&b)?)),
            [first, Op::Return, ..] | [first, Op::CheckSensed { .. }, Op::Return, ..] => match first {
                Op::Sense { to, sense } if to == result => Some(Self::Sense(sense)),
                Op::Load { to, offset, holder: Holder::Me } if to == result => Some(Self::Load(offset)),
                Op::Do { action, count: 0, .. } => Some(Self::Do(action)),
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    pub(crate) ops: Vec<Op>,
    /// One for each op.
    pub(crate) sites: Vec<Site>,
    /// One for each function.
    pub(crate) entries: Vec<Entry>,
    pub(crate) births: Vec<Birth>,
}

impl Code {
    /// Fills in each function's shortcut.
    pub(crate) fn with_shortcuts(mut self, constants: &BTreeMap<Slot, f64>) -> Self {
        for entry in &mut self.entries {
            entry.shortcut = Shortcut::of(&self.ops[entry.start as usize..], entry.result, constants);
        }
        self
    }

    pub fn has_births(&self) -> bool {
        !self.births.is_empty()
    }

    /// Where a function begins, and the steps that entering it costs.
    #[inline]
    pub fn start_of(&self, function: usize) -> (Resume, u32) {
        (Resume(self.entries[function].start), self.entries[function].steps)
    }

    pub fn site_of(&self, function: usize) -> Site {
        self.entries[function].site
    }

    /// With the steps that the function costs.
    #[inline]
    pub fn shortcut(&self, function: usize) -> Option<(Shortcut, u32)> {
        let entry = &self.entries[function];
        Some((entry.shortcut?, entry.steps))
    }
}

/// A `spawn`. Its slots are read with [`Machine::slots`](crate::Machine::slots).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Birth {
    pub breeds: Breeds,
    /// With none, anywhere.
    pub place: Option<Slot>,
    /// With whether the text names it. If not, it is the spawner, and counts only if it is of those breeds.
    pub parent: Option<(Slot, bool)>,
}

/// A place in the code: the start of a function, or just after a `do` or a `spawn`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resume(pub(crate) u32);

impl Resume {
    pub fn site(self, code: &Code) -> Site {
        code.sites[self.0 as usize - 1]
    }

    pub fn birth(self, code: &Code) -> Birth {
        let Op::Spawn { birth } = code.ops[self.0 as usize - 1] else { unreachable!("it follows a `spawn`") };
        code.births[birth as usize]
    }
}
