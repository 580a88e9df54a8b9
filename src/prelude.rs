//! The names that most programs need.
//!
//! The traits [`Strategy`](crate::Strategy), [`Optimizer`](crate::Optimizer) and
//! [`Optimization`](crate::Optimization) come in without their names, so that this and other
//! crates' preludes can both be imported whole.

pub use crate::checkpoint::Resumable;
pub use crate::local::{Annealing, AutoAnnealing, LateAcceptance, MinConflicts, Tabu};
pub use crate::model::{CopyNeighborhood, NodeTree, PathTree, TreeExt, ValueRepair};
pub use crate::systematic::{
    BranchAndBound, Deepening, DepthFirst, DepthLimit, Discrepancy, IdaStar, Restarts,
};
pub use crate::walk::Walk;
pub use crate::{
    Best, Bounded, Budget, Cancel, Count, FloatCost, Gain, Interleave, Neighborhood, Optimum,
    Outcome, Problem, Random, Repair, Score, Search, Status, Stop, Tree,
};
#[cfg(feature = "std")]
pub use crate::{
    Graph,
    systematic::{BestFirst, BreadthFirst, Distinct, Memoized},
};
pub use crate::{Optimization as _, Optimizer as _, Strategy as _};
#[cfg(feature = "parallel")]
pub use crate::{Threads, parallel::Portfolio};
