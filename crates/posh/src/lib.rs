//! POSH plans: text → syntax → a program checked against a vocabulary → one tick.
//!
//! This crate knows no world. A world lists its names in a [`Vocabulary`] and answers through [`Agent`].

pub mod assist;
mod choice;
mod compile;
mod counterparts;
mod element;
mod fingerprint;
mod format;
mod lexer;
mod lints;
mod mind;
mod outline;
mod parser;
mod plan;
mod program;
mod repair;
mod resolve;
mod syntax;
mod tick;
mod vocabulary;
mod why;

pub use choice::GLANCED;
pub use compile::{CheckedPlan, Counts, analyse};
pub use element::{Action, Node};
pub use format::format;
pub use lexer::without_comments;
pub use mind::{Memories, Mind};
pub use outline::{Clause, Entry, Outline, Section};
pub use plan::Plan;
pub use program::Program;
pub use tick::{Agent, Decision, Firing, Senses, Ties, carry_out, decide, read_common};
pub use vocabulary::{ActionInfo, COMMON_SENSES, DO_NOTHING, Scale, SenseInfo, Vocabulary, Words};
pub use why::{Reason, Snapshot, Verdict, Why, explain};

/// The most memory flags that one plan may name.
pub const MAX_FLAGS: usize = 32;
