//! One test binary, so that the crates are linked once.

mod challenges;
mod colony;
mod common;
mod compare;
mod debugger;
mod experiments;
mod exports;
mod foraging;
mod formats;
mod layers;
mod lessons;
mod live;
mod marking;
mod properties;
mod replay;
mod verdicts;
