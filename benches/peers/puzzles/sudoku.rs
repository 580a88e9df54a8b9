//! The sudoku tool's model, puzzles for it, and its algorithm as a recursion.

use backtrail::prelude::*;
pub use backtrail_cli::problems::sudoku::model;
use backtrail_cli::problems::sudoku::{generate, reader};

use crate::support::size;
use model::{Grid, Sudoku};

/// What to call them, and the puzzles. Each has one solution. They are Peter Norvig's top95 if the
/// public data lies beside the checkout, and generated otherwise.
pub fn puzzles() -> (&'static str, Vec<Grid>) {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../shared/data/sudoku/top95.txt"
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
        let (mut best, mut least) = ((0, 0), 10);
        let [mut once, mut twice, mut thrice] = [self.used; 3];
        for cell in cells(blanks) {
            let free = self.free(cell);
            if free.count_ones() < least {
                (best, least) = ((cell, free), free.count_ones());
                if least <= 1 {
                    return free != 0 && self.attempt(blanks, cell, free);
                }
            }
            for house in HOUSES[cell] {
                let house = house as usize;
                thrice[house] |= twice[house] & free;
                twice[house] |= once[house] & free;
                once[house] |= free;
            }
        }
        if once != [ALL; 27] || twice == [ALL; 27] && !self.has_matchings(blanks) {
            return false;
        }
        let scarce = |seen: &[u16; 27]| {
            let house = seen.iter().position(|&digits| digits != ALL)?;
            Some((house, 1 << (ALL ^ seen[house]).trailing_zeros()))
        };
        if let Some((house, bit)) =
            scarce(&twice).or_else(|| (least > 2).then(|| scarce(&thrice))?)
        {
            let places = if twice[house] & bit == 0 { 1 } else { 2 };
            let mut left = cells(blanks).filter(|&cell| HOUSES[cell][house / 9] as usize == house);
            return (0..places).any(|_| {
                let place = left.find(|&cell| self.free(cell) & bit != 0);
                place.is_some_and(|cell| self.attempt(blanks, cell, bit))
            });
        }
        let (cell, mut digits) = best;
        while digits != 0 {
            let bit = digits & digits.wrapping_neg();
            digits ^= bit;
            if self.attempt(blanks, cell, bit) {
                return true;
            }
        }
        false
    }

    fn has_matchings(&self, blanks: u128) -> bool {
        let mut owners = [[0; 10]; 27];
        for cell in cells(blanks) {
            let free = self.free(cell);
            for house in HOUSES[cell] {
                let owners = &mut owners[house as usize];
                if !claim(owners, free) && !augment(owners, free, &mut 0) {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    fn attempt(&mut self, blanks: u128, cell: usize, bit: u16) -> bool {
        self.nodes += 1;
        self.toggle(cell, bit);
        let solved = self.solve(blanks ^ 1 << cell);
        if solved {
            self.grid[cell] = bit.trailing_zeros() as u8;
        } else {
            self.toggle(cell, bit);
        }
        solved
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
}

/// `owners[0]` has the claimed digits of a house, and `owners[d]` the candidates of the cell with `d`.
#[inline(always)]
fn claim(owners: &mut [u16; 10], free: u16) -> bool {
    let open = free & !owners[0];
    if open == 0 {
        return false;
    }
    owners[0] |= open & open.wrapping_neg();
    owners[open.trailing_zeros() as usize] = free;
    true
}

fn augment(owners: &mut [u16; 10], free: u16, seen: &mut u16) -> bool {
    while free & !*seen != 0 {
        let digit = (free & !*seen).trailing_zeros() as usize;
        *seen |= 1 << digit;
        let owner = owners[digit];
        if claim(owners, owner) || augment(owners, owner, seen) {
            owners[digit] = free;
            return true;
        }
    }
    false
}

fn cells(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(cell)
    })
}
