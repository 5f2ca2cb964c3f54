//! Declarations → a typed tree and an outline, with a complaint for each name or type that is wrong.

mod board;
mod calls;
mod checker;
mod declarations;
mod effects;
mod expressions;
mod groups;
mod names;
mod plots;
mod statements;
mod values;
mod worlds;

pub use checker::Module;
pub use declarations::check;
