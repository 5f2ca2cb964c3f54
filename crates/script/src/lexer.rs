//! Text → tokens. Another language's operator is reported, then read as what it stands for.

use source::{Diagnostic, Position, Span, is_blank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    String,
    Symbol,
    Comment,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    /// A string's is without its quotes.
    pub text: &'t str,
    pub span: Span,
}

impl Token<'_> {
    pub fn is(&self, word: &str) -> bool {
        matches!(self.kind, Kind::Name | Kind::Symbol) && self.text == word
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    /// How it changes the number of open brackets.
    pub fn depth_change(&self) -> isize {
        isize::from(self.is_any(&["(", "["])) - isize::from(self.is_any(&[")", "]"]))
    }
}

/// Names and phrases are copied wherever they are used.
const LONGEST_NAME: usize = 100;
const LONGEST_PHRASE: usize = 200;
const LONGEST_ABOUT: usize = 2000;

#[rustfmt::skip]
pub const RESERVED: [&str; 25] = [
    "if", "elif", "else", "for", "in", "within", "and", "or", "not", "let", "return", "need", "do", "with",
    "spawn", "from", "kill", "die", "at", "deg", "true", "false", "none", "me", "parent",
];
pub const ASSIGNMENTS: [&str; 5] = ["=", "+=", "-=", "*=", "/="];

/// Longer ones first.
#[rustfmt::skip]
const SYMBOLS: [&str; 25] = [
    "..", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=",
    "+", "-", "*", "/", "%", "^", "<", ">", "=", "(", ")", "[", "]", ",", ":", ".",
];

/// What a word processor makes of an operator. Each can only mean one thing.
#[rustfmt::skip]
const LOOK_ALIKES: [(&str, &str); 9] = [
    ("−=", "-="), ("–=", "-="), ("−", "-"), ("–", "-"), ("×", "*"), ("≤", "<="), ("≥", ">="), ("≠", "!="), ("…", ".."),
];

/// What is written in other languages, and what stands for it here.
#[rustfmt::skip]
const FOREIGN: [(&str, &str); 12] = [
    ("===", "=="), ("!==", "!="), ("**", "^"), ("&&", "and"), ("||", "or"), ("=<", "<="), ("=>", ">="), ("<>", "!="),
    (":=", "="), ("&", "and"), ("|", "or"), ("...", ".."),
];

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

pub fn lex(text: &str) -> (Vec<Token<'_>>, Vec<Diagnostic>) {
    let mut lexer =
        Lexer { text, start: Position::START, at: Position::START, tokens: vec![], problems: vec![] };
    while let Some(first) = lexer.at.peek(text) {
        lexer.start = lexer.at;
        lexer.token(first);
    }
    (lexer.tokens, lexer.problems)
}

pub fn without_comments(text: &str) -> String {
    let comments = lex(text).0.into_iter().filter(|token| token.kind == Kind::Comment);
    source::without(text, comments.map(|token| token.span))
}

pub fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn ends_line(c: char) -> bool {
    c == '\n' || c == '\r'
}

struct Lexer<'t> {
    text: &'t str,
    /// Of the token being read.
    start: Position,
    at: Position,
    tokens: Vec<Token<'t>>,
    problems: Vec<Diagnostic>,
}

