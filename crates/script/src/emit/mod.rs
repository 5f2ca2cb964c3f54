//! A checked tree → code, with the probes that let it be watched.

mod emitter;
mod loops;
mod statements;
mod values;

pub use statements::emit;
