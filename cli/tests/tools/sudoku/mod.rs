//! The sudoku tool: its model, its reader and its command line.

mod command;
mod forms;
mod published;
mod searches;

use backtrail_cli::problems::sudoku::model::Grid;
use backtrail_cli::problems::sudoku::{generate, reader};

/// Generated here. It has one solution, and its fifth row is blank.
const PUZZLE: &str =
    "9.2.6..8..1.9..2....68..5...47....3...........3....14...1..53....8..9.1..6..4.9.5";
const SOLUTION: &str =
    "952463781814957263376812594647591832189234657235786149491625378528379416763148925";

fn grid(text: &str) -> Grid {
    let cells = text.chars().map(|c| c.to_digit(10).unwrap_or(0) as u8);
    Vec::from_iter(cells).try_into().unwrap()
}

/// Whether no other cell in its row, column or box holds the digit in `cell`.
fn stands_alone(grid: &Grid, cell: usize) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    let differs = |other: usize| other == cell || grid[other] != grid[cell];
    (0..9).all(|place| {
        differs(row * 9 + place)
            && differs(place * 9 + column)
            && differs(corner + place / 3 * 9 + place % 3)
    })
}

#[track_caller]
fn assert_solves(puzzle: &Grid, solution: &Grid) {
    for cell in 0..81 {
        assert!((1..=9).contains(&solution[cell]) && stands_alone(solution, cell));
        assert!([0, solution[cell]].contains(&puzzle[cell]));
    }
}

/// Tries each digit in each blank in turn. The givens must not clash.
fn count_by_brute_force(mut grid: Grid) -> u128 {
    let Some(blank) = grid.iter().position(|&digit| digit == 0) else {
        return 1;
    };
    let below = |digit| {
        grid[blank] = digit;
        stands_alone(&grid, blank).then(|| count_by_brute_force(grid))
    };
    (1..=9).filter_map(below).sum()
}
