//! The worlds, and what they share: space, settings, series, and the seam through which plans run.
//!
//! Nothing here reads a clock, a file or the browser. A run is a pure function of its inputs.

mod colony;
pub mod declare;
mod digest;
mod foraging;
mod grid;
mod planner;
mod rng;
mod series;
pub mod settings;
mod simulation;
pub mod space;
mod stage;
pub mod view;
mod world;

pub use digest::Digest;
pub use planner::{Observer, Planner};
pub use rng::Rng;
pub use series::{Bucket, Series};
pub use settings::{Setting, Settings};
pub use simulation::{Creature, Model, Simulation};
pub use stage::{Animat, Event, Happening, Scratch, Stage};
pub use world::World;

use std::sync::LazyLock;

/// Every world. The first is the one that a link means when it names none.
pub static WORLDS: LazyLock<Vec<Model>> =
    LazyLock::new(|| vec![Model::of::<foraging::Foraging>(), Model::of::<colony::Colony>()]);

/// The longest run.
pub const MAX_TICKS: u32 = 10_000_000;
