//! Statements, and the blocks that hold them.

use super::cursor::Cursor;
use crate::lexer::{ASSIGNMENTS, Kind, Token};
use crate::lines::{Line, TAB, indentation, margin_of, starts_declaration};
use crate::syntax::{Block, Branch, Name, Statement, Step};
use source::Diagnostic;

const WORLD_ONLY: &str =
    "Behaviours cannot change the world directly. In an action, `do` one of the world's actions.";

/// Statements of other languages, or of a world's text, and what to do without them.
#[rustfmt::skip]
const ABSENT: [(&[&str], &str); 7] = [
    (&["elseif", "elsif"], "Write `elif`."),
    (&["while"], "Every loop has a known length, as in `for i in range(10):`. To keep doing something, use `each tick:`."),
    (&["break", "continue"], "Put the rest of the loop under an `if`, or `return`."),
    (&["import", "from"], "Nothing needs importing. `sqrt`, `exp`, `random` and the rest are always there."),
    (&["global", "nonlocal"], "A `var` can be changed from any block."),
    (&["class", "try", "lambda"], "A creature's state is its `var` lines, and its methods are its `def` lines."),
    (&["spawn", "kill", "die", "with"], WORLD_ONLY),
];

/// The complaint for a line that starts with one of those. Such a word may also be somebody's own name.
pub fn absent_statement(tokens: &[Token]) -> Option<Diagnostic> {
    let (_, hint) = ABSENT.iter().find(|(words, _)| tokens[0].is_any(words))?;
    let is_header = tokens[tokens.len() - 1].is(":");
    let is_name =
        tokens.get(1).is_some_and(|next| next.is_any(&ASSIGNMENTS) || next.is_any(&["(", "["])) && !is_header;
    (!is_name).then(|| {
        Diagnostic::error(tokens[0].span, format!("There is no `{}` here", tokens[0].text)).hint(*hint)
    })
}

fn block<'t>(header: &mut Cursor<'_, 't>, lines: &[Line<'_, 't>]) -> Block<'t> {
    let (text, mut statements) = (header.text, Block::new());
    for line in lines {
        let mut cursor = header.inner(line.tokens);
        if !cursor.is_at(&["elif", "else"]) {
            statements.push(cursor.statement(line));
            continue;
        }
        match statements.last_mut().map(|it| &mut it.step) {
            Some(Step::If(branches)) if branches.last().is_some_and(|it| it.condition.is_some()) => {
                branches.push(cursor.branch(line))
            }
            _ => {
                let message = format!("This `{}` follows no `if`", line.tokens[0].text);
                let problem = Diagnostic::error(line.tokens[0].span, message)
                    .hint("Start it in the same column as its `if`.");
                let outdented = " ".repeat(indentation(text, &line.tokens[0]).saturating_sub(TAB) as usize);
                cursor.fail(if outdented.is_empty() {
                    problem
                } else {
                    problem.fix(margin_of(text, &line.tokens[0]), outdented)
                });
            }
        }
    }
    statements
}

