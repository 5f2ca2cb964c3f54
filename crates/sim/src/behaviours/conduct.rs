//! One species' behaviours in a run: each creature's variables, and the running of one function for one creature.

use super::repertoire::{Repertoire, TURN_BUDGET};
use crate::senses::WorldSenses;
use crate::{Digest, Scratch, Settings, Stage, Who, World};
use script::{Code, Exit, Fault, Host, Machine, Program, Shortcut, Trace};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The steps that a crowd shares, where that is less than each one's own budget. It too may only grow.
const TICK_BUDGET: usize = 32_000_000;

#[derive(Clone, Default)]
pub struct Conduct {
    pub repertoire: Arc<Repertoire>,
    pub program: Arc<Program>,
    /// Each creature's variables, oldest first. Its `row` says where they begin.
    pub values: Vec<f64>,
    /// Of the variables that are metrics.
    offsets: Arc<BTreeMap<String, usize>>,
    /// As the program numbers them.
    settings: Vec<f64>,
    desk: Scratch<Desk>,
    pub faults: u64,
    /// Since the program last changed.
    pub first_fault: Option<Incident>,
}

/// A fault, with whose it was and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    pub who: Who,
    pub tick: u32,
    pub fault: Fault,
}

#[derive(Default)]
struct Desk {
    machine: Machine,
    /// Some senses search the whole crowd, so each answer is kept, with the moment that it is true of.
    answers: Vec<(u64, f64)>,
    moment: u64,
    /// For each of the behaviours' senses.
    shortcuts: Vec<Option<(Shortcut, u32)>>,
}

/// One creature's turn, or its start in life.
pub struct Thought {
    pub index: usize,
    row: usize,
    parent_row: usize,
    steps_left: u32,
    /// Counts its random numbers. A start counts from half way, so as to share none with a turn in the same tick.
    draws: u32,
    pub fault: Option<Fault>,
    pub trace: Option<Box<Trace>>,
}

impl Thought {
    pub fn new<Body>(stage: &Stage<Body>, index: usize, is_traced: bool) -> Self {
        let is_crowd = stage.animats.len() > TICK_BUDGET / TURN_BUDGET as usize;
        let steps_left = if is_crowd { (TICK_BUDGET / stage.animats.len()) as u32 } else { TURN_BUDGET };
        let (row, trace) = (stage[index].row as usize, is_traced.then(Box::default));
        Self { index, row, parent_row: row, steps_left, draws: 0, fault: None, trace }
    }

    pub fn steps_left(&self) -> u32 {
        self.steps_left
    }

    /// Pays for a shortcut, unless the long way would leave a trace or a fault.
    #[inline(always)]
    pub fn take(&mut self, shortcut: Option<(Shortcut, u32)>) -> Option<Shortcut> {
        let (shortcut, steps) = shortcut.filter(|_| self.trace.is_none() && self.fault.is_none())?;
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(shortcut)
    }
}

impl Conduct {
    pub fn is_active(&self) -> bool {
        self.repertoire.behaviours.is_active()
    }

    pub fn retune(&mut self, settings: &Settings) {
        // The settings may be of behaviours that have yet to take over.
        let values =
            self.repertoire.settings.iter().map(|(key, default)| settings.value(key).unwrap_or(*default));
        let values: Vec<f64> = if self.is_active() { values.collect() } else { vec![] };
        if values != self.settings {
            (self.settings, self.desk) = (values, Scratch::default());
        }
    }

    /// Must come before anything is run in a checkpoint's copy, or under new settings.
    pub fn prepare<W: World>(&mut self) {
        if self.desk.answers.is_empty() && self.is_active() {
            let answers = vec![(0, 0.0); W::SENSES.len() + posh::COMMON_SENSES.len()];
            let Program { plain, routines, .. } = &*self.program;
            let shortcuts = routines.senses.iter().map(|&function| plain.shortcut(function)).collect();
            *self.desk =
                Desk { machine: self.program.machine(&self.settings), answers, moment: 1, shortcuts };
        }
    }

