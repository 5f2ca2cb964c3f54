//! A plan that has passed its checks.

use crate::outline::Outline;
use crate::program::Program;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub program: Program,
    pub outline: Outline,
    /// The names of its memory flags, in the program's order.
    pub flags: Vec<String>,
}

impl Plan {
    /// Whether swapping one for the other would change nothing in a run.
    pub fn runs_like(&self, other: &Self) -> bool {
        self.program == other.program && self.flags == other.flags
    }
}