impl<'t> Cursor<'_, 't> {
    fn statement(&mut self, line: &Line<'_, 't>) -> Statement<'t> {
        let start = self.here();
        if self.is_at(&["if"]) {
            let branch = self.branch(line);
            return Statement { span: branch.span, step: Step::If(vec![branch]) };
        }
        if self.take("for") {
            let group = self.whole_group();
            return Statement { span: start.to(self.last()), step: Step::For(group, self.body(line)) };
        }
        if self.is_in_world() && self.take("with") {
            let who = self.condition();
            return Statement { span: start.to(self.last()), step: Step::With(who, self.body(line)) };
        }
        let statement = self.simple_statement();
        self.refuse_block(line);
        statement
    }

    fn branch(&mut self, line: &Line<'_, 't>) -> Branch<'t> {
        let (start, is_last) = (self.here(), self.is_at(&["else"]));
        self.take_kind(Kind::Name);
        let mut condition = (!is_last).then(|| self.condition());
        if is_last && self.take("if") {
            let span = start.to(self.last());
            self.fail(
                Diagnostic::error(span, "There is no `else if` in this language")
                    .hint("Write `elif`.")
                    .fix(span, "elif"),
            );
            condition = Some(self.broken());
        }
        Branch { span: start.to(self.last()), condition, body: self.body(line) }
    }

    pub fn colon(&mut self) {
        if self.peek().is_none() {
            let problem = Diagnostic::error(self.last(), "This line needs a `:` at its end");
            self.fail(problem.hint("A line that opens a block ends in a colon.").fix(self.here(), ":"));
        }
        self.expect(":", "A line that opens a block ends in a colon.");
    }

    /// The colon that ends a header, and then one statement or an indented block.
    pub fn body(&mut self, line: &Line<'_, 't>) -> Block<'t> {
        self.colon();
        if self.peek().is_some() {
            let statement = self.simple_statement();
            self.refuse_block(line);
            return vec![statement];
        }
        if line.block.is_empty() {
            self.refuse(
                line.span(),
                "Nothing is indented under this line",
                "Indent its statements by four spaces more.",
            );
            return vec![Statement { span: line.span(), step: Step::Broken }];
        }
        block(self, &line.block)
    }

    pub fn refuse_block(&mut self, line: &Line<'_, 't>) {
        if let Some(first) = line.block.first() {
            let spaces = " ".repeat(indentation(self.text, &line.tokens[0]) as usize);
            let problem =
                Diagnostic::error(first.span(), "This line is indented, but the one above it opens no block");
            let hint = "Line it up with the one above. To continue an expression, put brackets round it.";
            let continues =
                first.tokens[0].kind == Kind::Symbol || first.tokens[0].is_any(&["and", "or", "else"]);
            let problem = problem.hint(hint);
            self.fail(if continues {
                problem
            } else {
                problem.fix(margin_of(self.text, &first.tokens[0]), spaces)
            });
        }
    }

    fn simple_statement(&mut self) -> Statement<'t> {
        let start = self.here();
        let step = self.step();
        self.finish();
        Statement { span: start.to(self.last()), step }
    }

    fn step(&mut self) -> Step<'t> {
        const LET: &str = "Write `let NAME = 0`.";
        if self.is_in_world()
            && let Some(word) = self.take_any(&["spawn", "kill", "die"])
        {
            return self.birth_or_death(word.text);
        }
        if let Some(problem) =
            absent_statement(self.rest()).filter(|_| !self.is_in_world() || !self.is_at(&["with"]))
        {
            self.fail(problem);
            return Step::Broken;
        }
        let is_misplaced = starts_declaration(self.rest());
        if is_misplaced {
            self.problems.push(misplaced(self.text, &self.rest()[0], self.is_in_world()));
        }
        if self.take("let") || is_misplaced && self.take("var") {
            let name = self.new_name(LET);
            self.expect("=", LET);
            Step::Let(name, self.expression())
        } else if self.take("return") {
            Step::Return(self.peek().map(|_| self.expression()))
        } else if self.take("need") {
            Step::Need(self.condition())
        } else if self.take("do") {
            let name = self.new_name("Write `do` and one of the world's actions.");
            Step::Do(name, if self.take("(") { self.list(")", Self::expression) } else { vec![] })
        } else if self.rest().len() == 1 && self.take("pass") {
            Step::Pass
        } else if self.is_at(&["if", "for", "with"]) {
            self.refuse(
                self.here(),
                "Only a simple statement can follow a colon",
                "Put it on the next line, indented.",
            );
            Step::Broken
        } else {
            let target = self.expression();
            let Some(Name { text, .. }) = self.take_any(&ASSIGNMENTS) else { return Step::Alone(target) };
            let operator = text.strip_suffix('=').filter(|it| !it.is_empty());
            if matches!(self.rest(), [name, sign, ..] if name.kind == Kind::Name && sign.is("=")) {
                self.refuse(
                    self.here(),
                    "A line gives a value to only one name",
                    "Give each its own line. To compare, write `==`.",
                );
            }
            Step::Assign { target, operator, value: self.condition() }
        }
    }

    fn birth_or_death(&mut self, word: &str) -> Step<'t> {
        match word {
            "spawn" => Step::Spawn {
                kind: self.new_name("Write `spawn KIND`, perhaps with `at PLACE` and `from PARENT`."),
                place: self.take("at").then(|| self.condition()),
                parent: self.take("from").then(|| self.condition()),
            },
            "kill" => Step::Kill(Some(self.condition())),
            _ => Step::Kill(None),
        }
    }
}

fn misplaced(text: &str, word: &Token, is_in_world: bool) -> Diagnostic {
    let span = word.span;
    let problem = Diagnostic::error(span, format!("`{}` cannot stand inside a block", word.text));
    match word.text {
        "var" if is_in_world => problem
            .hint("For a value that lasts, move this out of the block. For one used only here, write `let`.")
            .fix(span, "let"),
        _ if is_in_world => problem.hint("Indent it less, as far as the header of this block."),
        "var" => problem
            .hint("For a value that lasts, move this to the margin. For one used only here, write `let`.")
            .fix(span, "let"),
        _ => problem.hint("Start it at the margin.").fix(margin_of(text, word), ""),
    }
}
