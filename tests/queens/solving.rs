//! `Queens::solve`, and checking within a budget.

use std::cell::Cell;

use backtrail::prelude::*;
use backtrail::queens::{self, Fault, Queens, Solution};

use crate::is_solution;

fn cancelled() -> Budget {
    let cancel = Cancel::new();
    cancel.cancel();
    Budget::unlimited().with_cancel(&cancel)
}

/// The outcome under a limit on steps, and the steps taken.
fn solve(queens: &Queens, seed: u64, limit: u64) -> (Outcome<Solution>, u64) {
    let mut budget = Budget::unlimited().with_steps(limit);
    let outcome = queens.solver().with_seed(seed).solve_within(&mut budget);
    (outcome, limit - budget.steps_left().unwrap())
}

fn outcome_and_steps(mut search: impl Search<Solution = Solution>) -> (Outcome<Solution>, u64) {
    (
        search.resume(&mut Budget::unlimited()),
        search.stats().steps,
    )
}

fn large_and_mostly_open() -> Queens {
    let mut queens = Queens::new(100).unwrap();
    queens.place((10, 20)).unwrap();
    queens
}

#[test]
fn the_verdict_is_that_of_backtracking_row_by_row() {
    let (mut random, mut solved) = (Random::new(1), 0);
    for round in 0..600 {
        let n = round % 10;
        let mut queens = Queens::new(n).unwrap();
        for _ in 0..random.below(n * n / 2) {
            queens.block((random.below(n), random.below(n))).unwrap();
        }
        let found = queens.solve().into_result().unwrap();
        assert_eq!(
            found.is_some(),
            DepthFirst::new().solve(&queens).is_found(),
            "{queens}"
        );
        if let Some(solution) = found {
            let columns = solution.columns();
            assert!(is_solution(columns) && columns.len() == n as usize);
            assert!((0..n).all(|row| !queens.is_blocked((row, columns[row as usize]))));
            solved += 1;
        }
    }
    assert!((100..500).contains(&solved));
}

#[test]
fn an_open_board_gets_the_formula_if_it_is_huge_or_the_steps_are_limited() {
    for (n, limit) in [(0, 0), (1000, 0), (1_000_001, u64::MAX)] {
        let (outcome, steps) = solve(&Queens::new(n).unwrap(), 0, limit);
        let columns = outcome.found().unwrap().into_columns();
        assert!(
            steps == 0 && queens::formula(n).unwrap().eq(columns),
            "n = {n}"
        );
    }
    assert_eq!(solve(&Queens::new(3).unwrap(), 0, 0).0, Outcome::Exhausted);
}

#[test]
fn a_large_and_mostly_open_board_is_repaired_first() {
    let queens = large_and_mostly_open();
    let repaired = outcome_and_steps(MinConflicts::new().with_seed(7).run(&queens));
    assert_eq!(solve(&queens, 7, u64::MAX), repaired);
}

#[test]
fn under_a_limit_no_step_goes_to_repair() {
    let queens = large_and_mostly_open();
    let (outcome, steps) = outcome_and_steps(DepthFirst::new().run(queens.fewest_first().unwrap()));
    assert_eq!(solve(&queens, 7, steps), (outcome, steps));
    assert_eq!(
        solve(&queens, 7, steps - 1).0,
        Outcome::Stopped(Stop::Steps)
    );
}

#[test]
fn every_method_heeds_cancellation() {
    let mut small = Queens::new(8).unwrap();
    small.block((0, 0)).unwrap();
    let open = [1000, Queens::MAX].map(|n| Queens::new(n).unwrap());
    for queens in open.into_iter().chain([small, large_and_mostly_open()]) {
        assert_eq!(
            queens.solve_within(&mut cancelled()),
            Outcome::Stopped(Stop::Cancelled)
        );
    }
}

#[test]
fn a_check_stops_soon_after_it_is_cancelled_in_either_pass() {
    const N: u32 = 400_000;
    // The last queen shares a column with the one before, so the search for her attacker is long.
    let mut columns: Vec<u32> = queens::formula(N).unwrap().collect();
    columns[N as usize - 1] = columns[N as usize - 2];
    let no_steps = Budget::unlimited().with_steps(0);
    let verdict = queens::check_within(&columns, &no_steps);
    assert!(matches!(verdict, Ok(Err(Fault::Attack(_, (row, _)))) if row == N - 1));

    for cancel_after in [10, N + 10] {
        let (cancel, read) = (Cancel::new(), Cell::new(0));
        let counted = columns.iter().inspect(|_| {
            read.set(read.get() + 1);
            if read.get() == cancel_after {
                cancel.cancel();
            }
        });
        let budget = Budget::unlimited().with_cancel(&cancel);
        assert_eq!(queens::check_within(counted, &budget), Err(Stop::Cancelled));
        assert!(read.get() <= cancel_after + (1 << 16));
    }
}
