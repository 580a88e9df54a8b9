//! Shortest routes, memoized counts and estimates.

mod counts;
mod estimates;
mod graph;
mod graphs;
mod limits;
mod message;
mod pitfalls;
mod random;
#[path = "../support/mod.rs"]
mod support;

use backtrail::Budget;

fn steps(count: u64) -> Budget {
    Budget::unlimited().with_steps(count)
}
