//! The 0/1 knapsack.

pub mod instance;
pub mod model;
