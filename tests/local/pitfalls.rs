//! Faults that users of other local search libraries meet.

use backtrail::prelude::*;
use backtrail::queens::{Queens, check};

use crate::support::effort;
use crate::{all_different, best, each_run, steps};

#[test]
fn small_boards_with_plateaus_are_solved_from_every_seed() {
    for n in [6, 8, 12] {
        let (queens, mut restarts) = (Queens::new(n).unwrap(), 0);
        for mut run in (0..effort(100, 1000)).flat_map(|seed| each_run(&queens, seed)) {
            let solution = run.resume(&mut steps(100_000)).found().unwrap();
            assert_eq!(check(solution.columns()), Ok(()));
            restarts += run.stats().restarts;
        }
        assert!(restarts > 0);
    }
}

#[test]
fn two_and_three_queens_stop_and_are_never_exhausted() {
    for n in [2, 3] {
        for mut run in each_run(&Queens::new(n).unwrap(), 0) {
            assert_eq!(
                run.resume(&mut steps(10_000)),
                Outcome::Stopped(Stop::Steps)
            );
            assert_eq!(run.stats().steps, 10_000);
        }
    }
}

#[test]
fn a_triangle_in_two_colors_hands_over_one_conflict() {
    for mut run in each_run(&all_different(vec![2; 3]), 0) {
        assert_eq!(run.resume(&mut steps(1000)), Outcome::Stopped(Stop::Steps));
        let (colors, conflicts) = best(&run).unwrap();
        assert!(conflicts == 1 && colors.contains(&0) && colors.contains(&1));
    }
}

#[test]
fn ten_thousand_queens_take_few_repairs() {
    let queens = Queens::new(10_000).unwrap();
    let outcome = MinConflicts::new().solve_within(&queens, &mut steps(300));
    assert_eq!(check(outcome.found().unwrap().columns()), Ok(()));
}

#[test]
fn one_seed_gives_one_run_and_another_seed_another() {
    let queens = Queens::new(50).unwrap();
    let results = |seed| {
        each_run(&queens, seed).map(|mut run| (run.resume(&mut Budget::unlimited()), run.stats()))
    };
    assert_eq!(results(1), results(1));
    assert!(results(1).iter().zip(&results(2)).all(|(a, b)| a.0 != b.0));
}

#[test]
fn a_cancel_before_the_start_stops_after_no_steps() {
    let cancel = Cancel::new();
    cancel.cancel();
    for n in [0, 1, 8, Queens::MAX] {
        for mut run in each_run(&Queens::new(n).unwrap(), 0) {
            let outcome = run.resume(&mut Budget::unlimited().with_cancel(&cancel));
            assert_eq!(outcome, Outcome::Stopped(Stop::Cancelled));
            assert_eq!((run.stats().steps, run.best()), (0, None));
        }
    }
}
