//! Raw data from a link's trials, as CSV: every creature, or every metric, tick by tick.

mod recording;
mod series;
mod trace;

pub use recording::{Recording, Request, Subject, Take};
