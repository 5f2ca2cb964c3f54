//! The order of the checks. Settings, kinds and fields come first, then all that sees only what is above it, then the rest.

use super::checker::{Checker, Meaning, Module, Role, Scope, Traits};
use crate::outline::{Action, Outline, Sense, Surroundings};
use crate::parser::Dialect;
use crate::syntax::{self, Declaration, Name};
use crate::tree::Type::{Nothing, Number, Truth, Unknown, Vector};
use crate::tree::{Node, Operation, Statement, Type};
use source::{Diagnostic, Span, Word};
use std::mem::take;

pub fn check<'t>(
    text: &'t str,
    dialect: Dialect,
    declarations: &[Declaration<'t>],
    world: &'t Surroundings,
) -> (Module, Outline, Vec<Diagnostic>) {
    let mut checker = Checker::new(text, dialect, world);
    let sound = checker.in_scopes(declarations);
    let mut pass = |check: fn(&mut Checker<'t>, &Declaration<'t>)| {
        for &(scope, declaration) in &sound {
            checker.scope = scope;
            check(&mut checker, declaration);
        }
    };
    pass(Checker::seen_everywhere);
    pass(Checker::seeing_above);
    pass(Checker::seeing_all);
    checker.list_metrics();
    for &(_, declaration) in &sound {
        checker.scope = None;
        checker.seeing_metrics(declaration);
    }
    checker.find_readers();
    checker.module.most_steps = checker.finished.iter().map(|traits| traits.most_steps).collect();
    (checker.module, checker.outline, checker.problems)
}

impl<'t> Checker<'t> {
    /// Each kind is followed by its members. One whose name is taken is left out.
    fn in_scopes<'d>(&mut self, declarations: &'d [Declaration<'t>]) -> Vec<(Scope, &'d Declaration<'t>)> {
        let mut sound = vec![];
        for declaration in declarations {
            if let Declaration::Kind(kind) = declaration {
                let Some(index) = self.add_kind(kind) else { continue };
                sound.push((Some(index), declaration));
                let members = kind.members.iter().filter(|it| self.claim(Some(index), it.name()));
                sound.extend(members.map(|member| (Some(index), member)));
            } else if self.claim(None, declaration.name()) {
                sound.push((None, declaration));
            }
        }
        self.number_breeds(&sound);
        sound
    }

    /// Says whether it is the first of its name in its scope.
    fn claim(&mut self, scope: Scope, name: Option<Name<'t>>) -> bool {
        let Some(name @ Name { text, span }) = name else { return true };
        let first = *self.declared.entry((scope, text)).or_insert(span);
        if first != span {
            self.refuse_twin(name, first);
        }
        first == span
    }

    pub fn refuse_twin(&mut self, Name { text, span }: Name, first: Span) {
        let message = format!("`{text}` is already declared on line {}", first.start.line);
        self.refuse(span, message, "Give this one another name.");
    }

    fn seen_everywhere(&mut self, declaration: &Declaration<'t>) {
        match *declaration {
            Declaration::Setting { name, range, help } => self.setting(name, range, help),
            Declaration::Action { name, .. } => self.define(name.text, Meaning::Action),
            Declaration::Field(ref field) => self.add_field(field),
            Declaration::Heading(word, ref heading) => self.heading(word, heading),
            _ => {}
        }
    }

    fn seeing_above(&mut self, declaration: &Declaration<'t>) {
        match declaration {
            Declaration::Variable { name, start } => self.variable(*name, start),
            Declaration::Tally { name, label } => self.tally(*name, *label),
            Declaration::Def { name, parameters, body } => self.def(*name, parameters, body),
            Declaration::Sense { name, phrase, body } => self.sense(*name, *phrase, body),
            _ => {}
        }
    }

    /// Gives a name its meaning from here on, and its help.
    pub fn declare(&mut self, name: Name<'t>, meaning: Meaning, kind: &'static str, what: &str) -> String {
        let text = if self.is_world() { "world" } else { "behaviours" };
        let help = format!("{what}, from line {} of the {text}.", name.span.start.line);
        self.define(name.text, meaning);
        if !name.text.is_empty() {
            self.outline.words.push(Word::new(name.text, kind, &help));
        }
        help
    }

