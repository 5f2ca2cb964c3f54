//! What plans and behaviours share: places in a text, what is wrong there, and what an editor shows.
//!
//! This crate knows neither language.

mod diagnostic;
mod editing;
mod place;
mod recent;

pub use diagnostic::{Diagnostic, Fix, Missing, Severity, closest, in_order, shorten};
pub use editing::{CLASSES, CaretHelp, Completions, Word, highlights, without};
pub use place::{Position, Span, is_blank};

/// The longest text, in bytes.
pub const MAX_TEXT_BYTES: usize = 256 * 1024;
/// The deepest nesting of brackets or blocks.
pub const MAX_NESTING: usize = 64;
pub use recent::Recent;
