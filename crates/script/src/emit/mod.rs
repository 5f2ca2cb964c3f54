//! A checked tree → code, with and without the probes that let it be watched.

mod emitter;
mod folding;
mod loops;
mod statements;
mod values;

pub use statements::emit;