    /// Builds one function, and returns its index.
    pub fn function(
        &mut self,
        role: Role,
        span: Span,
        build: impl FnOnce(&mut Self) -> Vec<Statement>,
    ) -> usize {
        (self.function, self.traits) =
            (Default::default(), Traits { role, kind: self.scope, ..Traits::default() });
        self.function.site = self.site(span, Nothing);
        self.function.body = self.scoped(build);
        self.module.functions.push(take(&mut self.function));
        self.finished.push(take(&mut self.traits));
        self.finished.len() - 1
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
            self.noun(self.module.functions[function].result)
        );
        self.declare(name, Meaning::Def(function), "def", &what);
    }

    fn type_called(&mut self, Name { text, span }: Name) -> Type {
        match text {
            "number" => Number,
            "truth" => Truth,
            "vector" => Vector,
            _ if let Some(&(kind, _)) = self.groups.get(text) => Type::Creature(kind),
            _ => {
                let meant = match text.to_lowercase().as_str() {
                    "bool" | "boolean" | "truth" => "truth",
                    "vec" | "vec2" | "vector" | "point" | "tuple" => "vector",
                    _ => "number",
                };
                let meant = source::closest(text, self.groups.keys().copied()).unwrap_or(meant);
                let kinds = if self.is_world() { " A kind's name is one too." } else { "" };
                let problem = Diagnostic::error(span, format!("There is no type `{text}`"))
                    .hint(format!("There are `number`, `truth` and `vector`.{kinds}"));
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
            (None, _) => {
                format!("{} sense, which gives {}", if self.is_world() { "A" } else { "Your own" }, ty.noun())
            }
        };
        let help = self.declare(name, Meaning::Sense(function), "sense", &what);
        let (members, routines) = self.own();
        routines.senses.push(function);
        members.senses.push(Sense {
            name: name.text.into(),
            phrase: phrase.map(String::from),
            help,
            is_truth: ty == Truth,
        });
    }

    fn seeing_all(&mut self, declaration: &Declaration<'t>) {
        match *declaration {
            Declaration::Action { name, ref parameters, label, colour, is_helper, ref body } => {
                let function = self.function(Role::Action, name.span, |it| {
                    let mut statements = it.bounded_parameters(parameters);
                    statements.extend(it.block(body).statements);
                    statements
                });
                let label =
                    label.map_or_else(|| name.text.trim_start_matches("a_").replace('_', " "), String::from);
                let ranges: Vec<_> = parameters
                    .iter()
                    .map(|(it, [low, high])| format!("{} in {low}..{high}", it.text))
                    .collect();
                let what = match ranges.is_empty() {
                    _ if !self.is_world() => "Your own action".into(),
                    true => format!("The action \"{label}\""),
                    false => format!("`{}({})` is the action \"{label}\"", name.text, ranges.join(", ")),
                };
                let help = self.declare(name, Meaning::Action, "own action", &what);
                let (does, line) = (self.finished[function].does, name.span.start.line);
                let (members, routines) = self.own();
                routines.actions.push(function);
                members.actions.push(Action {
                    parameter_count: parameters.len(),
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
                self.own().1.each_tick.push(function);
            }
            Declaration::OnBirth(span, ref body) => {
                if !self.world.has_births && !self.is_world() {
                    let warning =
                        Diagnostic::warning(span, "Nobody in this world has a parent, so this never runs");
                    self.problems
                        .push(warning.hint("A founder's variables come from their starting values."));
                }
                let function = self.function(Role::OnBirth, span, |it| it.block(body).statements);
                self.own().1.on_birth.push(function);
            }
            Declaration::AfterTick(span, ref body) => {
                let function = self.function(Role::EachTick, span, |it| it.block(body).statements);
                self.module.physics.after_tick.push(function);
            }
            Declaration::Kind(ref kind) => self.founders_and_size(kind),
            Declaration::Field(ref field) => self.field_rules(field),
            Declaration::Metric { name, label, ref body } => self.metric(name, label, body),
            _ => {}
        }
    }

    fn seeing_metrics(&mut self, declaration: &Declaration<'t>) {
        match *declaration {
            Declaration::End { key, sentence, ref body } => self.ending(key, sentence, body),
            Declaration::Plot { title, ref metrics, is_histogram } => self.plot(title, metrics, is_histogram),
            _ => {}
        }
    }

    /// Declares an action's parameters, and returns the statements that clamp each to its range.
    fn bounded_parameters(&mut self, parameters: &[(Name<'t>, [f64; 2])]) -> Vec<Statement> {
        self.function.parameter_count = parameters.len();
        let clamp = |&(name, [low, high]): &(Name<'t>, [f64; 2])| {
            let (span, local) = (name.span, self.local(name, Number));
            let operands = vec![
                self.node(span, Number, Node::Local(local)),
                self.number(span, low),
                self.number(span, high),
            ];
            Statement::Set(local, self.apply(span, Number, Operation::Clamp, operands))
        };
        parameters.iter().map(clamp).collect()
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
            if reader.is_none()
                && !has_errors
                && let Some(&span) = self.declared.get(&(None, setting.name.as_str()))
            {
                let warning = Diagnostic::warning(span, format!("Nothing reads `{}` yet", setting.name));
                self.problems.push(warning.hint("Its slider has no effect until an expression uses it."));
            }
        }
    }
}
