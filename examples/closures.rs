//! The shortest way to a model, two closures and a filter: copy this, and change the rules.
//!
//! It arranges the numbers 1 to 15 in a row so that each two neighbors add up to a square.
//!
//! ```text
//! cargo run --example closures
//! ```

use backtrail::prelude::*;

const N: u32 = 15;

fn main() {
    // What may come next, when a row is complete, and which choices keep to the rules.
    let rows = PathTree::new(|_| 1..=N, |row| row.len() == N as usize).filter_moves(|row, next| {
        !row.contains(next) && row.last().is_none_or(|last| is_square(last + next))
    });

    println!("1 to {N} in a row, where neighbors add up to a square:");
    match DepthFirst::new().solve_within(&rows, &mut Budget::steps(1_000_000)) {
        Outcome::Found(row) => println!("{row:?}"),
        Outcome::Exhausted => println!("there is no such row"),
        Outcome::Stopped(why) => println!("no answer yet: {why}"),
    }
    println!("{} rows in all", DepthFirst::new().count(&rows));
}

fn is_square(number: u32) -> bool {
    number.isqrt().pow(2) == number
}
