//! Expressions: as a value in a slot, or as a choice of where to go next.

use super::emitter::{Emitter, Jumps};
use crate::code::{FIRST_SETTING, Holder, ME, Op, PARENT, Slot};
use crate::maths::{Binary, Unary};
use crate::tree::Type::{self, Number, Vector};
use crate::tree::{Arithmetic, Cell, Comparison, Expr, Node, Operation, Owner, Site};
use crate::verbs::Verb;

impl Emitter {
    /// Where the value is, once this code has run.
    pub fn value(&mut self, expr: &Expr) -> Slot {
        self.work_out(expr, None)
    }

    pub fn put(&mut self, expr: &Expr, to: Slot) {
        // Writing half of a vector early could spoil what the other half reads.
        let is_by_halves = expr.ty == Vector
            && matches!(
                expr.node,
                Node::Apply(
                    Operation::Vector | Operation::Polar | Operation::Arithmetic(Arithmetic::Divide),
                    _
                )
            );
        let from = self.work_out(expr, (!is_by_halves).then_some(to));
        self.copy(to, from, expr.ty);
    }

    /// It may use `offered`, but writes there only after all its reading.
    fn work_out(&mut self, expr @ &Expr { ty, site, ref node }: &Expr, offered: Option<Slot>) -> Slot {
        let known = match *node {
            Node::Apply(..) if let Some(value) = expr.constant() => return self.constant(value),
            Node::Number(value) => return self.constant(value),
            Node::Local(index) => Some(self.frame().locals[index]),
            Node::Setting(index) => Some(FIRST_SETTING + index as Slot),
            Node::Me => return ME,
            Node::Parent => return PARENT,
            Node::Deadly(ref deed) => {
                let result = self.value(deed);
                self.stop_if_dead();
                return result;
            }
            Node::Gather(gathering, ref item, ref group) => {
                Some(self.gather(gathering, item.as_deref(), group, ty))
            }
            Node::Apply(Operation::Part(part), ref vector) => return self.value(&vector[0]) + part,
            _ => None,
        };
        let to = known.or(offered).unwrap_or_else(|| self.fresh(ty));
        let mut index = None;
        match node {
            Node::Number(_) | Node::Local(_) | Node::Setting(_) | Node::Gather(..) => {}
            Node::Me | Node::Parent | Node::Deadly(_) => {}
            &Node::Board(verb, ref operands) => {
                let slots: Vec<Slot> = operands.iter().map(|operand| self.value(operand)).collect();
                let [a, b] = [slots.first(), slots.last()].map(|slot| slot.copied().unwrap_or(ME));
                self.push_at(site, Op::Board { verb, to, a, b });
            }
            Node::Tick => self.push(Op::Tick { to }),
            &Node::Sense(sense) => self.push_at(site, Op::Sense { to, sense }),
            Node::Load(cell) => index = self.load(cell, to, ty),
            Node::Call(function, arguments) => self.call(expr, *function, arguments, to),
            Node::Sensed(value) => {
                self.put(value, to);
                self.push_at(site, Op::CheckSensed { value: to });
            }
            Node::Apply(operation, operands) => self.apply(*operation, operands, to, ty),
            &Node::Compare(comparison, ref operands) if operands[0].ty != Vector => {
                let [a, b] = operands.each_ref().map(|operand| self.value(operand));
                self.push_at(site, Op::Compare { comparison, to, a, b });
            }
            Node::Compare(..) | Node::Not(_) | Node::Logic { .. } => {
                self.either(expr, |it| it.set(to, 1.0), |it| it.set(to, 0.0))
            }
            Node::Choice(parts) => {
                self.either(&parts[0], |it| it.put(&parts[1], to), |it| it.put(&parts[2], to))
            }
        }
        let is_inner = match node {
            Node::Local(_) | Node::Call(..) | Node::Gather(..) => true,
            Node::Setting(_) | Node::Tick | Node::Sense(_) | Node::Load(_) => false,
            _ => return to,
        };
        self.probe(site, Op::Note { value: to, index, is_inner });
        to
    }

