//! Declarations → a typed tree and an outline, with a complaint for each name or type that is wrong.

mod calls;
mod checker;
mod declarations;
mod expressions;
mod names;
mod plots;
mod statements;

pub use checker::{Module, Routines};
pub use declarations::check;
