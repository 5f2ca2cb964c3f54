//! What an editor needs of a text that may be half typed. Offsets count UTF-16 units.

use crate::analysis::Analysis;
use crate::lexer::{Kind, RESERVED, Token, lex};
use crate::lines::{TAB, indentation, starts_declaration};
use crate::outline::Surroundings;
use crate::parser::{COLOURS, Dialect, SHAPES};
pub use crate::vocabulary::words;
use source::{CaretHelp, Completions, MAX_TEXT_BYTES, Span, Word};
use std::collections::BTreeSet;

fn tokens(text: &str) -> Vec<Token<'_>> {
    if text.len() > MAX_TEXT_BYTES { vec![] } else { lex(text).0 }
}

fn rows<'a, 't>(tokens: &'a [Token<'t>]) -> impl DoubleEndedIterator<Item = &'a [Token<'t>]> {
    tokens.chunk_by(|a, b| a.span.end.line == b.span.start.line)
}

/// Start, end and class of each token, flat.
pub fn highlight(text: &str) -> Vec<u32> {
    let tokens = tokens(text);
    let classes =
        rows(&tokens).flat_map(|row| (0..row.len()).map(|index| (row[index].span, class(row, index))));
    source::highlights(classes)
}

fn class(row: &[Token], index: usize) -> &'static str {
    let (token, declares) = (&row[index], starts_declaration(row));
    match token.kind {
        Kind::Number => "value",
        Kind::String => "string",
        Kind::Comment => "comment",
        Kind::Symbol => "paren",
        Kind::Name if token.is_any(&["true", "false", "pi", "inf", "none"]) => "value",
        Kind::Name if token.is_any(&RESERVED) || declares && index == 0 => "keyword",
        Kind::Name
            if declares
                && (index == 1 && row[0].is_any(&["each", "on", "after"])
                    || index > 1 && token.is_any(&["whole", "helper", "size", "when"])) =>
        {
            "keyword"
        }
        Kind::Name if token.text.starts_with("s_") || index == 1 && row[0].is("sense") => "sense",
        Kind::Name if token.text.starts_with("a_") || index == 1 && row[0].is_any(&["action", "do"]) => {
            "action"
        }
        Kind::Name => "name",
    }
}

fn before<'a, 't>(tokens: &'a [Token<'t>], caret: u32) -> &'a [Token<'t>] {
    &tokens[..tokens.partition_point(|token| token.span.start.offset < caret)]
}

/// The number of the line that holds the caret.
fn line_at(text: &str, caret: u32) -> u32 {
    1 + text.encode_utf16().take(caret as usize).filter(|&unit| unit == u16::from(b'\n')).count() as u32
}

/// The indentation for a line begun at the caret. A blank line ends every block.
pub fn indent(text: &str, caret: u32) -> u32 {
    let tokens = tokens(text);
    let Some(row) =
        rows(before(&tokens, caret)).next_back().filter(|row| row[0].span.start.line == line_at(text, caret))
    else {
        return 0;
    };
    let last = row.iter().rfind(|token| token.kind != Kind::Comment);
    let opens = last.is_some_and(|last| last.is_any(&[":", "="]))
        || row.iter().map(Token::depth_change).sum::<isize>() > 0;
    let earlier = before(&tokens, row[0].span.start.offset).iter().rfind(|token| token.kind != Kind::Comment);
    let closes = row[0].is_any(&["return", "die"]) || earlier.is_some_and(|token| token.is("="));
    match indentation(text, &row[0]) {
        width if opens => width + TAB,
        width if closes => width.saturating_sub(TAB),
        width => width,
    }
}

/// Whether a name could stand here: not in a comment or a string.
pub fn takes_a_name(text: &str, caret: u32) -> bool {
    !before(&tokens(text), caret).last().is_some_and(|token| is_prose(token, caret))
}

fn is_prose(token: &Token, caret: u32) -> bool {
    token.kind == Kind::Comment && token.span.touches(caret)
        || token.kind == Kind::String && caret < token.span.end.offset
}

/// The parameters, locals and members that the last declaration among `tokens` has named.
fn locals(tokens: &[Token]) -> Vec<Word> {
    let mut names = BTreeSet::new();
    for row in rows(tokens).rev() {
        let header = row.iter().position(|token| token.is(")")).filter(|_| row[0].is("def")).unwrap_or(0);
        for (index, pair) in row.windows(2).enumerate().filter(|(_, pair)| pair[1].kind == Kind::Name) {
            let is_member = row.get(index + 2).is_some_and(|next| next.is("in")) && !row[0].is("setting");
            if pair[0].is("let") || is_member || index < header && pair[0].is_any(&["(", ","]) {
                names.insert(pair[1].text);
            }
        }
        if starts_declaration(row) {
            break;
        }
    }
    names
        .into_iter()
        .map(|name| Word::new(name, "local", "A value that is known only in this block."))
        .collect()
}

