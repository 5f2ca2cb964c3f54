//! Places in a plan's text, and what is wrong there.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// An edit that cures a diagnostic.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Fix {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    /// The complaint.
    pub message: String,
    /// The advice.
    pub hint: Option<String>,
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), hint: None, fix: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn fix(self, span: Span, text: impl Into<String>) -> Self {
        Self { fix: Some(Fix { span, text: text.into() }), ..self }
    }

    /// Offers the candidate closest to what was written, or else the fallback advice.
    pub fn suggest<'a>(self, written: &str, names: impl IntoIterator<Item = &'a str>, advice: &str) -> Self {
        let span = self.span;
        match closest(written, names) {
            Some(name) => self.hint(format!("Did you mean `{name}`?")).fix(span, name),
            None => self.hint(advice),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The candidate that `written` is most likely a slip for.
pub fn closest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_GUESSED: usize = 64;
    if written.len() > LONGEST_GUESSED {
        return None;
    }
    let written = written.to_lowercase();
    let tolerance = (written.len() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(written.len()) <= tolerance.max(2))
        .map(|name| {
            let lacks_prefix = name.split_once('_').is_some_and(|(_, rest)| rest == written);
            (if lacks_prefix { 1 } else { strsim::osa_distance(&written, &name.to_lowercase()) }, name)
        })
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
