//! Text → declarations. It always gives some, and reports only the first mistake in each line.

mod cursor;
mod declarations;
mod expressions;
mod statements;
mod worlds;

use crate::lexer::{Kind, Token, lex};
use crate::lines::{nest, starts_declaration};
use crate::syntax::Declaration;
use cursor::Cursor;
use source::Diagnostic;
use std::collections::BTreeSet;

pub use cursor::Dialect;
pub use declarations::COLOURS;
pub use worlds::SHAPES;

pub fn parse(text: &str, dialect: Dialect) -> (Vec<Declaration<'_>>, Vec<Diagnostic>) {
    let (mut tokens, mut problems) = lex(text);
    tokens.retain(|token| token.kind != Kind::Comment);
    let mut declarations = vec![];
    for line in &nest(text, &tokens, &mut problems) {
        let mut cursor = Cursor::new(text, dialect, line.tokens, &mut problems);
        declarations.extend(match dialect {
            Dialect::Behaviours => cursor.declaration(line),
            Dialect::World => cursor.world_declaration(line),
        });
    }
    let mut reported = BTreeSet::new();
    problems.retain(|problem| reported.insert(problem.span.start.line));
    (declarations, problems)
}

/// What a file's text is meant as, if its first line of code is in this language.
pub fn dialect_of(text: &str) -> Option<Dialect> {
    let lines = text.split(['\r', '\n']).map(|line| line.trim_matches(source::is_blank));
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    let first = *lines.peek()?;
    let is_worlds = |line: &str| is_only_a_worlds(&lex(line).0);
    let is_code = is_worlds(first) || is_declaration(&lex(first).0) && !first.contains("://");
    is_code.then(|| if lines.any(is_worlds) { Dialect::World } else { Dialect::Behaviours })
}

/// In these two, a sentence may start with one of the words, too.
fn is_declaration(tokens: &[Token]) -> bool {
    match tokens {
        [word, subject, ..] if word.is_any(&["each", "on", "after"]) => subject.is_any(&["tick", "birth"]),
        [word, title, ..] if word.is_any(&["plot", "histogram"]) => title.kind == Kind::String,
        [_, _, third, ..] => {
            let follows_name = third.kind == Kind::String
                || third.is_any(&["=", "(", "[", ":", "helper"])
                || third.is_any(&COLOURS);
            starts_declaration(tokens) && follows_name
        }
        _ => false,
    }
}

fn is_only_a_worlds(tokens: &[Token]) -> bool {
    match tokens {
        [word, title, ..] if word.is_any(&["world", "about"]) => title.kind == Kind::String,
        [word, choice, ..] if word.is("edges") => choice.is_any(&["wrap", "walls"]),
        [word, choice, ..] if word.is("order") => choice.is_any(&["random", "oldest", "kinds"]),
        [word, count, ..] if word.is("ticks") => count.kind == Kind::Number,
        [word, _, colon, ..] if word.is_any(&["species", "thing", "field"]) => colon.is(":"),
        [word, _, ..] if word.is_any(&["tally", "metric"]) => tokens.len() == 2 || is_declaration(tokens),
        _ => false,
    }
}
