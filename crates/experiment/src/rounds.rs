//! Trials that come in rounds, each of which may depend on those before.

use crate::Batch;
use scenario::Result;

/// A search, the judging of a challenge and a tournament's matches are all run alike.
pub trait Rounds {
    /// The round that is being run.
    fn batch(&mut self) -> &mut Batch;

    /// Counts the finished batch, and puts the next in its place. Says whether there is one.
    fn next_round(&mut self) -> Result<bool>;

    /// Trials done, and trials known to be needed.
    fn progress(&self) -> (usize, usize);
}
