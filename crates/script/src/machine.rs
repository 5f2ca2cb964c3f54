//! Runs code. It allocates nothing, and reaches its world only through a [`Host`].

use crate::code::{Code, FIRST_SETTING, Holder, ME, Op, PARENT, Resume, Slot};
use crate::fault::{Cause, Fault};
use crate::maths::{Binary, unit};
use crate::trace::Trace;
use crate::tree::Site;
use crate::verbs::Verb;

/// That an action can take.
pub const MOST_ARGUMENTS: usize = 8;

/// One creature in its world.
pub trait Host {
    fn tick(&self) -> f64;
    /// There is none if the world could not work it out.
    fn sense(&mut self, index: u32) -> Option<f64>;
    /// From 0 up to 1.
    fn random(&mut self) -> f64;
    /// One of the numbers that variables are made of.
    fn load(&self, holder: Holder, offset: usize) -> f64;
    fn store(&mut self, holder: Holder, offset: usize, value: f64);
    /// Says whether its budget covers these steps too.
    fn spend(&mut self, steps: u32) -> bool;
    /// Asked only by code that has its probes.
    fn trace(&mut self) -> Option<&mut Trace> {
        None
    }

    /// The slots are `to`, `a` and `b`.
    fn board(&mut self, _verb: &Verb, _operands: [Slot; 3], _slots: &mut [f64]) -> Result<(), Cause> {
        unreachable!("only a world's code has a board")
    }

    /// Moves on in a list that [`Verb::List`] has made, past any who have died.
    fn next_member(&mut self, _list: &mut [f64]) -> Option<f64> {
        unreachable!("only a world's code has a board")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Done,
    /// At this `need`.
    Failed(Site),
    /// The host is to run the world's action and, if that succeeds, [`Machine::resume`].
    Do {
        action: u32,
        next: Resume,
    },
    /// The host is to see to the [`Resume::birth`], and then resume.
    Spawn(Resume),
    Fault(Fault),
}

/// Working memory. Nothing in it outlasts a function, apart from constants and settings.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    slots: Vec<f64>,
    /// Where each call that is under way goes on.
    returns: Vec<u32>,
}

impl Machine {
    pub(crate) fn new(mut slots: Vec<f64>, settings: &[f64], function_count: usize) -> Self {
        slots[FIRST_SETTING as usize..][..settings.len()].copy_from_slice(settings);
        Self { slots, returns: Vec::with_capacity(function_count) }
    }

    #[inline]
    pub fn slots(&self) -> &[f64] {
        &self.slots
    }

    /// Says who `me` and `parent` are, in a world's code.
    #[inline]
    pub fn cast(&mut self, me: f64, parent: f64) {
        (self.slots[ME as usize], self.slots[PARENT as usize]) = (me, parent);
    }

    /// Where a host puts `me`, when [`Verb::Become`] changes it.
    pub const ME: usize = ME as usize;

    /// Readies the parameters of a function that is about to be run. Any arguments to spare are left out.
    #[inline]
    pub fn pass(&mut self, code: &Code, function: usize, arguments: &[f64]) {
        let (first, width) = code.entries[function].parameters;
        let slots = &mut self.slots[first as usize..][..width as usize];
        slots.iter_mut().zip(arguments).for_each(|(slot, argument)| *slot = *argument);
    }

    /// Those of the `do` at which it stopped. Any that it left out are 0.
    #[inline]
    pub fn arguments(&self, code: &Code, Resume(next): Resume) -> [f64; MOST_ARGUMENTS] {
        let Op::Do { arguments, count, .. } = code.ops[next as usize - 1] else {
            unreachable!("it follows a `do`")
        };
        std::array::from_fn(
            |index| if index < count.into() { self.slots[arguments as usize + index] } else { 0.0 },
        )
    }

    /// Sets the calls that are under way aside, so that other functions can be run before it resumes.
    pub fn suspend(&mut self) -> Vec<u32> {
        self.returns.drain(..).collect()
    }

