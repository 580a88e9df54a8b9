//! Local search: begin with a value for every variable, and repair the conflicts one by one.
//!
//! It suits a [`Repair`](crate::Repair) that has solutions but is too large to search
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

mod annealing;
mod min_conflicts;
mod record;
mod rule;
mod run;
mod start;
mod tabu;

pub use annealing::Annealing;
pub use min_conflicts::MinConflicts;
pub use run::{Change, Run};
pub use start::StartError;
pub use tabu::Tabu;
