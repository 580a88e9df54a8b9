//! The tools: their models, their readers and their command lines.

#[cfg(unix)]
mod pty;
#[path = "../../../tests/support/mod.rs"]
mod support;
mod tool;

mod coloring;
mod cover;
mod estimate_flag;
mod flatzinc;
mod jobshop;
mod knapsack;
mod knights;
#[cfg(feature = "proptest")]
mod laws;
mod optimizing;
mod queens;
mod sliding;
mod sudoku;
#[cfg(unix)]
mod unsaved;
mod watch;
