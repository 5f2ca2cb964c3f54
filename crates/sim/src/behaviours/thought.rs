//! One creature's turn, or its start in life: its budget, and what has come of it.

use crate::{Story, World};
use script::{CROWD_BUDGET, Code, Fault, Program, Shortcut, TURN_BUDGET, Trace};

pub struct Thought {
    pub index: usize,
    /// How many senses its world gives it.
    pub world_senses: usize,
    pub(super) row: usize,
    pub(super) parent_row: usize,
    pub(super) steps_left: u32,
    /// Of senses that it has paid for.
    pub(super) reads: u32,
    /// Counts its random numbers. A start counts from half way, so as to share none with a turn in the same tick.
    pub(super) draws: u32,
    pub fault: Option<Fault>,
    /// Whether that came of one of the world's senses.
    pub(super) is_in_world: bool,
    pub trace: Option<Box<Trace>>,
}

impl Thought {
    #[inline]
    pub fn new<W: World>(world: &W, index: usize, is_traced: bool) -> Self {
        let (stage, world_senses) = (world.stage(), world.sense_count(index));
        let is_crowd = world.crowd() > CROWD_BUDGET / TURN_BUDGET as usize;
        let steps_left = if is_crowd { (CROWD_BUDGET / world.crowd()) as u32 } else { TURN_BUDGET };
        let (row, trace) = (stage[index].row as usize, is_traced.then(Box::default));
        Self {
            index,
            world_senses,
            row,
            parent_row: row,
            steps_left,
            reads: 0,
            draws: 0,
            fault: None,
            is_in_world: false,
            trace,
        }
    }

    pub fn steps_left(&self) -> u32 {
        self.steps_left
    }

    #[inline(always)]
    pub(super) fn code_in<'a>(&self, program: &'a Program) -> &'a Code {
        if self.trace.is_some() { &program.watched } else { &program.plain }
    }

    /// If it was traced.
    pub fn story(&mut self) -> Option<Story> {
        let fault = self.fault.filter(|_| !self.is_in_world);
        Some(Story { trace: *self.trace.take()?, failure: None, fault, workings: vec![] })
    }

    /// Pays for a shortcut, unless the long way would leave a trace or a fault.
    #[inline(always)]
    pub fn take(&mut self, shortcut: Option<(Shortcut, u32)>) -> Option<Shortcut> {
        let (shortcut, steps) = shortcut.filter(|_| self.trace.is_none() && self.fault.is_none())?;
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(shortcut)
    }
}
