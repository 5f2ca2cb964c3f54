//! One species' behaviours in a run: each creature's variables, and the running of one function for one creature.

use super::repertoire::{Repertoire, TURN_BUDGET};
use crate::carry::Carry;
use crate::senses::WorldSenses;
use crate::{Digest, Incident, Scratch, Settings, Stage, Story, World};
use script::{
    Cause, Code, Exit, Fault, Holder, Host, MOST_ARGUMENTS, Machine, Program, Resume, Shortcut, Trace,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The steps that a crowd shares, where that is less than each one's own budget. It too may only grow.
const TICK_BUDGET: usize = 32_000_000;
/// In one turn. For so few, keeping the answers would cost more than it saves.
const FEW_READS: u32 = 8;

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

#[derive(Default)]
struct Desk {
    machine: Machine,
    /// Some senses search the whole crowd, so each answer is kept, with the moment that it is true of.
    answers: Vec<Answer>,
    moment: u64,
    /// For each of the behaviours' senses.
    shortcuts: Vec<Option<(Shortcut, u32)>>,
}

#[derive(Clone, Copy, Default)]
struct Answer {
    moment: u64,
    value: f64,
    /// What it cost, in a world that charges.
    steps: u32,
}

/// One creature's turn, or its start in life.
pub struct Thought {
    pub index: usize,
    /// How many senses its world gives it.
    pub world_senses: usize,
    row: usize,
    parent_row: usize,
    steps_left: u32,
    /// Of senses that it has paid for.
    reads: u32,
    /// Counts its random numbers. A start counts from half way, so as to share none with a turn in the same tick.
    draws: u32,
    pub fault: Option<Fault>,
    /// Whether that came of one of the world's senses.
    is_in_world: bool,
    pub trace: Option<Box<Trace>>,
}

impl Thought {
    #[inline]
    pub fn new<W: World>(world: &W, index: usize, is_traced: bool) -> Self {
        let (stage, world_senses) = (world.stage(), world.sense_count(index));
        let is_crowd = world.crowd() > TICK_BUDGET / TURN_BUDGET as usize;
        let steps_left = if is_crowd { (TICK_BUDGET / world.crowd()) as u32 } else { TURN_BUDGET };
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
    fn code_in<'a>(&self, program: &'a Program) -> &'a Code {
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
            let answers = vec![Answer::default(); W::SENSES.len() + posh::COMMON_SENSES.len()];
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
        let program = &self.program;
        let metrics = program.variables.iter().filter(|it| it.is_metric());
        self.offsets = Arc::new(metrics.map(|it| (it.name.clone(), it.offset)).collect());
        let carry = Carry::new(&old.variables, &program.variables, &program.routines.starts);
        let old_values = std::mem::take(&mut self.values);
        world.look_around();
        for index in 0..world.stage().animats.len() {
            let animat = &mut world.stage_mut()[index];
            if animat.species != species {
                continue;
            }
            let old_row = std::mem::replace(&mut animat.row, self.values.len() as u32);
            carry.copy(old_values.get(old_row as usize..).unwrap_or(&[]), &mut self.values);
            if animat.alive {
                self.begin(world, Thought::new(world, index, false), carry.fresh.iter());
            }
        }
    }

    /// Gives a newcomer its variables, and runs `on birth` if it has a parent.
    pub fn welcome<W: World>(
        &mut self,
        world: &mut W,
        index: usize,
        parent: Option<usize>,
        is_traced: bool,
    ) -> Option<Thought> {
        if !self.is_active() {
            return None;
        }
        let (row, program) = (self.values.len(), self.program.clone());
        self.values.resize(row + program.width(), 0.0);
        world.stage_mut()[index].row = row as u32;
        // One of another team has other behaviours.
        let parent = parent.filter(|&parent| world.stage()[parent].species == world.stage()[index].species);
        let parent_row = parent.map_or(row, |parent| world.stage()[parent].row as usize);
        let on_birth = program.routines.on_birth.iter().filter(|_| parent.is_some());
        let thought = Thought { parent_row, ..Thought::new(world, index, is_traced) };
        Some(self.begin(world, thought, program.routines.starts.iter().chain(on_birth)))
    }

    fn begin<'a, W: World>(
        &mut self,
        world: &mut W,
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
            let is_in_world = std::mem::take(&mut thought.is_in_world);
            first_fault = first_fault.or(thought.fault.take().map(|fault| (fault, is_in_world)));
        }
        if let Some((fault, is_in_world)) = first_fault {
            (thought.fault, thought.is_in_world) = (Some(fault), is_in_world);
        }
        self.forget_answers();
        self.answer_for(world, &thought);
        thought
    }

    /// Counts any fault, unless it is the world's. Reading too many senses is the creature's own.
    #[inline]
    pub fn answer_for<W: World>(
        &mut self,
        world: &mut W,
        &Thought { fault, index, is_in_world, .. }: &Thought,
    ) {
        let Some(fault) = fault else { return };
        if is_in_world && fault.cause != Cause::Overworked {
            return world.fail(index, fault);
        }
        self.faults += 1;
        let (who, tick) = (Some(world.stage().who(index)), world.stage().tick);
        self.first_fault.get_or_insert(Incident { who, tick, fault, is_in_world });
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
        thought.code_in(&self.program)
    }

    /// Those of the `do` just reached.
    #[inline]
    pub fn arguments(&self, thought: &Thought, next: Resume) -> [f64; MOST_ARGUMENTS] {
        self.desk.machine.arguments(self.code(thought), next)
    }

    /// After a fault, a thought runs nothing more.
    #[inline(always)]
    pub fn run<W: World>(&mut self, world: &W, thought: &mut Thought, function: usize) -> Exit {
        if let Some(fault) = thought.fault {
            return Exit::Fault(fault);
        }
        self.with_machine(world, thought, |machine, code, host| machine.run(code, function, host))
    }

    /// By its index in the plan's vocabulary. It is NaN if there is a fault.
    #[inline(always)]
    pub fn sense<W: World>(&mut self, world: &W, thought: &mut Thought, sense: usize) -> f64 {
        match sense.checked_sub(if W::IS_METERED { thought.world_senses } else { W::SENSES.len() }) {
            Some(own) => self.own_sense(world, thought, own),
            None => self.world_sense(world, thought, sense),
        }
    }

    #[inline(always)]
    fn own_sense<W: World>(&mut self, world: &W, thought: &mut Thought, sense: usize) -> f64 {
        match thought.take(self.desk.shortcuts[sense]) {
            Some(Shortcut::Sense(sense)) => self.world_sense(world, thought, sense as usize),
            Some(Shortcut::Load(offset)) => self.values[thought.row + usize::from(offset)],
            _ => self.work_out(world, thought, sense),
        }
    }

    #[inline(never)]
    fn work_out<W: World>(&mut self, world: &W, thought: &mut Thought, sense: usize) -> f64 {
        let function = self.program.routines.senses[sense];
        match self.run(world, thought, function) {
            Exit::Done => self.desk.machine.result(self.code(thought), function),
            _ => f64::NAN,
        }
    }

    #[inline(always)]
    fn world_sense<W: World>(&mut self, world: &W, thought: &mut Thought, sense: usize) -> f64 {
        let Desk { answers, moment, .. } = &mut *self.desk;
        read(world, thought, sense, answers, *moment).unwrap_or(f64::NAN)
    }

    #[inline(always)]
    pub fn with_machine<W: World>(
        &mut self,
        world: &W,
        thought: &mut Thought,
        go: impl FnOnce(&mut Machine, &Code, &mut Access<W>) -> Exit,
    ) -> Exit {
        let code = thought.code_in(&self.program);
        let Desk { machine, answers, moment, .. } = &mut *self.desk;
        let exit = go(
            machine,
            code,
            &mut Access { world, values: &mut self.values, answers, moment: *moment, thought },
        );
        if let Exit::Fault(fault) = exit {
            thought.fault.get_or_insert(fault);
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
fn read<W: World>(
    world: &W,
    thought: &mut Thought,
    sense: usize,
    answers: &mut Vec<Answer>,
    moment: u64,
) -> Option<f64> {
    let senses = WorldSenses { world, index: thought.index };
    if W::IS_METERED {
        thought.reads += 1;
        return match sense < thought.world_senses {
            _ if thought.fault.is_some() => None,
            true if thought.reads <= FEW_READS => pay_for(world, thought, sense),
            true => pay_again(world, thought, sense, answers, moment),
            false => Some(senses.read(sense)),
        };
    }
    let answer = &mut answers[sense];
    if answer.moment != moment {
        *answer = Answer { moment, value: senses.read(sense), steps: 0 };
    }
    Some(answer.value)
}

#[inline(always)]
fn pay_for<W: World>(world: &W, thought: &mut Thought, sense: usize) -> Option<f64> {
    match world.sense(thought.index, sense, &mut thought.steps_left) {
        Ok(value) => Some(value),
        Err(fault) => {
            (thought.fault, thought.is_in_world) = (Some(fault), true);
            None
        }
    }
}

/// An answer that was kept saves time but no steps, or an observer's reading would spare the creature its own.
#[inline(never)]
fn pay_again<W: World>(
    world: &W,
    thought: &mut Thought,
    sense: usize,
    answers: &mut Vec<Answer>,
    moment: u64,
) -> Option<f64> {
    answers.resize(answers.len().max(sense + 1), Answer::default());
    let (answer, before) = (&mut answers[sense], thought.steps_left);
    if answer.moment == moment && answer.steps <= before {
        thought.steps_left -= answer.steps;
    } else {
        *answer =
            Answer { moment, value: pay_for(world, thought, sense)?, steps: before - thought.steps_left };
    }
    Some(answer.value)
}

/// All that a creature's behaviours can reach.
pub struct Access<'a, W> {
    world: &'a W,
    values: &'a mut [f64],
    answers: &'a mut Vec<Answer>,
    moment: u64,
    thought: &'a mut Thought,
}

impl<W: World> Host for Access<'_, W> {
    fn tick(&self) -> f64 {
        self.world.stage().tick.into()
    }

    #[inline(always)]
    fn sense(&mut self, sense: u32) -> Option<f64> {
        read(self.world, self.thought, sense as usize, self.answers, self.moment)
    }

    /// It leaves the world's generator alone, so that behaviours that only watch change nothing.
    fn random(&mut self) -> f64 {
        self.thought.draws += 1;
        let mut moment: Digest = self.world.stage().moment_of(self.thought.index);
        moment.word(self.thought.draws).fraction()
    }

    #[inline]
    fn load(&self, holder: Holder, offset: usize) -> f64 {
        self.values[offset + if holder == Holder::Other { self.thought.parent_row } else { self.thought.row }]
    }

    #[inline]
    fn store(&mut self, _: Holder, offset: usize, value: f64) {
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
