//! Everything between a world and its user: scenarios and their file and link forms, a live run with its
//! history, experiments and lessons. The page and the command line share all of it.
//!
//! Errors are sentences for the user, since nothing recovers from one except by showing it.

pub mod experiment;
pub mod figure;
pub mod file;
pub mod lesson;
pub mod link;
pub mod live;
mod scenario;
pub mod table;

pub use scenario::{Edit, Scenario, Setup, find_world, presets};

pub type Result<T> = std::result::Result<T, String>;

/// The version of links, scenario files and lessons. It pins defaults, default plans and presets.
pub const FORMAT_VERSION: u32 = 1;
