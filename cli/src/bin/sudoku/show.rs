//! Checking and writing grids. What is written reads back in.

use backtrail_cli::problems::sudoku::model::Grid;
use backtrail_cli::{Format, Report};

/// Checks a solution against the rules and the givens, and adds it to a report.
pub fn checked(report: Report<'static>, givens: &Grid, solution: Grid) -> Report<'static> {
    let has_each_digit = |cell: &dyn Fn(usize) -> usize| {
        (1..=9).all(|digit| (0..9).any(|place| solution[cell(place)] == digit))
    };
    let follows_rules = (0..9).all(|house| {
        has_each_digit(&|place| house * 9 + place)
            && has_each_digit(&|place| place * 9 + house)
            && has_each_digit(&|place| house / 3 * 27 + house % 3 * 3 + place / 3 * 9 + place % 3)
    });
    let keeps_givens =
        (givens.iter().zip(solution)).all(|(&given, digit)| given == 0 || given == digit);
    assert!(
        follows_rules && keeps_givens,
        "the search gave a wrong grid"
    );
    report.solution(move |out, format| match format {
        Format::Json => write!(out, "\"{}\"", String::from_iter(solution.map(symbol))),
        Format::Text => writeln!(out, "{}", drawn(&solution)),
    })
}

/// Nine rows, with rules between the boxes.
pub fn drawn(grid: &Grid) -> String {
    let mut text = String::new();
    for (cell, &digit) in grid.iter().enumerate() {
        text += match cell {
            0 => "",
            _ if cell % 27 == 0 => "\n------+-------+------\n",
            _ if cell % 9 == 0 => "\n",
            _ if cell % 3 == 0 => " | ",
            _ => " ",
        };
        text.push(symbol(digit));
    }
    text
}

fn symbol(digit: u8) -> char {
    char::from(b".123456789"[usize::from(digit)])
}
