//! N-queens: put n queens on an n×n board so that no two share a row, a column or a diagonal.
//!
//! A square is `(row, column)`, from 0, with row 0 on top.

mod board;
mod count;
mod error;
mod formula;
mod grid;
mod huge;
mod memory;
mod repair;
mod rows;
mod solution;
mod symmetry;

pub use board::{Obstacle, Queens};
pub use count::{Counter, CounterBuilder, Kernel, count};
pub use error::Error;
pub use formula::{Formula, formula};
pub use huge::random_solution;
pub use repair::Placement;
pub use rows::{Columns, RowMasks, RowState};
pub use solution::{Fault, Solution, check};
pub use symmetry::{CanonicalSolutions, canonical_solutions, count_unique, unique_from_total};
