//! Lays a text out in the house style. Only white space changes, so comments and meaning stay.

use crate::lexer::{Kind, RESERVED, Token, lex};
use crate::lines::{FIELD_LINES, Line, TAB, indentation, nest};
use crate::parser::{Dialect, parse};
use source::{MAX_TEXT_BYTES, is_blank};
use std::collections::BTreeMap;

/// Returns `None` for a text with a syntax error, whose structure is a guess. Mixed tabs are not one here.
pub fn format(text: &str, dialect: Dialect) -> Option<String> {
    let text = &text.split_inclusive(['\n', '\r']).map(indented_with_spaces).collect::<String>();
    if text.len() > MAX_TEXT_BYTES || !parse(text, dialect).1.is_empty() {
        return None;
    }
    let tokens = lex(text).0;
    let code: Vec<Token> = tokens.iter().copied().filter(|token| token.kind != Kind::Comment).collect();
    let mut depths = BTreeMap::new();
    note_depths(&nest(text, &code, &mut vec![]), 0, &mut depths);

    let (mut out, mut last_line, mut last_code) = (String::new(), None, (0, 0));
    for row in tokens.chunk_by(|a, b| a.span.end.line == b.span.start.line) {
        let (line, width) = (row[0].span.start.line, indentation(text, &row[0]));
        // A comment goes with the code above it if it lines up with that, and otherwise with the code below.
        let depth = match depths.range(line..).next() {
            Some((&next, &depth)) if next == line => depth,
            below if width < last_code.0 || below.is_some_and(|(_, &depth)| depth > last_code.1) => {
                below.map_or(0, |(_, &depth)| depth)
            }
            _ => last_code.1,
        };
        if row[0].kind != Kind::Comment {
            last_code = (width, depth);
        }
        out += if last_line.replace(line).is_some_and(|last| last + 1 < line) { "\n" } else { "" };
        out += &" ".repeat(depth * TAB as usize);
        let above = &code[..code.partition_point(|it| it.span.start.line < line)];
        for (index, token) in row.iter().enumerate() {
            out += gap(above.last(), &row[..index], token);
            out += if token.kind == Kind::Symbol { token.text } else { text[token.span.bytes()].trim_end() };
        }
        out.push('\n');
    }
    Some(out)
}

/// A tab further on may be part of a phrase.
fn indented_with_spaces(line: &str) -> String {
    let (margin, rest) = line.split_at(line.len() - line.trim_start_matches(is_blank).len());
    margin.replace('\t', &" ".repeat(TAB as usize)) + rest
}

/// By line of the text. One that continues another stands one deeper, unless it starts by closing a bracket.
fn note_depths(lines: &[Line], depth: usize, depths: &mut BTreeMap<u32, usize>) {
    for line in lines {
        for (index, token) in line.tokens.iter().enumerate() {
            depths
                .entry(token.span.start.line)
                .or_insert(depth + usize::from(index > 0 && token.depth_change() >= 0));
        }
        note_depths(&line.block, depth + 1, depths);
    }
}

/// The white space before `token`. `above` is the last token of the code on earlier lines.
fn gap(above: Option<&Token>, before: &[Token], token: &Token) -> &'static str {
    let ends_value = |it: &Token| match it.kind {
        Kind::Symbol => it.depth_change() < 0,
        _ => !it.is_any(&RESERVED) || it.is_any(&["true", "false", "deg", "parent", "me", "none"]),
    };
    // `at` is a place in `at - home`, but starts one in `spawn moths at (a + b) / 2`.
    let is_place = |before: &[Token]| match before {
        [.., earlier, at] => at.is("at") && (earlier.is(".") || !ends_value(earlier)),
        _ => false,
    };
    let is_line_word = |before: &[Token]| matches!(before, [word] if word.is_any(&FIELD_LINES));
    match before {
        [] => "",
        _ if token.kind == Kind::Comment => "  ",
        [.., last] if last.is_any(&["(", "[", ".", ".."]) || token.is_any(&[")", "]", ",", ":", "."]) => "",
        _ if token.is("..") => "",
        [.., last] if token.depth_change() > 0 && ends_value(last) => {
            if is_line_word(before) && last.span.end != token.span.start { " " } else { "" }
        }
        [start @ .., sign] if sign.is_any(&["-", "+"]) && (is_place(start) || is_line_word(start)) => {
            if is_place(start) {
                " "
            } else {
                ""
            }
        }
        [.., earlier, sign] if sign.is_any(&["-", "+"]) && !ends_value(earlier) => "",
        [sign] if sign.is_any(&["-", "+"]) && !above.is_some_and(ends_value) => "",
        _ => " ",
    }
}
