//! Functions and their statements.

use super::emitter::{Emitter, Frame};
use crate::check::Module;
use crate::code::{Birth, Code, Entry, FIRST_SETTING, ME, Op, Slot};
use crate::tree::Type::Number;
use crate::tree::{Arithmetic, Branch, Cell, Expr, Node, Operation, Site, Spawn, Statement};
use crate::verbs::Verb;
use std::mem::take;

/// The code without probes and with them, and the first value of each slot. Both do the same, at the same cost in steps.
pub fn emit(module: &Module, is_ever_watched: bool) -> ([Code; 2], Vec<f64>) {
    let mut emitter = Emitter::default();
    emitter.slots.resize(FIRST_SETTING as usize + module.setting_count, 0.0);
    let plain = emit_once(&mut emitter, module).with_shortcuts(&emitter.constants());
    emitter.is_watched = true;
    let watched = if is_ever_watched { emit_once(&mut emitter, module) } else { Code::default() };
    ([plain, watched], emitter.slots)
}

fn emit_once(emitter: &mut Emitter, module: &Module) -> Code {
    emitter.frames.clear();
    for function in &module.functions {
        let widths = function.locals[..function.parameter_count].iter().map(|ty| ty.width() as u32);
        let parameters = (emitter.slots.len() as Slot, widths.sum());
        let locals = function.locals.iter().map(|&ty| emitter.fresh(ty)).collect();
        let (result, site) = (emitter.fresh(function.result), function.site);
        emitter.frames.push(Frame { locals, result });
        emitter.code.entries.push(Entry {
            start: emitter.here(),
            steps: function.steps,
            parameters,
            result,
            site,
            shortcut: None,
        });
        emitter.site = site;
        emitter.block(&function.body);
        let deaths = take(&mut emitter.deaths);
        emitter.land(deaths);
        emitter.push(Op::Return);
    }
    take(&mut emitter.code)
}

impl Emitter {
    fn block(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Line(site) => {
                self.site = *site;
                self.probe(*site, Op::Line);
            }
            Statement::Set(local, value) => self.put(value, self.frame().locals[*local]),
            Statement::Store(cell, value) => self.store(cell, value),
            Statement::If(branches, otherwise) => {
                let mut ends = vec![];
                for (index, Branch { site, condition, body }) in branches.iter().enumerate() {
                    self.statement(&Statement::Line(*site));
                    let skips = self.branch(condition, false);
                    self.block(body);
                    if index + 1 < branches.len() || !otherwise.is_empty() {
                        ends.extend(self.jump());
                    }
                    self.land(skips);
                }
                self.block(otherwise);
                self.land(ends);
            }
            Statement::For(group, body) => self.repeat(group, |it, _| {
                it.block(body);
                vec![]
            }),
            Statement::Return(value) => {
                value.iter().for_each(|value| self.put(value, self.frame().result));
                if let Some(&outer) = self.outer_selves.first() {
                    self.board(self.site, Verb::Revert, outer);
                }
                self.push(Op::Return);
            }
            Statement::Need(site, condition) => {
                let holds = self.branch(condition, true);
                self.push_at(*site, Op::Fail);
                self.land(holds);
            }
            &Statement::Do(site, action, ref values) => {
                let slots: Vec<Slot> = values.iter().map(|_| self.fresh(Number)).collect();
                values.iter().zip(&slots).for_each(|(value, &slot)| self.put(value, slot));
                let (arguments, count) = (slots.first().copied().unwrap_or(0), slots.len() as u8);
                self.push_at(site, Op::Do { action, arguments, count });
            }
            Statement::With(who, body) => self.with(who, body),
            Statement::Spawn(spawn) => self.spawn(spawn),
            Statement::StopIfDead => self.stop_if_dead(),
            Statement::Call(call) => {
                self.value(call);
            }
        }
    }

    /// A verb that gives nothing, and takes one operand.
    pub fn board(&mut self, site: Site, verb: Verb, a: Slot) {
        self.push_at(site, Op::Board { verb, to: a, a, b: a });
    }

    fn with(&mut self, who: &Expr, body: &[Statement]) {
        let (inner, outer) = (self.value(who), self.fresh(Number));
        self.copy(outer, ME, Number);
        self.board(who.site, Verb::Become, inner);
        self.outer_selves.push(outer);
        let outer_deaths = take(&mut self.deaths);
        self.block(body);
        let deaths = std::mem::replace(&mut self.deaths, outer_deaths);
        self.land(deaths);
        self.outer_selves.pop();
        self.board(who.site, Verb::Revert, outer);
    }

    fn spawn(&mut self, &Spawn { site, breeds, ref place, ref parent }: &Spawn) {
        let place = place.as_ref().map(|place| self.value(place));
        let parent = parent.as_ref().map(|(parent, is_named)| (self.value(parent), *is_named));
        self.push_at(site, Op::Spawn { birth: self.code.births.len() as u32 });
        self.code.births.push(Birth { breeds, place, parent });
    }

    pub fn stop_if_dead(&mut self) {
        let truth = self.fresh(Number);
        self.push(Op::Board { verb: Verb::Living, to: truth, a: ME, b: ME });
        let death = self.leap(self.site, Op::JumpIf { truth, is: false, target: 0 });
        self.deaths.extend(death);
    }

    /// `x += E`, and `x -= 2`, where working out E cannot change x. Says whether it was one of those.
    fn raise(&mut self, cell: &Cell, value: &Expr) -> bool {
        let Node::Apply(Operation::Arithmetic(arithmetic), operands) = &value.node else { return false };
        let is_same = |it: &Cell| it.offset == cell.offset && it.plain_holder() == cell.plain_holder();
        let (Some(holder), Node::Load(old)) = (cell.plain_holder(), &operands[0].node) else { return false };
        if self.is_watched || value.ty != Number || !is_same(old) {
            return false;
        }
        let by = match (arithmetic, operands[1].constant()) {
            (Arithmetic::Add, _) if operands[1].is_simple() => self.value(&operands[1]),
            (Arithmetic::Subtract, Some(amount)) => self.constant(-amount),
            _ => return false,
        };
        self.push_at(cell.site, Op::Raise { by, offset: cell.offset as u16, holder });
        true
    }

    fn store(&mut self, cell: &Cell, value: &Expr) {
        if self.raise(cell, value) {
            return;
        }
        let (from, offset) = (self.value(value), cell.offset as u16);
        let element = cell.element.as_ref().map(|(index, length)| (self.value(index), *length as u16));
        let holder = self.holder(cell);
        if let Some((index, length)) = element {
            return self.push_at(cell.site, Op::StoreAt { from, index, offset, length, holder });
        }
        // A vector is stored whole or not at all.
        if value.ty.width() > 1 {
            self.push_at(cell.site, Op::CheckStored { value: from + 1 });
        }
        for part in 0..value.ty.width() as u16 {
            self.push_at(
                cell.site,
                Op::Store { from: from + Slot::from(part), offset: offset + part, holder },
            );
        }
    }
}
