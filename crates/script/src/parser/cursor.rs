//! A place in one line. After a mistake it stands at the line's end, and reports nothing more.

use crate::habits::command_hint;
use crate::lexer::{Kind, RESERVED, Token};
use crate::syntax::Name;
use source::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Behaviours,
    World,
}

pub struct Cursor<'a, 't> {
    pub text: &'t str,
    pub dialect: Dialect,
    tokens: &'a [Token<'t>],
    at: usize,
    pub has_failed: bool,
    pub problems: &'a mut Vec<Diagnostic>,
    /// These two bound the depth of an expression's tree.
    pub nesting: usize,
    pub operators: usize,
}

impl<'a, 't> Cursor<'a, 't> {
    pub fn new(
        text: &'t str,
        dialect: Dialect,
        tokens: &'a [Token<'t>],
        problems: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self { text, dialect, tokens, at: 0, has_failed: false, problems, nesting: 0, operators: 0 }
    }

    /// One at the start of a line under this one's.
    pub fn inner<'b>(&'b mut self, tokens: &'b [Token<'t>]) -> Cursor<'b, 't> {
        Cursor::new(self.text, self.dialect, tokens, self.problems)
    }

    pub fn is_in_world(&self) -> bool {
        self.dialect == Dialect::World
    }

    /// The index of the next word among `choices`. `what` is one of them: "colour".
    pub fn one_of(&mut self, what: &str, choices: &[&str]) -> usize {
        let advice = format!("There are {}.", choices.join(", "));
        let Some(word) = self.take_kind(Kind::Name) else {
            self.miss(&format!("The {what}"), &advice);
            return 0;
        };
        choices.iter().position(|it| *it == word.text).unwrap_or_else(|| {
            let problem =
                Diagnostic::error(word.span, format!("There is no {what} `{}`", source::shorten(word.text)));
            self.fail(problem.suggest(word.text, choices.iter().copied(), &advice));
            0
        })
    }

    pub fn rest(&self) -> &'a [Token<'t>] {
        &self.tokens[self.at..]
    }

    pub fn peek(&self) -> Option<&'a Token<'t>> {
        self.rest().first()
    }

    pub fn is_at(&self, words: &[&str]) -> bool {
        self.peek().is_some_and(|token| token.is_any(words))
    }

    /// Of the next token, or else the end of the line.
    pub fn here(&self) -> Span {
        self.peek().map_or(Span::at(self.last().end), |token| token.span)
    }

    /// Of the token just taken.
    pub fn last(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    pub fn take_if(&mut self, is_wanted: impl Fn(&Token) -> bool) -> Option<Name<'t>> {
        let &Token { text, span, .. } = self.peek().filter(|token| is_wanted(token))?;
        self.at += 1;
        Some(Name { text, span })
    }

    pub fn take_any(&mut self, words: &[&str]) -> Option<Name<'t>> {
        self.take_if(|token| token.is_any(words))
    }

    pub fn take(&mut self, word: &str) -> bool {
        self.take_any(&[word]).is_some()
    }

    pub fn take_kind(&mut self, kind: Kind) -> Option<Name<'t>> {
        self.take_if(|token| token.kind == kind)
    }

    pub fn fail(&mut self, problem: Diagnostic) {
        if !self.has_failed {
            self.has_failed = true;
            self.problems.push(problem);
        }
        self.at = self.tokens.len();
    }

    pub fn refuse(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.fail(Diagnostic::error(span, message).hint(hint));
    }

    /// Reports that `what` belongs here, unless what stands here is a known slip.
    pub fn miss(&mut self, what: &str, hint: &str) {
        let message = match self.peek() {
            Some(token) => {
                format!("{what} belongs here, not `{}`", source::shorten(&self.text[token.span.bytes()]))
            }
            None => format!("{what} is missing at the end of this line"),
        };
        let span = self.peek().map_or(self.last(), |token| token.span);
        let problem = self.slip().unwrap_or_else(|| Diagnostic::error(span, message).hint(hint));
        self.fail(problem);
    }

    fn slip(&self) -> Option<Diagnostic> {
        let (before, token) = (self.tokens.get(self.at.checked_sub(1)?)?, self.peek()?);
        let (span, after) = (token.span, self.rest().get(1));
        let is_joined_number = |it: &Token| it.kind == Kind::Number && it.span.start == span.end;
        let error = |message: &str, hint: &str| Diagnostic::error(span, message).hint(hint);
        Some(match token.text {
            _ if token.kind == Kind::String => return None,
            "," if before.kind == Kind::Number
                && let Some(digits) = after.filter(|it| is_joined_number(it)) =>
            {
                let hint =
                    "Write decimals with a point, thousands with no separator, and a vector as `vec(x, y)`.";
                let problem = error("This number has a comma", hint);
                // 1,000 could be either, and (1,2) a pair.
                let is_decimal = digits.text.len() != 3 && !self.tokens.iter().any(|it| it.is("("));
                if is_decimal || before.text == "0" { problem.fix(span, ".") } else { problem }
            }
            "in" | "not" if token.is("in") || after.is_some_and(|it| it.is("in")) => {
                error("`in` does not test for a member here", "Write `x == 1 or x == 2`.")
            }
            "-" if before.is(")") && after.is_some_and(|it| it.is(">")) => {
                error("A `def` does not name the type of its result", "Leave out the `->` and the type.")
            }
            "=" if before.is_any(&["%", "^"]) && before.span.end == span.start => Diagnostic::error(
                before.span.to(span),
                format!("There is no `{}=` in this language", before.text),
            )
            .hint(format!("Write `x = x {} 2`.", before.text)),
            "for" if self.tokens[..self.at].iter().any(|it| it.is("[")) => {
                error("A list cannot be built by a loop", "For ten zeros, write `var NAME[10] = 0`.")
            }
            "," if self.is_in_world() && self.tokens[..self.at].iter().any(|it| it.is("(")) => {
                error("A comma cannot stand here", "A place is written `vec(x, y)`.")
            }
            "within" => error(
                "A group cannot stand by itself",
                "Write `any(KIND within 50)`, `count(…)` or `nearest(…)`.",
            ),
            "(" if before.is("die") => error("`die` takes no brackets", "Write `die` alone, or `kill WHO`."),
            _ if self.is_in_world()
                && token.kind != Kind::Symbol
                && before.kind == Kind::Name
                && let Some(hint) = command_hint(before.text) =>
            {
                Diagnostic::error(
                    before.span.to(span),
                    format!("`{}` is not written like this here", before.text),
                )
                .hint(hint)
            }
            "is" => error("There is no `is` in this language", "Compare with `==` or `!=`."),
            "then" => error("There is no `then` in this language", "Write `:`.")
                .fix(Span { start: before.span.end, ..span }, ":"),
            ")" | "]" if self.tokens[..=self.at].iter().map(Token::depth_change).sum::<isize>() < 0 => {
                error("This bracket closes nothing", "Remove it, or add the one that opens it.").fix(span, "")
            }
            _ if before.kind == Kind::Number
                && before.span.end == span.start
                && (token.kind == Kind::Name || token.is("(")) =>
            {
                error("An operator is missing after this number", "To multiply, write `*`.")
                    .fix(Span::at(span.start), " * ")
            }
            _ => return None,
        })
    }

    pub fn expect(&mut self, word: &str, hint: &str) {
        if !self.take(word) {
            self.miss(&format!("`{word}`"), hint);
        }
    }

    pub fn close(&mut self, opener: Span, closer: &str) {
        if self.peek().is_none() {
            let problem =
                Diagnostic::error(opener, "This bracket is never closed").hint(format!("Add a `{closer}`."));
            return self.fail(problem);
        }
        self.expect(closer, "Put an operator between two values, or a comma between two arguments.");
    }

    pub fn finish(&mut self) {
        if self.peek().is_some() {
            self.miss(
                "The end of the line",
                "Put an operator between two values, and each statement on its own line.",
            );
        }
    }

    /// One that is being given a meaning. `example` shows the whole line.
    pub fn new_name(&mut self, example: &str) -> Name<'t> {
        let missing = Name { text: "", span: self.here() };
        let Some(name) = self.take_kind(Kind::Name) else {
            self.miss("A name", example);
            return missing;
        };
        if RESERVED.contains(&name.text) {
            self.refuse(name.span, format!("`{}` is a reserved word", name.text), "Choose another name.");
            return missing;
        }
        if self.peek().is_some_and(|next| next.is("-") && next.span.start == name.span.end) {
            let problem = Diagnostic::error(self.here(), "A name cannot hold a `-`").hint("Write `_`.");
            self.fail(problem.fix(self.here(), "_"));
        }
        name
    }

    /// Items between commas, up to `closer`. A last comma may be left in.
    pub fn list<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let (opener, mut items) = (self.last(), vec![]);
        while self.peek().is_some_and(|next| !next.is(closer)) {
            items.push(item(self));
            if !self.take(",") {
                break;
            }
        }
        self.close(opener, closer);
        items
    }
}
