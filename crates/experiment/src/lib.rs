//! Many trials and what they show: sweeps, statistics and the two reproductions.
//!
//! It starts no thread and draws nothing. Whoever holds a [`Task`] decides where its jobs run.

mod batch;
mod colony_report;
mod comparisons;
mod design;
mod factor;
mod job;
mod latching_paper;
mod mishaps;
mod prepare;
pub mod stats;
mod sweep;
mod sweep_figure;
mod task;
mod tidy;
mod values;

pub use batch::{Batch, LENGTH, MAX_TRIALS, Trial};
pub use design::{Experiment, NamedPlan, ReportOptions, SWEEP_TRIALS};
pub use job::{Job, Underway, Watch};
pub use mishaps::Mishaps;
pub use prepare::STUDIES;
pub use task::{Study, Task};
