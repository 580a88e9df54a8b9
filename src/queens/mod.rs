//! N-queens: put n queens on an n×n board so that no two share a row, a column or a diagonal.
//!
//! A square is `(row, column)`, from 0, with row 0 on top.

mod board;
mod columns;
mod count;
mod error;
mod fewest;
mod formula;
mod grid;
mod huge;
mod letting;
mod lines;
mod memory;
mod options;
mod parse;
mod picture;
mod repair;
mod rows;
mod solution;
mod symmetry;

pub use board::{Obstacle, Queens};
pub use columns::{Column, Columns};
pub use count::{Counter, CounterBuilder, Kernel, count};
pub use error::Error;
pub use fewest::{FewestFirst, FewestState, FewestUndo, Squares};
pub use formula::{Formula, formula};
pub use huge::random_solution;
pub use parse::ParseError;
pub use repair::Placement;
pub use rows::{RowState, RowUndo};
pub use solution::{Fault, Solution, check};
pub use symmetry::{CanonicalSolutions, canonical_solutions, count_unique, unique_from_total};
