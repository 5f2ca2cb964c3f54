//! The code so far: its slots, its constants, and its jumps that have yet to land.

use crate::code::{Code, Op, Slot};
use crate::tree::{Site, Type};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Emitter {
    pub code: Code,
    /// Each slot's first value. `me`, `parent` and the settings come first.
    pub slots: Vec<f64>,
    constants: BTreeMap<u64, Slot>,
    /// Of each function so far. The last is being emitted.
    pub frames: Vec<Frame>,
    /// Where the ops being added come from.
    pub site: Site,
    /// Whether the code is to have probes. Without them, some pairs of ops can be one.
    pub is_watched: bool,
    /// Of the function being emitted: the slot that keeps the outer `me` of each `with` that is open.
    pub outer_selves: Vec<Slot>,
    /// To the end of the innermost `with`, or else of the function.
    pub deaths: Jumps,
}

pub struct Frame {
    /// The parameters come first.
    pub locals: Vec<Slot>,
    pub result: Slot,
}

/// The places of jumps that go to one spot.
pub type Jumps = Vec<usize>;

impl Emitter {
    pub fn frame(&self) -> &Frame {
        self.frames.last().expect("code stands in a function")
    }

    pub fn fresh(&mut self, ty: Type) -> Slot {
        let first = self.slots.len();
        self.slots.resize(first + ty.width(), 0.0);
        first as Slot
    }

    pub fn constant(&mut self, value: f64) -> Slot {
        *self.constants.entry(value.to_bits()).or_insert_with(|| {
            self.slots.push(value);
            self.slots.len() as Slot - 1
        })
    }

    pub fn constants(&self) -> BTreeMap<Slot, f64> {
        self.constants.iter().map(|(&bits, &slot)| (slot, f64::from_bits(bits))).collect()
    }

    /// Two constants in neighbouring slots.
    pub fn constant_pair(&mut self, pair: [f64; 2]) -> Slot {
        self.slots.extend(pair);
        self.slots.len() as Slot - 2
    }

    pub fn probe(&mut self, site: Site, probe: Op) {
        if self.is_watched {
            self.push_at(site, probe);
        }
    }

    pub fn here(&self) -> u32 {
        self.code.ops.len() as u32
    }

    pub fn push(&mut self, op: Op) {
        self.push_at(self.site, op);
    }

    /// For an op that can fault, or be shown.
    pub fn push_at(&mut self, site: Site, op: Op) {
        self.code.ops.push(op);
        self.code.sites.push(site);
    }

    pub fn copy(&mut self, to: Slot, from: Slot, ty: Type) {
        if to != from {
            self.push(if ty == Type::Vector { Op::CopyVector { to, from } } else { Op::Copy { to, from } });
        }
    }

    pub fn set(&mut self, to: Slot, value: f64) {
        let from = self.constant(value);
        self.push(Op::Copy { to, from });
    }

    /// Adds a jump whose target is not known yet.
    pub fn leap(&mut self, site: Site, op: Op) -> Jumps {
        self.push_at(site, op);
        vec![self.code.ops.len() - 1]
    }

    pub fn jump(&mut self) -> Jumps {
        self.leap(self.site, Op::Jump { target: 0 })
    }

    pub fn land(&mut self, jumps: Jumps) {
        let here = self.here();
        for jump in jumps {
            *self.code.ops[jump].target().expect("it is a jump") = here;
        }
    }
}
