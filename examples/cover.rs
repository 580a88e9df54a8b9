//! Exact cover: chooses options that together have each item exactly once.
//!
//! In a sudoku an option is a digit in a cell. It fills that cell, and gives that digit to a row, a
//! column and a box.
//!
//! ```text
//! cargo run --example cover
//! ```

use backtrail::cover::{Builder, Error};
use backtrail::prelude::*;

const PUZZLE: &str = "\
    ..3.2.6..9..3.5..1..18.64..\
    ..81.29..7.......8..67.82..\
    ..26.95..8..2.3..9..5.1.3..";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Cell(usize),
    InRow(usize, char),
    InColumn(usize, char),
    InBox(usize, char),
}
use Item::*;

fn main() -> Result<(), Error> {
    let mut sudoku = Builder::new();
    sudoku.primary((0..81).map(Cell))?;
    for digit in '1'..='9' {
        for house in [InRow, InColumn, InBox] {
            sudoku.primary((0..9).map(|number| house(number, digit)))?;
        }
    }
    for (cell, clue) in PUZZLE.chars().enumerate() {
        let (row, column) = (cell / 9, cell % 9);
        for digit in ('1'..='9').filter(|&digit| clue == '.' || clue == digit) {
            let items = [
                Cell(cell),
                InRow(row, digit),
                InColumn(column, digit),
                InBox(row / 3 * 3 + column / 3, digit),
            ];
            sudoku.option((cell, digit), items)?;
        }
    }

    // What is built is a `Tree`, so any strategy can search it.
    let sudoku = sudoku.build()?;
    println!(
        "a sudoku as an exact cover, with {} solution:",
        DepthFirst::new().count(&sudoku)
    );
    for mut options in Walk::new(&sudoku).solutions() {
        options.sort();
        for row in options.chunks(9) {
            println!("{}", String::from_iter(row.iter().map(|(_, digit)| digit)));
        }
    }
    Ok(())
}
