//! The tools' models and file readers. The tests and the benches use them too.

pub mod coloring;
pub mod flatzinc;
pub mod jobshop;
pub mod knapsack;
pub mod pentominoes;
pub mod sliding;
pub mod sudoku;
pub mod timetable;
pub mod tsp;
