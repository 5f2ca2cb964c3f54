//! Calls of defs and built-in functions.

use super::board::is_board_function;
use super::checker::{Checker, Meaning};
use super::effects::Effect;
use crate::builtins::{self, BUILTINS, Builtin, GATHERINGS};
use crate::maths::Draw;
use crate::physics::SIZE;
use crate::syntax::{self, Form, Name};
use crate::tree::Type::{Number, Truth, Vector};
use crate::tree::{Comparison, Expr, Node, Operation, Type};
use source::{Diagnostic, Span};

impl<'t> Checker<'t> {
    pub fn call(&mut self, span: Span, name: Name<'t>, arguments: &[syntax::Expr<'t>]) -> Expr {
        let mut namesakes = BUILTINS.iter().filter(|it| it.name == name.text);
        let gathering = GATHERINGS.iter().find(|it| it.0 == name.text && self.is_built_in_function(it.0));
        match self.meaning(name.text) {
            Some(Meaning::Def(function)) => {
                let callee = &self.module.functions[function];
                let parameters = callee.locals[..callee.parameter_count].to_vec();
                if parameters.len() != arguments.len() {
                    let hint = format!(
                        "It is declared on line {}.",
                        self.outline.place(callee.site).span.start.line
                    );
                    return self.refuse_count(span, name, arguments.len(), &hint);
                }
                let arguments = self.arguments(arguments, &parameters);
                self.call_function(span, function, arguments)
            }
            Some(Meaning::Field(field)) if let [place] = arguments => self.cell_of(span, field, Some(place)),
            Some(Meaning::Field(_)) => {
                let hint =
                    format!("Write `{0}(vec(x, y))`, or `{0}` for the cell under a creature.", name.text);
                self.refuse_count(span, name, arguments.len(), &hint)
            }
            Some(Meaning::Broken) => self.unknown(span),
            Some(Meaning::Action | Meaning::WorldAction(_)) => self.refuse_action(name),
            Some(_) => self.refuse_call(span, name, arguments.is_empty()),
            None if self.declaration_of(name.text).is_some() => self.refuse_unknown(name),
            None if self.is_world() && is_board_function(name.text) => {
                self.call_on_board(span, name, arguments)
            }
            None if let Some(builtin) = namesakes.clone().find(|it| it.takes(arguments.len())) => {
                let arguments = self.arguments(arguments, builtin.parameters);
                self.builtin(span, builtin, arguments)
            }
            None if let Some(builtin) = namesakes.next() => {
                self.refuse_count(span, name, arguments.len(), builtin.help)
            }
            None if let (Some(_), true, &[syntax::Expr { form: Form::Name(text), span: kind }]) =
                (gathering, self.is_world(), arguments) =>
            {
                let source = syntax::Source::Kind(Name { text, span: kind }, None);
                self.gather(
                    span,
                    name,
                    None,
                    &syntax::Group { member: Name { text: "", span }, source, condition: None },
                )
            }
            None if let Some((_, _, help)) = gathering => {
                self.refuse(span, format!("`{}` takes a group", name.text), self.help_on(name.text, help))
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

    pub fn refuse_count(&mut self, span: Span, name: Name, count: usize, hint: &str) -> Expr {
        let values = if count == 1 { "1 value".into() } else { format!("{count} values") };
        self.refuse(span, format!("`{}` cannot take {values}", name.text), hint)
    }

    pub fn refuse_call(&mut self, span: Span, name: Name, has_no_arguments: bool) -> Expr {
        let problem = Diagnostic::error(span, format!("`{}` is not a function", name.text));
        self.report(match self.is_built_in_function(name.text) {
            true => problem.hint("Your own name hides the built-in function. Rename yours."),
            false if has_no_arguments => problem.hint("Write it without brackets.").fix(span, name.text),
            false => problem.hint("To multiply, write `*`. For one number of a list, write `[…]`."),
        })
    }

    pub fn call_function(&mut self, span: Span, function: usize, arguments: Vec<Expr>) -> Expr {
        let effects = self.finished[function].effects.clone();
        let is_allowed = effects.iter().all(|&effect| self.taint(span, effect));
        self.spend(2);
        self.traits.calls.push(function);
        self.traits.most_steps += self.finished[function].most_steps;
        let call = self.node(span, self.module.functions[function].result, Node::Call(function, arguments));
        if is_allowed && effects.contains(&Effect::Kills) { self.deadly(call) } else { call }
    }

    fn builtin(&mut self, span: Span, builtin: &Builtin, mut arguments: Vec<Expr>) -> Expr {
        self.spend(builtin.steps - 1);
        if builtin.draws() {
            self.taint(span, Effect::Draws);
        }
        match builtin.meaning {
            builtins::Lowering::Plain(operation) => self.apply(span, builtin.result, operation, arguments),
            builtins::Lowering::Random => self.random_up_to(span, 1.0),
            builtins::Lowering::Chance => {
                if matches!(arguments[0].node, Node::Number(share) if share > 1.0) {
                    let problem = Diagnostic::warning(span, "A chance over 1 always comes true");
                    self.problems.push(problem.hint("For 50%, write `chance(0.5)`."));
                }
                let operands = Box::new([arguments.remove(0), self.random_up_to(span, 1.0)]);
                self.node(span, Truth, Node::Compare(Comparison::GREATER, operands))
            }
            builtins::Lowering::Anywhere => {
                let parts = vec![self.random_up_to(span, SIZE), self.random_up_to(span, SIZE)];
                self.apply(span, Vector, Operation::Vector, parts)
            }
        }
    }

    fn random_up_to(&mut self, span: Span, top: f64) -> Expr {
        let ends = vec![self.number(span, 0.0), self.number(span, top)];
        self.apply(span, Number, Operation::Draw(Draw::Between), ends)
    }
}
