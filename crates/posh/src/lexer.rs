//! Text → tokens. A pasted look-alike character is reported, then read as what it stands for.

use source::{Diagnostic, Position, Span, is_blank};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    Name,
    Number,
    /// A quoted name: `'red`.
    Symbol,
    Operator,
    String,
    Comment,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: Cow<'a, str>,
    pub span: Span,
    /// The column at which this token's line begins, with tabs expanded.
    pub indent: u32,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        self.kind == Kind::Name && self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }
}

pub fn lex(text: &str) -> (Vec<Token<'_>>, Vec<Diagnostic>) {
    let mut lexer = Lexer { text, at: Position::START, visual_column: 0, problems: Vec::new() };
    let mut tokens: Vec<Token> = Vec::new();
    while let Some(first) = lexer.peek() {
        let (start, column) = (lexer.at, lexer.visual_column);
        let Some(kind) = lexer.token(first) else { continue };
        let span = Span { start, end: lexer.at };
        let written = &text[span.bytes()];
        let text = if written.is_ascii() || kind == Kind::Comment { written.into() } else { plain(written) };
        let before = tokens.last().filter(|last| last.span.end.line == start.line);
        let (indent, starts_line) = before.map_or((column, true), |last| (last.indent, false));
        let mut token = Token { kind, text, span, indent, starts_line };
        lexer.problems.extend(classify(&mut token, written));
        tokens.push(token);
    }
    (tokens, lexer.problems)
}

pub fn without_comments(text: &str) -> String {
    let comments = lex(text).0.into_iter().filter(|token| token.kind == Kind::Comment);
    source::without(text, comments.map(|token| token.span))
}

struct Lexer<'a> {
    text: &'a str,
    at: Position,
    visual_column: u32,
    problems: Vec<Diagnostic>,
}

impl Lexer<'_> {
    fn peek(&self) -> Option<char> {
        self.at.peek(self.text)
    }

    fn bump(&mut self) {
        let Some(c) = self.peek() else { return };
        self.at.advance(self.text);
        self.visual_column = match c {
            _ if self.at.column == 1 => 0,
            '\t' => (self.visual_column + 1).next_multiple_of(4),
            '\u{feff}' => self.visual_column,
            _ => self.visual_column + 1,
        };
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&wanted) {
            self.bump();
        }
    }

    fn token(&mut self, first: char) -> Option<Kind> {
        let start = self.at;
        self.bump();
        let (kind, continues): (Kind, fn(char) -> bool) = match first {
            '(' | '（' => return Some(Kind::Open),
            ')' | '）' => return Some(Kind::Close),
            '"' | '“' | '”' | '„' => return Some(self.string(start, first)),
            ';' | '#' => (Kind::Comment, |c| c != '\n' && c != '\r'),
            '\'' | '‘' | '’' => (Kind::Symbol, in_word),
            c if in_operator(c) => (Kind::Operator, in_operator),
            c if in_word(c) => (Kind::Name, in_word),
            c if is_blank(c) => return None,
            c => {
                self.skip_while(|next| next == c);
                let span = Span { start, end: self.at };
                let problem = Diagnostic::error(span, format!("{} cannot stand in a plan", describe(c)));
                self.problems.push(problem.hint("Remove it, or start a comment with `;`.").fix(span, ""));
                return None;
            }
        };
        self.skip_while(continues);
        Some(kind)
    }

    fn string(&mut self, start: Position, opener: char) -> Kind {
        let quote = Span { start, end: self.at };
        let curly = |c| c == '”' || c == '“';
        let has_straight_end = opener == '"' && self.text[self.at.byte as usize..].contains('"');
        self.skip_while(|c| c != '"' && (has_straight_end || !curly(c)));
        let closer = self.peek();
        self.bump();
        let span = Span { start, end: self.at };
        match closer {
            None => {
                let problem = Diagnostic::error(quote, "This string is never closed");
                self.problems.push(problem.hint("End it with a `\"`."));
            }
            Some('"') if opener == '"' => {}
            Some(closer) => {
                let inner = &self.text[quote.end.byte as usize..self.at.byte as usize - closer.len_utf8()];
                let culprit = if opener == '"' { closer } else { opener };
                self.problems.push(pasted(quote, culprit, "\"").fix(span, format!("\"{inner}\"")));
            }
        }
        Kind::String
    }
}

