//! Statements: where each may stand, and which paths go on after it.

use super::checker::{Checker, Meaning, Role};
use super::effects::Effect;
use super::names::NO_FLAGS;
use crate::builtins::TICK;
use crate::faculties::PROPERTIES;
use crate::syntax::{self, Form, Name, Step};
use crate::tree::Type::{Nothing, Number, Truth, Unknown};
use crate::tree::{Branch, Expr, Node, Operation, Owner, Site, Statement, Type};
use crate::verbs::Verb;
use source::{Diagnostic, Span};

/// Statements, and whether every path through them returns.
#[derive(Default)]
pub struct Checked {
    pub statements: Vec<Statement>,
    pub returns: bool,
}

impl<'t> Checker<'t> {
    pub fn block(&mut self, block: &[syntax::Statement<'t>]) -> Checked {
        self.scoped(|it| {
            let mut checked = Checked::default();
            if let Some(pair) = block.windows(2).find(|pair| matches!(pair[0].step, Step::Return(_))) {
                let warning = Diagnostic::warning(pair[1].span, "This line can never run");
                it.problems.push(warning.hint("The `return` above it leaves first."));
            }
            block.iter().for_each(|statement| it.statement(statement, &mut checked));
            checked
        })
    }

    fn statement(
        &mut self,
        &syntax::Statement { span, ref step }: &syntax::Statement<'t>,
        checked: &mut Checked,
    ) {
        if let Step::If(branches) = step {
            return self.branches(branches, checked);
        }
        let site = self.statement_site(span);
        checked.statements.push(Statement::Line(site));
        checked.returns |= matches!(step, Step::Return(_) | Step::Broken);
        let statement = match step {
            Step::Broken | Step::Pass | Step::If(_) => None,
            Step::Let(name, value) => Some(self.declare_local(span, *name, value)),
            Step::Assign { target, operator, value } => {
                self.assignment(span, target, *operator, value, &mut checked.statements)
            }
            Step::For(group, body) => {
                let (body, group) = self.group(span, group, |it, _| it.block(body));
                Some(Statement::For(group, body.statements))
            }
            Step::Return(value) => Some(self.return_statement(span, value.as_ref())),
            Step::Need(condition) => {
                if self.traits.role != Role::Action {
                    self.refuse(span, "`need` stands only in an action", "Elsewhere, use `if`.");
                }
                Some(Statement::Need(site, self.typed(condition, Truth)))
            }
            Step::Do(name, arguments) => self.do_statement(span, site, *name, arguments),
            Step::Alone(written) => self.alone(written),
            Step::With(who, body) => return checked.statements.extend(self.with(who, body)),
            Step::Spawn { kind, place, parent } => {
                self.spawn((span, site), *kind, place.as_ref(), parent.as_ref())
            }
            Step::Kill(victim) => Some(self.kill(span, victim.as_ref())),
        };
        checked.statements.extend(statement);
    }

    fn branches(&mut self, written: &[syntax::Branch<'t>], checked: &mut Checked) {
        let had_done = self.traits.has_done;
        let (mut branches, mut otherwise, mut returns, mut has_done) = (vec![], None, true, had_done);
        for syntax::Branch { span, condition, body } in written {
            let condition = condition.as_ref().map(|it| (self.statement_site(*span), self.typed(it, Truth)));
            self.traits.has_done = had_done;
            let body = self.block(body);
            returns &= body.returns;
            has_done |= self.traits.has_done && !body.returns;
            match condition {
                Some((site, condition)) => branches.push(Branch { site, condition, body: body.statements }),
                None => otherwise = Some(body.statements),
            }
        }
        self.traits.has_done = has_done;
        checked.returns |= returns && otherwise.is_some();
        checked.statements.push(Statement::If(branches, otherwise.unwrap_or_default()));
    }

    fn declare_local(&mut self, span: Span, name: Name<'t>, value: &syntax::Expr<'t>) -> Statement {
        let hides_local =
            matches!(self.meaning(name.text), Some(Meaning::Local(index)) if index < self.block_start);
        if hides_local || matches!(self.meaning(name.text), Some(Meaning::Variable(..))) {
            let warning = Diagnostic::warning(
                name.span,
                format!("This makes another `{}`, and the first stays as it is", name.text),
            );
            let keyword = Span { end: name.span.start, ..span };
            self.problems.push(warning.hint("To change the first, leave out `let`.").fix(keyword, ""));
        }
        let value = self.first_value(value);
        Statement::Set(self.local(name, value.ty), value)
    }

    /// As in Python, a plain `=` works out its value before any index, and `+=` its index first and once.
    fn assignment(
        &mut self,
        span: Span,
        target: &syntax::Expr<'t>,
        operator: Option<&str>,
        written: &syntax::Expr<'t>,
        before: &mut Vec<Statement>,
    ) -> Option<Statement> {
        if let Form::Name(text) = target.form
            && self.meaning(text).is_none()
            && self.declaration_of(text).is_none()
            && text != TICK.0
            && !(self.is_world() && PROPERTIES.iter().any(|it| it.0 == text))
            // Reading it gives the better advice, if it is a kind, or some kind's variable.
            && !self.groups.contains_key(text)
            && !(operator.is_some() && self.scope_of(text).is_some())
        {
            self.refuse_undeclared(Name { text, span: target.span }, operator.is_none(), written);
            return None;
        }
        let mut old = self.expression(target);
        if operator.is_some() {
            self.work_out_once(&mut old, before);
        }
        if let Form::Name(text) = target.form
            && matches!(self.meaning(text), Some(Meaning::Variable(None, index)) if self.tallies.contains(&index))
            && operator != Some("+")
        {
            self.refuse(
                span,
                format!("`{text}` is a tally, and takes only `+=`"),
                "To change it freely, make it a `var`.",
            );
        }
        if operator.is_some() && old.ty.is_creature() {
            old = self.expect(target.span, old, Number);
        }
        let mut value = if operator.is_some() { self.operand(written) } else { self.value(written) };
        if let Some(operator) = operator {
            value = self.arithmetic(span, operator, old.clone(), value);
        }
        if !value.ty.fits(old.ty) {
            let message = format!(
                "`{}` holds {}, and cannot be given {}",
                self.written(target.span),
                self.noun(old.ty),
                self.noun(value.ty)
            );
            self.refuse(
                span,
                message,
                "It keeps the type of its first value. For a number, start it at `0`.",
            );
        }
        let is_place = !matches!(target.form, Form::Unary(..));
        match old.node {
            Node::Local(index) if is_place => Some(Statement::Set(index, value)),
            Node::Load(cell) if is_place && !matches!(cell.owner, Owner::Parent) => {
                self.taint(span, Effect::Stores);
                if matches!(cell.owner, Owner::Me) {
                    self.note_range(cell.offset, &value.node);
                }
                Some(Statement::Store(cell, value))
            }
            Node::Board(Verb::Cell(field, aim), mut operands) if is_place => {
                self.taint(span, Effect::Paints);
                operands.push(value);
                Some(Statement::Call(self.ask(target.span, Nothing, Verb::Fill(field, aim), operands)))
            }
            _ if old.ty == Unknown => None,
            node => {
                let hint = match node {
                    Node::Setting(_) => {
                        "A setting is changed with its slider. Copy it into a `var`, and change that."
                    }
                    Node::Load(_) if is_place => {
                        "A child can read its parent's variables, and change only its own."
                    }
                    Node::Board(Verb::Read(_), _) => {
                        "Move it with `jump` or `move`, and turn it with `turn` or `face`."
                    }
                    Node::Apply(Operation::Part(_), ref of) if matches!(of[0].node, Node::Board(..)) => {
                        "Move it with `move(vec(x, y))`, or `jump`."
                    }
                    Node::Sense(_) => "Senses only read. The world changes when an action is done.",
                    _ if matches!(target.form, Form::Member(..)) => {
                        "Give the whole vector a new value, with `vec(x, y)`."
                    }
                    _ => "Only a `var` or a `let` can be.",
                };
                self.refuse(target.span, format!("`{}` cannot be changed", self.written(target.span)), hint);
                None
            }
        }
    }

    /// Moves whatever picks the target of a `+=` into locals, since the target is both read and written.
    fn work_out_once(&mut self, target: &mut Expr, before: &mut Vec<Statement>) {
        let parts: Vec<&mut Expr> = match &mut target.node {
            Node::Load(cell) => {
                let who = if let Owner::Other(who) = &mut cell.owner { Some(&mut **who) } else { None };
                who.into_iter().chain(cell.element.as_mut().map(|(index, _)| &mut **index)).collect()
            }
            Node::Board(Verb::Cell(..), place) => place.iter_mut().collect(),
            _ => vec![],
        };
        for part in parts.into_iter().filter(|part| !matches!(part.node, Node::Me)) {
            let local = self.hidden_local(part.ty);
            let kept = Expr { node: Node::Local(local), site: part.site, ty: part.ty };
            before.push(Statement::Set(local, std::mem::replace(part, kept)));
        }
    }

    fn refuse_undeclared(
        &mut self,
        name @ Name { text, span }: Name<'t>,
        is_plain: bool,
        value: &syntax::Expr<'t>,
    ) {
        let own = [self.scope, None]
            .map(|scope| &self.members_of(scope).variables)
            .into_iter()
            .flatten()
            .map(|it| it.name.as_str());
        let problem = Diagnostic::error(span, format!("`{text}` has not been declared"));
        let place = if self.scope.is_some() { "in the kind" } else { "at the margin" };
        let lasting = format!("For one that lasts from tick to tick, write `var {text} = 0` {place}.");
        let passing = if is_plain { "For a value used only in this block, write `let`. " } else { "" };
        let mut problem =
            self.suggest(problem, text, own.filter(|_| text.len() > 2), &format!("{passing}{lasting}"));
        if is_plain && problem.fix.is_none() {
            problem = problem.fix(Span::at(span.start), "let ");
        }
        self.problems.push(problem);
        self.local(name, Unknown);
        self.value(value);
    }

    fn return_statement(&mut self, span: Span, written: Option<&syntax::Expr<'t>>) -> Statement {
        let mut value = written.map(|written| self.value(written));
        let ty = value.as_ref().map_or(Nothing, |value| value.ty);
        let earlier = if self.traits.has_returned { self.function.result } else { ty };
        match (self.traits.role, earlier.joined(ty)) {
            (Role::Sense, _) if ty == Type::Vector => {
                value = Some(self.refuse(
                    span,
                    "A sense gives a number, or true or false",
                    "Take a part with `.x` or `.y`, or its `length(…)`.",
                ));
                self.function.result = Unknown;
            }
            (Role::Sense, _) if ty.is_creature() => {
                value = Some(self.refuse(
                    span,
                    "A sense gives a number, or true or false",
                    "Write `!= none`, or its `distance(…)`.",
                ));
                self.function.result = Unknown;
            }
            (Role::Def | Role::Sense, Some(joined)) => self.function.result = joined,
            (Role::Def, None) => {
                let message = format!(
                    "This returns {}, but an earlier `return` gives {}",
                    self.noun(ty),
                    self.noun(earlier)
                );
                self.refuse(span, message, "Make them the same.");
            }
            (role, _) if !matches!(ty, Nothing | Unknown) => {
                let hint = if role == Role::Action {
                    "To make an action fail, write `need` and a condition."
                } else {
                    "Write `return` alone."
                };
                self.refuse(span, "Only a `def` returns a value", hint);
            }
            _ => {}
        }
        self.traits.has_returned = true;
        if self.traits.role == Role::Sense && ty == Number {
            value = value.map(|value| Expr { ty, site: value.site, node: Node::Sensed(value.into()) });
        }
        Statement::Return(value)
    }

    fn do_statement(
        &mut self,
        span: Span,
        site: Site,
        Name { text, span: name }: Name,
        arguments: &[syntax::Expr<'t>],
    ) -> Option<Statement> {
        const ONE: &str = "A creature does one action a tick.";
        let actions = &self.world.actions;
        let action = actions.iter().position(|(action, _)| action.name == text);
        let error = |span, message: &str, hint: &str| Diagnostic::error(span, message).hint(hint);
        let problem = match action {
            _ if text.is_empty() => return None,
            _ if self.is_world() => error(
                span,
                "`do` stands only in behaviours",
                "To share statements, put them in a `def` and call that.",
            ),
            _ if self.traits.role != Role::Action => error(
                span,
                "`do` stands only in an action",
                "Put it under `action a_NAME:`, and let the plan choose that action.",
            ),
            None if self.declaration_of(text).is_some() => error(
                name,
                "`do` runs only the world's own actions",
                "To share statements, put them in a `def` and call that.",
            ),
            None if text.starts_with("a_remember_") || text.starts_with("a_forget_") => {
                error(name, &format!("The world has no action `{}`", source::shorten(text)), NO_FLAGS)
            }
            None => {
                let problem =
                    Diagnostic::error(name, format!("The world has no action `{}`", source::shorten(text)));
                self.suggest(
                    problem,
                    text,
                    actions.iter().map(|(it, _)| it.name.as_str()),
                    "Vocabulary lists them.",
                )
            }
            Some(action) if !arguments.is_empty() && arguments.len() != actions[action].1 => {
                match &actions[action] {
                    (_, 0) => error(span, &format!("`{text}` takes no values"), "Write it without brackets."),
                    (word, count) => error(
                        span,
                        &format!("`{text}` takes {count} values, not {}", arguments.len()),
                        &word.help,
                    ),
                }
            }
            _ if self.traits.loops > 0 => error(span, "`do` cannot stand in a loop", ONE),
            _ if self.traits.has_done => {
                error(span, "This could be a second `do`", &format!("{ONE} Choose with `if` and `else`."))
            }
            Some(action) => {
                self.traits.has_done = true;
                self.traits.does.get_or_insert(action);
                self.outline.names_used.insert(text.into());
                let arguments = arguments.iter().map(|argument| self.typed(argument, Number)).collect();
                return Some(Statement::Do(site, action as u32, arguments));
            }
        };
        self.problems.push(problem);
        None
    }

    fn alone(&mut self, written: &syntax::Expr<'t>) -> Option<Statement> {
        let span = written.span;
        if let Form::Name(text) | Form::Call(Name { text, .. }, _) = written.form
            && let Some(Meaning::WorldAction(_)) = self.meaning(text)
        {
            let problem = Diagnostic::error(span, "An action is run with `do`")
                .hint(format!("Write `do {text}`, in an `action`."));
            self.problems.push(problem.fix(span, format!("do {text}")));
            return None;
        }
        let (count, value) = (self.problems.len(), self.expression(written));
        let is_deed = matches!(value.node, Node::Call(..) | Node::Deadly(_)) || value.ty == Nothing;
        if is_deed && matches!(written.form, Form::Call(..)) {
            return Some(Statement::Call(value));
        }
        let problem = Diagnostic::error(span, "This works out a value, and does nothing with it");
        let problem = match &written.form {
            _ if value.ty == Unknown || self.problems.len() > count => return None,
            Form::Binary(Name { text: "==", span }, _) => {
                problem.hint("To give a value, write `=`.").fix(*span, "=")
            }
            _ => problem.hint("Keep it, with `NAME = …`, or `return` it."),
        };
        self.problems.push(problem);
        None
    }
}
