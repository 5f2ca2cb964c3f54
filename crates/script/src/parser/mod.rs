//! Text → declarations. It always gives some, and reports only the first mistake in each line.

mod cursor;
mod declarations;
mod expressions;
mod statements;

use crate::lexer::{Kind, lex};
use crate::lines::{nest, starts_declaration};
use crate::syntax::Declaration;
use source::Diagnostic;
use std::collections::BTreeSet;

pub use declarations::COLOURS;

pub fn parse(text: &str) -> (Vec<Declaration<'_>>, Vec<Diagnostic>) {
    let (mut tokens, mut problems) = lex(text);
    tokens.retain(|token| token.kind != Kind::Comment);
    let lines = nest(text, &tokens, &mut problems);
    let declarations =
        lines.iter().filter_map(|line| declarations::read(text, line, &mut problems)).collect();
    let mut reported = BTreeSet::new();
    problems.retain(|problem| reported.insert(problem.span.start.line));
    (declarations, problems)
}

/// Whether a file's text is meant as behaviours, going by its first line of code.
pub fn is_behaviours(text: &str) -> bool {
    let mut lines = text.split(['\r', '\n']).map(|line| line.trim_matches(source::is_blank));
    let Some(line) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else { return false };
    // A sentence may start with one of the words, too.
    match &lex(line).0[..] {
        [word, subject, ..] if word.is_any(&["each", "on"]) => subject.is_any(&["tick", "birth"]),
        [word, title, ..] if word.is_any(&["plot", "histogram"]) => title.kind == Kind::String,
        tokens @ [_, _, third, ..] => {
            let follows_name = third.kind == Kind::String
                || third.is_any(&["=", "(", "[", ":", "helper"])
                || third.is_any(&COLOURS);
            starts_declaration(tokens) && follows_name && !line.contains("://")
        }
        _ => false,
    }
}
