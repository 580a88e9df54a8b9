//! How far a search has got, readable from any thread.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// How far a search has got. Clones share one value.
///
/// In a tree, each node divides its weight equally among its living children: those that are
/// neither refused nor dead ends. Progress is the weight of what is finished. Subtrees differ in
/// size, so it is an estimate of the work done, not a measure.
///
/// ```
/// use backtrail::prelude::*;
///
/// let bits = PathTree::new(|path: &[u8]| 0..if path.len() < 10 { 2 } else { 0 }, |_| false);
/// let mut run = DepthFirst::new().run(bits);
/// let progress = run.progress();
/// let _ = run.count(&mut Budget::steps(1024));
/// assert!((progress.fraction().unwrap() - 0.5).abs() < 0.01);
/// let _ = run.count(&mut Budget::unlimited());
/// assert_eq!(progress.fraction(), Some(1.0));
/// ```
#[derive(Clone, Debug)]
pub struct Progress(Arc<AtomicU32>);

// These rise in the order that a search passes through them, so `fetch_max` is the only update.
const SCALE: u32 = 1 << 31;
const UNKNOWN: u32 = SCALE;
const FINISHED: u32 = SCALE + 1;

impl Progress {
    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    /// A fraction that never falls, and is 1 only when the search is over. Restoring or sharding
    /// the search begins it anew.
    ///
    /// Once the search has met a node whose moves have no exact `size_hint`, it is `None` until the
    /// end.
    pub fn fraction(&self) -> Option<f64> {
        match self.0.load(Relaxed) {
            FINISHED => Some(1.0),
            UNKNOWN => None,
            done => Some(f64::from(done) / f64::from(SCALE)),
        }
    }

    /// Reports the fraction done of a search that is not over. NaN means that it is unknown.
    pub(crate) fn report(&self, done: f64) {
        let scaled = ((done * f64::from(SCALE)) as u32).min(SCALE - 1);
        (self.0).fetch_max(if done.is_nan() { UNKNOWN } else { scaled }, Relaxed);
    }

    pub(crate) fn finish(&self) {
        self.0.store(FINISHED, Relaxed);
    }

    /// For a search that starts over.
    pub(crate) fn reset(&self) {
        self.0.store(0, Relaxed);
    }
}
