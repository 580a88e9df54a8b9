//! Local search: begin with a whole answer, right or wrong, and change it a little at a time.
//!
//! # To optimize
//!
//! [`AutoAnnealing`] and [`LateAcceptance`] look for a cheap solution of a
//! [`Neighborhood`](crate::Neighborhood). Neither needs settings, and both start a
//! [`NeighborhoodRun`].
//!
//! # To solve
//!
//! The other strategies begin with a value for every variable, and repair the conflicts one by one.
//! That suits a [`Repair`](crate::Repair) that has solutions but is too large to search
//! systematically. It cannot prove that there are none, short of a plain reason such as an empty
//! domain, so **give it a [`Budget`](crate::Budget)** unless you know that one exists.
//!
//! | strategy | one step | pick it for |
//! |---|---|---|
//! | [`MinConflicts`] | the best change to one conflicted variable | loose, huge problems |
//! | [`Tabu`] | the best change to any of them that undoes no recent one | tight problems |
//! | [`Annealing`] | one random change, made or refused | domains too large to scan |
//!
//! All three start a [`Run`], and give one result for one seed on every platform.
//!
//! ```
//! use backtrail::prelude::*;
//!
//! // Five variables with five values each, which must all differ.
//! let different = ValueRepair::new([5; 5], |values, variable, value| {
//!     (0..5).filter(|&other| other != variable && values[other] == value).count()
//! });
//! let mut budget = Budget::steps(1000);
//! let mut values = Tabu::new().solve_within(&different, &mut budget).found().unwrap();
//! values.sort();
//! assert_eq!(values, [0, 1, 2, 3, 4]);
//! ```

mod annealing;
mod best;
mod frozen;
mod min_conflicts;
mod neighborhood;
mod rule;
mod run;
mod start;
mod tabu;
mod temperature;

pub use annealing::Annealing;
pub use min_conflicts::MinConflicts;
pub use neighborhood::{AutoAnnealing, LateAcceptance, NeighborhoodRun};
pub use run::{Change, Run};
pub use start::StartError;
pub use tabu::Tabu;
