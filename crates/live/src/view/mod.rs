//! All that is shown of a live run. Nothing here can change one.

mod controls;
mod creature;
mod picture;
mod plots;

pub use controls::{PlanView, ScenarioView, budget, diagnostics, plan, scenario, text};
pub use creature::{Inspection, creature_at, inspection, next_creature};
pub use picture::{MARK_SHAPES, SPRITE_FLOATS, describe, scene};
pub use plots::{ETHOGRAM, figure, series_table, with_settings};
