//! What a search offers for long runs.

use super::{Checkpoint, CheckpointError, Progress, Shard};
use crate::{Budget, Count, Stop};

/// Only this crate can fill a checkpoint, so only it implements `Resumable`.
pub trait Sealed {}

/// A search that can be saved, restored, sharded and watched. Only this crate can implement it.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut run = DepthFirst::new().run(Queens::new(8)?);
/// let _ = run.count(&mut Budget::steps(1000));
/// let text = run.checkpoint("8 queens").to_string();
///
/// // Later, perhaps in another process:
/// let mut run = DepthFirst::new().run(Queens::new(8)?);
/// let mut budget = Budget::unlimited();
/// run.restore("8 queens", &text.parse()?, &mut budget)?;
/// assert_eq!(run.count(&mut budget), Count::Exact(92));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Resumable: Sealed {
    /// Starts over, on one part of the search. Counts and proofs are then about that part alone.
    ///
    /// Every shard finds the same parts by itself, so shards need not talk to each other. To find
    /// them, a tree search first walks the top of its tree, which is called the *cut*. The next calls
    /// that have a budget make it, heeding its time and cancellation but taking none of its steps.
    #[must_use]
    fn with_shard(self, shard: Shard) -> Self
    where
        Self: Sized;

    /// All that is needed to go on from here: the work left, and the totals so far.
    ///
    /// `tag` should name the problem and every parameter that changes its answer or its order of
    /// moves, so that [`restore`](Self::restore) can refuse a checkpoint of something else. A tree
    /// with a [digest](crate::Tree::digest), such as a built model or an exact cover, names itself
    /// but for its closures.
    ///
    /// A tree's checkpoint needs the cut, and a fingerprint of the first 256 nodes. If those are not
    /// done yet, this call does them with no limit on the time.
    #[must_use]
    fn checkpoint(&self, tag: &str) -> Checkpoint;

    /// As [`checkpoint`](Self::checkpoint), but the fingerprint and the cut heed the budget's time
    /// and cancellation. They take none of its steps, and once they are done this never fails.
    ///
    /// # Errors
    ///
    /// If the budget ends first. The next call goes on from there.
    fn checkpoint_within(&mut self, tag: &str, budget: &mut Budget) -> Result<Checkpoint, Stop>;

    /// Goes on from `checkpoint` instead of from here. The number of threads may differ.
    ///
    /// It replays the saved paths to see that they exist. That heeds the budget's time and
    /// cancellation, and costs a step only for every 262,144 moves.
    ///
    /// # Errors
    ///
    /// If the checkpoint has another tag, method, shard or bound, or does not fit the problem, or the
    /// budget ends first. The search is then as it was.
    fn restore(
        &mut self,
        tag: &str,
        checkpoint: &Checkpoint,
        budget: &mut Budget,
    ) -> Result<(), CheckpointError>;

    /// A handle through which any thread can read how far the search has got.
    ///
    /// This calls none of the model's code, and until it is called, searching spends nothing on
    /// progress. Ask before the first step. A handle that is first asked for later has to start
    /// from a rougher estimate, which gives refused moves and dead ends weight too.
    fn progress(&mut self) -> Progress;

    /// Searches on to the end, keeping only what a checkpoint holds, and returns the total.
    ///
    /// Branch and bound reports only its optimum, so its total is 1 if it has a solution. Once that
    /// is exact, `optimize` or `resume` gives the optimum at once.
    fn advance(&mut self, budget: &mut Budget) -> Count;
}
