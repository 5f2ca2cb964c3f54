//! What is wrong with a text, and what to do about it.

use crate::place::{Position, Span};
use serde::Serialize;

/// The longest text, in bytes.
pub const MAX_TEXT_BYTES: usize = 256 * 1024;
/// A text up to this long cannot run, but drafts, files and links keep it, so that it can be cut down.
pub const MAX_KEPT_BYTES: usize = 2 * MAX_TEXT_BYTES;
pub const MOST_DIAGNOSTICS: usize = 100;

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
    pub missing: Option<Missing>,
}

/// A name that another text could define.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Missing {
    pub name: String,
    pub is_sense: bool,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            message: message.into(),
            hint: None,
            fix: None,
            missing: None,
        }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// The error for a text that is too long to read, if it is.
    pub fn of_length(what: &str, text: &str) -> Option<Self> {
        let message = crate::words::check_size(what, text.len(), MAX_TEXT_BYTES).err()?;
        Some(Self::error(Span::at(Position::START), message.trim_end_matches('.')).hint("Shorten it."))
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

/// Errors first, each kind in the order of the text, and no more than anybody reads.
pub fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|it| (it.severity, it.span.start.byte));
    diagnostics.truncate(MOST_DIAGNOSTICS);
    diagnostics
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
