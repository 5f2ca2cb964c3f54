//! The order of the checks. Settings come first, then all that sees only what is above it, then the rest.

use super::checker::{Checker, Meaning, Module, Role, Traits};
use crate::outline::{Action, Outline, Sense, Setting, Surroundings, Variable};
use crate::syntax::{self, Declaration, Name, Range, Start};
use crate::tree::Type::{Nothing, Number, Truth, Unknown, Vector};
use crate::tree::{Cell, Expr, Group, Node, Statement, Type};
use source::{Diagnostic, Span, Word};
use std::mem::take;

/// In one creature.
const MOST_NUMBERS: usize = 4096;
/// Each is a slider, and may be a key in a link.
const MOST_SETTINGS: usize = 40;

pub fn check<'t>(
    text: &'t str,
    declarations: &[Declaration<'t>],
    world: &'t Surroundings,
) -> (Module, Outline, Vec<Diagnostic>) {
    let mut checker = Checker::new(text, world);
    let sound: Vec<&Declaration> =
        declarations.iter().filter(|it| checker.is_first_of_its_name(it)).collect();
    for declaration in &sound {
        match **declaration {
            Declaration::Setting { name, range, help } => checker.setting(name, range, help),
            Declaration::Action { name, .. } => checker.define(name.text, Meaning::Action),
            _ => {}
        }
    }
    for declaration in &sound {
        match declaration {
            Declaration::Variable { name, start } => checker.variable(*name, start),
            Declaration::Def { name, parameters, body } => checker.def(*name, parameters, body),
            Declaration::Sense { name, phrase, body } => checker.sense(*name, *phrase, body),
            _ => {}
        }
    }
    sound.iter().for_each(|declaration| checker.seeing_all(declaration));
    checker.find_readers();
    checker.module.most_steps = checker.finished.iter().map(|traits| traits.most_steps).collect();
    (checker.module, checker.outline, checker.problems)
}

impl<'t> Checker<'t> {
    fn is_first_of_its_name(&mut self, declaration: &Declaration<'t>) -> bool {
        let Some(Name { text, span }) = declaration.name() else { return true };
        let first = *self.declared.entry(text).or_insert(span);
        if first != span {
            self.refuse(
                span,
                format!("`{text}` is already declared on line {}", first.start.line),
                "Give this one another name.",
            );
        }
        first == span
    }

    /// Gives a name its meaning from here on, and its help.
    fn declare(&mut self, name: Name<'t>, meaning: Meaning, kind: &'static str, what: &str) -> String {
        let help = format!("{what}, from line {} of the behaviours.", name.span.start.line);
        self.define(name.text, meaning);
        self.outline.words.extend((!name.text.is_empty()).then(|| Word::new(name.text, kind, &help)));
        help
    }

    /// Builds one function, and returns its index.
    fn function(&mut self, role: Role, span: Span, build: impl FnOnce(&mut Self) -> Vec<Statement>) -> usize {
        (self.function, self.traits) = (Default::default(), Traits { role, ..Traits::default() });
        self.function.site = self.site(span, Nothing);
        self.function.body = self.scoped(build);
        self.module.functions.push(take(&mut self.function));
        self.finished.push(take(&mut self.traits));
        self.finished.len() - 1
    }

