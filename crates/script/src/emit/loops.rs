//! Loops, and the functions that gather a value from one.

use super::emitter::Emitter;
use crate::code::{Op, Slot};
use crate::maths::{Binary, Draw};
use crate::tree::Type::{self, Number};
use crate::tree::{Comparison, Expr, Gathering, Group};

impl Emitter {
    /// `body` is given the slot of the member.
    pub fn repeat(&mut self, group: &Group, body: impl FnOnce(&mut Self, Slot)) {
        let (counter, count, member) =
            (self.fresh(Number), self.fresh(Number), self.frame().locals[group.member]);
        self.put(&group.count, count);
        self.push_at(group.count.site, Op::CheckWhole { count });
        self.set(counter, -1.0);
        let first_test = self.jump();
        let target = self.here();
        self.push_at(group.site, Op::Spend { steps: group.steps });
        self.copy(member, counter, Number);
        let skips = group.condition.as_ref().map_or(vec![], |condition| self.branch(condition, false));
        body(self, member);
        self.land([first_test, skips].concat());
        self.push(Op::Again { counter, count, target });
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
        self.set(count, 0.0);
        self.set(greatest, f64::NEG_INFINITY);
        let mut exits = vec![];
        self.repeat(group, |it, member| {
            let item = item.map_or(member, |item| it.value(item));
            it.push(Op::Add { to: count, a: count, b: one });
            match gathering {
                Gathering::Count => {}
                Gathering::Any => exits = it.jump(),
                Gathering::Sum | Gathering::Mean => {
                    parts.clone().zip(item..).for_each(|(to, b)| it.push(Op::Add { to, a: to, b }))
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
        });
        self.land(exits);
        match gathering {
            Gathering::Count | Gathering::Any => return count,
            Gathering::Mean => parts.for_each(|to| self.push(Op::Divide { to, a: to, b: count })),
            Gathering::OneOf | Gathering::Best => self.push_at(site, Op::CheckFound { count }),
            Gathering::Sum | Gathering::Min | Gathering::Max => {}
        }
        result
    }
}
