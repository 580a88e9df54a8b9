//! Strategies that search a [`Tree`](crate::Tree) in order, and so can prove that nothing is there.
//!
//! | strategy | pick it when |
//! |---|---|
//! | [`DepthFirst`] | in doubt, and for counting or listing |
//! | `Distinct` | the same state can be reached in many ways, as in a maze |
//! | `Memoized` | you want to count routes, and many pass through the same states |
//! | `BreadthFirst` | you want the fewest moves, and the states fit in memory |
//! | `BestFirst` | you want the cheapest route, and the states fit in memory |
//! | [`IdaStar`] | you want the cheapest route, and the states don't fit |
//! | [`DepthLimit`] | only solutions within so many moves matter |
//! | [`Deepening`] | you want the fewest moves in a tree, which may be endless |
//! | [`Discrepancy`] | the first move offered is usually right |
//! | [`Restarts`] | some orders of moves succeed at once and others never |
//! | [`BranchAndBound`] | solutions have a cost |
//!
//! Each has a method `run` that returns its search unboxed, owning the problem. An `Estimator` says
//! beforehand how large a depth-first search would be. It needs the feature `std`, as do the four
//! strategies that remember states.

mod branch_and_bound;
mod deepening;
mod depth_first;
mod discrepancy;
#[cfg(feature = "std")]
mod estimate;
#[cfg(feature = "std")]
mod estimator;
mod incumbent;
mod optimizing_run;
mod restarts;
mod rounds;
pub(crate) mod routes;
#[cfg(feature = "std")]
mod turns;

pub use branch_and_bound::{BranchAndBound, BranchAndBoundRun, Improvements};
pub use deepening::{Deepening, DeepeningRun, DepthLimit};
pub use depth_first::{DepthFirst, DepthFirstRun};
pub use discrepancy::{Discrepancy, DiscrepancyRun};
pub(crate) use incumbent::Incumbent;
pub(crate) use optimizing_run::optimizing_run;
pub use restarts::{Restarts, RestartsRun};
pub use routes::ida_star::{IdaStar, IdaStarRun};
#[cfg(feature = "parallel")]
pub(crate) use {
    branch_and_bound::Improvement,
    incumbent::{Builds, pruner},
};
#[cfg(feature = "std")]
pub use {
    estimate::Estimate,
    estimator::{Estimator, EstimatorRun},
    routes::best_first::{BestFirst, BestFirstRun},
    routes::breadth_first::{BreadthFirst, BreadthFirstRun},
    routes::distinct::{Distinct, DistinctRun},
    routes::keying::{ByKey, Whole},
    routes::memoized::{Memoized, MemoizedRun},
};