/// The words that fit at the caret and hold what has been typed of the name there.
pub fn complete(analysis: &Analysis, caret: u32, world: &Surroundings) -> Completions {
    let (text, tokens) = (&analysis.text, tokens(&analysis.text));
    let before = before(&tokens, caret);
    let typed = before.last().filter(|last| last.kind == Kind::Name && last.span.touches(caret));
    let earlier = &before[..before.len() - usize::from(typed.is_some())];
    let line = line_at(text, caret);
    let row = rows(earlier).next_back().filter(|row| row[0].span.start.line == line).unwrap_or(&[]);
    let is_at_margin = typed.map_or_else(
        || line_at(text, caret.saturating_sub(1)) < line || caret == 0,
        |it| it.span.start.column == 1,
    );
    let values = [
        "local", "variable", "setting", "sense", "def", "function", "value", "keyword", "field", "kind",
        "property", "faculty",
    ];
    let is_world = analysis.dialect == Dialect::World;
    let is_member = is_world && !is_at_margin && is_directly_in_kind(text, earlier, typed);
    let kinds: Vec<&str> = match row {
        [.., last] if is_prose(last, caret) => vec![],
        [] if is_member => vec!["member"],
        [.., last] if is_world && last.is_any(&["spawn", "in"]) => vec!["kind", "keyword"],
        [first] if is_world && first.is("look") => vec!["shape", "colour"],
        [first] if is_world && first.is("edges") => vec!["option"],
        [first, _] | [first, _, _] if is_world && first.is("look") => vec!["colour"],
        [first, ..]
            if is_world
                && first.is_any(&["var", "def", "sense"])
                && !row.iter().any(|it| it.is_any(&["=", ":"])) =>
        {
            vec![]
        }
        [] if is_at_margin => vec!["declaration"],
        [] if !earlier.last().is_some_and(|it| it.is_any(&["=", "(", "[", ","])) => {
            vec!["statement", "local", "variable", "def", "field", "faculty"]
        }
        [.., last] if last.is("do") => vec!["action"],
        [.., last] if last.is(".") => vec!["variable", "property"],
        [.., last] if last.is_any(&["let", "for"]) => vec![],
        [first, _, ..] if first.is_any(&["plot", "histogram"]) => vec!["variable", "metric", "kind"],
        [first, _, ..] if first.is("action") && !row.iter().any(|it| it.is(":")) => vec!["colour"],
        [first, ..] if first.span.start.column == 1 && !row.iter().any(|it| it.is_any(&["=", ":"])) => vec![],
        [.., last] if last.is(":") => vec!["statement", "local", "variable", "def", "field", "faculty"],
        _ => values.into(),
    };
    let mut words = [locals(earlier), words(analysis, world), world.metrics.clone()].concat();
    words.extend(
        COLOURS.map(|name| Word::new(name, "colour", "Its colour in the time budget and the ethogram.")),
    );
    words.extend(SHAPES.map(|name| Word::new(name, "shape", "How it is drawn.")));
    let is_also_member =
        |word: &Word| is_member && ["var", "def", "each tick:"].contains(&word.name.as_str());
    words.retain(|word| kinds.contains(&word.kind) || row.is_empty() && is_also_member(word));
    let place = typed.map_or([caret; 2], |it| [it.span.start.offset, it.span.end.offset]);
    Completions::new(place, typed.map_or("", |it| it.text), words)
}

/// Whether the line of the name being typed stands straight under the header of a kind or a field.
fn is_directly_in_kind(text: &str, earlier: &[Token], typed: Option<&Token>) -> bool {
    let Some(width) = typed.map(|typed| indentation(text, typed)) else { return false };
    let mut code = rows(earlier).rev().filter(|row| row[0].kind != Kind::Comment);
    let header = code.find(|row| indentation(text, &row[0]) < width);
    header.is_some_and(|row| row[0].is_any(&["species", "thing", "field"]))
}

pub fn help(analysis: &Analysis, caret: u32, world: &Surroundings) -> CaretHelp {
    let tokens = tokens(&analysis.text);
    let index = tokens.iter().position(|token| token.kind == Kind::Name && token.span.touches(caret));
    let word = index.and_then(|index| {
        let name = tokens[index].text;
        let follows = |word: &str| index > 0 && tokens[index - 1].is(word);
        let is_it = |word: &Word| match word.name.split_once(' ') {
            Some((first, rest)) => name == first || follows(first) && rest.starts_with(name),
            None => word.name == name && (word.kind == "action" || !follows("do")) && !follows("each"),
        };
        [locals(&tokens[..(index + 2).min(tokens.len())]), words(analysis, world), world.metrics.clone()]
            .into_iter()
            .flatten()
            .find(is_it)
    });
    CaretHelp { parens: matching_pair(&tokens, caret), word, english: None }
}

fn matching_pair(tokens: &[Token], caret: u32) -> Vec<Span> {
    let mut open = vec![];
    for token in tokens {
        match token.depth_change() {
            1 => open.push(token.span),
            -1 if let Some(opener) = open.pop()
                && (opener.touches(caret) || token.span.touches(caret)) =>
            {
                return vec![opener, token.span];
            }
            _ => {}
        }
    }
    vec![]
}

/// A declaration for a name that a plan lacks, if it can be one. Its last word is the part to replace.
pub fn stub(name: &str, is_sense: bool) -> Option<String> {
    let (tokens, problems) = lex(name);
    let is_name = matches!(tokens[..], [only] if only.kind == Kind::Name && !only.is_any(&RESERVED));
    (is_name && problems.is_empty()).then(|| {
        if is_sense {
            format!("sense {name} = false")
        } else {
            format!("action {name}:\n    do a_do_nothing")
        }
    })
}
