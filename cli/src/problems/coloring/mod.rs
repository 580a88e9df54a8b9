//! Graph coloring.

pub mod dimacs;
pub mod graph;
pub mod model;
