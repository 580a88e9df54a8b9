//! Generators of problems.
//!
//! Each draws its parts independently and then fits them together, because `prop_flat_map` would
//! draw all the rest afresh whenever a size shrinks.

mod boards;
mod trees;

pub use boards::{knights_boards, queens_boards, solvable_queens_boards};
pub use trees::{RandomTree, random_trees};
