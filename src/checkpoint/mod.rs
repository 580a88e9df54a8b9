//! Long searches: saving and resuming, sharding, and progress.
//!
//! All three are methods of [`Resumable`], which depth-first search and branch and bound offer, on
//! one thread or many. `CheckpointFile` does the saving, and [`merge`] adds shards up.

mod agenda;
mod cut;
mod error;
#[cfg(feature = "std")]
mod file;
mod merge;
mod progress;
mod record;
#[cfg(feature = "serde")]
mod serde;
mod shard;
mod sweep;
mod text;

use crate::{Budget, Count};

#[cfg(feature = "parallel")]
pub(crate) use agenda::{Agenda, Task};
pub use error::CheckpointError;
#[cfg(feature = "std")]
pub use file::{CheckpointFile, FileError};
pub use merge::{MergeError, merge};
pub use progress::Progress;
#[cfg(feature = "parallel")]
pub(crate) use progress::Throttle;
pub use record::Checkpoint;
pub(crate) use record::{Identity, Ledger};
pub use shard::Shard;
pub(crate) use sweep::Sweep;

pub(crate) mod sealed {
    /// Only this crate can fill a checkpoint, so only it implements `Resumable`.
    pub trait Sealed {}
}

/// A search that can be saved, restored, sharded and watched. Only this crate can implement it.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::Queens;
///
/// let mut run = DepthFirst::new().run(Queens::new(8)?);
/// let _ = run.count(&mut Budget::unlimited().with_steps(1000));
/// let text = run.checkpoint("8 queens").to_string();
///
/// // Later, perhaps in another process:
/// let mut run = DepthFirst::new().run(Queens::new(8)?);
/// let mut budget = Budget::unlimited();
/// run.restore("8 queens", &text.parse()?, &mut budget)?;
/// assert_eq!(run.count(&mut budget), Count::Exact(92));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Resumable: sealed::Sealed {
    /// Starts over, on one part of the search. Counts and proofs are then about that part alone.
    ///
    /// Every shard finds the same parts by itself, so they need not talk. For a tree this call
    /// walks its top, outside any budget. For each shard that there is, that takes a few thousand
    /// nodes, or some 130,000 if a node has endless moves.
    #[must_use]
    fn with_shard(self, shard: Shard) -> Self
    where
        Self: Sized;

    /// All that is needed to go on from here: the work left, and the totals so far.
    ///
    /// `tag` should name the problem and every parameter that changes its answer or its order of
    /// moves, so that [`restore`](Self::restore) can refuse a checkpoint of something else.
    #[must_use]
    fn checkpoint(&self, tag: &str) -> Checkpoint;

    /// Goes on from `checkpoint` instead of from here. The number of threads may differ.
    ///
    /// It replays the saved paths to see that they exist. That heeds the budget's time and
    /// cancellation, and costs a step only for every several thousand moves.
    ///
    /// # Errors
    ///
    /// If the checkpoint has another tag, method or shard, or does not fit the problem, or the
    /// budget ends first. The search is then as it was.
    fn restore(
        &mut self,
        tag: &str,
        checkpoint: &Checkpoint,
        budget: &mut Budget,
    ) -> Result<(), CheckpointError>;

    /// A handle through which any thread can read how far the search has got. Until this is called,
    /// the search spends nothing on it.
    fn progress(&mut self) -> Progress;

    /// Searches on to the end, keeping only what a checkpoint holds, and returns the total.
    ///
    /// Branch and bound reports only its optimum, so its total is 1 if it has a solution. Once that
    /// is exact, `resume` gives the optimum at once.
    fn advance(&mut self, budget: &mut Budget) -> Count;
}
