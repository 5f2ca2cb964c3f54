//! What an editor shows of a text that may be half typed. Offsets count UTF-16 units.

use crate::place::Span;
use serde::Serialize;

/// The classes of tokens, by index.
pub const CLASSES: [&str; 8] = ["paren", "keyword", "sense", "action", "name", "value", "string", "comment"];

/// Start, end and class of each token, flat.
pub fn highlights(tokens: impl Iterator<Item = (Span, &'static str)>) -> Vec<u32> {
    let row = |(span, name): (Span, &str)| {
        let class = CLASSES.iter().position(|&class| class == name).unwrap_or(0);
        [span.start.offset, span.end.offset, class as u32]
    };
    tokens.flat_map(row).collect()
}

/// A name and its help, as lists and completion show it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Word {
    pub name: String,
    pub kind: &'static str,
    pub help: String,
}

impl Word {
    pub fn new(name: &str, kind: &'static str, help: &str) -> Self {
        Self { name: name.into(), kind, help: help.into() }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Completions {
    /// What a choice replaces.
    pub from: u32,
    pub to: u32,
    pub words: Vec<Word>,
}

impl Completions {
    /// Keeps the words that hold what has been typed, with those that start with it first.
    pub fn new([from, to]: [u32; 2], typed: &str, mut words: Vec<Word>) -> Self {
        let sought = typed.to_lowercase();
        words.retain(|word| word.name.to_lowercase().contains(&sought));
        let (mut words, others): (Vec<_>, Vec<_>) =
            words.into_iter().partition(|word| word.name.to_lowercase().starts_with(&sought));
        words.extend(others);
        Self { from, to, words }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CaretHelp {
    /// The bracket beside the caret, and its partner.
    pub parens: Vec<Span>,
    pub word: Option<Word>,
    /// What stands at the caret, in plain English.
    pub english: Option<String>,
}

/// A text with some spans cut out, and with no blank lines. The spans are in order.
pub fn without(text: &str, spans: impl Iterator<Item = Span>) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for cut in spans.map(|span| span.bytes()) {
        kept += &text[from..cut.start];
        from = cut.end;
    }
    kept += &text[from..];
    kept.lines().map(str::trim_end).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}
