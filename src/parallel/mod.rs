//! Searching on threads: one tree shared out, or several strategies raced.
//!
//! `DepthFirst::new().on(threads)` and `BranchAndBound::new().on(threads)` share a tree. Each
//! worker has a state of its own, so only the problem need be `Sync`. [`Portfolio`] races.

mod branch_and_bound;
mod depth_first;

pub use crate::race::{Portfolio, PortfolioRun};
pub use crate::threads::Threaded;
pub use branch_and_bound::ThreadedBranchAndBoundRun;
pub use depth_first::ThreadedDepthFirstRun;