    pub fn restore(&mut self, calls: Vec<u32>) {
        self.returns.extend(calls);
    }

    #[inline(always)]
    pub fn run(&mut self, code: &Code, function: usize, host: &mut impl Host) -> Exit {
        let entry = &code.entries[function];
        if !host.spend(entry.steps) {
            return Exit::Fault(Fault { site: entry.site, cause: Cause::Overworked });
        }
        self.resume(code, Resume(entry.start), host)
    }

    /// What a function gave when it was last done.
    #[inline]
    pub fn result(&self, code: &Code, function: usize) -> f64 {
        self.slots[code.entries[function].result as usize]
    }

    /// The same for a vector.
    pub fn results(&self, code: &Code, function: usize) -> &[f64] {
        &self.slots[code.entries[function].result as usize..]
    }

    #[inline(always)]
    pub fn resume(&mut self, code: &Code, Resume(start): Resume, host: &mut impl Host) -> Exit {
        let (slots, ops, mut next) = (self.slots.as_mut_slice(), code.ops.as_slice(), start as usize);
        macro_rules! slot {
            ($slot:expr) => {
                slots[$slot as usize]
            };
        }
        let cause = loop {
            next += 1;
            match ops[next - 1] {
                Op::Copy { to, from } => slot!(to) = slot!(from),
                Op::Add { to, a, b } => slot!(to) = slot!(a) + slot!(b),
                Op::AddVectors { to, a, b } => {
                    (slot!(to), slot!(to + 1)) = (slot!(a) + slot!(b), slot!(a + 1) + slot!(b + 1))
                }
                Op::SubtractVectors { to, a, b } => {
                    (slot!(to), slot!(to + 1)) = (slot!(a) - slot!(b), slot!(a + 1) - slot!(b + 1))
                }
                Op::Scale { to, from, by } => {
                    (slot!(to), slot!(to + 1)) = (slot!(from) * slot!(by), slot!(from + 1) * slot!(by))
                }
                Op::CopyVector { to, from } => (slot!(to), slot!(to + 1)) = (slot!(from), slot!(from + 1)),
                Op::Unit { to, from } => (slot!(to), slot!(to + 1)) = unit(slot!(from), slot!(from + 1)),
                Op::Subtract { to, a, b } => slot!(to) = slot!(a) - slot!(b),
                Op::Multiply { to, a, b } => slot!(to) = slot!(a) * slot!(b),
                Op::Divide { to, a, b } => slot!(to) = slot!(a) / slot!(b),
                Op::Unary { function, to, from } => slot!(to) = function.of(slot!(from)),
                Op::Binary { function, to, a, b } => slot!(to) = function.of(slot!(a), slot!(b)),
                Op::Clamp { to, a, bounds } => {
                    slot!(to) =
                        Binary::AtMost.of(Binary::AtLeast.of(slot!(a), slot!(bounds)), slot!(bounds + 1))
                }
                Op::Compare { comparison, to, a, b } => match comparison.holds(slot!(a), slot!(b)) {
                    Some(holds) => slot!(to) = holds.into(),
                    None => break Cause::NanCompared,
                },
                Op::Draw { draw, to, a, b } => slot!(to) = draw.of(slot!(a), slot!(b), || host.random()),

                Op::Tick { to } => slot!(to) = host.tick(),
                Op::Sense { to, sense } => match host.sense(sense) {
                    Some(value) => slot!(to) = value,
                    None => break Cause::Overworked,
                },
                Op::Load { to, offset, holder } => slot!(to) = host.load(holder, offset.into()),
                Op::Store { from, .. } | Op::StoreAt { from, .. } | Op::CheckStored { value: from }
                    if slot!(from).is_nan() =>
                {
                    break Cause::NanStored;
                }
                Op::Store { from, offset, holder } => host.store(holder, offset.into(), slot!(from)),
                Op::Raise { by, offset, holder } => match host.load(holder, offset.into()) + slot!(by) {
                    sum if sum.is_nan() => break Cause::NanStored,
                    sum => host.store(holder, offset.into(), sum),
                },
                Op::LoadAt { to, index, offset, length, holder } => {
                    match place(slot!(index), offset, length) {
                        Ok(offset) => slot!(to) = host.load(holder, offset),
                        Err(cause) => break cause,
                    }
                }
                Op::StoreAt { from, index, offset, length, holder } => {
                    match place(slot!(index), offset, length) {
                        Ok(offset) => host.store(holder, offset, slot!(from)),
                        Err(cause) => break cause,
                    }
                }
                Op::Board { ref verb, to, a, b } => {
                    if let Err(cause) = host.board(verb, [to, a, b], slots) {
                        break cause;
                    }
                }

                Op::Jump { target } => next = target as usize,
                Op::JumpIf { truth, is, target } => {
                    if (slot!(truth) != 0.0) == is {
                        next = target as usize;
                    }
                }
                Op::JumpIfCompared { comparison, a, b, target } => match comparison.holds(slot!(a), slot!(b))
                {
                    Some(true) => next = target as usize,
                    Some(false) => {}
                    None => break Cause::NanCompared,
                },
                Op::JumpIfOwn { comparison, offset, b, target } => {
                    match comparison.holds(host.load(Holder::Me, offset.into()), slot!(b)) {
                        Some(true) => next = target as usize,
                        Some(false) => {}
                        None => break Cause::NanCompared,
                    }
                }
                Op::Again { counter, count, target } => {
                    slot!(counter) += 1.0;
                    if slot!(counter) < slot!(count) {
                        next = target as usize;
                    }
                }
                Op::NextMember { list, member, target } => {
                    if let Some(found) = host.next_member(&mut slots[list as usize..]) {
                        (slot!(member), next) = (found, target as usize);
                    }
                }
                Op::Call { steps, .. } | Op::Spend { steps } if !host.spend(steps) => {
                    break Cause::Overworked;
                }
                Op::Call { target, .. } => {
                    self.returns.push(next as u32);
                    next = target as usize;
                }
                Op::Return => match self.returns.pop() {
                    Some(target) => next = target as usize,
                    None => return Exit::Done,
                },
                Op::CheckSensed { value } if slot!(value).is_nan() => break Cause::NanSensed,
                Op::CheckWhole { count } if slot!(count).floor() != slot!(count) => {
                    break Cause::Rounds(slot!(count));
                }
                Op::CheckFound { count } if slot!(count) == 0.0 => break Cause::NoMember,
                Op::Spend { .. }
                | Op::CheckStored { .. }
                | Op::CheckSensed { .. }
                | Op::CheckWhole { .. }
                | Op::CheckFound { .. } => {}
                Op::Do { arguments, count, .. }
                    if slots[arguments as usize..][..count.into()].iter().any(|it| it.is_nan()) =>
                {
                    break Cause::NanActedOn;
                }
                Op::Do { action, .. } => return Exit::Do { action, next: Resume(next as u32) },
                Op::Spawn { .. } => return Exit::Spawn(Resume(next as u32)),
                Op::Fail => return Exit::Failed(code.sites[next - 1]),
                probe @ (Op::Line | Op::Note { .. }) => {
                    if let Some(trace) = host.trace() {
                        trace.probe(probe, code.sites[next - 1], slots, self.returns.is_empty());
                    }
                }
            }
        };
        self.returns.clear();
        Exit::Fault(Fault { site: code.sites[next - 1], cause })
    }
}

#[inline]
fn place(index: f64, offset: u16, length: u16) -> Result<usize, Cause> {
    let whole = index as u32;
    if f64::from(whole) == index && whole < length.into() {
        Ok(usize::from(offset) + whole as usize)
    } else {
        Err(Cause::Index { index, length })
    }
}
