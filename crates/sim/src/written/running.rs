//! Running one of a world's functions, within a budget, and ending the run if it has a fault.

use super::board::Board;
use super::neighbours::Neighbours;
use super::state::{State, index_in, token};
use crate::declare::Ending;
use crate::{Burden, Incident, Scratch, Settings, Welcome, Who};
use script::physics::{FAULT, Kind};
use script::{Analysis, Cause, Exit, Fault, Machine, Program, Resume, Rows, Shortcut, Site, WORLD_BUDGET};
use std::cell::RefCell;
use std::sync::Arc;

/// For one metric, or for the sizes of one frame.
pub const METRIC_BUDGET: u32 = 2_000_000;

/// What starting any function costs.
const STARTING: u32 = 8;

#[derive(Clone)]
pub struct Written {
    pub(super) rules: Arc<Analysis>,
    pub(super) program: Arc<Program>,
    /// As the program numbers them.
    pub(super) settings: Vec<f64>,
    /// By species.
    pub(super) burdens: Vec<Burden>,
    pub(super) state: State,
    pub(super) steps_left: u32,
    pub(super) ending: Option<Ending>,
    pub(super) mishap: Option<Incident>,
    /// The `need` at which the last action failed.
    pub(super) unmet: Option<Site>,
    /// A sense is read through a shared reference, but reading one takes working memory.
    pub(super) desk: Scratch<RefCell<Desk>>,
}

#[derive(Default)]
pub struct Desk {
    /// Empty until something is run.
    pub machine: Machine,
    pub neighbours: Neighbours,
    pub turns: Vec<u32>,
    /// For each field, its `next` if that can be run for many cells at once.
    pub rows: Vec<Option<Rows>>,
    /// For diffusion.
    pub spare_cells: Vec<f64>,
}

/// A function, and whom to run it for.
#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub function: usize,
    pub me: Option<usize>,
    pub parent: Option<usize>,
    pub arguments: &'a [f64],
}

impl Errand<'_> {
    pub fn of_world(function: usize) -> Self {
        Self { function, me: None, parent: None, arguments: &[] }
    }

    pub fn of(me: usize, function: usize) -> Self {
        Self { me: Some(me), ..Self::of_world(function) }
    }
}

impl Desk {
    #[inline(always)]
    pub fn prepare(&mut self, program: &Program, settings: &[f64]) {
        if self.machine.slots().is_empty() {
            self.fill(program, settings);
        }
    }

    #[cold]
    fn fill(&mut self, program: &Program, settings: &[f64]) {
        self.machine = program.machine(settings);
        let fields = &program.physics.fields;
        let rows = fields.iter().map(|field| {
            let is_aligned = |other: u8| fields[usize::from(other)].cells == field.cells;
            Rows::of(&program.plain, field.next?, &self.machine, is_aligned)
        });
        self.rows = rows.collect();
    }
}

impl Written {
    #[inline(always)]
    pub(super) fn kind_at(&self, index: usize) -> &Kind {
        &self.program.physics.kinds[self.state.kind_of(index)]
    }

    /// The settings may be of a text that has yet to take over.
    pub(super) fn read_settings(&mut self, settings: &Settings) {
        let declared = self.rules.outline.settings.iter();
        let values = declared.map(|it| settings.value(&it.name.to_lowercase()).unwrap_or(it.range.default));
        let values: Vec<f64> = values.collect();
        if values != self.settings {
            (self.settings, self.desk) = (values, Scratch::default());
        }
    }

    /// A tick, the start, an edit and a touch each have a budget.
    pub(super) fn begin_work(&mut self) {
        self.steps_left = WORLD_BUDGET;
    }

    /// Runs a function that only reads. A fault is for the caller to heed or not.
    #[inline(always)]
    pub(super) fn read(&self, errand: Errand, steps_left: &mut u32) -> Result<f64, Fault> {
        match (self.program.plain.shortcut(errand.function), errand.me) {
            (Some((Shortcut::Load(offset), steps)), Some(me)) if steps <= *steps_left => {
                *steps_left -= steps;
                Ok(self.state.numbers[self.state.stage[me].body.row as usize + usize::from(offset)])
            }
            (Some((Shortcut::Cell(field, comparison, bound), steps)), Some(me))
                if steps <= *steps_left && self.state.stage[me].alive =>
            {
                *steps_left -= steps;
                let cell = self.state.cell(field, self.state.stage[me].at, &self.program.physics);
                Ok((comparison.holds(cell, bound) == Some(true)).into())
            }
            _ => self.work_out(errand.function, errand.me, steps_left),
        }
    }

