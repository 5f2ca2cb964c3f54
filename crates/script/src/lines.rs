//! Tokens → logical lines, nested by their indentation.

use crate::lexer::{ASSIGNMENTS, Kind, Token};
use source::{Diagnostic, MAX_NESTING, Position, Span};

/// The words that start a declaration. Elsewhere they are ordinary names.
pub const DECLARATIONS: [&str; 9] =
    ["setting", "var", "def", "sense", "action", "each", "on", "plot", "histogram"];
/// Those that only a world has: at its margin, in a kind, and in a field.
pub const WORLD_DECLARATIONS: [&str; 12] = [
    "world", "about", "edges", "ticks", "order", "tally", "metric", "end", "after", "thing", "species",
    "field",
];
pub const KIND_LINES: [&str; 3] = ["look", "start", "teams"];
pub const FIELD_LINES: [&str; 5] = ["cells", "look", "start", "diffuse", "next"];
pub const TAB: u32 = 4;

/// A statement or a declaration, which may run over several lines of the text.
pub struct Line<'a, 't> {
    /// Never empty.
    pub tokens: &'a [Token<'t>],
    /// Those indented under it.
    pub block: Vec<Self>,
}

impl Line<'_, '_> {
    pub fn span(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len() - 1].span)
    }
}

/// `tokens` holds no comments.
pub fn nest<'a, 't>(
    text: &str,
    tokens: &'a [Token<'t>],
    problems: &mut Vec<Diagnostic>,
) -> Vec<Line<'a, 't>> {
    let lines = join(tokens);
    problems.extend(mixed_indentation(text, &lines));
    // A whole text may be indented, as when it is pasted from a document.
    let margin = lines.first().map_or(0, |line| indentation(text, &line[0]));
    let mut open: Vec<(u32, Vec<Line>)> = vec![(margin, vec![])];
    for tokens in lines {
        let (width, line) = (indentation(text, &tokens[0]), Line { tokens, block: vec![] });
        let mut has_closed = false;
        while open.len() > 1 && width <= open[open.len() - 2].0 {
            close(&mut open);
            has_closed = true;
        }
        let depth = open.len();
        let (current, siblings) = &mut open[depth - 1];
        if width > *current && !has_closed && depth <= MAX_NESTING {
            open.push((width, vec![line]));
            continue;
        }
        if width > *current && !has_closed {
            let problem = Diagnostic::error(
                line.span(),
                format!("This is {depth} or more blocks deep, over the limit of {MAX_NESTING}"),
            );
            problems.push(problem.hint("Move a part into a `def`."));
            // All that is deeper still goes into one block, so that its header is not reported as empty.
            siblings.last_mut().expect("an open block has a line").block.push(line);
            continue;
        }
        if width != *current {
            let problem =
                Diagnostic::error(line.span(), "This line does not line up with any block above it");
            let hint = "The lines of one block start in the same column.";
            problems.push(problem.hint(hint).fix(margin_of(text, &tokens[0]), " ".repeat(*current as usize)));
        }
        siblings.push(line);
    }
    while open.len() > 1 {
        close(&mut open);
    }
    open.remove(0).1
}

fn close(open: &mut Vec<(u32, Vec<Line>)>) {
    let (_, block) = open.pop().expect("a block is open");
    let header = open.last_mut().and_then(|(_, lines)| lines.last_mut());
    header.expect("a block stands under a line").block = block;
}

/// A line goes on inside brackets or after a final `=`, but not into what can only be another statement.
pub fn join<'a, 't>(tokens: &'a [Token<'t>]) -> Vec<&'a [Token<'t>]> {
    let (mut lines, mut start, mut end, mut depth) = (vec![], 0, 0, 0);
    for row in tokens.chunk_by(|a, b| a.span.end.line == b.span.start.line) {
        let change: isize = row.iter().map(Token::depth_change).sum();
        let closes_header = depth > 0 && depth + change <= 0;
        let goes_on = end > 0 && (depth > 0 || tokens[end - 1].is_any(&ASSIGNMENTS));
        if !goes_on || stands_alone(row) && !closes_header {
            if end > start {
                lines.push(&tokens[start..end]);
            }
            (start, depth) = (end, 0);
        }
        (end, depth) = (end + row.len(), depth + change);
    }
    if end > start {
        lines.push(&tokens[start..end]);
    }
    lines
}

fn stands_alone(row: &[Token]) -> bool {
    row[0].is_any(&["let", "return", "need", "do", "elif", "spawn", "kill", "die"])
        || starts_declaration(row)
        || row.iter().any(|token| token.is_any(&ASSIGNMENTS))
        || row[row.len() - 1].is(":")
}

/// `action + 1` does not, though it starts with the word.
pub fn starts_declaration(tokens: &[Token]) -> bool {
    let is_subject = |it: &Token| {
        matches!(it.kind, Kind::String | Kind::Number)
            || it.kind == Kind::Name && !it.is_any(&["if", "else", "and", "or", "for", "in", "deg"])
    };
    let words = [&DECLARATIONS[..], &WORLD_DECLARATIONS, &KIND_LINES, &FIELD_LINES];
    matches!(tokens, [word, subject, ..] if is_subject(subject) && words.iter().any(|it| word.is_any(it)))
}

/// The white space before the first token of a line.
pub fn margin_of(text: &str, first: &Token) -> Span {
    let end = first.span.start;
    let before = &text[..end.byte as usize];
    let blank = &before[before.trim_end_matches(|c| c != '\n' && c != '\r' && source::is_blank(c)).len()..];
    let (bytes, units) = (blank.len() as u32, blank.encode_utf16().count() as u32);
    Span { start: Position { byte: end.byte - bytes, offset: end.offset - units, column: 1, ..end }, end }
}

pub fn indentation(text: &str, first: &Token) -> u32 {
    let visible = text[margin_of(text, first).bytes()].chars().filter(|c| c.is_whitespace());
    visible.fold(0, |width, c| if c == '\t' { (width + 1).next_multiple_of(TAB) } else { width + 1 })
}

/// How wide a tab is depends on the editor, so a mixture could mean two things.
fn mixed_indentation(text: &str, lines: &[&[Token]]) -> Vec<Diagnostic> {
    let has =
        |line: &[Token], is_it: fn(char) -> bool| text[margin_of(text, &line[0]).bytes()].contains(is_it);
    if !lines.iter().any(|line| has(line, |c| c.is_whitespace() && c != '\t')) {
        return vec![];
    }
    let complain = |line: &&[Token]| {
        let (margin, spaces) = (margin_of(text, &line[0]), " ".repeat(indentation(text, &line[0]) as usize));
        let problem =
            Diagnostic::error(margin, "This line is indented with a tab, where the text also uses spaces");
        problem.hint("Use spaces throughout. Format does that for every line.").fix(margin, spaces)
    };
    lines.iter().filter(|line| has(line, |c| c == '\t')).map(complain).collect()
}
