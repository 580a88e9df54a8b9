//! The model against brute force.

use backtrail::prelude::*;
use proptest::prelude::*;

use super::{SOLUTION, assert_solves, count_by_brute_force, generate, grid, stands_alone};
use backtrail_cli::problems::sudoku::model::Sudoku;

proptest! {
    #![proptest_config(crate::support::seeded(150))]

    #[test]
    fn every_strategy_counts_as_brute_force_does(
        kept in prop::array::uniform::<_, 81>(prop::bool::weighted(0.45)),
        (cell, digit) in (0..81usize, 0..=9u8),
    ) {
        let mut puzzle = grid(SOLUTION);
        puzzle = std::array::from_fn(|cell| puzzle[cell] * u8::from(kept[cell]));
        puzzle[cell] = digit;
        let clashes = digit != 0 && !stands_alone(&puzzle, cell);
        prop_assert_eq!(Sudoku::new(&puzzle).is_err(), clashes);
        if let Ok(sudoku) = Sudoku::new(&puzzle) {
            let count = Count::Exact(count_by_brute_force(puzzle));
            let strategies: [&dyn backtrail::Strategy<Sudoku>; 5] = [
                &DepthFirst::new(),
                &DepthFirst::new().on(Threads::new(2).unwrap()),
                &Deepening::new(),
                &Discrepancy::new(),
                &Restarts::new().with_luby(8).unwrap(),
            ];
            for strategy in strategies {
                prop_assert_eq!(strategy.count(&sudoku), count);
            }
            Walk::new(&sudoku).solutions().for_each(|solution| assert_solves(&puzzle, &solution));
        }
    }
}

#[test]
fn generated_puzzles_have_one_solution_and_differ_by_seed() {
    let puzzles = [0, 3, 4].map(generate::puzzle);
    for puzzle in puzzles {
        assert_eq!(count_by_brute_force(puzzle), 1);
        assert!(puzzle.iter().filter(|&&digit| digit != 0).count() < 36);
    }
    assert!(puzzles[0] != puzzles[1] && puzzles[1] != puzzles[2]);
}

/// Branching on cells alone takes millions of steps on these two puzzles of Peter Norvig's.
#[test]
fn sparse_puzzles_that_stall_simpler_solvers_are_settled_at_once() {
    let settle = |text| {
        let mut budget = Budget::unlimited().with_steps(20_000);
        DepthFirst::new().solve_within(&Sudoku::new(&grid(text)).unwrap(), &mut budget)
    };
    let loose = ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    assert_solves(&grid(loose), &settle(loose).found().unwrap());
    let impossible =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    assert_eq!(settle(impossible), Outcome::Exhausted);
}

/// Four digits have three cells in the last box. Guessing takes 156 million steps to find that out.
const CROWDED_BOX: &str =
    "........7..1...........7......2..........8.....................12.34....34.12....";

#[test]
fn more_digits_than_cells_for_them_in_any_house_is_a_none_at_once() {
    let mut puzzles = vec![grid(CROWDED_BOX)];
    // The digits up to k stand in two boxes of the top band, which leaves them three cells in row 0.
    for k in 4..=6 {
        let mut crowded_row = [0; 81];
        for digit in 0..k {
            crowded_row[9 + digit / 3 * 9 + digit % 3] = digit as u8 + 1;
            crowded_row[21 - digit / 3 * 9 + digit % 3] = digit as u8 + 1;
        }
        let crowded_column = std::array::from_fn(|cell| crowded_row[cell % 9 * 9 + cell / 9]);
        puzzles.extend([crowded_row, crowded_column]);
    }
    for mut puzzle in puzzles {
        for _ in 0..4 {
            puzzle = std::array::from_fn(|cell| puzzle[cell % 9 * 9 + 8 - cell / 9]);
            // Only forced entries come before the proof.
            let mut budget = Budget::unlimited().with_steps(81);
            let sudoku = Sudoku::new(&puzzle).unwrap();
            let outcome = DepthFirst::new().solve_within(&sudoku, &mut budget);
            assert_eq!(outcome, Outcome::Exhausted, "{puzzle:?}");
        }
    }
}
