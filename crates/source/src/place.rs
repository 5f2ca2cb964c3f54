//! Places in a text.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Position {
    #[serde(skip)]
    pub byte: u32,
    /// In UTF-16 units, as a textarea counts.
    pub offset: u32,
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { byte: 0, offset: 0, line: 1, column: 1 };

    /// The character here.
    pub fn peek(self, text: &str) -> Option<char> {
        text[self.byte as usize..].chars().next()
    }

    /// Moves past the character here, if there is one.
    pub fn advance(&mut self, text: &str) {
        let Some(c) = self.peek(text) else { return };
        self.byte += c.len_utf8() as u32;
        self.offset += c.len_utf16() as u32;
        if c == '\n' || (c == '\r' && self.peek(text) != Some('\n')) {
            (self.line, self.column) = (self.line + 1, 1);
        } else if c != '\u{feff}' {
            self.column += 1;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

impl Span {
    pub const fn at(position: Position) -> Self {
        Self { start: position, end: position }
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn bytes(self) -> std::ops::Range<usize> {
        self.start.byte as usize..self.end.byte as usize
    }

    /// A caret just after the last character still touches it.
    pub fn touches(self, offset: u32) -> bool {
        (self.start.offset..=self.end.offset).contains(&offset)
    }
}

/// White space, and the invisible characters that come with pasted text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}
