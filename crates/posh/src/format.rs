//! Lays a plan out in the house style. Only white space changes, so comments and meaning stay.

use crate::lexer::{Kind, Token, lex};
use crate::{compile, parser};

/// A target that would pass this column goes on the next line. One that is there already stays.
const WIDTH: usize = 56;

/// Returns `None` for a plan with a syntax error, whose structure is a guess.
pub fn format(text: &str) -> Option<String> {
    let (code, problems) = compile::readable_tokens(text).ok()?;
    if !problems.is_empty() || !parser::parse(&code).1.is_empty() {
        return None;
    }
    let (tokens, _) = lex(text);
    let breaks = line_breaks(&tokens);
    let mut out = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Some(previous) = index.checked_sub(1).map(|index| &tokens[index]) {
            let Break { wanted, indent } = breaks[index];
            let column = out.chars().rev().take(WIDTH).take_while(|&c| c != '\n').count();
            let is_target =
                token.kind == Kind::Name && previous.kind == Kind::Close && indent == indent_for(5);
            if wanted
                || previous.kind == Kind::Comment
                || is_target && (token.starts_line || column + token.text.len() + 3 > WIDTH)
            {
                let had_blank_line = token.span.start.line > previous.span.end.line + 1;
                let follows_definition = indent == 2 && previous.kind == Kind::Close;
                let blank = (had_blank_line || follows_definition) && token.kind != Kind::Close;
                out += if blank && previous.kind != Kind::Open { "\n\n" } else { "\n" };
                out += &" ".repeat(indent);
            } else if token.kind == Kind::Comment || previous.kind != Kind::Open && token.kind != Kind::Close
            {
                out.push(' ');
            }
        }
        out += text[token.span.bytes()].trim_end();
    }
    Some(out + "\n")
}

#[derive(Clone, Copy)]
struct Break {
    /// Whether the token starts a line.
    wanted: bool,
    /// Its indentation if it does.
    indent: usize,
}

fn line_breaks(tokens: &[Token]) -> Vec<Break> {
    let code = |from: usize| tokens[from..].iter().filter(|token| token.kind != Kind::Comment);
    let mut breaks = Vec::new();
    let (mut depth, mut in_levels, mut previous) = (0, false, Kind::Comment);
    for (index, token) in tokens.iter().enumerate() {
        if token.kind == Kind::Open && depth == 2 {
            let mut next = code(index + 1);
            in_levels = next.next().is_some_and(|head| head.is_any(&["drives", "elements"]));
        }
        let wanted = match (token.kind, depth) {
            (Kind::Open, 0 | 1) | (Kind::Close, 1) => true,
            (Kind::Open, 2 | 3) => in_levels,
            (Kind::Open, 4) => in_levels && previous == Kind::Close,
            (Kind::Comment, _) => token.starts_line,
            _ => false,
        };
        let level = if token.kind == Kind::Close && depth == 1 { 0 } else { depth };
        breaks.push(Break { wanted, indent: indent_for(level) });
        depth = depth.saturating_add_signed(crate::repair::depth_change(token));
        previous = if token.kind == Kind::Comment { previous } else { token.kind };
    }
    breaks
}

/// Two columns a list, but a level's later drives line up with its first.
fn indent_for(depth: usize) -> usize {
    if depth < 4 { 2 * depth } else { depth + 3 }
}
