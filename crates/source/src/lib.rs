//! What plans and behaviours share: places in a text, what is wrong there, and what an editor shows.
//!
//! This crate knows neither language.

mod cache;
mod diagnostic;
mod editing;
mod place;
mod words;

pub use cache::Cache;
pub use diagnostic::{
    Diagnostic, Fix, MAX_KEPT_BYTES, MAX_TEXT_BYTES, MOST_DIAGNOSTICS, Missing, Severity, closest, in_order,
};
pub use editing::{CLASSES, CaretHelp, Completions, Word, highlights, without};
pub use place::{Position, Span, is_blank};
pub use words::{check_size, on_one_line, shorten};

/// The deepest nesting of brackets or blocks.
pub const MAX_NESTING: usize = 64;
