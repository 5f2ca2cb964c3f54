//! Runs a field's `next` for many cells at once, where it has no branch, call or chance.

use crate::code::{Code, Holder, Op, Slot};
use crate::machine::Machine;
use crate::maths::{Binary, Unary};
use crate::verbs::Verb;
use std::collections::{BTreeMap, BTreeSet};

const WIDTH: usize = 256;
const MOST_LANES: usize = 250;
/// One slot's value in each of so many cells.
type Lane = [f64; WIDTH];

/// A function's ops over lanes in place of slots. Each writes a lane of its own, after all that it reads.
pub struct Rows {
    ops: Vec<Op>,
    lanes: Vec<Lane>,
    /// Of each `clamp`.
    bounds: Vec<[f64; 2]>,
    result: Slot,
    /// For each cell.
    pub steps: u32,
}

impl Rows {
    /// `is_aligned` says whether a field has the cells of the one being worked out. The machine gives the constants.
    pub fn of(
        code: &Code,
        function: usize,
        machine: &Machine,
        is_aligned: impl Fn(u8) -> bool,
    ) -> Option<Self> {
        let entry = code.entries[function];
        let mut rows = Self { ops: vec![], lanes: vec![], bounds: vec![], result: 0, steps: entry.steps };
        let (mut lanes_of_slots, mut varying, mut once) = (BTreeMap::new(), BTreeSet::new(), vec![]);
        for mut op in code.ops[entry.start as usize..].iter().copied().take_while(|op| *op != Op::Return) {
            let (to, reads) = match &mut op {
                Op::Copy { to, from } | Op::Unary { to, from, .. } => (to, vec![from]),
                Op::Add { to, a, b }
                | Op::Subtract { to, a, b }
                | Op::Multiply { to, a, b }
                | Op::Divide { to, a, b }
                | Op::Binary { to, a, b, .. } => (to, vec![a, b]),
                Op::Clamp { to, a, .. } => (to, vec![a]),
                Op::Tick { to } | Op::Load { to, holder: Holder::World, .. } => (to, vec![]),
                Op::Board { verb: Verb::Cell(field, _), to, .. } if is_aligned(*field) => (to, vec![]),
                _ => return None,
            };
            let mut varies = reads.is_empty();
            for slot in reads {
                // These two hold `at`.
                if (entry.parameters.0..entry.parameters.0 + 2).contains(slot) {
                    return None;
                }
                *slot = *lanes_of_slots
                    .entry(*slot)
                    .or_insert_with(|| rows.lane(machine.slots()[*slot as usize]));
                varies |= varying.contains(slot);
            }
            if rows.lanes.len() > MOST_LANES {
                return None;
            }
            let lane = rows.lane(0.0);
            lanes_of_slots.insert(std::mem::replace(to, lane), lane);
            if let Op::Clamp { bounds, .. } = &mut op {
                let [low, high] = [0, 1].map(|end| machine.slots()[*bounds as usize + end]);
                *bounds = rows.bounds.len() as Slot;
                rows.bounds.push([low, high]);
            }
            if varies {
                varying.insert(lane);
                rows.ops.push(op);
            } else {
                once.push(op);
            }
        }
        // What depends only on numbers and settings, as `1 - fading` does, is worked out now.
        once.into_iter().for_each(|op| compute(op, &mut rows.lanes, &rows.bounds));
        rows.result = *lanes_of_slots.get(&entry.result)?;
        Some(rows)
    }

    fn lane(&mut self, value: f64) -> Slot {
        self.lanes.push([value; WIDTH]);
        self.lanes.len() as Slot - 1
    }

    /// Gives each cell of one field its new value. `shared` are the world's variables.
    #[inline]
    pub fn run(&mut self, fields: &mut [Vec<f64>], field: usize, tick: f64, shared: &[f64]) {
        let length = fields[field].len();
        for start in (0..length).step_by(WIDTH) {
            let cells = start..length.min(start + WIDTH);
            for &op in &self.ops {
                let lanes = &mut self.lanes;
                match op {
                    Op::Tick { to } => lanes[to as usize].fill(tick),
                    Op::Load { to, offset, .. } => lanes[to as usize].fill(shared[usize::from(offset)]),
                    Op::Board { verb: Verb::Cell(field, _), to, .. } => lanes[to as usize][..cells.len()]
                        .copy_from_slice(&fields[usize::from(field)][cells.clone()]),
                    _ => compute(op, lanes, &self.bounds),
                }
            }
            fields[field][cells.clone()].copy_from_slice(&self.lanes[self.result as usize][..cells.len()]);
        }
    }
}

#[inline]
fn compute(op: Op, lanes: &mut [Lane], all_bounds: &[[f64; 2]]) {
    match op {
        Op::Copy { to, from } => each(lanes, [to, from, from], |x, _| x),
        Op::Add { to, a, b } => each(lanes, [to, a, b], |a, b| a + b),
        Op::Subtract { to, a, b } => each(lanes, [to, a, b], |a, b| a - b),
        Op::Multiply { to, a, b } => each(lanes, [to, a, b], |a, b| a * b),
        Op::Divide { to, a, b } => each(lanes, [to, a, b], |a, b| a / b),
        Op::Unary { function, to, from } => each(lanes, [to, from, from], |x, _| Unary::of(function, x)),
        Op::Binary { function, to, a, b } => binary(lanes, [to, a, b], function),
        Op::Clamp { to, a, bounds } => {
            let [low, high] = all_bounds[bounds as usize];
            each(lanes, [to, a, a], |x, _| Binary::AtMost.of(Binary::AtLeast.of(x, low), high))
        }
        _ => unreachable!("no other op is taken in"),
    }
}

/// The cheap ones get a loop each, with no choice left inside it.
#[inline]
fn binary(lanes: &mut [Lane], operands: [Slot; 3], function: Binary) {
    match function {
        Binary::Min => each(lanes, operands, |a, b| Binary::Min.of(a, b)),
        Binary::Max => each(lanes, operands, |a, b| Binary::Max.of(a, b)),
        Binary::AtLeast => each(lanes, operands, |a, b| Binary::AtLeast.of(a, b)),
        Binary::AtMost => each(lanes, operands, |a, b| Binary::AtMost.of(a, b)),
        _ => each(lanes, operands, |a, b| function.of(a, b)),
    }
}

#[inline(always)]
fn each(lanes: &mut [Lane], [to, a, b]: [Slot; 3], function: impl Fn(f64, f64) -> f64) {
    let (earlier, later) = lanes.split_at_mut(to as usize);
    map(&mut later[0], &earlier[a as usize], &earlier[b as usize], function);
}

/// Only as a function of its own is it known that the lanes do not overlap, and can be worked on several cells at once.
#[inline(never)]
fn map(to: &mut Lane, a: &Lane, b: &Lane, function: impl Fn(f64, f64) -> f64) {
    for cell in 0..WIDTH {
        to[cell] = function(a[cell], b[cell]);
    }
}
