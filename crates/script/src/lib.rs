//! Behaviours and worlds: text → tokens → syntax → a typed tree → flat code, which a [`Machine`] runs.
//!
//! This crate knows no particular world. One lists its names for behaviours in [`Surroundings`], and running code is
//! answered through [`Host`]. See `docs/behaviours.md` and `docs/worlds.md`.

mod analysis;
pub mod assist;
mod breeds;
mod budgets;
mod builtins;
mod check;
mod code;
mod emit;
mod faculties;
mod fault;
mod fingerprint;
mod format;
mod habits;
mod lexer;
mod lines;
mod machine;
mod maths;
pub mod outline;
mod parser;
pub mod physics;
mod rows;
mod syntax;
mod trace;
mod tree;
mod variable;
mod verbs;
mod vocabulary;

pub use analysis::{Analysis, Program, analyse, analyse_world};
pub use budgets::{CROWD_BUDGET, TURN_BUDGET, WORLD_BUDGET};
pub use code::{Birth, Code, Holder, Resume, Shortcut, Slot};
pub use fault::{Cause, Fault};
pub use format::format;
pub use lexer::without_comments;
pub use machine::{Exit, Host, MOST_ARGUMENTS, Machine};
pub use maths::Draw;
pub use outline::{Surroundings, Variable};
pub use parser::{COLOURS, Dialect, SHAPES, dialect_of};
pub use rows::Rows;
pub use syntax::Range;
pub use trace::{Reading, Trace, show_as};
pub use tree::{Site, Type};
pub use verbs::{Aim, Property, Verb};
