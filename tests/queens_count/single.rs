//! One solution of any size: by formula, and at random.

use std::collections::BTreeSet;

use backtrail::prelude::*;
use backtrail::queens::{self, Error};

fn random(n: u32, seed: u64) -> Vec<u32> {
    let outcome = queens::random_solution(n, seed, &mut Budget::unlimited()).unwrap();
    outcome.found().unwrap().into_columns()
}

fn assert_solves(n: u32, columns: &[u32]) {
    assert_eq!(
        (columns.len(), queens::check(columns)),
        (n as usize, Ok(())),
        "n = {n}"
    );
}

#[test]
fn two_and_three_are_a_proved_none() {
    for n in [2, 3] {
        assert_eq!(queens::formula(n), None);
        assert_eq!(
            queens::random_solution(n, 0, &mut Budget::unlimited()),
            Ok(Outcome::Exhausted)
        );
    }
}

#[test]
fn the_formula_solves_every_other_size() {
    for n in (0..2).chain(4..1500).chain(100_000..100_012) {
        assert_solves(n, &queens::formula(n).unwrap().collect::<Vec<_>>());
    }
}

#[test]
fn the_formula_runs_backward_and_skips() {
    for n in 4..30 {
        let formula = queens::formula(n).unwrap();
        let columns: Vec<u32> = formula.clone().collect();
        assert!(formula.clone().rev().eq(columns.iter().copied().rev()));
        assert!(
            formula
                .clone()
                .step_by(3)
                .eq(columns.iter().copied().step_by(3))
        );
        assert_eq!(formula.clone().nth_back(1), Some(columns[n as usize - 2]));
        assert_eq!(formula.last(), columns.last().copied());
    }
}

#[test]
fn the_formula_does_not_overflow_on_the_largest_boards() {
    for n in u32::MAX - 6..=u32::MAX {
        let formula = queens::formula(n).unwrap();
        assert_eq!(formula.len(), n as usize);
        // The queens that leave the staircases are at the ends and in the middle.
        let rows = (0..9).chain(n / 2 - 9..n / 2 + 9).chain(n - 9..n);
        let queens: Vec<_> = rows
            .map(|row| (row, formula.clone().nth(row as usize).unwrap()))
            .collect();
        for (index, a) in queens.iter().enumerate() {
            let attacks = |b: &(u32, u32)| a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1);
            assert!(
                a.1 < n && !queens[..index].iter().any(attacks),
                "n = {n}, {a:?}"
            );
        }
    }
}

#[test]
fn every_other_size_has_a_random_solution() {
    // Above 12,800 there are enough strips for the word-parallel part.
    for n in (0..2)
        .chain(4..200)
        .chain(12_798..12_803)
        .chain(19_967..19_970)
        .chain([300_000])
    {
        (0..3).for_each(|seed| assert_solves(n, &random(n, seed)));
    }
}

#[test]
#[ignore = "slow"]
fn huge_boards_have_a_random_solution() {
    for n in [9_999_999, 100_000_000] {
        assert_solves(n, &random(n, 1));
    }
}

#[test]
fn seeds_reach_every_solution_of_small_boards() {
    for (n, solutions) in [(4, 2), (6, 4), (8, 92)] {
        let found: BTreeSet<_> = (0..2000).map(|seed| random(n, seed)).collect();
        found.iter().for_each(|columns| assert_solves(n, columns));
        assert_eq!(found.len(), solutions);
    }
}

#[test]
fn one_seed_gives_one_solution_on_every_platform() {
    assert_eq!(random(8, 1), [4, 2, 0, 6, 1, 7, 5, 3]);
    let large = random(50_000, 1);
    assert_eq!(
        [large[0], large[25_000], large[49_999]],
        [15_820, 1713, 22_711]
    );
    assert_ne!(random(50_000, 2), large);
}

#[test]
fn a_random_solution_heeds_its_budget() {
    let solve = |mut budget| queens::random_solution(100_000, 0, &mut budget).unwrap();
    assert_eq!(
        solve(Budget::unlimited().with_steps(99_999)),
        Outcome::Stopped(Stop::Steps)
    );
    assert!(
        solve(Budget::unlimited().with_steps(110_000))
            .found()
            .is_some()
    );
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        solve(Budget::unlimited().with_cancel(&cancel)),
        Outcome::Stopped(Stop::Cancelled)
    );
}

#[test]
fn a_random_solution_past_the_limit_is_refused() {
    let result = queens::random_solution(1_000_000_001, 0, &mut Budget::unlimited());
    assert!(matches!(
        result,
        Err(Error::TooLarge {
            limit: 1_000_000_000,
            ..
        })
    ));
}
