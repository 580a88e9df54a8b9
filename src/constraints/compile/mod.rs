//! Turning rules into propagators.
//!
//! A part of a rule that needs a variable gets a *helper*. Each helper is a function of the user's
//! variables, even where an expression has no value. So a solution of the user's variables has just
//! one way to go on, and is counted once.

mod compiler;
mod element;
mod flags;
mod globals;
mod guarded;
mod packing;
mod patterns;
mod records;
mod rules;
mod scheduling;
mod sums;
mod tables;
mod terms;

pub(super) use compiler::{Compiler, MOST_VARIABLES, Sum, TaskPair};
pub(super) use records::{Comparison, Record, Records};
pub(super) use sums::{gcd, gcd_of_weights};
