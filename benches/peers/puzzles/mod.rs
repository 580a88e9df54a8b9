//! Some models, their inputs, and the same algorithms written by hand.

#![allow(dead_code, reason = "each bench uses a part")]

pub mod knapsack;
pub mod pentominoes;
pub mod sudoku;