    #[inline(never)]
    fn work_out(&self, function: usize, me: Option<usize>, steps_left: &mut u32) -> Result<f64, Fault> {
        let (desk, code) = (&mut *self.desk.borrow_mut(), &self.program.plain);
        desk.prepare(&self.program, &self.settings);
        desk.machine.cast(token(me), 0.0);
        let floor = desk.neighbours.lists.len();
        let mut board = Board::new(&self.state, &self.program.physics, &mut desk.neighbours, me, *steps_left);
        let exit = desk.machine.run(code, function, &mut board);
        *steps_left = board.steps_left;
        desk.neighbours.lists.truncate(floor);
        if let Exit::Fault(fault) = exit { Err(fault) } else { Ok(desk.machine.result(code, function)) }
    }

    /// Runs a function in earnest. There is no exit if the run has ended, before it or in it.
    #[inline(always)]
    pub(super) fn run(&mut self, errand: Errand, welcome: Welcome<Self>) -> Option<Exit> {
        if self.ending.is_some() {
            return None;
        }
        let (desk, code) = (self.desk.get_mut(), &self.program.plain);
        desk.prepare(&self.program, &self.settings);
        desk.machine.cast(token(errand.me), token(errand.parent));
        if !errand.arguments.is_empty() {
            desk.machine.pass(code, errand.function, errand.arguments);
        }
        let (floor, (start, steps)) = (desk.neighbours.lists.len(), code.start_of(errand.function));
        let Some(steps_left) = self.steps_left.checked_sub(STARTING + steps) else {
            self.blame(errand.function, Cause::Overloaded);
            return None;
        };
        self.steps_left = steps_left;
        let exit = match self.go_on(start, errand.me) {
            Exit::Done => Some(Exit::Done),
            exit => self.see_to(exit, welcome),
        };
        self.desk.get_mut().neighbours.lists.truncate(floor);
        exit
    }

    #[inline(never)]
    fn go_on(&mut self, from: Resume, me: Option<usize>) -> Exit {
        let Desk { machine, neighbours, .. } = self.desk.get_mut();
        let mut board = Board::new(&mut self.state, &self.program.physics, neighbours, me, self.steps_left);
        let exit = machine.resume(&self.program.plain, from, &mut board);
        self.steps_left = board.steps_left;
        exit
    }

    /// Takes a function that has stopped short through each of its births, or ends the run for its fault.
    #[inline(never)]
    fn see_to(&mut self, mut exit: Exit, welcome: Welcome<Self>) -> Option<Exit> {
        loop {
            let machine = &mut self.desk.get_mut().machine;
            let me = index_in(machine.slots()[Machine::ME]);
            let fault = match exit {
                Exit::Spawn(next) => {
                    // A birth runs functions of its own.
                    let calls = machine.suspend();
                    match self.spawn(next.birth(&self.program.plain), welcome) {
                        Err(cause) => Fault { site: next.site(&self.program.plain), cause },
                        Ok(()) if self.ending.is_some() => return None,
                        Ok(()) => {
                            let machine = &mut self.desk.get_mut().machine;
                            machine.restore(calls);
                            machine.cast(token(me), 0.0);
                            exit = self.go_on(next, me);
                            continue;
                        }
                    }
                }
                Exit::Fault(fault) => fault,
                exit => return Some(exit),
            };
            self.end_with_fault(me, fault);
            return None;
        }
    }

    /// What a function that cannot spawn gives, in earnest.
    #[inline(never)]
    pub(super) fn value_of(&mut self, errand: Errand) -> Option<f64> {
        self.run(errand, &mut |_, _, _| ())?;
        Some(self.desk.get_mut().machine.result(&self.program.plain, errand.function))
    }

    /// For a fault of a whole function, as against a place in it.
    pub(super) fn blame(&mut self, function: usize, cause: Cause) {
        self.end_with_fault(None, Fault { site: self.program.plain.site_of(function), cause });
    }

    #[cold]
    pub(super) fn end_with_fault(&mut self, me: Option<usize>, mut fault: Fault) {
        if self.ending.is_some() {
            return;
        }
        if fault.cause == Cause::Overworked {
            fault.cause = Cause::Overloaded;
        }
        let (stage, tick) = (&self.state.stage, self.state.stage.tick);
        let who = me.map(|me| Who { id: stage[me].body.number, species: stage[me].species });
        let incident = Incident { who, tick, fault, is_in_world: true };
        let account = incident.account(me.map(|me| self.name_of(me)), &self.rules.explain(fault));
        self.mishap = Some(incident);
        self.ending = Some(Ending {
            key: FAULT.into(),
            text: format!("The run stopped in tick {tick}. {account}").into(),
        });
    }
}
