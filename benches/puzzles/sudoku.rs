//! The sudoku example's model, puzzles for it, and its algorithm as a recursion.

#[path = "../../examples/sudoku/generate.rs"]
mod generate;
#[path = "../../examples/sudoku/line.rs"]
mod line;
#[path = "../../examples/sudoku/model.rs"]
pub mod model;
#[path = "../../examples/sudoku/reader.rs"]
mod reader;

use backtrail::prelude::*;

use crate::support::size;
use model::{Grid, Sudoku};

/// What to call them, and the puzzles. Each has one solution. They are Peter Norvig's top95 if the
/// public data lies beside the checkout, and generated otherwise.
pub fn puzzles() -> (&'static str, Vec<Grid>) {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/data/sudoku/top95.txt"
    );
    match size(None, std::fs::read_to_string(path).ok()) {
        Some(text) => {
            let puzzles = reader::parse(&text).unwrap();
            ("top95", puzzles.iter().map(|puzzle| puzzle.grid).collect())
        }
        None => (
            "generated puzzles",
            (0..size(3, 95)).map(generate::puzzle).collect(),
        ),
    }
}

/// The first solution, and the nodes entered below the root.
pub fn by_library(grid: &Grid) -> (Option<Grid>, u64) {
    let sudoku = Sudoku::new(grid).unwrap();
    let mut run = DepthFirst::new().run(&sudoku);
    let solution = run.resume(&mut Budget::unlimited()).found();
    (solution, run.stats().steps - 1)
}

/// The same, with nothing from the library or the model.
pub fn by_hand(grid: &Grid) -> (Option<Grid>, u64) {
    let mut solver = Solver {
        grid: *grid,
        used: [0; 27],
        nodes: 0,
    };
    let mut blanks = 0;
    for (cell, &digit) in grid.iter().enumerate() {
        match digit {
            0 => blanks |= 1 << cell,
            _ => solver.toggle(cell, 1 << digit),
        }
    }
    (solver.solve(blanks).then_some(solver.grid), solver.nodes)
}

const ALL: u16 = 0x3fe;
static HOUSES: [[u8; 3]; 81] = {
    let (mut table, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        table[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    table
};

struct Solver {
    grid: Grid,
    used: [u16; 27],
    nodes: u64,
}

impl Solver {
    fn solve(&mut self, blanks: u128) -> bool {
        if blanks == 0 {
            return true;
        }
        let (cell, mut digits) = self.choose(blanks);
        while digits != 0 {
            let bit = digits & digits.wrapping_neg();
            digits ^= bit;
            self.nodes += 1;
            self.toggle(cell, bit);
            if self.solve(blanks ^ 1 << cell) {
                self.grid[cell] = bit.trailing_zeros() as u8;
                return true;
            }
            self.toggle(cell, bit);
        }
        false
    }

    fn toggle(&mut self, cell: usize, bit: u16) {
        for house in HOUSES[cell] {
            self.used[house as usize] ^= bit;
        }
    }

    fn free(&self, cell: usize) -> u16 {
        let [row, column, block] = HOUSES[cell];
        ALL & !(self.used[row as usize] | self.used[column as usize] | self.used[block as usize])
    }

    fn choose(&self, blanks: u128) -> (usize, u16) {
        let (mut best, mut least) = ((0, 0), 10);
        let (mut once, mut twice) = (self.used, self.used);
        let mut left = blanks;
        while left != 0 {
            let cell = left.trailing_zeros() as usize;
            left &= left - 1;
            let free = self.free(cell);
            if free.count_ones() < least {
                (best, least) = ((cell, free), free.count_ones());
                if least <= 1 {
                    return best;
                }
            }
            for house in HOUSES[cell] {
                twice[house as usize] |= once[house as usize] & free;
                once[house as usize] |= free;
            }
        }
        if once != [ALL; 27] {
            return (0, 0);
        }
        let Some(house) = twice.iter().position(|&seen| seen != ALL) else {
            return best;
        };
        let bit = 1 << (ALL ^ twice[house]).trailing_zeros();
        let mut left = blanks;
        loop {
            let cell = left.trailing_zeros() as usize;
            left &= left - 1;
            if self.free(cell) & bit != 0 && HOUSES[cell][house / 9] as usize == house {
                return (cell, bit);
            }
        }
    }
}
