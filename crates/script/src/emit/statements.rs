//! Functions and their statements.

use super::emitter::{Emitter, Frame};
use crate::check::Module;
use crate::code::{Code, Entry, Op, Slot};
use crate::tree::{Branch, Cell, Expr, Statement};

/// The code, and the first value of each slot.
pub fn emit(module: &Module) -> (Code, Vec<f64>) {
    let mut emitter = Emitter::default();
    emitter.slots.resize(module.setting_count, 0.0);
    for function in &module.functions {
        let locals = function.locals.iter().map(|&ty| emitter.fresh(ty)).collect();
        let (result, site) = (emitter.fresh(function.result), function.site);
        emitter.frames.push(Frame { locals, result });
        emitter.code.entries.push(Entry {
            start: emitter.here(),
            steps: function.steps,
            result,
            site,
            shortcut: None,
        });
        emitter.site = site;
        emitter.block(&function.body);
        emitter.push(Op::Return);
    }
    (emitter.code, emitter.slots)
}

impl Emitter {
    fn block(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Line(site) => {
                self.site = *site;
                self.push(Op::Line);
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
            Statement::For(group, body) => self.repeat(group, |it, _| it.block(body)),
            Statement::Return(value) => {
                value.iter().for_each(|value| self.put(value, self.frame().result));
                self.push(Op::Return);
            }
            Statement::Need(site, condition) => {
                let holds = self.branch(condition, true);
                self.push_at(*site, Op::Fail);
                self.land(holds);
            }
            &Statement::Do(site, action) => self.push_at(site, Op::Do { action }),
            Statement::Call(call) => {
                self.value(call);
            }
        }
    }

    fn store(&mut self, cell: &Cell, value: &Expr) {
        let (from, offset) = (self.value(value), cell.offset as u16);
        if let Some((index, length)) = &cell.element {
            let index = self.value(index);
            return self.push_at(cell.site, Op::StoreAt { from, index, offset, length: *length as u16 });
        }
        // A vector is stored whole or not at all.
        if value.ty.width() > 1 {
            self.push_at(cell.site, Op::CheckStored { value: from + 1 });
        }
        for part in 0..value.ty.width() as u16 {
            self.push_at(cell.site, Op::Store { from: from + Slot::from(part), offset: offset + part });
        }
    }
}
