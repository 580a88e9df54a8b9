//! Checks that a model keeps the laws of its traits, and `proptest` generators of problems.
//!
//! | to check | use |
//! |---|---|
//! | a [`Tree`](crate::Tree), and its [bounds](crate::Bounded) and keys | [`TreeLaws`] |
//! | a [`Repair`](crate::Repair) | [`RepairLaws`] |
//! | a [`Neighborhood`](crate::Neighborhood) | [`NeighborhoodLaws`] |
//! | a `Propagator` | `PropagatorLaws` |
//! | that strategies agree on solutions, counts and optima | [`Agreement`] |
//!
//! Each check is seeded, and has a limit on its work. It fails with a [`Violation`], so `?` works on
//! it in a plain test and inside `proptest!`.
//!
//! ```
//! use backtrail::testing::{Agreement, RepairLaws, TreeLaws, queens_boards};
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(8), |(board in queens_boards(0..=6))| {
//!     prop_assert!(TreeLaws::new(&board).check()?.is_complete());
//!     RepairLaws::new(&board).with_max_calls(20_000).check()?;
//!     Agreement::new(&board).with_systematic().with_local().check()?;
//! });
//! ```

mod agreement;
mod coverage;
mod generate;
mod law;
mod neighborhood;
mod optima;
#[cfg(feature = "constraints")]
mod propagator;
mod referee;
mod repair;
mod shortest;
mod tree;
mod violation;
mod witness;

pub use agreement::{Agreement, Consensus};
pub use coverage::Coverage;
pub use generate::{
    RandomTree, knights_boards, queens_boards, random_trees, solvable_queens_boards,
};
pub use law::Law;
pub use neighborhood::NeighborhoodLaws;
#[cfg(feature = "constraints")]
pub use propagator::PropagatorLaws;
pub use repair::RepairLaws;
pub use tree::TreeLaws;
pub use violation::{Action, Violation};
