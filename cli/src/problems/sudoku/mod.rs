//! Sudoku.

pub mod generate;
pub mod line;
pub mod model;
pub mod reader;
