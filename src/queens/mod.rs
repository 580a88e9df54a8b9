//! N-queens: put n queens on an n×n board so that no two share a row, a column or a diagonal.
//!
//! A square is `(row, column)`, from 0, with row 0 on top. [`Queens`] describes a board.
//!
//! | to | call | can it go on after a stop? |
//! |---|---|---|
//! | get one solution | [`Queens::solve`] | no |
//! | solve a huge open board | [`formula`] or [`random_solution`] | no |
//! | list or count solutions | any strategy, on [`Queens`] or [`Queens::fewest_first`] | yes |
//! | count an open board quickly | [`count`], or a [`Counter`] | a `Counter` can |
//! | check a solution from elsewhere | [`Queens::check`] or [`check`] | no |
//!
//! ```
//! use backtrail::prelude::*;
//! use backtrail::queens::{self, Queens};
//!
//! let mut board = Queens::new(100)?;
//! let solution = board.place((0, 42))?.solve().found().unwrap();
//! assert_eq!((solution.columns()[0], board.check(solution.columns())), (42, Ok(())));
//! assert_eq!(queens::count(8)?, 92);
//! # Ok::<(), queens::Error>(())
//! ```

// The larger functions in this folder are `#[inline]`, and not for speed. A function that is neither
// inline nor generic is compiled with the library, together with all that it calls. This way only
// the programs that call them compile them. `.ci/compile-time` measures the effect.

mod attacks;
mod board;
mod canonical;
mod columns;
mod count;
mod error;
mod fewest;
mod formula;
mod grid;
mod memory;
mod open_squares;
mod parse;
mod random;
mod repair;
mod rows;
mod solution;
mod solve;
mod transpose;
mod unique;

pub use crate::error::ParseError;
pub use board::{Obstacle, Queens};
pub use canonical::{CanonicalSolutions, canonical_solutions};
pub use columns::{Column, Columns};
pub use count::{Counter, CounterBuilder, Kernel, count};
pub use error::Error;
pub use fewest::{FewestFirst, FewestState, FewestUndo, Squares};
pub use formula::{Formula, formula};
pub use random::random_solution;
pub use repair::Placement;
pub use rows::{RowState, RowUndo};
pub use solution::{Fault, Solution, check, check_within};
pub use solve::SolveSettings;
pub use unique::{count_unique, unique_from_total};
