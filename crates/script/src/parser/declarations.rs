//! The declarations that behaviours and worlds share.

use super::cursor::Cursor;
use super::statements::absent_statement;
use crate::lexer::{ASSIGNMENTS, Kind, value_of};
use crate::lines::{DECLARATIONS, KIND_LINES, Line, WORLD_DECLARATIONS, starts_declaration};
use crate::machine::MOST_ARGUMENTS;
use crate::syntax::{Block, Declaration, Name, Range, Start, Statement, Step};
use source::{Diagnostic, Span};

pub const COLOURS: [&str; 8] = ["grey", "amber", "blue", "pink", "green", "orange", "violet", "ink"];

const IN_BEHAVIOURS: &str = "Statements go under `each tick:` or an `action`. Other lines start with `var`, `setting`, `sense`, `def` or `plot`.";
const IN_A_WORLD: &str = "Statements go under `each tick:`. Other lines start with `species`, `thing`, `field`, `setting`, `var`, `def`, `metric` or `plot`.";
const IN_A_KIND: &str = "Statements go under `each tick:` or an `action`. Other lines start with `look`, `start`, `var`, `def` or `sense`.";
const SETTING: &str = "Write `setting NAME = 5 in 0..10`.";
const VAR: &str = "Write `var NAME = 0`.";
const DEF: &str = "Write `def NAME(a, b) = a + b`.";
const SENSE: &str = "Write `sense s_NAME = EXPRESSION`.";
const ACTION: &str = "Write `action a_NAME:`, and its statements under it.";
const PLOT: &str = "Write `plot \"Title\": NAME, NAME`, or `histogram \"Title\": NAME`.";

