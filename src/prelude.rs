//! The names that most programs need.
//!
//! [`Strategy`](crate::Strategy) comes in without its name, so that this and `proptest::prelude`
//! can both be imported whole.

pub use crate::Strategy as _;
#[cfg(feature = "parallel")]
pub use crate::Threads;
pub use crate::local::{Annealing, MinConflicts, Tabu};
pub use crate::walk::Walk;
pub use crate::{
    Best, Bounded, Budget, Cancel, Count, FloatCost, Outcome, Problem, Random, Repair, Search,
    Status, Stop, Tree,
};
