//! All that is shown of a live run. Nothing here can change one.

mod budget;
mod caption;
mod cast;
mod compare;
mod controls;
mod creature;
mod crowd;
mod curves;
mod describe;
mod ethogram;
mod export;
mod histogram;
mod lines;
mod outcome;
mod plots;
mod scene;
mod series;
mod shading;
mod workings;

pub use budget::{Budget, Usage, budget, usage};
pub use caption::caption;
pub use compare::{differences, measures};
pub use controls::{PlanView, ScenarioView, diagnostics, plan, scenario, text};
pub use creature::{Inspection, inspection, next_creature};
pub use describe::describe;
pub use export::exported;
pub use lines::{LinesView, lines, world_lines};
pub use outcome::outcome;
pub use plots::{ETHOGRAM, figure, legend_values};
pub use scene::{FEW, Grip, Mark, SPRITE_FLOATS, Scene, marks};
pub use shading::shading;
