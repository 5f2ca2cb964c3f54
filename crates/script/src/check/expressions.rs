//! The type of each expression. Calls and groups are in `calls`.

use super::checker::{Checker, Meaning};
use crate::builtins::{PREFIXES, SLOW, habit};
use crate::maths::{Binary, Unary};
use crate::syntax::{self, Form, Name};
use crate::tree::Type::{Nothing, Number, Truth, Unknown, Vector};
use crate::tree::{Arithmetic, Comparison, Expr, Node, Operation, Type};
use source::{Diagnostic, Span};

impl<'t> Checker<'t> {
    /// One that must give a value, of any type.
    pub fn value(&mut self, written: &syntax::Expr<'t>) -> Expr {
        let value = self.expression(written);
        if value.ty != Nothing {
            return value;
        }
        let message = format!("`{}` gives no value", self.written(written.span));
        self.refuse(written.span, message, "End its `def` with `return` and a value.")
    }

    pub fn typed(&mut self, written: &syntax::Expr<'t>, wanted: Type) -> Expr {
        let value = self.value(written);
        self.expect(written.span, value, wanted)
    }

    pub fn expect(&mut self, span: Span, value: Expr, wanted: Type) -> Expr {
        if value.ty.fits(wanted) {
            return value;
        }
        let text = self.written(span);
        let hint = match (value.ty, wanted) {
            _ if let Some(hint) = self.untyped_parameter(span, &value, wanted) => hint,
            (Number, Truth) if matches!(value.node, Node::Number(_)) => {
                "Write `true` or `false`, or a whole comparison on each side: `x == 1 or x == 2`.".into()
            }
            (Number, Truth) => "Compare it with something, as with `> 0`.".into(),
            (Vector, _) => "Take a part with `.x` or `.y`, or its `length(…)`.".into(),
            _ => "Make one with `vec(x, y)`.".into(),
        };
        self.refuse(
            span,
            format!("`{text}` is {}, but {} belongs here", value.ty.noun(), wanted.noun()),
            hint,
        )
    }

    /// The advice where a parameter is a number only because it was given no type.
    fn untyped_parameter(&self, span: Span, value: &Expr, wanted: Type) -> Option<String> {
        let is_parameter = matches!(value.node, Node::Local(index) if index < self.function.parameter_count);
        let (name, ty) = (self.written(span), if wanted == Truth { "truth" } else { "vector" });
        (is_parameter && value.ty == Number)
            .then(|| format!("A parameter is a number unless its `def` says otherwise: `{name}: {ty}`."))
    }

    pub fn expression(&mut self, written: &syntax::Expr<'t>) -> Expr {
        let span = written.span;
        match &written.form {
            Form::Broken => self.unknown(span),
            Form::Number(value) => self.number(span, *value),
            Form::Truth(value) => self.node(span, Truth, Node::Number(f64::from(*value))),
            Form::Name(text) => self.read_name(Name { text, span }),
            Form::Unary(operator, operand) => self.unary(span, operator, operand),
            Form::Binary(operator, operands) => self.binary(span, *operator, operands),
            Form::Choice(parts) => self.choice(span, parts),
            Form::Call(name, arguments) => self.call(span, *name, arguments),
            Form::Gather(name, item, group) => self.gather(span, *name, item.as_deref(), group),
            Form::Index(parts) => self.element(span, parts),
            Form::Member(owner, name) => self.member(span, owner, *name),
        }
    }

    pub fn apply(&mut self, span: Span, ty: Type, operation: Operation, operands: Vec<Expr>) -> Expr {
        self.node(span, ty, Node::Apply(operation, operands))
    }

    fn unary(&mut self, span: Span, operator: &str, operand: &syntax::Expr<'t>) -> Expr {
        match operator {
            "not" => {
                let operand = self.typed(operand, Truth);
                self.node(span, Truth, Node::Not(operand.into()))
            }
            "deg" => {
                let (degrees, pi) = (self.typed(operand, Number), self.number(span, std::f64::consts::PI));
                let (product, half_turn) =
                    (self.arithmetic(span, "*", degrees, pi), self.number(span, 180.0));
                self.arithmetic(span, "/", product, half_turn)
            }
            _ => {
                let operand = self.value(operand);
                let ty = if operand.ty == Truth { Number } else { operand.ty };
                match operand.node {
                    _ if operator == "+" => Expr { ty, ..operand },
                    Node::Number(value) => Expr { ty, node: Node::Number(-value), ..operand },
                    _ => self.apply(span, ty, Operation::Unary(Unary::Negate), vec![operand]),
                }
            }
        }
    }

