//! Counts up to symmetry, and canonical forms.

use std::collections::BTreeSet;

use backtrail::prelude::*;
use backtrail::queens::{self, Error, Queens, Solution};

use crate::{SOLUTIONS, published};

/// OEIS A002562, from n = 0.
const UNIQUE: [u128; 15] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752];

/// The four turns of a solution and their mirror images, made square by square.
fn images(solution: &Solution) -> Vec<Solution> {
    let (mut columns, mut images) = (solution.columns().to_vec(), Vec::new());
    let n = columns.len() as u32;
    for _ in 0..4 {
        let mut squares: Vec<_> = (0..)
            .zip(columns)
            .map(|(row, column)| (column, n - 1 - row))
            .collect();
        squares.sort_unstable();
        columns = squares.iter().map(|square| square.1).collect();
        images.push(columns.iter().map(|column| n - 1 - column).collect());
        images.push(columns.clone());
    }
    images
        .into_iter()
        .map(|columns| Solution::new(columns).unwrap())
        .collect()
}

#[test]
fn the_unique_counts_are_the_known_ones() {
    for (n, unique) in (0..).zip(UNIQUE) {
        assert_eq!(queens::count_unique(n), Ok(unique), "n = {n}");
    }
}

#[test]
#[ignore = "slow, and reads the shared tables"]
fn the_published_totals_give_the_published_unique_counts() {
    for n in 0..=22 {
        let [total, unique] = published(n);
        let count = queens::unique_from_total(n, total, &mut Budget::unlimited());
        assert_eq!(count, Ok(Count::Exact(unique)), "n = {n}");
    }
}

#[test]
fn a_stopped_unique_count_is_a_lower_bound() {
    let mut budget = Budget::unlimited().with_steps(10);
    let count = queens::unique_from_total(12, SOLUTIONS[12], &mut budget);
    assert_eq!(count, Ok(Count::AtLeast(1775, Stop::Steps)));
    let count = queens::unique_from_total(32, 0, &mut Budget::unlimited().with_steps(10_000));
    assert_eq!(count, Ok(Count::AtLeast(0, Stop::Steps)));
}

#[test]
fn a_total_that_cannot_be_right_is_refused() {
    let unique = |n, total| queens::unique_from_total(n, total, &mut Budget::unlimited());
    for (n, total) in [(8, 91), (8, 96), (1, 0), (8, u128::MAX)] {
        assert!(
            matches!(unique(n, total), Err(Error::WrongTotal { .. })),
            "{total} for {n}"
        );
    }
    assert!(matches!(unique(33, 0), Err(Error::TooLarge { .. })));
}

#[test]
fn the_canonical_form_is_the_least_image_of_every_image() {
    let small = (0..=8).flat_map(|n| Walk::new(Queens::new(n).unwrap()).solutions());
    let large = Solution::new(queens::formula(1001).unwrap().collect()).unwrap();
    for solution in small.chain([large]) {
        let images = images(&solution);
        let least = images.iter().min().unwrap();
        assert!(images.iter().all(|image| image.canonical() == *least));
    }
}

#[test]
fn the_canonical_solutions_come_once_each_in_rising_order() {
    for n in 0..=10 {
        let all = Walk::new(Queens::new(n).unwrap()).solutions();
        let least: BTreeSet<_> = all
            .filter_map(|solution| images(&solution).into_iter().min())
            .collect();
        let mut canonical = queens::canonical_solutions(n).unwrap();
        assert!(canonical.by_ref().eq(least.iter().cloned()), "n = {n}");
        assert_eq!(
            (least.len() as u128, canonical.next()),
            (UNIQUE[n as usize], None)
        );
    }
}

#[test]
fn the_canonical_solutions_are_lazy() {
    let first: Vec<_> = queens::canonical_solutions(20).unwrap().take(3).collect();
    assert!(
        first.len() == 3
            && first
                .iter()
                .all(|solution| solution.canonical() == *solution)
    );
    assert!(matches!(
        queens::canonical_solutions(5000),
        Err(Error::TooLarge { .. })
    ));
}
