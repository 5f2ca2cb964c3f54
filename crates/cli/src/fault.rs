//! The ways in which a command fails.

use anyhow::{Result, anyhow};

/// The lab's errors are sentences.
pub trait OrFail<T> {
    fn or_fail(self) -> Result<T>;
}

impl<T> OrFail<T> for scenario::Result<T> {
    fn or_fail(self) -> Result<T> {
        self.map_err(|message| anyhow!(message))
    }
}

/// A mistake in the command itself that clap cannot see.
#[derive(Debug)]
pub struct Usage(pub &'static str);

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.0)
    }
}
