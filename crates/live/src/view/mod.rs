//! All that is shown of a live run. Nothing here can change one.

mod budget;
mod caption;
mod cast;
mod compare;
mod controls;
mod creature;
mod crowd;
mod curves;
mod ethogram;
mod export;
mod outcome;
mod picture;
mod plots;
mod series;

pub use budget::{Budget, Usage, budget, usage};
pub use caption::caption;
pub use compare::{differences, measures};
pub use controls::{PlanView, ScenarioView, diagnostics, plan, scenario, text};
pub use creature::{Inspection, creature_at, inspection, next_creature};
pub use export::{exported, series_table};
pub use outcome::outcome;
pub use picture::{MARK_SHAPES, SPRITE_FLOATS, describe, scene};
pub use plots::{ETHOGRAM, figure};
