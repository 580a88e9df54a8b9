//! N-queens: put n queens on an n×n board so that no two share a row, a column or a diagonal.
//!
//! A square is `(row, column)`, from 0, with row 0 on top.

mod board;
mod error;
mod grid;
mod repair;
mod rows;
mod solution;

pub use board::{Obstacle, Queens};
pub use error::Error;
pub use repair::Placement;
pub use rows::{Columns, RowMasks, RowState};
pub use solution::{Fault, Solution, check};