    fn either(&mut self, condition: &Expr, first: impl FnOnce(&mut Self), other: impl FnOnce(&mut Self)) {
        let fails = self.branch(condition, false);
        first(self);
        let end = self.jump();
        self.land(fails);
        other(self);
        self.land(end);
    }

    /// Nothing may come between this and the load or store that it is for.
    pub fn holder(&mut self, cell: &Cell) -> Holder {
        match &cell.owner {
            Owner::Me => Holder::Me,
            Owner::World => Holder::World,
            Owner::Parent => Holder::Other,
            Owner::Other(who) => {
                let who = self.value(who);
                self.board(cell.site, Verb::Reach, who);
                Holder::Other
            }
        }
    }

    /// Returns the slot of any index.
    fn load(&mut self, cell @ &Cell { site, offset, .. }: &Cell, to: Slot, ty: Type) -> Option<Slot> {
        let offset = offset as u16;
        let Some((index, length)) = &cell.element else {
            let holder = self.holder(cell);
            for part in 0..ty.width() as u16 {
                self.push(Op::Load { to: to + Slot::from(part), offset: offset + part, holder });
            }
            return None;
        };
        // In `i = q[i]`, the index must outlast the load to be shown.
        let mut index = self.value(index);
        if index == to {
            index = self.fresh(Number);
            self.copy(index, to, Number);
        }
        let holder = self.holder(cell);
        self.push_at(site, Op::LoadAt { to, index, offset, length: *length as u16, holder });
        Some(index)
    }

    fn call(&mut self, call: &Expr, function: usize, arguments: &[Expr], to: Slot) {
        // An argument may call the same function, so none is handed over until all are ready.
        if let Some((last, earlier)) = arguments.split_last() {
            let values: Vec<Slot> = earlier.iter().map(|argument| self.value(argument)).collect();
            self.put(last, self.frames[function].locals[earlier.len()]);
            for (index, (from, argument)) in values.into_iter().zip(earlier).enumerate() {
                self.copy(self.frames[function].locals[index], from, argument.ty);
            }
        }
        let entry = self.code.entries[function];
        self.push_at(call.site, Op::Call { target: entry.start, steps: entry.steps });
        if call.ty != Type::Nothing {
            self.copy(to, entry.result, call.ty);
        }
    }

    fn apply(&mut self, operation: Operation, operands: &[Expr], to: Slot, ty: Type) {
        let slots: Vec<Slot> = operands.iter().map(|operand| self.value(operand)).collect();
        let (a, b) = (slots[0], slots[slots.len() - 1]);
        let parts = 0..ty.width() as Slot;
        match operation {
            Operation::Arithmetic(Arithmetic::Add) if ty == Vector => self.push(Op::AddVectors { to, a, b }),
            Operation::Arithmetic(Arithmetic::Subtract) if ty == Vector => {
                self.push(Op::SubtractVectors { to, a, b })
            }
            Operation::Arithmetic(Arithmetic::Multiply) if ty == Vector => {
                let (from, by) = if operands[0].ty == Vector { (a, b) } else { (b, a) };
                self.push(Op::Scale { to, from, by });
            }
            Operation::Arithmetic(arithmetic) => {
                parts.for_each(|part| self.arithmetic(arithmetic, to + part, a + part, b))
            }
            Operation::Unary(function) => {
                parts.for_each(|part| self.push(Op::Unary { function, to: to + part, from: a + part }))
            }
            Operation::Binary(function) => {
                let a = slots[1..slots.len() - 1].iter().fold(a, |a, &b| self.binary(function, a, b));
                self.push(Op::Binary { function, to, a, b });
            }
            Operation::Draw(draw) => self.push(Op::Draw { draw, to, a, b }),
            Operation::Clamp
                if let (Some(low), Some(high)) = (operands[1].constant(), operands[2].constant()) =>
            {
                let bounds = self.constant_pair([low, high]);
                self.push(Op::Clamp { to, a, bounds });
            }
            Operation::Clamp => {
                let a = self.binary(Binary::AtLeast, a, slots[1]);
                self.push(Op::Binary { function: Binary::AtMost, to, a, b });
            }
            Operation::Vector => {
                parts.zip([a, b]).for_each(|(part, from)| self.copy(to + part, from, Number))
            }
            Operation::Polar => {
                for (to, function) in (to..).zip([Unary::Cos, Unary::Sin]) {
                    self.push(Op::Unary { function, to, from: b });
                    self.push(Op::Multiply { to, a, b: to });
                }
            }
            Operation::Length => self.push(Op::Binary { function: Binary::Length, to, a, b: a + 1 }),
            Operation::Unit => self.push(Op::Unit { to, from: a }),
            Operation::Angle => self.push(Op::Binary { function: Binary::Angle, to, a, b: a + 1 }),
            Operation::Dot => self.dot(to, a, b),
            Operation::Part(_) => unreachable!("a part of a vector is in a slot already"),
        }
    }

