//! Runs code. It allocates nothing, and reaches its world only through a [`Host`].

use crate::code::{Code, Op};
use crate::fault::{Cause, Fault};
use crate::trace::Trace;
use crate::tree::Site;

/// One creature in its world.
pub trait Host {
    fn tick(&self) -> f64;
    fn sense(&mut self, index: u32) -> f64;
    /// From 0 up to 1.
    fn random(&mut self) -> f64;
    /// One of the numbers that its variables are made of.
    fn load(&self, offset: usize, is_parents: bool) -> f64;
    fn store(&mut self, offset: usize, value: f64);
    /// Says whether its budget covers these steps too.
    fn spend(&mut self, steps: u32) -> bool;
    /// Asked only by code that has its probes.
    fn trace(&mut self) -> Option<&mut Trace>;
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
    Fault(Fault),
}

/// The place just after a `do`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resume(u32);

impl Resume {
    /// Of the `do`.
    pub fn site(self, code: &Code) -> Site {
        code.sites[self.0 as usize - 1]
    }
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
        slots[..settings.len()].copy_from_slice(settings);
        Self { slots, returns: Vec::with_capacity(function_count) }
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

    #[inline]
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
                Op::Subtract { to, a, b } => slot!(to) = slot!(a) - slot!(b),
                Op::Multiply { to, a, b } => slot!(to) = slot!(a) * slot!(b),
                Op::Divide { to, a, b } => slot!(to) = slot!(a) / slot!(b),
                Op::Unary { function, to, from } => slot!(to) = function.of(slot!(from)),
                Op::Binary { function, to, a, b } => slot!(to) = function.of(slot!(a), slot!(b)),
                Op::Draw { draw, to, a, b } => slot!(to) = draw.of(slot!(a), slot!(b), || host.random()),

                Op::Tick { to } => slot!(to) = host.tick(),
                Op::Sense { to, sense } => slot!(to) = host.sense(sense),
                Op::Load { to, offset, is_parents } => slot!(to) = host.load(offset.into(), is_parents),
                Op::Store { from, .. } | Op::StoreAt { from, .. } | Op::CheckStored { value: from }
                    if slot!(from).is_nan() =>
                {
                    break Cause::NanStored;
                }
                Op::Store { from, offset } => host.store(offset.into(), slot!(from)),
                Op::LoadAt { to, index, offset, length, is_parents } => {
                    match place(slot!(index), offset, length) {
                        Ok(offset) => slot!(to) = host.load(offset, is_parents),
                        Err(cause) => break cause,
                    }
                }
                Op::StoreAt { from, index, offset, length } => match place(slot!(index), offset, length) {
                    Ok(offset) => host.store(offset, slot!(from)),
                    Err(cause) => break cause,
                },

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
                Op::Again { counter, count, target } => {
                    slot!(counter) += 1.0;
                    if slot!(counter) < slot!(count) {
                        next = target as usize;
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
                Op::Do { action } => return Exit::Do { action, next: Resume(next as u32) },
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
    match f64::from(whole) == index && whole < length.into() {
        true => Ok(usize::from(offset) + whole as usize),
        false => Err(Cause::Index { index, length }),
    }
}
