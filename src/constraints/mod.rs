//! State the rules, and let the library prune: variables and constraints.
//!
//! Pick this when a problem is easier to check than to search. A [`Model`] holds variables and
//! [`Rule`]s. Building it gives a [`BuiltModel`], which [`Solver`] and every other strategy take.
//!
//! ```
//! use backtrail::constraints::*;
//! use backtrail::prelude::*;
//!
//! let mut model = Model::new();
//! let letters @ [s, e, n, d, m, o, r, y] = model.vars(0..=9);
//! model.require(all_different(letters) & s.differs(0) & m.differs(0));
//! let send = 1000 * s + 100 * e + 10 * n + d;
//! let more = 1000 * m + 100 * o + 10 * r + e;
//! model.require((send + more).equals(10000 * m + 1000 * o + 100 * n + 10 * e + y));
//!
//! let solution = Solver::new().solve(&model.build()?).found().unwrap();
//! assert_eq!(solution.values([m, o, n, e, y]), [1, 0, 6, 5, 2]);
//! # Ok::<(), ModelError>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | compute | `+ - * / %`, [`abs`](Expr::abs), [`sum`], [`min`], [`max`], [`count`], [`element`] |
//! | compare | [`equals`](Expr::equals), [`differs`](Expr::differs), [`at_most`](Expr::at_most), [`at_least`](Expr::at_least), [`less_than`](Expr::less_than), [`greater_than`](Expr::greater_than), [`is_in`](Expr::is_in) |
//! | combine rules | `& \| ^ !`, [`implies`](Rule::implies), [`iff`](Rule::iff), [`all`], [`any`] |
//! | assign and arrange | [`all_different`], [`cardinality`], [`inverse`], [`circuit`], [`lex_less`], [`lex_at_most`] |
//! | allow patterns | [`table`], [`regular`] |
//! | schedule | [`no_overlap`], [`cumulative`], [`optional_no_overlap`], [`optional_cumulative`], [`no_overlap_with_setups`] |
//! | pack | [`bin_packing`], [`no_overlap_2d`] |
//! | say what is better | [`Model::minimize`], [`Model::maximize`], [`Model::minimize_in_order`], [`Model::prefer`] |
//! | check and mend a plan | [`BuiltModel::check`], [`Model::hint`] |
//! | add a rule of your own | [`satisfies`], [`Propagator`] |
//! | guide the search | [`Model::branch`], [`Rule::with_consistency`] |
//! | learn why there is no solution | [`Rule::named`], [`Model::clash`] |
//!
//! Every number is an `i64`, and every index counts from 0.

mod building;
mod built;
mod check;
mod clash;
mod compile;
mod cost;
mod digest;
mod engine;
mod error;
mod learning;
mod model;
mod pace;
mod presolve;
mod propagators;
#[cfg(test)]
mod random_models;
mod relaxation;
mod repair;
mod search;
mod set;
mod solution;
mod solver;
mod statement;
mod syntax;
mod tree;
mod var;

#[doc(no_inline)]
pub use crate::Optimum;
pub use built::BuiltModel;
pub use check::{CheckError, Fault};
pub use clash::Clash;
pub use cost::Cost;
pub use engine::{Conflict, Domains, Effort, Propagated, Propagator, Reason, Wake};
pub use error::{Flaw, ModelError};
#[doc(hidden)]
pub use learning::audit_learning;
pub use model::Model;
pub use search::{ValueOrder, VarOrder};
pub use set::Set;
pub use solution::Solution;
pub use solver::{Solver, SolverRun};
pub use syntax::{
    Consistency, Expr, Rule, all, all_different, any, bin_packing, cardinality, circuit, count,
    cumulative, element, inverse, lex_at_most, lex_less, max, min, no_overlap, no_overlap_2d,
    no_overlap_with_setups, optional_cumulative, optional_no_overlap, regular, satisfies,
    satisfies_slice, sum, table,
};
pub use var::{Bool, IntoValue, Var};

/// The types that a [`BuiltModel`] has as a [`Tree`](crate::Tree) and a [`Repair`](crate::Repair).
/// Few programs name them.
pub mod states {
    pub use super::repair::Assignment;
    pub use super::search::{Decision, Decisions};
    pub use super::tree::{State, Undo};
}