    fn arithmetic(&mut self, arithmetic: Arithmetic, to: Slot, a: Slot, b: Slot) {
        self.push(match arithmetic {
            Arithmetic::Add => Op::Add { to, a, b },
            Arithmetic::Subtract => Op::Subtract { to, a, b },
            Arithmetic::Multiply => Op::Multiply { to, a, b },
            Arithmetic::Divide => Op::Divide { to, a, b },
        });
    }

    fn binary(&mut self, function: Binary, a: Slot, b: Slot) -> Slot {
        let to = self.fresh(Number);
        self.push(Op::Binary { function, to, a, b });
        to
    }

    fn dot(&mut self, to: Slot, a: Slot, b: Slot) {
        let products = self.fresh(Vector);
        (0..2).for_each(|part| self.push(Op::Multiply { to: products + part, a: a + part, b: b + part }));
        self.push(Op::Add { to, a: products, b: products + 1 });
    }

    pub fn compare(&mut self, site: Site, comparison: Comparison, a: Slot, b: Slot) -> Jumps {
        self.leap(site, Op::JumpIfCompared { comparison, a, b, target: 0 })
    }

    /// The jumps that are taken if the condition `is` so. Otherwise the code goes straight on.
    pub fn branch(&mut self, condition: &Expr, is: bool) -> Jumps {
        let site = condition.site;
        match &condition.node {
            Node::Not(operand) => self.branch(operand, !is),
            Node::Logic { stops_at, operands } => {
                let early = self.branch(&operands[0], *stops_at);
                let late = self.branch(&operands[1], is);
                self.join(early, *stops_at == is, late)
            }
            Node::Compare(comparison, operands) => {
                let comparison = if is { *comparison } else { comparison.opposite() };
                if let Node::Load(cell) = &operands[0].node
                    && cell.plain_holder() == Some(Holder::Me)
                    && operands[0].ty != Vector
                    && operands[1].is_simple()
                    && !self.is_watched
                {
                    let (offset, b) = (cell.offset as u16, self.value(&operands[1]));
                    return self.leap(site, Op::JumpIfOwn { comparison, offset, b, target: 0 });
                }
                let [a, b] = operands.each_ref().map(|operand| self.value(operand));
                if operands[0].ty != Vector {
                    return self.compare(site, comparison, a, b);
                }
                // A NaN in the second parts is a fault, even where the first parts settle the matter.
                let never = self.compare(site, Comparison::NEVER, a + 1, b + 1);
                self.land(never);
                let differs = self.compare(site, Comparison::EQUAL.opposite(), a, b);
                let late = self.compare(site, comparison, a + 1, b + 1);
                self.join(differs, comparison != Comparison::EQUAL, late)
            }
            Node::Load(cell) if cell.plain_holder() == Some(Holder::Me) && !self.is_watched => {
                let comparison = if is { Comparison::EQUAL.opposite() } else { Comparison::EQUAL };
                let (offset, b) = (cell.offset as u16, self.constant(0.0));
                self.leap(site, Op::JumpIfOwn { comparison, offset, b, target: 0 })
            }
            _ => {
                let truth = self.value(condition);
                self.leap(site, Op::JumpIf { truth, is, target: 0 })
            }
        }
    }

    /// Early jumps either go where the late ones do, or past them.
    fn join(&mut self, mut early: Jumps, go_together: bool, mut late: Jumps) -> Jumps {
        if go_together {
            late.append(&mut early);
        }
        self.land(early);
        late
    }
}
