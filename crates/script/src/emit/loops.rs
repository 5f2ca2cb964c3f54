//! Loops, and the functions that gather a value from one.

use super::emitter::{Emitter, Jumps};
use crate::code::{Op, Slot};
use crate::maths::{Binary, Draw};
use crate::tree::Type::{self, Number};
use crate::tree::{Comparison, Expr, Gathering, Group, Source};
use crate::verbs::Verb;

impl Emitter {
    /// `body` is given the slot of the member, and returns any jumps that leave the loop.
    pub fn repeat(&mut self, group: &Group, body: impl FnOnce(&mut Self, Slot) -> Jumps) {
        let (site, member) = (group.site, self.frame().locals[group.member]);
        let round = |it: &mut Self, first_test: Jumps| {
            let skips = group.condition.as_ref().map_or(vec![], |condition| it.branch(condition, false));
            let exits = body(it, member);
            it.land([first_test, skips].concat());
            exits
        };
        match &group.source {
            Source::Range(rounds) => {
                let (counter, count) = (self.fresh(Number), self.fresh(Number));
                self.put(rounds, count);
                self.push_at(rounds.site, Op::CheckWhole { count });
                self.set(counter, -1.0);
                let (first_test, target) = (self.jump(), self.here());
                self.push_at(site, Op::Spend { steps: group.steps });
                self.copy(member, counter, Number);
                let exits = round(self, first_test);
                self.push(Op::Again { counter, count, target });
                self.land(exits);
            }
            Source::Kind(breeds, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.value(operand));
                let [list, ..] = [(); 3].map(|()| self.fresh(Number));
                self.push_at(site, Op::Board { verb: Verb::List(*breeds), to: list, a, b });
                let steps = self.constant(group.steps.into());
                self.push_at(site, Op::Board { verb: Verb::Charge, to: list, a: list, b: steps });
                let (first_test, target) = (self.jump(), self.here());
                let exits = round(self, first_test);
                self.push(Op::NextMember { list, member, target });
                self.land(exits);
                self.board(site, Verb::Release, list);
            }
        }
    }

    pub fn gather(&mut self, gathering: Gathering, item: Option<&Expr>, group: &Group, ty: Type) -> Slot {
        let (result, count, greatest) = (self.fresh(ty), self.fresh(Number), self.fresh(Number));
        let (parts, site) = (result..result + ty.width() as Slot, group.site);
        let [zero, one] = [0.0, 1.0].map(|value| self.constant(value));
        let first = match gathering {
            Gathering::Min => f64::INFINITY,
            Gathering::Max => f64::NEG_INFINITY,
            _ => 0.0,
        };
        parts.clone().for_each(|part| self.set(part, first));
        let is_counted = !matches!(gathering, Gathering::Sum | Gathering::Min | Gathering::Max);
        if is_counted {
            self.set(count, 0.0);
        }
        if gathering == Gathering::Best {
            self.set(greatest, f64::NEG_INFINITY);
        }
        self.repeat(group, |it, member| {
            let item = item.map_or(member, |item| it.value(item));
            if is_counted {
                it.push(Op::Add { to: count, a: count, b: one });
            }
            match gathering {
                Gathering::Count => {}
                Gathering::Any => return it.jump(),
                Gathering::Sum | Gathering::Mean if ty == Number => {
                    it.push(Op::Add { to: result, a: result, b: item })
                }
                Gathering::Sum | Gathering::Mean => {
                    it.push(Op::AddVectors { to: result, a: result, b: item })
                }
                Gathering::Min => {
                    it.push(Op::Binary { function: Binary::Min, to: result, a: result, b: item })
                }
                Gathering::Max => {
                    it.push(Op::Binary { function: Binary::Max, to: result, a: result, b: item })
                }
                // The nth member takes the place of the one chosen so far with a chance of 1 in n.
                Gathering::OneOf => {
                    it.push(Op::Draw { draw: Draw::Between, to: greatest, a: zero, b: count });
                    let keeps = it.compare(site, Comparison::LESS.opposite(), greatest, one);
                    it.copy(result, member, Number);
                    it.land(keeps);
                }
                Gathering::Best => {
                    let is_greater = it.compare(site, Comparison::GREATER, item, greatest);
                    let keeps = it.compare(site, Comparison::GREATER, count, one);
                    it.land(is_greater);
                    it.copy(result, member, Number);
                    it.copy(greatest, item, Number);
                    it.land(keeps);
                }
            }
            vec![]
        });
        match gathering {
            Gathering::Count | Gathering::Any => return count,
            Gathering::Mean => parts.for_each(|to| self.push(Op::Divide { to, a: to, b: count })),
            // Over no creature, they give `none`.
            Gathering::OneOf | Gathering::Best if ty == Number => {
                self.push_at(site, Op::CheckFound { count })
            }
            _ => {}
        }
        result
    }
}
