//! One test binary, so that the lab is linked once.

mod challenges;
mod colony;
mod common;
mod experiments;
mod foraging;
mod formats;
mod lessons;
mod live;
mod marking;
mod properties;
