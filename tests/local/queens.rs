//! Queens as a `Repair`.

use backtrail::prelude::*;
use backtrail::queens::{Queens, check};
use proptest::prelude::*;

use crate::oracle::assert_counts_agree;
use crate::support::seeded;
use crate::{each_run, steps};

fn attack(a: (u32, u32), b: (u32, u32)) -> bool {
    a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

fn squares(n: u32, count: usize, random: &mut Random) -> Vec<(u32, u32)> {
    (0..count)
        .map(|_| (random.below(n), random.below(n)))
        .collect()
}

fn board(n: u32, placed: &[(u32, u32)], blocked: &[(u32, u32)]) -> Queens {
    let mut queens = Queens::new(n).unwrap();
    for &square in placed {
        queens.place(square).unwrap();
    }
    for &square in blocked {
        queens.block(square).unwrap();
    }
    queens
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_counts_agree_with_a_recount(n in 1..100u32, givens in 0..3usize, seed: u64) {
        let random = &mut Random::new(seed);
        let queens = board(n, &squares(n, givens / 2, random), &squares(n, givens * 9, random));
        let mut run = MinConflicts::new().with_seed(seed).run(&queens);
        if run.resume(&mut steps(0)) == Outcome::Stopped(Stop::Steps) {
            let start: Vec<u32> = run.values().collect();
            assert_counts_agree(&queens, attack, &start, squares(n, 40, random));
        }
    }

    #[test]
    fn a_board_is_solved_exactly_if_backtracking_solves_it(
        n in 1..9u32, placed in 0..3usize, blocked in 0..12usize, seed: u64,
    ) {
        let random = &mut Random::new(seed);
        let (placed, blocked) = (squares(n, placed, random), squares(n, blocked, random));
        let queens = board(n, &placed, &blocked);
        let solvable = DepthFirst::new().solve(&queens).found().is_some();
        for mut run in each_run(&queens, seed) {
            let outcome = run.resume(&mut steps(if solvable { 1_000_000 } else { 500 }));
            prop_assert_eq!(outcome == Outcome::Exhausted, queens.obstacle().is_some());
            let checked = outcome.found().map(|solution| queens.check(solution.columns()));
            prop_assert_eq!(checked, solvable.then_some(Ok(())));
        }
    }
}

#[test]
fn lines_with_more_queens_than_a_byte_counts_are_counted() {
    let (n, random) = (260, &mut Random::new(1));
    let starts: [fn(u32) -> u32; 3] = [|_| 7, |row| row, |row| 259 - row];
    for start in starts {
        let start: Vec<u32> = (0..n).map(start).collect();
        let away = squares(n, 12, random);
        let back = away.iter().map(|&(row, _)| (row, start[row as usize]));
        let changes = away.iter().copied().chain(back);
        assert_counts_agree(&Queens::new(n).unwrap(), attack, &start, changes);
    }
}

#[test]
fn a_hundred_thousand_queens_in_one_column_make_five_billion_pairs() {
    let run = MinConflicts::new().run(Queens::new(100_000).unwrap());
    let mut run = run.starting_from(vec![0; 100_000]).unwrap();
    assert_eq!(run.resume(&mut steps(0)), Outcome::Stopped(Stop::Steps));
    assert_eq!(run.conflicts(), Some(4_999_950_000));
    assert_eq!(run.conflicted().len(), 100_000);
}

#[test]
fn every_strategy_solves_from_all_queens_in_one_column() {
    let queens = Queens::new(600).unwrap();
    for run in each_run(&queens, 0) {
        let mut run = run.starting_from(vec![599; 600]).unwrap();
        let solution = run.resume(&mut steps(1_000_000)).found().unwrap();
        assert_eq!(
            (check(solution.columns()), run.stats().restarts),
            (Ok(()), 0)
        );
    }
}

#[test]
fn the_best_column_is_drawn_evenly() {
    let queens = Queens::new(100).unwrap();
    let mut run = MinConflicts::new().run(&queens);
    assert_eq!(run.resume(&mut steps(0)), Outcome::Stopped(Stop::Steps));
    let (placement, row, random) = (run.assignment().unwrap(), 50, &mut Random::new(0));
    let mut changes = Vec::new();
    queens.changes(placement, row, |column, delta| {
        changes.push((delta, column))
    });
    let least = changes.iter().min().unwrap().0;
    changes.retain(|change| change.0 == least);
    assert!(changes.len() > 3);

    let mut draws = [0; 100];
    for _ in 0..1000 * changes.len() {
        draws[queens.best_value(placement, row, random).unwrap() as usize] += 1;
    }
    assert!(
        changes
            .iter()
            .all(|change| (880..1120).contains(&draws[change.1 as usize]))
    );
}

#[test]
fn the_defaults_solve_small_and_large_boards() {
    for n in [0, 1].into_iter().chain(4..40).chain([1000, 100_000]) {
        for mut run in each_run(&Queens::new(n).unwrap(), 5) {
            let columns = run
                .resume(&mut steps(50_000))
                .found()
                .unwrap()
                .into_columns();
            assert_eq!((columns.len(), check(&columns)), (n as usize, Ok(())));
        }
    }
}

#[test]
#[ignore = "slow unoptimized"]
fn large_boards_with_placed_queens_are_completed() {
    for n in [1000, Queens::MAX_CONSTRAINED] {
        let whole = Tabu::new().with_seed(9).solve(&Queens::new(n).unwrap());
        let squares = (0..).zip(whole.found().unwrap().into_columns());
        let queens = board(n, &squares.step_by(10).collect::<Vec<_>>(), &[]);
        for mut run in each_run(&queens, 0) {
            let solution = run.resume(&mut steps(50_000)).found().unwrap();
            assert_eq!(queens.check(solution.columns()), Ok(()));
        }
    }
}

#[test]
fn placed_queens_never_move_and_blocked_squares_stay_empty() {
    let blocked: Vec<_> = (0..12).map(|row| (row, (row * 5 + 1) % 12)).collect();
    let queens = board(12, &[(3, 3)], &blocked);
    let noisy = MinConflicts::new().with_noise(0.5).unwrap().run(&queens);
    for mut run in each_run(&queens, 1).into_iter().chain([noisy]) {
        for _ in 0..2000 {
            let _ = run.step();
            for (row, column) in (0..).zip(run.values()) {
                assert!(!blocked.contains(&(row, column)) && (row == 3) == (column == 3));
            }
        }
    }
}

#[test]
fn every_kind_of_obstacle_is_a_proof() {
    let line: Vec<_> = (0..8).map(|at| (2, at)).collect();
    let column: Vec<_> = (0..8).map(|at| (at, 2)).collect();
    let boards = [
        board(8, &[(0, 0), (5, 5)], &[]),
        board(8, &[(1, 1)], &[(1, 1)]),
        board(8, &[], &line),
        board(8, &[], &column),
    ];
    for queens in &boards {
        for mut run in each_run(queens, 0) {
            assert_eq!(run.resume(&mut Budget::unlimited()), Outcome::Exhausted);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_million_queens_take_under_a_hundred_repairs_on_average() {
    let queens = Queens::new(1_000_000).unwrap();
    let repairs = (0..20).map(|seed| {
        let mut run = MinConflicts::new().with_seed(seed).run(&queens);
        let solution = run.resume(&mut Budget::unlimited()).found().unwrap();
        assert_eq!(check(solution.columns()), Ok(()));
        run.stats().steps
    });
    assert!(repairs.sum::<u64>() < 20 * 100);
}
