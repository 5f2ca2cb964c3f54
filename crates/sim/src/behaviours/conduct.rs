//! One species' behaviours in a run: each creature's variables, and the running of one function for one creature.

use super::access::{Access, Answer, read};
use super::repertoire::Repertoire;
use super::thought::Thought;
use crate::carry::Carry;
use crate::{Incident, Scratch, Settings, Stage, World};
use script::{CROWD_BUDGET, Cause, Code, Exit, MOST_ARGUMENTS, Machine, Program, Resume, Shortcut};
use std::collections::BTreeMap;
use std::sync::Arc;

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
    /// The last tick with a birth, and the steps that its births took.
    births: (u32, u32),
}

#[derive(Default)]
struct Desk {
    machine: Machine,
    /// Each with the moment that it is true of.
    answers: Vec<Answer>,
    moment: u64,
    /// For each of the behaviours' senses.
    shortcuts: Vec<Option<(Shortcut, u32)>>,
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
        let mut thought = Thought { parent_row, ..Thought::new(world, index, is_traced) };
        // A world can bear and kill far more in a tick than are ever alive, so the births share a budget too.
        let tick = world.stage().tick;
        let spent = if self.births.0 == tick { self.births.1 } else { 0 };
        let allowed = thought.steps_left.min(CROWD_BUDGET as u32 - spent);
        thought.steps_left = allowed;
        let thought = self.begin(world, thought, program.routines.starts.iter().chain(on_birth));
        self.births = (tick, spent + allowed - thought.steps_left);
        Some(thought)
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
