//! Making puzzles from a seed.

use backtrail::prelude::*;

use super::model::{Grid, Sudoku};

/// A puzzle with exactly one solution, whose givens look the same after a half turn.
pub fn puzzle(seed: u64) -> Grid {
    let sudoku = |grid: &Grid| Sudoku::new(grid).expect("no part of a solution clashes");
    let filled = DepthFirst::new().solve(&sudoku(&[0; 81]).shuffled(seed));
    let mut grid = filled.found().expect("the empty grid has solutions");

    let (mut cells, mut random) = (Vec::from_iter(0..=40), Random::new(seed));
    cells.sort_by_cached_key(|_| random.bits());
    for cell in cells {
        let mut fewer = grid;
        (fewer[cell], fewer[80 - cell]) = (0, 0);
        if DepthFirst::new().count_up_to(&sudoku(&fewer), 2) == Count::Exact(1) {
            grid = fewer;
        }
    }
    grid
}
