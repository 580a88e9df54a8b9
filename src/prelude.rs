//! The names that most programs need.
//!
//! [`Strategy`](crate::Strategy) comes in without its name, so that this and `proptest::prelude`
//! can both be imported whole.

pub use crate::Strategy as _;
#[cfg(feature = "parallel")]
pub use crate::Threads;
pub use crate::checkpoint::Resumable;
pub use crate::local::{Annealing, MinConflicts, Tabu};
pub use crate::model::{NodeTree, PathTree, TreeExt, ValueRepair};
#[cfg(feature = "parallel")]
pub use crate::parallel::Portfolio;
#[cfg(feature = "std")]
pub use crate::systematic::Distinct;
pub use crate::systematic::{
    BranchAndBound, Deepening, DepthFirst, DepthLimit, Discrepancy, Restarts,
};
pub use crate::walk::Walk;
pub use crate::{
    Best, Bounded, Budget, Cancel, Count, FloatCost, Outcome, Problem, Random, Repair, Search,
    Status, Stop, Tree,
};
