//! Behaviours: text → tokens → syntax → a typed tree → flat code, which a [`Machine`] runs.
//!
//! This crate knows no world. One lists its names in [`Surroundings`], and answers through [`Host`].
//! See `docs/behaviours.md`.

mod analysis;
pub mod assist;
mod builtins;
mod check;
mod code;
mod emit;
mod fault;
mod fingerprint;
mod format;
mod lexer;
mod lines;
mod machine;
mod maths;
pub mod outline;
mod parser;
mod syntax;
mod trace;
mod tree;

pub use analysis::{Analysis, Program, analyse};
pub use code::{Code, Shortcut};
pub use fault::{Cause, Fault};
pub use format::format;
pub use machine::{Exit, Host, Machine};
pub use outline::Surroundings;
pub use parser::{COLOURS, is_behaviours};
pub use syntax::Range;
pub use trace::{Reading, Trace, show_as};
pub use tree::{Site, Type};
