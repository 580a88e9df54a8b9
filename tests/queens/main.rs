//! Queens by backtracking, and boards from text.

#![cfg(feature = "parallel")]

mod boards;
mod known_answers;
mod public_data;
mod reading;
mod solving;
#[path = "../support/mod.rs"]
mod support;

use support::is_solution;