    /// Variables keep their values by name and type, and new ones are worked out now.
    pub fn take_over<W: World>(
        &mut self,
        world: &mut W,
        species: u8,
        repertoire: &Arc<Repertoire>,
        settings: &Settings,
    ) {
        self.repertoire = repertoire.clone();
        let old =
            std::mem::replace(&mut self.program, repertoire.behaviours.program.clone().unwrap_or_default());
        self.retune(settings);
        if old == self.program {
            return;
        }
        (self.desk, self.first_fault) = (Scratch::default(), None);
        let earlier: BTreeMap<&str, _> = old.variables.iter().map(|it| (it.name.as_str(), it)).collect();
        let program = self.program.clone();
        let metrics = program.variables.iter().filter(|it| it.is_metric());
        self.offsets = Arc::new(metrics.map(|it| (it.name.clone(), it.offset)).collect());
        let sources =
            program.variables.iter().map(|new| earlier.get(new.name.as_str()).filter(|it| it.is_like(new)));
        let (kept, fresh): (Vec<_>, Vec<_>) = sources.enumerate().partition(|(_, source)| source.is_some());
        let starts: Vec<usize> =
            fresh.iter().map(|&(variable, _)| program.routines.starts[variable]).collect();
        let old_values = std::mem::take(&mut self.values);
        world.look_around();
        for index in 0..world.stage().animats.len() {
            let (animat, old_row) = (&world.stage()[index], world.stage()[index].row as usize);
            if animat.species != species {
                continue;
            }
            let (is_alive, row) = (animat.alive, self.add_row(world.stage_mut(), index));
            for (variable, source) in kept.iter().filter_map(|&(variable, source)| Some((variable, source?)))
            {
                self.values[row..][program.variables[variable].numbers()]
                    .copy_from_slice(&old_values[old_row..][source.numbers()]);
            }
            if is_alive {
                self.begin(world, Thought::new(world.stage(), index, false), starts.iter());
            }
        }
    }

    fn add_row<Body>(&mut self, stage: &mut Stage<Body>, index: usize) -> usize {
        let row = self.values.len();
        self.values.resize(row + self.program.width(), 0.0);
        stage[index].row = row as u32;
        row
    }

    /// Gives a newcomer its variables, and runs `on birth` if it has a parent.
    pub fn welcome<W: World>(
        &mut self,
        world: &mut W,
        index: usize,
        parent: Option<usize>,
        is_traced: bool,
    ) -> Thought {
        let (row, program) = (self.add_row(world.stage_mut(), index), self.program.clone());
        let parent_row = parent.map_or(row, |parent| world.stage()[parent].row as usize);
        let on_birth = program.routines.on_birth.iter().filter(|_| parent.is_some());
        let thought = Thought { parent_row, ..Thought::new(world.stage(), index, is_traced) };
        self.begin(world, thought, program.routines.starts.iter().chain(on_birth))
    }

