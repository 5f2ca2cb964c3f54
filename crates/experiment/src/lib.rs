//! Many trials and what they show: sweeps, searches, raw data, statistics and the two reproductions.
//!
//! It starts no thread and draws nothing. Whoever holds a [`Task`] decides where its jobs run.

mod batch;
mod bound;
mod colony_report;
mod comparisons;
mod design;
mod effects;
mod factor;
mod grid;
mod job;
mod latching_paper;
mod layout;
mod mishaps;
mod prepare;
pub mod raw;
mod rounds;
mod search;
pub mod stats;
mod sweep;
mod sweep_figure;
mod task;
mod tidy;
mod time_course;
mod values;

pub use batch::{Batch, LENGTH, MAX_TRIALS, Trial, measures};
pub use bound::Bound;
pub use design::{Aim, Experiment, NamedPlan, Order, Place, ReportOptions, SWEEP_TRIALS};
pub use job::{Job, Underway, Watch};
pub use mishaps::Mishaps;
pub use prepare::STUDIES;
pub use rounds::Rounds;
pub use search::SEARCH_TRIALS;
pub use task::{Finding, Study, Task};
