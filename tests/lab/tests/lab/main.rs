//! One test binary, so that the crates are linked once.

mod behaviours;
mod behaviours_live;
mod challenges;
mod class_lists;
mod colony;
mod common;
mod compare;
mod debugger;
mod experiments;
mod exports;
mod foraging;
mod formats;
mod gradebooks;
mod layers;
mod lessons;
mod library;
mod live;
mod marking;
mod properties;
mod replay;
mod touch;
mod verdicts;
mod world_mistakes;
mod worlds;
mod worlds_live;
