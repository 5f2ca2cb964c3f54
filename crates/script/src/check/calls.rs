//! Calls of defs and built-in functions, and the groups that some of them take.

use super::checker::{Checker, Meaning};
use crate::builtins::{self, BUILTINS, Builtin, GATHERINGS};
use crate::maths::Draw;
use crate::syntax::{self, Name};
use crate::tree::Type::{Number, Truth, Unknown, Vector};
use crate::tree::{Comparison, Expr, Gathering, Group, Node, Operation, Type};
use source::{Diagnostic, Span};

const DRAWS: &str = "draws a random number";
/// The side of the board.
const SIZE: f64 = 600.0;

impl<'t> Checker<'t> {
    pub fn call(&mut self, span: Span, name: Name<'t>, arguments: &[syntax::Expr<'t>]) -> Expr {
        let mut namesakes = BUILTINS.iter().filter(|it| it.name == name.text);
        let gathering = GATHERINGS.iter().find(|it| it.0 == name.text);
        match self.meaning(name.text) {
            Some(Meaning::Def(function)) => {
                let callee = &self.module.functions[function];
                let parameters = callee.locals[..callee.parameter_count].to_vec();
                if parameters.len() != arguments.len() {
                    let hint = format!("It is declared on line {}.", self.declared[name.text].start.line);
                    return self.refuse_count(span, name, arguments.len(), &hint);
                }
                let arguments = self.arguments(arguments, &parameters);
                self.call_function(span, function, arguments)
            }
            Some(Meaning::Broken) => self.unknown(span),
            Some(Meaning::Action | Meaning::WorldAction(_)) => self.refuse_action(name),
            Some(_) => self.refuse_call(span, name, arguments.is_empty()),
            None if self.declared.contains_key(name.text) => self.refuse_unknown(name),
            None if let Some(builtin) = namesakes.clone().find(|it| it.takes(arguments.len())) => {
                let arguments = self.arguments(arguments, builtin.parameters);
                self.builtin(span, builtin, arguments)
            }
            None if let Some(builtin) = namesakes.next() => {
                self.refuse_count(span, name, arguments.len(), builtin.help)
            }
            None if let Some((_, _, help)) = gathering => {
                self.refuse(span, format!("`{}` takes a group", name.text), *help)
            }
            None => self.refuse_unknown(name),
        }
    }

    fn arguments(&mut self, arguments: &[syntax::Expr<'t>], parameters: &[Type]) -> Vec<Expr> {
        arguments
            .iter()
            .zip(parameters.iter().cycle())
            .map(|(argument, &ty)| self.typed(argument, ty))
            .collect()
    }

    fn refuse_count(&mut self, span: Span, name: Name, count: usize, hint: &str) -> Expr {
        let values = if count == 1 { "1 value".into() } else { format!("{count} values") };
        self.refuse(span, format!("`{}` cannot take {values}", name.text), hint)
    }

    fn refuse_call(&mut self, span: Span, name: Name, has_no_arguments: bool) -> Expr {
        let problem = Diagnostic::error(span, format!("`{}` is not a function", name.text));
        self.report(match super::names::is_built_in_function(name.text) {
            true => problem.hint("Your own name hides the built-in function. Rename yours."),
            false if has_no_arguments => problem.hint("Write it without brackets.").fix(span, name.text),
            false => problem.hint("To multiply, write `*`. For one number of a list, write `[…]`."),
        })
    }

    pub fn call_function(&mut self, span: Span, function: usize, arguments: Vec<Expr>) -> Expr {
        if let Some(impurity) = self.finished[function].impurity {
            self.taint(span, impurity);
        }
        self.spend(2);
        self.traits.calls.push(function);
        self.traits.most_steps += self.finished[function].most_steps;
        self.node(span, self.module.functions[function].result, Node::Call(function, arguments))
    }

    fn builtin(&mut self, span: Span, builtin: &Builtin, mut arguments: Vec<Expr>) -> Expr {
        self.spend(builtin.steps - 1);
        if builtin.draws() {
            self.taint(span, DRAWS);
        }
        match builtin.meaning {
            builtins::Meaning::Plain(operation) => self.apply(span, builtin.result, operation, arguments),
            builtins::Meaning::Random => self.random_up_to(span, 1.0),
            builtins::Meaning::Chance => {
                let operands = Box::new([arguments.remove(0), self.random_up_to(span, 1.0)]);
                self.node(span, Truth, Node::Compare(Comparison::GREATER, operands))
            }
            builtins::Meaning::Anywhere => {
                let parts = vec![self.random_up_to(span, SIZE), self.random_up_to(span, SIZE)];
                self.apply(span, Vector, Operation::Vector, parts)
            }
        }
    }

    fn random_up_to(&mut self, span: Span, top: f64) -> Expr {
        let ends = vec![self.number(span, 0.0), self.number(span, top)];
        self.apply(span, Number, Operation::Draw(Draw::Between), ends)
    }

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
        if item.is_none() != matches!(gathering, Gathering::Count | Gathering::Any | Gathering::OneOf) {
            let what = if item.is_some() { "only a group" } else { "a value for each member" };
            let help = BUILTINS.iter().find(|it| it.name == name.text).map_or(help, |it| it.help);
            return self.refuse(span, format!("`{}` takes {what}", name.text), help);
        }
        let adds = matches!(gathering, Gathering::Sum | Gathering::Mean);
        let (item, group) = self.group(span, group, |it| {
            it.spend(if gathering == Gathering::OneOf { 8 } else { 2 });
            item.map(|item| if adds { it.value(item) } else { it.typed(item, Number) })
        });
        if gathering == Gathering::OneOf {
            self.taint(name.span, DRAWS);
        }
        let ty = match item.as_ref().map(|item| item.ty) {
            _ if gathering == Gathering::Any => Truth,
            Some(ty @ (Vector | Unknown)) if adds => ty,
            _ => Number,
        };
        self.node(span, ty, Node::Gather(gathering, item.map(Box::new), group.into()))
    }

    /// `check` has the group's member in scope.
    pub fn group<T>(
        &mut self,
        span: Span,
        group: &syntax::Group<'t>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, Group) {
        let count = self.typed(&group.count, Number);
        let most_rounds = match count.node {
            Node::Number(rounds) => rounds,
            Node::Setting(index) if let Some(own) = index.checked_sub(self.world.settings.len()) => {
                self.outline.settings[own].range.max
            }
            _ => f64::INFINITY,
        };
        let ((member, condition, checked), steps) = self.repeating(most_rounds, |it| {
            let member = it.local(group.member, Number);
            let condition = group.condition.as_ref().map(|condition| it.typed(condition, Truth));
            (member, condition, check(it))
        });
        (checked, Group { site: self.site(span, Number), member, count, condition, steps })
    }
}