impl<'t> Lexer<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at.byte as usize..]
    }

    fn span(&self) -> Span {
        Span { start: self.start, end: self.at }
    }

    fn written(&self) -> &'t str {
        &self.text[self.span().bytes()]
    }

    fn skip_while(&mut self, is_wanted: impl Fn(char) -> bool) {
        while self.rest().starts_with(&is_wanted) {
            self.at.advance(self.text);
        }
    }

    fn take(&mut self, start: &str) -> bool {
        let is_there = self.rest().starts_with(start);
        if is_there {
            for _ in start.chars() {
                self.at.advance(self.text);
            }
        }
        is_there
    }

    /// Takes the first of these spellings that comes next, and gives it with what it means.
    fn take_one_of(
        &mut self,
        table: &[(&'static str, &'static str)],
    ) -> Option<(&'static str, &'static str)> {
        let found = *table.iter().find(|(written, _)| self.rest().starts_with(written))?;
        self.take(found.0);
        Some(found)
    }

    /// Takes `start` only where a digit follows it.
    fn take_before_digit(&mut self, start: &str) -> bool {
        let after = self.rest().strip_prefix(start);
        after.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit())) && self.take(start)
    }

    fn push(&mut self, kind: Kind, text: &'t str) {
        self.tokens.push(Token { kind, text, span: self.span() });
    }

    fn complain(&mut self, message: impl Into<String>, hint: impl Into<String>, fix: Option<&str>) {
        let problem = Diagnostic::error(self.span(), message).hint(hint);
        self.problems.push(if let Some(fix) = fix { problem.fix(self.span(), fix) } else { problem });
    }

    fn token(&mut self, first: char) {
        if is_blank(first) {
            self.at.advance(self.text);
        } else if first == '#' {
            self.comment();
        } else if first.is_ascii_digit() || self.take_before_digit(".") {
            self.number();
        } else if in_name(first) {
            self.skip_while(in_name);
            self.check_length("name", self.written(), LONGEST_NAME);
            self.push(Kind::Name, self.written());
        } else if QUOTES.contains(&first) {
            self.string(if first == '"' { &['"'] } else { &QUOTES });
        } else if SINGLE_QUOTES.contains(&first) {
            self.string(&SINGLE_QUOTES);
        } else {
            self.symbol(first);
        }
    }

    fn comment(&mut self) {
        self.skip_while(|c| !ends_line(c));
        self.push(Kind::Comment, self.written());
    }

    fn number(&mut self) {
        let digits = |lexer: &mut Self| {
            lexer.skip_while(|c| c.is_ascii_digit());
            while lexer.take_before_digit("_") {
                lexer.skip_while(|c| c.is_ascii_digit());
            }
        };
        digits(self);
        if !self.written().starts_with('.') && self.take_before_digit(".") {
            digits(self);
        }
        if ["e", "e-", "e+", "E", "E-", "E+"].iter().any(|start| self.take_before_digit(start)) {
            digits(self);
        }
        let number = self.written();
        if !self.rest().starts_with("..") && self.take(".") {
            self.complain("A point needs a digit after it", format!("Write `{number}`."), Some(number));
        } else if value_of(number).is_infinite() {
            self.complain(
                "This number is too large",
                "The largest is about `1e308`. Infinity is `inf`.",
                None,
            );
        }
        self.push(Kind::Number, number);
    }

    fn string(&mut self, closers: &[char]) {
        self.at.advance(self.text);
        let from = self.at.byte as usize;
        self.skip_while(|c| !closers.contains(&c) && !ends_line(c));
        let inner = &self.text[from..self.at.byte as usize];
        if self.rest().starts_with(closers) {
            self.at.advance(self.text);
        } else {
            self.complain(
                "These words have no closing quote",
                "End them with a quote on the same line.",
                None,
            );
        }
        let is_about = self.tokens.last().is_some_and(|before| before.text == "about");
        self.check_length("phrase", inner, if is_about { LONGEST_ABOUT } else { LONGEST_PHRASE });
        self.push(Kind::String, inner);
    }

    fn check_length(&mut self, noun: &str, text: &str, most: usize) {
        let length = text.chars().count();
        if length > most {
            self.complain(
                format!("This {noun} has {length} characters, over the limit of {most}"),
                "Shorten it.",
                None,
            );
        }
    }

    fn symbol(&mut self, first: char) {
        let starts_line = self.tokens.last().is_none_or(|last| last.span.end.line < self.at.line);
        if let Some((written, meant)) = self.take_one_of(&FOREIGN) {
            let is_word = meant.starts_with(char::is_alphabetic);
            let is_cramped = !self.rest().starts_with(' ');
            let fix = if is_word && is_cramped { format!(" {meant} ") } else { meant.into() };
            self.complain(
                format!("There is no `{written}` in this language"),
                format!("Write `{meant}`."),
                Some(&fix),
            );
            self.push(if is_word { Kind::Name } else { Kind::Symbol }, meant);
        } else if starts_line && (self.take("//") || self.take(";")) {
            self.complain(
                "A comment starts with `#` here",
                "Plans take `;` too, but this text does not.",
                Some("#"),
            );
            self.comment();
        } else if self.take("//") {
            self.complain(
                "There is no `//` in this language",
                "To divide and round down, write `floor(a / b)`. A comment starts with `#`.",
                None,
            );
            self.push(Kind::Symbol, "/");
        } else if self.rest().get(2..).is_some_and(ends_statement) && (self.take("++") || self.take("--")) {
            let meant = format!(" {first}= 1");
            self.complain(
                format!("There is no `{first}{first}` in this language"),
                format!("Write `{}`.", meant.trim()),
                Some(&meant),
            );
        } else if let Some((_, meant)) = self.take_one_of(&LOOK_ALIKES) {
            self.push(Kind::Symbol, meant);
        } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| self.rest().starts_with(symbol)) {
            self.take(symbol);
            self.push(Kind::Symbol, symbol);
        } else {
            self.stranger(first);
        }
    }

    fn stranger(&mut self, c: char) {
        self.skip_while(|next| next == c);
        let (hint, fix) = match c {
            '!' => ("Write `not`.", Some("not ")),
            ';' => (
                "A statement ends with its line. Put each on a line of its own.",
                ends_statement(self.rest()).then_some(""),
            ),
            '{' => ("A block starts with `:`, and its lines are indented.", Some(":")),
            '}' => ("A block ends where its indentation does.", Some("")),
            '?' => ("Write `A if CONDITION else B`.", None),
            '\\' => ("To go on to the next line, put brackets round the whole expression.", None),
            '°' => ("Write `deg`, as in `30 deg`.", Some(" deg")),
            _ => ("Remove it, or start a comment with `#`.", Some("")),
        };
        let shown = if c.is_control() { format!("U+{:04X}", u32::from(c)) } else { format!("`{c}`") };
        self.complain(format!("There is no {shown} in this language"), hint, fix);
        match c {
            '!' => self.push(Kind::Name, "not"),
            '{' => self.push(Kind::Symbol, ":"),
            _ => {}
        }
    }
}

fn ends_statement(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| ends_line(c) || c == '#')
}

/// Of a number's token.
pub fn value_of(text: &str) -> f64 {
    text.replace('_', "").parse().expect("the lexer takes only what Rust reads as a number")
}
