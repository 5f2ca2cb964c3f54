//! A run that can be watched, edited and rewound. Watching it never changes it.
//!
//! A [`Timeline`] runs and rewinds. A [`Live`] adds the edits still being made, the selection and breakpoints.
//! All that is shown of it is in [`view`], which only reads. It knows no clock, lesson or experiment.

mod activity;
mod breakpoints;
mod checkpoints;
mod ethogram;
mod focus;
mod line_breakpoints;
mod live;
mod paint;
mod pair;
mod past;
mod pending;
mod recent;
mod recorder;
mod running;
mod takeover;
mod timeline;
mod touching;
pub mod view;
mod watcher;

pub use breakpoints::Breakpoints;
pub use live::Live;
pub use pair::{Pair, Role, Side};
pub use running::Halt;
pub use timeline::Timeline;