    fn begin<'a, W: World>(
        &mut self,
        world: &W,
        mut thought: Thought,
        functions: impl Iterator<Item = &'a usize>,
    ) -> Thought {
        self.prepare::<W>();
        self.forget_answers();
        thought.draws = 1 << 31;
        // A fault in one starting value must not leave all the later ones at 0 for life.
        let mut first_fault = None;
        for &function in functions {
            self.run(world, &mut thought, function);
            first_fault = first_fault.or(thought.fault.take());
        }
        thought.fault = first_fault;
        self.forget_answers();
        self.count_fault(world.stage(), &thought);
        thought
    }

    pub fn count_fault<Body>(&mut self, stage: &Stage<Body>, thought: &Thought) {
        if let Some(fault) = thought.fault {
            self.faults += 1;
            let who = Who { id: stage[thought.index].id, species: stage[thought.index].species };
            self.first_fault.get_or_insert(Incident { who, tick: stage.tick, fault });
        }
    }

    /// Closes the gaps that the dead have left.
    pub fn tidy<Body>(&mut self, stage: &mut Stage<Body>, species: u8) {
        let (width, mut end) = (self.program.width(), 0);
        if width == 0 {
            return;
        }
        for animat in stage.animats.iter_mut().filter(|animat| animat.species == species) {
            let row = std::mem::replace(&mut animat.row, end as u32) as usize;
            self.values.copy_within(row..row + width, end);
            end += width;
        }
        self.values.truncate(end);
    }

    /// For when another creature is to sense, or the world has changed.
    #[inline]
    pub fn forget_answers(&mut self) {
        self.desk.moment += 1;
    }

    pub fn code(&self, thought: &Thought) -> &Code {
        if thought.trace.is_some() { &self.program.watched } else { &self.program.plain }
    }

    /// After a fault, a thought runs nothing more.
    #[inline(always)]
    pub fn run<W: World>(&mut self, world: &W, thought: &mut Thought, function: usize) -> Exit {
        if let Some(fault) = thought.fault {
            return Exit::Fault(fault);
        }
        self.with_machine(world, thought, |machine, code, host| machine.run(code, function, host))
    }

    /// NaN if there is a fault.
    #[inline(always)]
    pub fn own_sense<W: World>(&mut self, world: &W, thought: &mut Thought, sense: usize) -> f64 {
        match thought.take(self.desk.shortcuts[sense]) {
            Some(Shortcut::Sense(sense)) => self.world_sense(world, thought.index, sense as usize),
            Some(Shortcut::Load(offset)) => self.values[thought.row + usize::from(offset)],
            _ => self.work_out(world, thought, sense),
        }
    }

    #[inline(never)]
    fn work_out<W: World>(&mut self, world: &W, thought: &mut Thought, sense: usize) -> f64 {
        let function = self.program.routines.senses[sense];
        match self.run(world, thought, function) {
            Exit::Done => self.desk.machine.result(&self.program.plain, function),
            _ => f64::NAN,
        }
    }

    #[inline(always)]
    pub fn world_sense<W: World>(&mut self, world: &W, index: usize, sense: usize) -> f64 {
        let Desk { answers, moment, .. } = &mut *self.desk;
        recall(answers, *moment, WorldSenses { world, index }, sense)
    }

    #[inline(always)]
    pub fn with_machine<W: World>(
        &mut self,
        world: &W,
        thought: &mut Thought,
        go: impl FnOnce(&mut Machine, &Code, &mut Access<W>) -> Exit,
    ) -> Exit {
        let code = if thought.trace.is_some() { &self.program.watched } else { &self.program.plain };
        let Desk { machine, answers, moment, .. } = &mut *self.desk;
        let exit = go(
            machine,
            code,
            &mut Access { world, values: &mut self.values, answers, moment: *moment, thought },
        );
        if let Exit::Fault(fault) = exit {
            thought.fault = Some(fault);
        }
        exit
    }

    /// Where a number or a truth is in a row.
    pub fn offset_of(&self, name: &str) -> Option<usize> {
        self.offsets.get(name).copied()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.values.as_slice()) + size_of_val(self.settings.as_slice())
    }
}

#[inline(always)]
fn recall<W: World>(answers: &mut [(u64, f64)], moment: u64, senses: WorldSenses<W>, sense: usize) -> f64 {
    let answer = &mut answers[sense];
    if answer.0 != moment {
        *answer = (moment, senses.read(sense));
    }
    answer.1
}

/// All that a creature's behaviours can reach.
pub struct Access<'a, W> {
    world: &'a W,
    values: &'a mut [f64],
    answers: &'a mut [(u64, f64)],
    moment: u64,
    thought: &'a mut Thought,
}

impl<W: World> Host for Access<'_, W> {
    fn tick(&self) -> f64 {
        self.world.stage().tick.into()
    }

    #[inline(always)]
    fn sense(&mut self, sense: u32) -> f64 {
        recall(
            self.answers,
            self.moment,
            WorldSenses { world: self.world, index: self.thought.index },
            sense as usize,
        )
    }

    /// It leaves the world's generator alone, so that behaviours that only watch change nothing.
    fn random(&mut self) -> f64 {
        self.thought.draws += 1;
        let mut moment: Digest = self.world.stage().moment_of(self.thought.index);
        moment.word(self.thought.draws).fraction()
    }

    #[inline]
    fn load(&self, offset: usize, is_parents: bool) -> f64 {
        self.values[offset + if is_parents { self.thought.parent_row } else { self.thought.row }]
    }

    #[inline]
    fn store(&mut self, offset: usize, value: f64) {
        self.values[self.thought.row + offset] = value;
    }

    #[inline]
    fn spend(&mut self, steps: u32) -> bool {
        let is_covered = steps <= self.thought.steps_left;
        self.thought.steps_left = self.thought.steps_left.saturating_sub(steps);
        is_covered
    }

    fn trace(&mut self) -> Option<&mut Trace> {
        self.thought.trace.as_deref_mut()
    }
}
