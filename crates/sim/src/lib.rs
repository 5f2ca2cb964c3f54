//! The worlds, and what they share: space, settings, series, and the seam through which plans run.
//!
//! Nothing here reads a clock, a file or the browser. A run is a pure function of its inputs.

mod behaviours;
mod carry;
mod colony;
pub mod declare;
mod digest;
mod foraging;
mod grid;
mod incident;
mod library;
pub mod looks;
mod model;
mod observer;
mod planner;
mod rng;
mod scratch;
mod senses;
mod series;
pub mod settings;
mod simulation;
pub mod space;
mod stage;
mod tables;
mod touch;
mod troop;
pub mod view;
mod world;
mod written;

pub use behaviours::{Repertoire, owner_of};
pub use digest::Digest;
pub use incident::Incident;
pub use library::BLANK;
pub use model::Model;
pub use observer::{Interest, Observer, Story, Working};
pub use rng::Rng;
pub(crate) use scratch::Scratch;
pub use series::{Bucket, MOST_BUCKETS, Series};
pub use settings::{MAX_TICKS, Setting, Settings};
pub use simulation::{Creature, LAST_TICK, MOST_NUMBERS, Simulation, Texts};
pub(crate) use stage::{Animat, Stage};
pub use stage::{Event, Happening, Who};
pub use touch::{BRUSH, Handle, Landing, REMOVED, Touch};
pub(crate) use world::{Burden, Compiled, Plans, Welcome, World};
pub use written::{LINK_KEYS, STARTER};

use std::sync::{Arc, LazyLock};

/// Every world, each made when it is first wanted. The first is the one that a link means when it names none.
pub fn worlds() -> impl Iterator<Item = &'static Arc<Model>> {
    static STUDIES: [LazyLock<Arc<Model>>; 2] = [
        LazyLock::new(|| Model::of::<foraging::Foraging>().into()),
        LazyLock::new(|| Model::of::<colony::Colony>().into()),
    ];
    STUDIES.iter().chain(&library::LIBRARY).map(LazyLock::force)
}