    fn binary(&mut self, span: Span, operator: Name, [left, right]: &[syntax::Expr<'t>; 2]) -> Expr {
        let text = operator.text;
        match text {
            "and" | "or" => {
                let operands = Box::new([self.typed(left, Truth), self.typed(right, Truth)]);
                self.node(span, Truth, Node::Logic { stops_at: text == "or", operands })
            }
            "+" | "-" | "*" | "/" => {
                let (left, right) = (self.value(left), self.value(right));
                self.arithmetic(span, text, left, right)
            }
            "%" | "^" => {
                let operands = vec![self.typed(left, Number), self.typed(right, Number)];
                let function = if text == "%" { Binary::Remainder } else { Binary::Power };
                self.spend(SLOW);
                self.apply(span, Number, Operation::Binary(function), operands)
            }
            _ => {
                let first = self.value(left);
                let ty = if matches!(text, "==" | "!=") && matches!(first.ty, Vector | Unknown) {
                    first.ty
                } else {
                    Number
                };
                let operands = Box::new([self.expect(left.span, first, ty), self.typed(right, ty)]);
                self.node(span, Truth, Node::Compare(Comparison::written(text), operands))
            }
        }
    }

    pub fn arithmetic(&mut self, span: Span, operator: &str, left: Expr, right: Expr) -> Expr {
        let (operation, mixtures): (_, &[_]) = match operator {
            "+" => (Arithmetic::Add, &[(true, true)]),
            "-" => (Arithmetic::Subtract, &[(true, true)]),
            "*" => (Arithmetic::Multiply, &[(true, false), (false, true)]),
            _ => (Arithmetic::Divide, &[(true, false)]),
        };
        let ty = match (left.ty == Vector, right.ty == Vector) {
            _ if left.ty == Unknown || right.ty == Unknown => Unknown,
            (false, false) => Number,
            vectors if mixtures.contains(&vectors) => Vector,
            _ => {
                let message = format!("`{operator}` cannot join {} and {}", left.ty.noun(), right.ty.noun());
                return self.refuse(
                    span,
                    message,
                    "Vectors are added to vectors, and multiplied or divided by numbers.",
                );
            }
        };
        self.apply(span, ty, Operation::Arithmetic(operation), vec![left, right])
    }

    fn choice(&mut self, span: Span, [condition, first, other]: &[syntax::Expr<'t>; 3]) -> Expr {
        let parts = [self.typed(condition, Truth), self.value(first), self.value(other)];
        let [_, a, b] = parts.each_ref().map(|part| part.ty);
        match a.joined(b) {
            Some(ty) => self.node(span, ty, Node::Choice(parts.into())),
            None => self.refuse(
                span,
                format!("One side of this gives {}, and the other {}", a.noun(), b.noun()),
                "Make both the same.",
            ),
        }
    }

    fn element(&mut self, span: Span, [list, index]: &[syntax::Expr<'t>; 2]) -> Expr {
        let (variable, is_parents) = match &list.form {
            Form::Name(name) if let Some(Meaning::Variable(variable)) = self.meaning(name) => {
                (Some(variable), false)
            }
            Form::Member(owner, name) if matches!(owner.form, Form::Name("parent")) => {
                (self.parents_variable(owner.span, *name), true)
            }
            _ => {
                if self.expression(list).ty != Unknown {
                    let message = format!("`{}` is not a list", self.written(list.span));
                    self.refuse(list.span, message, "Only a `var` can be one, and it has one index.");
                }
                (None, false)
            }
        };
        let index = self.typed(index, Number);
        match variable {
            Some(variable) => self.load(span, variable, Some(index), is_parents),
            None => self.unknown(span),
        }
    }

    fn member(&mut self, span: Span, owner: &syntax::Expr<'t>, name: Name<'t>) -> Expr {
        if let Form::Name("parent") = owner.form {
            return match self.parents_variable(owner.span, name) {
                Some(variable) => self.load(span, variable, None, true),
                None => self.unknown(span),
            };
        }
        if let Some(problem) = self.needless_prefix(owner, name) {
            return self.report(problem);
        }
        let vector = self.value(owner);
        match (vector.ty, name.text) {
            (Unknown, _) => self.unknown(span),
            (Vector, "x" | "y") => {
                self.apply(span, Number, Operation::Part((name.text == "y").into()), vec![vector])
            }
            (ty, part) => {
                let message =
                    format!("`{}` is {}, and has no `.{part}`", self.written(owner.span), ty.noun());
                let hint = self.untyped_parameter(owner.span, &vector, Vector);
                self.refuse(span, message, hint.unwrap_or("A vector has `.x` and `.y`.".into()))
            }
        }
    }

    /// `self.fear` or `math.pi`.
    pub fn needless_prefix(&self, owner: &syntax::Expr, name: Name) -> Option<Diagnostic> {
        let Form::Name(prefix) = owner.form else { return None };
        let span = Span { end: name.span.start, ..owner.span };
        let hint =
            habit(name.text).map_or(format!("Write `{}` by itself.", name.text), |(_, hint)| hint.into());
        let problem = Diagnostic::error(span, format!("There is no `{prefix}` here")).hint(hint);
        (PREFIXES.contains(&prefix) && self.meaning(prefix).is_none()).then(|| problem.fix(span, ""))
    }
}
