//! Backtracking: places queens so that no two share a row, a column or a diagonal.
//!
//! ```text
//! cargo run --example queens -- 12
//! ```

use std::process::ExitCode;
use std::time::Duration;

use backtrail::{Strategy, prelude::*};

const LARGEST: usize = 64;

fn main() -> ExitCode {
    let Some(size) = size() else {
        eprintln!("error: give one size from 1 to {LARGEST}, or none for 8");
        eprintln!("for commands and larger boards: cargo run --release --bin queens -- --help");
        return ExitCode::from(2);
    };

    // The problem. A path has a column for each row so far.
    let queens = PathTree::new(|_| 0..size, |columns| columns.len() == size)
        .filter_moves(|columns, &column| is_safe(columns, column));

    // The strategy. On a large board one early mistake traps a plain search, so that restarts.
    let strategy: &dyn Strategy<_> = match size {
        ..=18 => &DepthFirst::new(),
        _ => &Restarts::new(),
    };

    // The budget.
    let mut budget = Budget::timeout(Duration::from_secs(10));

    match strategy.solve_within(&queens, &mut budget) {
        Outcome::Found(columns) => {
            println!("{size} queens, placed by backtracking:");
            for column in columns {
                println!("{}Q{}", ". ".repeat(column), " .".repeat(size - 1 - column));
            }
        }
        Outcome::Exhausted => println!("there is no solution for {size} queens"),
        Outcome::Stopped(why) => println!("no answer yet: {why}"),
    }
    ExitCode::SUCCESS
}

/// Whether a queen in the next row, at `column`, is clear of those above it.
fn is_safe(columns: &[usize], column: usize) -> bool {
    let mut above = columns.iter().rev().zip(1..);
    above.all(|(&other, rows_apart)| other != column && other.abs_diff(column) != rows_apart)
}

fn size() -> Option<usize> {
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => Some(8),
        [size] => size
            .to_str()?
            .parse()
            .ok()
            .filter(|size| (1..=LARGEST).contains(size)),
        _ => None,
    }
}