fn in_operator(c: char) -> bool {
    matches!(c, '=' | '!' | '<' | '>' | '≤' | '≥' | '≠')
}

/// Wider than a name, so that `0,5` and `a.b` are each one mistake.
fn in_word(c: char) -> bool {
    in_name(c) || matches!(c, '.' | ',' | '+' | '$' | '‐'..='—' | '−')
}

pub fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

/// What a word processor's character stands for, and what it is called.
fn look_alike(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '“' | '”' | '„' => ("\"", "curly quote"),
        '‘' | '’' => ("'", "curly quote"),
        '–' => ("-", "en dash"),
        '—' => ("-", "em dash"),
        '‐' | '‑' | '‒' => ("-", "typographic hyphen"),
        '−' => ("-", "minus sign"),
        'ﬀ' => ("ff", "ligature"),
        'ﬁ' => ("fi", "ligature"),
        'ﬂ' => ("fl", "ligature"),
        'ﬃ' => ("ffi", "ligature"),
        'ﬄ' => ("ffl", "ligature"),
        'ﬅ' | 'ﬆ' => ("st", "ligature"),
        '≤' => ("<=", "symbol"),
        '≥' => (">=", "symbol"),
        '≠' => ("!=", "symbol"),
        '（' => ("(", "full-width parenthesis"),
        '）' => (")", "full-width parenthesis"),
        _ => return None,
    })
}

fn plain(written: &str) -> Cow<'_, str> {
    let mut text = String::new();
    for c in written.chars() {
        match look_alike(c) {
            Some((meant, _)) => text.push_str(meant),
            None => text.push(c),
        }
    }
    text.into()
}

fn describe(c: char) -> String {
    let name = look_alike(c).map_or("character", |(_, name)| name);
    let shown = if c.is_control() { String::new() } else { format!(" `{c}`") };
    format!("The {name}{shown} (U+{:04X})", u32::from(c))
}

fn pasted(span: Span, culprit: char, meant: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{} cannot stand in a plan", describe(culprit)))
        .hint(format!("It often comes with pasted text. Write `{meant}`."))
}

fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

/// Tells numbers from names, and finds what is wrong within one token.
fn classify(token: &mut Token, written: &str) -> Option<Diagnostic> {
    let (span, text) = (token.span, token.text.as_ref());
    if matches!(token.kind, Kind::Comment | Kind::String) {
        return None;
    }
    let with_point = text.contains(',').then(|| text.replace(',', ".")).filter(|text| is_number(text));
    if token.kind == Kind::Name && (is_number(text) || with_point.is_some()) {
        token.kind = Kind::Number;
    }
    if let Some(culprit) = written.chars().find(|&c| look_alike(c).is_some()) {
        return Some(pasted(span, culprit, text).fix(span, text));
    }
    if let Some(number) = with_point {
        let problem = Diagnostic::error(span, format!("The number `{text}` has a comma"));
        return Some(
            problem.hint("Write decimals with a point, and thousands with no separator.").fix(span, number),
        );
    }
    match token.kind {
        Kind::Number if text.parse().is_ok_and(f64::is_infinite) => Some(
            Diagnostic::error(span, format!("The number `{text}` is too large")).hint("Use a smaller one."),
        ),
        Kind::Name => text.chars().find(|&c| !in_name(c)).map(|c| {
            Diagnostic::error(span, format!("{} cannot stand in a name", describe(c)))
                .hint("Names hold letters, digits, `_` and `-`, and only spaces separate them.")
                .fix(span, text.replace(|c| !in_name(c), ""))
        }),
        _ => None,
    }
}
