//! The declarations that hold a value: settings and variables.

use super::checker::{Checker, Meaning, Role};
use crate::outline::{Setting, Variable};
use crate::syntax::{Name, Range, Start};
use crate::tree::Type::{Number, Unknown};
use crate::tree::{Cell, Expr, Group, Node, Source, Statement, Type};
use source::Span;

/// In one creature.
const MOST_NUMBERS: usize = 4096;
/// Each is a slider, and may be a key in a link.
const MOST_SETTINGS: usize = 40;

impl<'t> Checker<'t> {
    pub fn setting(&mut self, name: Name<'t>, range: Option<Range>, help: &str) {
        let Some(range) = range else { return self.define(name.text, Meaning::Broken) };
        let settings = &self.outline.settings;
        let problem = if settings.len() == MOST_SETTINGS {
            Some((
                format!("There are {MOST_SETTINGS} settings already, which is the limit"),
                "Write a constant as a `var`.",
            ))
        } else if self.world.taken.contains(&name.text.to_lowercase()) {
            Some((format!("Links have their own use for `{}`", name.text), "Give this setting another name."))
        } else {
            let twin = settings.iter().find(|it| it.name.to_lowercase() == name.text.to_lowercase());
            twin.map(|it| {
                (
                    format!("This differs from `{}` only in its capitals", it.name),
                    "Links cannot tell those apart.",
                )
            })
        };
        if let Some((message, hint)) = problem {
            self.refuse(name.span, message, hint);
            return self.define(name.text, Meaning::Broken);
        }
        let what = format!("A setting in {}..{}", range.min, range.max);
        self.declare(name, Meaning::Setting(self.module.setting_count), "setting", &what);
        self.module.setting_count += 1;
        self.outline.settings.push(Setting {
            name: name.text.into(),
            help: help.into(),
            range,
            is_live: true,
        });
    }

    pub fn variable(&mut self, name: Name<'t>, start: &Start<'t>) {
        if !self.admits_variable(name) {
            return;
        }
        let offset = Variable::width_of(&self.own().0.variables);
        let mut variable = Variable { name: name.text.into(), ty: Number, length: None, offset };
        let function =
            self.function(Role::Start, name.span, |it| it.starting_value(name.span, start, &mut variable));
        if variable.width() > MOST_NUMBERS - offset {
            let whole = if self.is_world() && self.scope.is_none() { "the world" } else { "a creature" };
            let count = offset.saturating_add(variable.width());
            let message = format!("With this, {whole} has {count} numbers, over the limit of 4,096");
            self.refuse(name.span, message, "Use shorter lists.");
            return self.define(name.text, Meaning::Broken);
        }
        let whose = match self.scope {
            Some(kind) => {
                format!("Each of the {} has this", self.module.physics.kinds[usize::from(kind)].name)
            }
            None if self.is_world() => "The whole world's".into(),
            None => "Each creature's own".into(),
        };
        let what = match variable.length {
            Some(length) => format!("{whose} list of {length} numbers"),
            None => format!("{whose} variable, which holds {}", self.noun(variable.ty)),
        };
        let meaning = Meaning::Variable(self.scope, self.own().0.variables.len());
        self.declare(name, meaning, "variable", &what);
        let (members, routines) = self.own();
        routines.starts.push(function);
        members.variables.push(variable);
    }

    /// Also settles the variable's type and length.
    fn starting_value(&mut self, span: Span, start: &Start<'t>, variable: &mut Variable) -> Vec<Statement> {
        let (site, offset) = (self.site(span, Number), variable.offset);
        let owner = self.owner_in(self.scope);
        let store = |offset, element, value| {
            Statement::Store(Cell { site, offset, element, owner: owner.clone() }, value)
        };
        match start {
            Start::One(value) => {
                let value = self.first_value(value);
                variable.ty = value.ty;
                vec![store(offset, None, value)]
            }
            Start::Holding(kind) => {
                variable.ty = self.group_called(*kind).map_or(Unknown, |(kind, _)| Type::Creature(kind));
                vec![store(offset, None, self.number(span, 0.0))]
            }
            Start::Listed(values) => {
                variable.length = Some(values.len());
                (offset..)
                    .zip(values)
                    .map(|(offset, value)| store(offset, None, self.typed(value, Number)))
                    .collect()
            }
            &Start::Each(length, ref value) => {
                variable.length = Some(length);
                let (member, count) = (self.hidden_local(Number), self.number(span, length as f64));
                let (value, steps) = self.repeating(length as f64, |it| it.typed(value, Number));
                let index = Expr { ty: Number, site, node: Node::Local(member) };
                let body = vec![store(offset, Some((index.into(), length)), value)];
                vec![Statement::For(
                    Group { site, member, source: Source::Range(count), condition: None, steps },
                    body,
                )]
            }
        }
    }
}
