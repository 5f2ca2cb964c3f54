//! All that a run depends on: a scenario, its log of changes, and their link and file forms.
//!
//! It knows nothing of watching, experiments or lessons. A link carries the last two as text.
//! Errors are sentences for the user, since nothing recovers from one except by showing it.

mod arrangement;
mod change;
mod checks;
pub mod columns;
pub mod file;
pub mod library;
pub mod link;
mod log;
mod replay;
mod rewriting;
mod scenario;
mod setup;
mod summary;
mod text;
pub mod touches;
mod version;

pub use change::{Change, Key, LONGEST_TITLE, find_setting};
pub use log::{Edit, Log, MAX_EDITS};
pub use replay::{Replay, Stretch};
pub use scenario::{Scenario, presets};
pub use setup::Setup;
pub use summary::difference;
pub use text::{TextName, plain_text};
pub use version::{FIRST_VERSION, NEWEST_VERSION, check_version};

pub type Result<T> = std::result::Result<T, String>;
