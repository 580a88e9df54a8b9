//! Bounds and proofs from a linear relaxation.
//!
//! Propagators see one rule at a time. The relaxation adds rules together, and so finds that 8 people
//! with 4 shifts each cannot fill 35, or how good a packing can be at best.
//!
//! `rows` states the rules as linear rows over the `columns`, and `linear` solves them with the
//! `simplex`, in floating point. `certificate` turns the result into pruning that is exact. A `tree`
//! does that at every node, and `search` decides which trees to search. None of this is a propagator of
//! the model's own tree, since what it prunes depends on the last basis, and would not replay.

mod attempt;
mod branching;
mod certificate;
mod cliques;
mod columns;
mod linear;
mod program;
mod rows;
mod search;
mod setup;
mod simplex;
mod subtours;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use search::{Finding, Relaxation};
