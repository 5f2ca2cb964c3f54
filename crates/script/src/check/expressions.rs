//! The type of each expression. Calls are in `calls`, and groups in `groups`.

use super::checker::{Checker, Meaning};
use crate::builtins::SLOW;
use crate::habits::{PREFIXES, habit};
use crate::maths::{Binary, Unary};
use crate::syntax::{self, Form, Name};
use crate::tree::Type::{Nothing, Number, Truth, Unknown, Vector};
use crate::tree::{Arithmetic, Comparison, Expr, Node, Operation, Owner, Type};
use crate::verbs::Verb;
use source::{Diagnostic, Span};

impl<'t> Checker<'t> {
    /// One that must give a value, of any type.
    pub fn value(&mut self, written: &syntax::Expr<'t>) -> Expr {
        let value = self.expression(written);
        if value.ty != Nothing {
            return value;
        }
        let message = format!("`{}` gives no value", self.written(written.span));
        let is_movement = matches!(value.node, Node::Board(..));
        let hint = if is_movement {
            "Give it a line of its own."
        } else {
            "End its `def` with `return` and a value."
        };
        self.refuse(written.span, message, hint)
    }

    /// One that settles the type of a variable or a local.
    pub fn first_value(&mut self, written: &syntax::Expr<'t>) -> Expr {
        let value = self.value(written);
        if value.ty != Type::Nobody {
            return value;
        }
        let hint = "For a variable, write `var NAME: KIND`. For a `let`, start from a value such as `nearest(KIND)`.";
        self.refuse(written.span, "`none` does not say what kind this will hold", hint)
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
            (Type::Creature(_), Truth) => "To ask if there is one, write `!= none`.".into(),
            (Type::Creature(_), Vector) => "Its place is `.at`.".into(),
            (_, Type::Creature(_)) => "Pick one with `nearest(…)` or `one_of(…)`.".into(),
            (Type::Creature(_) | Type::Nobody, _) => "Read one of its variables, as in `who.energy`.".into(),
            (Vector, _) => "Take a part with `.x` or `.y`, or its `length(…)`.".into(),
            _ => "Make one with `vec(x, y)`.".into(),
        };
        self.refuse(
            span,
            format!("`{text}` is {}, but {} belongs here", self.noun(value.ty), self.noun(wanted)),
            hint,
        )
    }

    /// The advice where a parameter is a number only because it was given no type.
    fn untyped_parameter(&self, span: Span, value: &Expr, wanted: Type) -> Option<String> {
        let is_parameter = matches!(value.node, Node::Local(index) if index < self.function.parameter_count);
        let ty = match wanted {
            Truth => "truth",
            Type::Creature(kind) => &self.module.physics.kinds[usize::from(kind)].name,
            _ => "vector",
        };
        let name = self.written(span);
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
                let operand = self.operand(operand);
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
                let (left, right) = (self.operand(left), self.operand(right));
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
                if first.ty.is_creature() && matches!(text, "==" | "!=") {
                    return self.same_creature(span, text, first, right);
                }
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

    /// A number or a vector.
    pub fn operand(&mut self, written: &syntax::Expr<'t>) -> Expr {
        let value = self.value(written);
        if value.ty.is_creature() { self.expect(written.span, value, Number) } else { value }
    }

    /// One that has died equals `none`.
    fn same_creature(&mut self, span: Span, operator: &str, first: Expr, right: &syntax::Expr<'t>) -> Expr {
        let mut second = self.value(right);
        if first.ty.joined(second.ty).is_none() {
            second = self.expect(right.span, second, first.ty);
        }
        let operands = [first, second].map(|it| match it.node {
            Node::Number(_) => it,
            _ => self.ask(span, Number, Verb::Living, vec![it]),
        });
        self.node(span, Truth, Node::Compare(Comparison::written(operator), operands.into()))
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
                format!("One side of this gives {}, and the other {}", self.noun(a), self.noun(b)),
                "Make both the same.",
            ),
        }
    }

    fn element(&mut self, span: Span, [list, index]: &[syntax::Expr<'t>; 2]) -> Expr {
        let variable = match &list.form {
            Form::Name(name) if let Some(Meaning::Variable(scope, variable)) = self.meaning(name) => {
                Some(((scope, variable), self.owner_in(scope)))
            }
            Form::Member(owner, name) if self.is_world() => {
                let (who, index) = (self.value(owner), self.typed(index, Number));
                return match who.ty {
                    Type::Creature(kind) => self.part_of(span, who, kind, *name, Some(index)),
                    Unknown => self.unknown(span),
                    _ => self.refuse(
                        list.span,
                        format!("`{}` is not a list", self.written(list.span)),
                        "Only a `var` can be one.",
                    ),
                };
            }
            Form::Member(owner, name) if matches!(owner.form, Form::Name("parent")) => {
                self.parents_variable(owner.span, *name).map(|variable| ((None, variable), Owner::Parent))
            }
            _ => {
                if self.expression(list).ty != Unknown {
                    let message = format!("`{}` is not a list", self.written(list.span));
                    self.refuse(list.span, message, "Only a `var` can be one, and it has one index.");
                }
                None
            }
        };
        let index = self.typed(index, Number);
        match variable {
            Some((variable, owner)) => self.load(span, variable, Some(index), owner),
            None => self.unknown(span),
        }
    }

    fn member(&mut self, span: Span, owner: &syntax::Expr<'t>, name: Name<'t>) -> Expr {
        if matches!(owner.form, Form::Name("parent")) && !self.is_world() {
            return match self.parents_variable(owner.span, name) {
                Some(variable) => self.load(span, (None, variable), None, Owner::Parent),
                None => self.unknown(span),
            };
        }
        if let Some(problem) = self.needless_prefix(owner, name) {
            return self.report(problem);
        }
        let vector = self.value(owner);
        match (vector.ty, name.text) {
            (Unknown, _) => self.unknown(span),
            (Type::Creature(kind), _) => self.part_of(span, vector, kind, name, None),
            (Vector, "x" | "y") => {
                self.apply(span, Number, Operation::Part((name.text == "y").into()), vec![vector])
            }
            (ty, part) => {
                let message =
                    format!("`{}` is {}, and has no `.{part}`", self.written(owner.span), ty.noun());
                let hint = self.untyped_parameter(owner.span, &vector, Vector);
                let hint = hint.map(|hint| {
                    if self.is_world() { format!("{hint} For a creature, write its kind.") } else { hint }
                });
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
        let is_meant = prefix == "me" && self.is_world();
        (PREFIXES.contains(&prefix) && !is_meant && self.meaning(prefix).is_none())
            .then(|| problem.fix(span, ""))
    }
}