    fn setting(&mut self, name: Name<'t>, range: Option<Range>, help: &str) {
        let Some(range) = range else { return self.define(name.text, Meaning::Broken) };
        let settings = &self.outline.settings;
        let problem = if settings.len() == MOST_SETTINGS {
            Some((
                format!("This is one setting too many: the limit is {MOST_SETTINGS}"),
                "Write a constant as a `var`.",
            ))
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

    fn variable(&mut self, name: Name<'t>, start: &Start<'t>) {
        let offset = self.outline.variables.last().map_or(0, |last| last.numbers().end);
        let mut variable = Variable { name: name.text.into(), ty: Number, length: None, offset };
        let function =
            self.function(Role::Start, name.span, |it| it.starting_value(name.span, start, &mut variable));
        if variable.width() > MOST_NUMBERS - offset {
            let message = "With this, a creature is over the limit of 4,096 numbers";
            self.refuse(name.span, message, "Use shorter lists.");
            return self.define(name.text, Meaning::Broken);
        }
        let what = match variable.length {
            Some(length) => format!("Each creature's own list of {length} numbers"),
            None => format!("Each creature's own variable, which holds {}", variable.ty.noun()),
        };
        self.declare(name, Meaning::Variable(self.outline.variables.len()), "variable", &what);
        self.module.routines.starts.push(function);
        self.outline.variables.push(variable);
    }

    /// Also settles the variable's type and length.
    fn starting_value(&mut self, span: Span, start: &Start<'t>, variable: &mut Variable) -> Vec<Statement> {
        let (site, offset) = (self.site(span, Number), variable.offset);
        let store = |offset, element, value| {
            Statement::Store(Cell { site, offset, element, is_parents: false }, value)
        };
        match start {
            Start::One(value) => {
                let value = self.value(value);
                variable.ty = value.ty;
                vec![store(offset, None, value)]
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
                vec![Statement::For(Group { site, member, count, condition: None, steps }, body)]
            }
        }
    }

    fn def(
        &mut self,
        name: Name<'t>,
        parameters: &[(Name<'t>, Option<Name<'t>>)],
        body: &[syntax::Statement<'t>],
    ) {
        let function = self.function(Role::Def, name.span, |it| {
            for &(parameter, mark) in parameters {
                let ty = mark.map_or(Number, |mark| it.type_called(mark));
                it.local(parameter, ty);
            }
            it.function.parameter_count = parameters.len();
            let body = it.block(body);
            if !body.returns && !matches!(it.function.result, Nothing | Unknown) {
                let message = format!("`{}` can end without returning a value", name.text);
                it.refuse(name.span, message, "End it with a `return`, or give its `if` an `else`.");
            }
            body.statements
        });
        let names: Vec<&str> = parameters.iter().map(|(parameter, _)| parameter.text).collect();
        let what = format!(
            "`{}({})` gives {}",
            name.text,
            names.join(", "),
            self.module.functions[function].result.noun()
        );
        self.declare(name, Meaning::Def(function), "def", &what);
    }

    fn type_called(&mut self, Name { text, span }: Name) -> Type {
        match text {
            "number" => Number,
            "truth" => Truth,
            "vector" => Vector,
            _ => {
                let meant = match text.to_lowercase().as_str() {
                    "bool" | "boolean" | "truth" => "truth",
                    "vec" | "vec2" | "vector" | "point" | "tuple" => "vector",
                    _ => "number",
                };
                let problem = Diagnostic::error(span, format!("There is no type `{text}`"))
                    .hint("There are `number`, `truth` and `vector`.");
                self.report(problem.fix(span, meant)).ty
            }
        }
    }

    fn sense(&mut self, name: Name<'t>, phrase: Option<&str>, body: &[syntax::Statement<'t>]) {
        let function = self.function(Role::Sense, name.span, |it| it.block(body).statements);
        let ty = self.module.functions[function].result;
        let what = match (phrase, ty) {
            (Some(phrase), Truth) => format!("True when {phrase}"),
            (Some(phrase), _) => format!("A number: {phrase}"),
            (None, _) => format!("Your own sense, which gives {}", ty.noun()),
        };
        let help = self.declare(name, Meaning::Sense(function), "sense", &what);
        self.module.routines.senses.push(function);
        self.outline.senses.push(Sense {
            name: name.text.into(),
            phrase: phrase.map(String::from),
            help,
            is_truth: ty == Truth,
        });
    }

    fn seeing_all(&mut self, declaration: &Declaration<'t>) {
        match *declaration {
            Declaration::Action { name, label, colour, is_helper, ref body } => {
                let function = self.function(Role::Action, name.span, |it| it.block(body).statements);
                let label =
                    label.map_or_else(|| name.text.trim_start_matches("a_").replace('_', " "), String::from);
                let help = self.declare(name, Meaning::Action, "own action", "Your own action");
                let (does, line) = (self.finished[function].does, name.span.start.line);
                self.module.routines.actions.push(function);
                self.outline.actions.push(Action {
                    name: name.text.into(),
                    label,
                    help,
                    colour,
                    is_helper,
                    does,
                    line,
                });
            }
            Declaration::EachTick(span, ref body) => {
                let function = self.function(Role::EachTick, span, |it| it.block(body).statements);
                self.module.routines.each_tick.push(function);
            }
            Declaration::OnBirth(span, ref body) => {
                if !self.world.has_births {
                    let warning =
                        Diagnostic::warning(span, "Nobody in this world has a parent, so this never runs");
                    self.problems
                        .push(warning.hint("A founder's variables come from their starting values."));
                }
                let function = self.function(Role::OnBirth, span, |it| it.block(body).statements);
                self.module.routines.on_birth.push(function);
            }
            Declaration::Plot { title, ref metrics, is_histogram } => self.plot(title, metrics, is_histogram),
            _ => {}
        }
    }

    /// Which settings are read at all, and which after a creature's start.
    fn find_readers(&mut self) {
        let mut runs_later: Vec<bool> =
            self.finished.iter().map(|it| !matches!(it.role, Role::Start | Role::Def)).collect();
        let mut readers = vec![None; self.module.setting_count];
        for (index, traits) in self.finished.iter().enumerate().rev() {
            let is_later = runs_later[index];
            traits.calls.iter().for_each(|&callee| runs_later[callee] |= is_later);
            traits
                .settings
                .iter()
                .for_each(|&setting| readers[setting] = readers[setting].max(Some(is_later)));
        }
        let has_errors = self.problems.iter().any(Diagnostic::is_error);
        for (setting, reader) in self.outline.settings.iter_mut().zip(&readers[self.world.settings.len()..]) {
            setting.is_live = *reader != Some(false);
            if let Some(&span) =
                self.declared.get(setting.name.as_str()).filter(|_| reader.is_none() && !has_errors)
            {
                let warning = Diagnostic::warning(span, format!("Nothing reads `{}` yet", setting.name));
                self.problems.push(warning.hint("Its slider has no effect until an expression uses it."));
            }
        }
    }
}
