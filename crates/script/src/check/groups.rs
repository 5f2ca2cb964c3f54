//! Groups, and the functions that gather a value from one.

use super::checker::Checker;
use super::effects::Effect;
use crate::builtins::{BUILTINS, GATHERINGS};
use crate::syntax::{self, Name};
use crate::tree::Type::{Creature, Number, Truth, Unknown, Vector};
use crate::tree::{Expr, Gathering, Group, Node, Source, Type};
use crate::verbs::Verb;
use crate::vocabulary::world_help;
use source::Span;

/// The steps that looking for neighbours costs, before those that it looks at.
const SEARCH: u32 = 10;

impl<'t> Checker<'t> {
    pub fn gather(
        &mut self,
        span: Span,
        name: Name<'t>,
        item: Option<&syntax::Expr<'t>>,
        group: &syntax::Group<'t>,
    ) -> Expr {
        let known = GATHERINGS.iter().find(|it| it.0 == name.text);
        let Some(&(_, gathering, help)) = known.filter(|_| self.meaning(name.text).is_none()) else {
            if known.is_some() {
                return self.refuse_call(span, name, false);
            }
            let hint = "Those that do are `count`, `any`, `one_of`, `best`, `sum`, `min`, `max` and `mean`.";
            return self.refuse(name.span, format!("`{}` does not take a group", name.text), hint);
        };
        let is_nearest = name.text == "nearest";
        if is_nearest && matches!(group.source, syntax::Source::Range(_)) {
            return self.refuse(
                span,
                "The numbers of a range have no places",
                "Write `best(… for i in range(N))`.",
            );
        }
        if item.is_none()
            != (is_nearest || matches!(gathering, Gathering::Count | Gathering::Any | Gathering::OneOf))
        {
            let what = if item.is_some() { "only a group" } else { "a value for each member" };
            let help = BUILTINS.iter().find(|it| it.name == name.text).map_or(help, |it| it.help);
            return self.refuse(span, format!("`{}` takes {what}", name.text), self.help_on(name.text, help));
        }
        if is_nearest && self.me(name.span).ty == Unknown {
            return self.unknown(span);
        }
        let adds = matches!(gathering, Gathering::Sum | Gathering::Mean);
        let (item, group) = self.group(span, group, |it, member| {
            it.spend(if gathering == Gathering::OneOf { 8 } else { 2 });
            match item {
                Some(item) if adds => Some(it.summand(item)),
                Some(item) => Some(it.typed(item, Number)),
                None => is_nearest.then(|| {
                    let member = it.node(span, Number, Node::Local(member));
                    it.ask(span, Number, Verb::Nearness, vec![member])
                }),
            }
        });
        if gathering == Gathering::OneOf {
            self.taint(name.span, Effect::Draws);
        }
        let ty = match item.as_ref().map(|item| item.ty) {
            _ if gathering == Gathering::Any => Truth,
            _ if matches!(gathering, Gathering::OneOf | Gathering::Best) => {
                self.function.locals[group.member]
            }
            Some(ty @ (Vector | Unknown)) if adds => ty,
            _ => Number,
        };
        // With no condition, the board can answer these without a list.
        let direct = match gathering {
            Gathering::Count => Some(Verb::Count as fn(_) -> Verb),
            Gathering::Any => Some(Verb::Any as _),
            _ => is_nearest.then_some(Verb::Nearest as _),
        };
        match (direct, group) {
            (Some(verb), Group { source: Source::Kind(breeds, operands), condition: None, .. }) => {
                self.ask(span, ty, verb(breeds), operands.into())
            }
            (_, group) => self.node(span, ty, Node::Gather(gathering, item.map(Box::new), group.into())),
        }
    }

    /// A world's examples are of kinds, and those of behaviours of lists.
    pub fn help_on(&self, function: &str, usual: &'static str) -> &'static str {
        world_help(function).filter(|_| self.is_world()).unwrap_or(usual)
    }

    fn summand(&mut self, written: &syntax::Expr<'t>) -> Expr {
        let value = self.value(written);
        if value.ty == Vector { value } else { self.expect(written.span, value, Number) }
    }

    /// `check` has the group's member in scope, and is given its index among the locals.
    pub fn group<T>(
        &mut self,
        span: Span,
        group: &syntax::Group<'t>,
        check: impl FnOnce(&mut Self, usize) -> T,
    ) -> (T, Group) {
        let (source, ty, most_rounds) = match &group.source {
            syntax::Source::Range(count) => {
                let count = self.typed(count, Number);
                let most_rounds = self.most_rounds(&count);
                (Source::Range(count), Number, most_rounds)
            }
            syntax::Source::Kind(name, radius) => {
                let (source, ty) = self.members_within(span, *name, radius.as_ref());
                (source, ty, f64::INFINITY)
            }
        };
        let ((member, condition, checked), steps) = self.repeating(most_rounds, |it| {
            let member = it.local(group.member, ty);
            let condition = group.condition.as_ref().map(|condition| it.typed(condition, Truth));
            (member, condition, check(it, member))
        });
        (checked, Group { site: self.site(span, Number), member, source, condition, steps })
    }

    fn most_rounds(&self, count: &Expr) -> f64 {
        match count.node {
            Node::Number(rounds) => rounds,
            Node::Setting(index) if let Some(own) = index.checked_sub(self.world.settings.len()) => {
                self.outline.settings[own].range.max
            }
            _ => f64::INFINITY,
        }
    }

    /// Also gives the type of a member.
    fn members_within(
        &mut self,
        span: Span,
        name: Name,
        radius: Option<&syntax::Expr<'t>>,
    ) -> (Source, Type) {
        let Some((kind, breeds)) = self.group_called(name) else {
            return (Source::Range(self.unknown(span)), Unknown);
        };
        self.taint(span, Effect::Surveys);
        self.spend(SEARCH);
        let operands = match radius {
            Some(radius) => [self.typed(radius, Number), self.me(name.span.to(radius.span))],
            None => [self.number(span, f64::INFINITY), self.asker(span)],
        };
        (Source::Kind(breeds, operands), Creature(kind))
    }
}
