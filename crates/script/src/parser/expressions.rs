//! Expressions, from the loosest operator to the tightest.

use super::cursor::Cursor;
use crate::habits::{PREFIXES, habit};
use crate::lexer::{Kind, RESERVED, value_of};
use crate::syntax::{Expr, Form, Group, Name, Source};
use source::{Diagnostic, MAX_NESTING, Span};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
/// In one expression. It keeps every walk over a tree within the stack.
const MOST_OPERATORS: usize = 256;
const GROUP: &str = "Write `i in range(3)`, which gives 0, 1 and 2.";

impl<'t> Cursor<'_, 't> {
    /// One that is part of no other.
    pub fn expression(&mut self) -> Expr<'t> {
        self.counting_operators(Self::choice)
    }

    /// That of a `for` line.
    pub fn whole_group(&mut self) -> Group<'t> {
        self.counting_operators(Self::group)
    }

    /// Past the limit it reads on to count them, but builds no more of the tree.
    fn counting_operators<T>(&mut self, read: fn(&mut Self) -> T) -> T {
        let (start, whole) = (self.here(), read(self));
        let count = std::mem::take(&mut self.operators);
        if count > MOST_OPERATORS {
            let message =
                format!("This expression has {count} operators, over the limit of {MOST_OPERATORS}");
            self.refuse(start.to(self.last()), message, "Give a part a name, with `let` or `def`.");
        }
        whole
    }

    /// The same, where a `=` after it can only be a slip for `==`.
    pub fn condition(&mut self) -> Expr<'t> {
        let condition = self.expression();
        self.refuse_assignment();
        if self.has_failed { self.broken() } else { condition }
    }

    pub fn refuse_assignment(&mut self) {
        if let Some(Name { span, .. }) = self.take_any(&["="]) {
            let problem = Diagnostic::error(span, "`=` gives a value, and does not compare");
            self.fail(problem.hint("To compare, write `==`.").fix(span, "=="));
        }
    }

    pub fn broken(&self) -> Expr<'t> {
        Expr { span: self.last(), form: Form::Broken }
    }

    fn since(&self, start: Span, form: Form<'t>) -> Expr<'t> {
        if self.has_failed || self.operators > MOST_OPERATORS {
            self.broken()
        } else {
            Expr { span: start.to(self.last()), form }
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Expr<'t>) -> Expr<'t> {
        if self.nesting == MAX_NESTING {
            let message = format!("This is {} levels deep, over the limit of {MAX_NESTING}", MAX_NESTING + 1);
            self.refuse(self.last(), message, "Give a part a name, with `let` or `def`.");
            return self.broken();
        }
        self.nesting += 1;
        let inner = read(self);
        self.nesting -= 1;
        inner
    }

    fn operator(&mut self, words: &[&str]) -> Option<Name<'t>> {
        let operator = self.take_any(words)?;
        self.operators += 1;
        Some(operator)
    }

    fn chain(&mut self, words: &[&str], operand: fn(&mut Self) -> Expr<'t>) -> Expr<'t> {
        let (start, mut left) = (self.here(), operand(self));
        while let Some(operator) = self.operator(words) {
            let operands = Box::new([left, operand(self)]);
            left = self.since(start, Form::Binary(operator, operands));
        }
        left
    }

    fn choice(&mut self) -> Expr<'t> {
        let (start, first) = (self.here(), self.either());
        if self.operator(&["if"]).is_none() {
            return first;
        }
        let condition = self.either();
        self.refuse_assignment();
        let as_group =
            if self.is_in_world() { " For a group, write `r in rabbits if r.energy > 5`." } else { "" };
        self.expect("else", &format!("Write `A if CONDITION else B`.{as_group}"));
        let other = self.nested(Self::choice);
        self.since(start, Form::Choice(Box::new([condition, first, other])))
    }

    fn either(&mut self) -> Expr<'t> {
        self.chain(&["or"], |it| it.chain(&["and"], Self::negation))
    }

    fn negation(&mut self) -> Expr<'t> {
        let Some(not) = self.take_any(&["not"]) else { return self.comparison() };
        let operand = self.nested(Self::negation);
        self.since(not.span, Form::Unary(not.text, operand.into()))
    }

    fn comparison(&mut self) -> Expr<'t> {
        let (start, left) = (self.here(), self.sum());
        let Some(operator) = self.operator(&COMPARISONS) else { return left };
        let (from, right) = (self.here(), self.sum());
        if self.is_at(&COMPARISONS) {
            let middle = &self.text[from.to(self.last()).bytes()];
            // After a `not`, the two halves would need brackets.
            let is_negated = self.text[..start.start.byte as usize].trim_end().ends_with("not");
            let problem =
                Diagnostic::error(self.here(), "Comparisons do not chain").hint("Write `a < b and b < c`.");
            self.fail(if is_negated {
                problem
            } else {
                problem.fix(Span::at(self.last().end), format!(" and {middle}"))
            });
        }
        self.since(start, Form::Binary(operator, Box::new([left, right])))
    }

    fn sum(&mut self) -> Expr<'t> {
        self.chain(&["+", "-"], |it| it.chain(&["*", "/", "%"], Self::signed))
    }

    fn signed(&mut self) -> Expr<'t> {
        let Some(sign) = self.take_any(&["-", "+"]) else { return self.power() };
        let operand = self.nested(Self::signed);
        self.since(sign.span, Form::Unary(sign.text, operand.into()))
    }

    fn power(&mut self) -> Expr<'t> {
        let (start, base) = (self.here(), self.suffixed());
        let Some(operator) = self.operator(&["^"]) else { return base };
        let exponent = self.nested(Self::signed);
        self.since(start, Form::Binary(operator, Box::new([base, exponent])))
    }

    fn suffixed(&mut self) -> Expr<'t> {
        let (start, mut base) = (self.here(), self.atom());
        while let Some(suffix) = self.operator(&["[", ".", "deg"]) {
            let form = match suffix.text {
                "[" => {
                    let index = self.nested(Self::choice);
                    self.close(suffix.span, "]");
                    Form::Index(Box::new([base, index]))
                }
                "." => Form::Member(base.into(), self.member(start.to(suffix.span))),
                _ => Form::Unary(suffix.text, base.into()),
            };
            base = self.since(start, form);
        }
        base
    }

    /// `owner` is all before it, with the point.
    fn member(&mut self, owner: Span) -> Name<'t> {
        let Some(name) = self.take_kind(Kind::Name) else {
            self.miss("A name", "Write `v.x`, or `parent.NAME`.");
            return Name { text: "", span: owner };
        };
        if self.is_at(&["("])
            && self.is_in_world()
            && !PREFIXES.contains(&self.text[owner.bytes()].trim_end_matches('.'))
        {
            let hint = match name.text {
                "die" => "Write `kill WHO`.".into(),
                deed => format!("Write `with` and who is to do it, and under that `{deed}(…)`."),
            };
            self.refuse(owner, "There are no methods in this language", hint);
        } else if self.is_at(&["("]) {
            let problem = Diagnostic::error(owner, "There are no modules or methods in this language");
            let is_module = PREFIXES.contains(&self.text[owner.bytes()].trim_end_matches('.'));
            let hint = habit(name.text)
                .map_or(format!("Call `{}(…)` by itself.", name.text), |(_, hint)| hint.into());
            let problem = problem.hint(hint);
            self.fail(if is_module { problem.fix(owner, "") } else { problem });
        }
        name
    }

    fn atom(&mut self) -> Expr<'t> {
        let start = self.here();
        let is_value =
            |text: &str| !RESERVED.contains(&text) || ["parent", "me", "at", "none"].contains(&text);
        let form = if let Some(number) = self.take_kind(Kind::Number) {
            Form::Number(value_of(number.text))
        } else if let Some(truth) = self.take_any(&["true", "false"]) {
            Form::Truth(truth.text == "true")
        } else if let Some(name) = self.take_if(|token| token.kind == Kind::Name && is_value(token.text)) {
            if self.take("(") { self.call(name) } else { Form::Name(name.text) }
        } else if self.take("(") {
            let inner = self.nested(Self::choice);
            self.refuse_assignment();
            self.close(start, ")");
            inner.form
        } else {
            let hint = match self.peek() {
                Some(token) if token.kind == Kind::String => {
                    "Words are never values here. Use numbers for states, and `#` for a remark."
                }
                Some(token) if token.is("[") => {
                    "A list is declared as `var q = [1, 2]`, or `var q[3] = 0`, and changed one number at a time: `q[0] = 1`."
                }
                _ => "Write a number, a name, or an expression in brackets.",
            };
            self.miss("A value", hint);
            Form::Broken
        };
        self.since(start, form)
    }

    fn call(&mut self, name: Name<'t>) -> Form<'t> {
        let (opener, mut group) = (self.last(), None);
        if matches!(self.rest(), [_, word, ..] if word.is("in") || word.is("within") && self.is_in_world()) {
            let group = self.group();
            self.close(opener, ")");
            return Form::Gather(name, None, group.into());
        }
        let mut arguments = self.list(")", |it| {
            if matches!(it.rest(), [name, sign, ..] if name.kind == Kind::Name && sign.is("=")) {
                it.refuse(
                    it.here(),
                    "A value in brackets takes no name",
                    "Give the values in order. To compare, write `==`.",
                );
            }
            let argument = it.nested(Self::choice);
            it.refuse_assignment();
            if it.take("for") {
                group = Some(it.group());
            }
            argument
        });
        match group {
            Some(group) if arguments.len() == 1 => {
                Form::Gather(name, arguments.pop().map(Box::new), group.into())
            }
            Some(_) => {
                self.refuse(
                    name.span,
                    "A group must stand alone in its brackets",
                    "Write `sum(q[i] for i in range(3))`.",
                );
                Form::Broken
            }
            None => Form::Call(name, arguments),
        }
    }

    fn group(&mut self) -> Group<'t> {
        let is_named = !self.is_in_world() || self.rest().get(1).is_some_and(|it| it.is("in"));
        let member = if is_named { self.new_name(GROUP) } else { Name { text: "", span: self.here() } };
        if is_named {
            self.expect("in", GROUP);
        }
        let source = if self.is_in_world() && !self.is_at(&["range"]) {
            let kind = self.new_name("Write `r in rabbits`, or `r in rabbits within 50`.");
            Source::Kind(kind, self.take("within").then(|| self.nested(Self::either)))
        } else {
            Source::Range(self.range())
        };
        let condition = self.take("if").then(|| self.nested(Self::either));
        self.refuse_assignment();
        Group { member, source, condition }
    }

    fn range(&mut self) -> Expr<'t> {
        self.expect(
            "range",
            "Behaviours loop over `range(N)`. For a list `q` of 3, write `i in range(3)` and `q[i]`.",
        );
        self.expect("(", GROUP);
        let (opener, count) = (self.last(), self.nested(Self::choice));
        if self.is_at(&[","]) {
            self.refuse(
                self.here(),
                "`range` takes one number, and starts at 0",
                "To start elsewhere, add to the member.",
            );
        }
        self.close(opener, ")");
        count
    }
}