impl<'t> Cursor<'_, 't> {
    /// The word that starts a line, if it is one of these and not a variable that is being given a value.
    pub fn keyword(&mut self, words: &[&str]) -> Option<Name<'t>> {
        let is_assignment = self.rest().get(1).is_some_and(|it| it.is_any(&ASSIGNMENTS));
        if is_assignment { None } else { self.take_any(words) }
    }

    pub fn declaration(&mut self, line: &Line<'_, 't>) -> Option<Declaration<'t>> {
        let Some(word) = self.keyword(&DECLARATIONS) else { return self.stray(line) };
        Some(match word.text {
            "setting" => self.setting(line),
            "var" => self.variable(line),
            "def" => self.def(line),
            "sense" => self.sense(line),
            "action" => self.action(line),
            "each" => {
                self.expect("tick", "Write `each tick:`.");
                Declaration::EachTick(line.span(), self.body(line))
            }
            "on" => {
                self.expect("birth", "Write `on birth:`, or `each tick:`.");
                Declaration::OnBirth(line.span(), self.body(line))
            }
            _ => self.plot(line, word.text == "histogram"),
        })
    }

    /// Reports a line that declares nothing. One that was meant as a variable is read as one.
    fn stray(&mut self, line: &Line<'_, 't>) -> Option<Declaration<'t>> {
        let (first, span) = (line.tokens[0], line.tokens[0].span);
        let name = match line.tokens {
            [name, sign, ..] if name.kind == Kind::Name && sign.is("=") => Some(name),
            [word, name, ..] if word.is_any(&["let", "const"]) && name.kind == Kind::Name => Some(name),
            _ => None,
        };
        if let Some(name) = name {
            let whose = if self.is_in_world() { "A" } else { "A creature's" };
            let problem = Diagnostic::error(span, format!("{whose} variable is declared with `var`"));
            let hint = "To change one as the world runs, put this line under `each tick:`.";
            self.fail(problem.hint(hint).fix(Span { end: name.span.start, ..span }, "var "));
            let start = Start::One(self.broken());
            return Some(Declaration::Variable { name: Name { text: name.text, span: name.span }, start });
        }
        let shown = source::shorten(&self.text[span.bytes()]);
        let (place, advice, more): (_, _, &[&str]) = match self.is_in_world() {
            false => ("at the margin", IN_BEHAVIOURS, &[]),
            true if span.start.column == 1 => ("at the margin", IN_A_WORLD, &WORLD_DECLARATIONS),
            true => ("of a kind", IN_A_KIND, &KIND_LINES),
        };
        let problem = Diagnostic::error(span, format!("A line {place} cannot start with `{shown}`"));
        let problem = match first.text {
            "(" => problem.hint("This looks like a plan, which has a text of its own."),
            "function" | "fn" | "func" => problem.hint("Write `def`.").fix(span, "def"),
            "every" => problem.hint("Write `each tick:`.").fix(span, "each"),
            "if" | "for" | "do" | "need" => problem.hint(advice),
            "spawn" | "kill" | "die" | "with" if self.is_in_world() => problem.hint(advice),
            _ if starts_declaration(line.tokens) && !self.is_in_world() => {
                problem.hint("That belongs in a world's text. Behaviours can only sense and act.")
            }
            _ if line.tokens.get(1).is_some_and(|next| next.kind == Kind::Symbol) => problem.hint(advice),
            text => {
                let words = DECLARATIONS.iter().chain(more).copied();
                absent_statement(line.tokens).unwrap_or_else(|| problem.suggest(text, words, advice))
            }
        };
        self.fail(problem);
        None
    }

    pub fn end(&mut self, line: &Line<'_, 't>) {
        self.finish();
        self.refuse_block(line);
    }

    pub fn literal(&mut self, example: &str) -> f64 {
        let sign = if self.take("-") { -1.0 } else { 1.0 };
        let number = self.take_kind(Kind::Number).map(|number| sign * value_of(number.text) + 0.0);
        if number.is_none() {
            self.miss("A plain number", example);
        }
        number.unwrap_or(0.0)
    }

    pub fn words(&mut self) -> Option<&'t str> {
        self.take_kind(Kind::String).map(|words| words.text.trim()).filter(|words| !words.is_empty())
    }

    fn setting(&mut self, line: &Line<'_, 't>) -> Declaration<'t> {
        let name = self.new_name(SETTING);
        self.expect("=", SETTING);
        let (start, default) = (self.here(), self.literal(SETTING));
        self.expect("in", "A setting needs the ends of its slider, as in `in 0..10`.");
        let min = self.literal(SETTING);
        self.expect("..", SETTING);
        let (max, is_whole) = (self.literal(SETTING), self.take("whole"));
        let span = start.to(self.last());
        if min > max {
            self.refuse(span, "This range runs backwards", "Put the smaller number first.");
        } else if !(min..=max).contains(&default) {
            self.refuse(
                span,
                format!("{default} is outside the range {min}..{max}"),
                "Change the value, or widen the range.",
            );
        } else if is_whole && [default, min, max].iter().any(|it| it.fract() != 0.0) {
            self.refuse(span, "A `whole` setting takes only whole numbers", "Round them, or remove `whole`.");
        }
        let range =
            (!self.has_failed && (max - min).is_finite()).then_some(Range { default, min, max, is_whole });
        if range.is_none() {
            self.refuse(span, "This range is too wide for a slider", "Narrow it.");
        }
        let help = self.words().unwrap_or("");
        self.end(line);
        Declaration::Setting { name, range, help }
    }

    fn variable(&mut self, line: &Line<'_, 't>) -> Declaration<'t> {
        const LIST: &str = "Write `var NAME[3] = 0`.";
        let name = self.new_name(VAR);
        if self.is_in_world() && self.take(":") {
            let kind = self.new_name("Write `var NAME: KIND`.");
            // It starts so in any case.
            if self.take("=") {
                self.expect("none", "This starts as `none`. For another start, write `var NAME = …`.");
            }
            self.end(line);
            let start = if self.has_failed { Start::One(self.broken()) } else { Start::Holding(kind) };
            return Declaration::Variable { name, start };
        }
        let length = self.take_any(&["["]).map(|opener| {
            let length = self.literal(LIST);
            if length < 1.0 || length.fract() != 0.0 {
                self.refuse(self.last(), "A list's length must be a whole number, from 1 up", LIST);
            }
            self.close(opener.span, "]");
            if self.is_at(&["["]) {
                self.refuse(
                    self.here(),
                    "A list has one index",
                    "For 3 rows of 4, write `var q[12] = 0` and `q[4 * row + column]`.",
                );
            }
            (length as usize).max(1)
        });
        self.expect("=", "A variable needs a starting value, as in `= 0`.");
        let start = match length {
            Some(length) => Start::Each(length, self.expression()),
            None if self.take("[") => self.listed(),
            None => Start::One(self.condition()),
        };
        self.end(line);
        Declaration::Variable { name, start }
    }

    fn listed(&mut self) -> Start<'t> {
        let (opener, items) = (self.last(), self.list("]", Self::expression));
        if items.is_empty() || self.is_at(&["*"]) {
            self.refuse(
                opener.to(self.last()),
                "A list has a fixed length",
                "For ten zeros, write `var NAME[10] = 0`.",
            );
        }
        if self.has_failed { Start::One(self.broken()) } else { Start::Listed(items) }
    }

    /// What follows a `=`, as a block that returns it.
    pub fn formula(&mut self, line: &Line<'_, 't>) -> Block<'t> {
        let value = self.condition();
        self.end(line);
        let value = if self.has_failed { self.broken() } else { value };
        vec![Statement { span: line.span(), step: Step::Return(Some(value)) }]
    }

    fn def(&mut self, line: &Line<'_, 't>) -> Declaration<'t> {
        let name = self.new_name(DEF);
        self.expect("(", DEF);
        let parameters = self.list(")", |it| {
            let parameter = (it.new_name(DEF), it.take(":").then(|| it.new_name("Write `p: vector`.")));
            if it.is_at(&["="]) {
                it.refuse(it.here(), "A parameter has no default", "Give its value in each call.");
            }
            parameter
        });
        let body = if self.take("=") { self.formula(line) } else { self.body(line) };
        Declaration::Def { name, parameters, body }
    }

    fn refuse_brackets(&mut self, what: &str) {
        if let [open, close, ..] = self.rest()
            && open.is("(")
        {
            let problem = Diagnostic::error(open.span, format!("{what} takes no brackets"))
                .hint("Only a `def` has parameters.");
            self.fail(if close.is(")") { problem.fix(open.span.to(close.span), "") } else { problem });
        }
    }

    fn sense(&mut self, line: &Line<'_, 't>) -> Declaration<'t> {
        let name = self.new_name(SENSE);
        self.refuse_brackets("A sense");
        let phrase = self.words();
        self.expect(
            "=",
            "A sense is one expression: `sense s_NAME = …`. If it needs a block, let it call a `def`.",
        );
        Declaration::Sense { name, phrase, body: self.formula(line) }
    }

    fn action(&mut self, line: &Line<'_, 't>) -> Declaration<'t> {
        let name = self.new_name(ACTION);
        let parameters =
            if self.is_in_world() && self.take("(") { self.list(")", Self::bounded) } else { vec![] };
        if let Some((extra, _)) = parameters.get(MOST_ARGUMENTS) {
            let message =
                format!("An action takes at most {MOST_ARGUMENTS} numbers, not {}", parameters.len());
            self.refuse(extra.span, message, "Split it into two.");
        }
        self.refuse_brackets("An action");
        let label = self.words();
        let word = self.take_if(|token| token.kind == Kind::Name && !token.is("helper"));
        let colour = word.and_then(|word| COLOURS.iter().position(|it| *it == word.text));
        if let (Some(word), None) = (word, colour) {
            let problem = Diagnostic::error(word.span, format!("There is no colour `{}`", word.text));
            let advice = format!("There are {}. A label goes in quotes.", COLOURS.join(", "));
            self.fail(problem.suggest(word.text, COLOURS, &advice));
        }
        let is_helper = self.take("helper");
        Declaration::Action { name, parameters, label, colour, is_helper, body: self.body(line) }
    }

    fn bounded(&mut self) -> (Name<'t>, [f64; 2]) {
        const BOUNDED: &str = "Give each number its range, as in `action a_drive(speed in 0..1):`.";
        (self.new_name(BOUNDED), self.bounds(BOUNDED))
    }

    /// `in A..B`.
    pub fn bounds(&mut self, example: &str) -> [f64; 2] {
        self.expect("in", example);
        let (start, low) = (self.here(), self.literal(example));
        self.expect("..", example);
        let high = self.literal(example);
        if low >= high || (high - low).is_infinite() {
            self.refuse(
                start.to(self.last()),
                "A range must rise, by a finite amount",
                "Put the smaller number first.",
            );
        }
        [low, high]
    }

    fn plot(&mut self, line: &Line<'_, 't>, is_histogram: bool) -> Declaration<'t> {
        let title = self.take_kind(Kind::String).unwrap_or_else(|| {
            let span = self.here();
            let problem =
                Diagnostic::error(line.tokens[0].span, "A plot needs a title, in quotes").hint(PLOT);
            let name =
                self.peek().filter(|it| it.kind == Kind::Name && !line.tokens.iter().any(|it| it.is(":")));
            self.fail(match name {
                Some(name) => problem.fix(Span::at(span.start), format!("\"{}\": ", name.text)),
                None => problem,
            });
            Name { text: "", span }
        });
        self.expect(":", PLOT);
        let mut metrics = vec![];
        while !self.has_failed && (metrics.is_empty() || self.take(",")) {
            let start = self.new_name(PLOT).span;
            while self.take(".") {
                self.new_name(PLOT);
            }
            metrics.push(start.to(self.last()));
        }
        if self.peek().is_some() {
            self.refuse(
                self.here(),
                "A plot takes only names, between commas",
                "To plot an expression, keep it in a variable.",
            );
        }
        self.end(line);
        if self.has_failed {
            metrics.clear();
        }
        let metrics = metrics.into_iter().map(|span| Name { text: &self.text[span.bytes()], span });
        Declaration::Plot { title, metrics: metrics.collect(), is_histogram }
    }
}
