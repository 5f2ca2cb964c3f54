//! The worlds, and what they share: space, settings, series, and the seam through which plans run.
//!
//! Nothing here reads a clock, a file or the browser. A run is a pure function of its inputs.

mod behaviours;
mod colony;
pub mod declare;
mod digest;
mod foraging;
mod grid;
pub mod looks;
mod model;
mod observer;
mod planner;
mod rng;
mod senses;
mod series;
pub mod settings;
mod simulation;
pub mod space;
mod stage;
pub mod tables;
mod touch;
mod troop;
pub mod view;
mod world;

pub use behaviours::{Incident, Repertoire, owner_of};
pub use digest::Digest;
pub use model::Model;
pub use observer::{Interest, Observer, Story, Working};
pub use rng::Rng;
pub use series::{Bucket, Series};
pub use settings::{MAX_TICKS, Setting, Settings};
pub use simulation::{Creature, LAST_TICK, Simulation};
pub use stage::{Animat, Event, Happening, Scratch, Stage, Who};
pub use touch::{Handle, Landing, REMOVED, Touch};
pub use world::{Plans, World};

use std::sync::{Arc, LazyLock};

/// Every world. The first is the one that a link means when it names none.
pub static WORLDS: LazyLock<[Arc<Model>; 2]> =
    LazyLock::new(|| [Model::of::<foraging::Foraging>(), Model::of::<colony::Colony>()].map(Arc::new));
