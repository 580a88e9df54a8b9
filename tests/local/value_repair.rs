//! `ValueRepair` with neighbors and a true total.

use std::cell::Cell;

use backtrail::prelude::*;

use crate::{best, each_run, steps};

fn beside(n: usize, vertex: usize) -> [usize; 2] {
    [(vertex + 1) % n, (vertex + n - 1) % n]
}

fn clashes(colors: &[u32], vertex: usize, color: u32) -> usize {
    let same = |&other: &usize| colors[other] == color;
    beside(colors.len(), vertex)
        .into_iter()
        .filter(same)
        .count()
}

fn same_colored_edges(colors: &[u32]) -> usize {
    let next = colors.iter().cycle().skip(1);
    colors.iter().zip(next).filter(|(a, b)| a == b).count()
}

#[test]
fn a_long_ring_takes_a_few_calls_for_each_vertex() {
    let (n, calls) = (100_000, Cell::new(0));
    let ring = ValueRepair::new(vec![3; n], |colors, vertex, color| {
        calls.set(calls.get() + 1);
        clashes(colors, vertex, color)
    });
    let ring = ring.with_neighbors(|vertex| beside(n, vertex));
    let colors = MinConflicts::new().solve(&ring).found().unwrap();
    assert_eq!(same_colored_edges(&colors), 0);
    assert!(calls.get() < 10 * n, "{calls:?}");
}

#[test]
fn wrong_neighbors_or_a_wrong_total_never_make_a_false_solution() {
    let ring = ValueRepair::new([3; 30], clashes)
        .with_neighbors(|vertex| [vertex, vertex, 30, usize::MAX])
        .with_total(|_| 0);
    let mut solved = 0;
    for mut run in (0..10).flat_map(|seed| each_run(&ring, seed)) {
        if let Outcome::Found(colors) = run.resume(&mut steps(10_000)) {
            assert_eq!(same_colored_edges(&colors), 0);
            solved += 1;
        }
    }
    assert!(solved > 0);
}

/// Halved, the 4 conflicts of `[1, 0]` would pass for fewer than the 3 of `[0, 0]`.
#[test]
fn with_the_true_total_the_best_is_never_worse_than_the_start() {
    let own = |variable: usize, value: u32| 4 * usize::from(value != 0) * (variable + 1);
    let shared = |a: u32, b: u32| 3 * usize::from(a == b);
    let total =
        |values: &[u32]| own(0, values[0]) + own(1, values[1]) + shared(values[0], values[1]);
    let pair = ValueRepair::new([2; 2], |values, me, value| {
        own(me, value) + shared(values[1 - me], value)
    });
    let pair = pair.with_total(total);
    for (start, seed) in [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().zip(0..) {
        for run in each_run(&pair, seed) {
            let mut run = run.starting_from(start.to_vec()).unwrap();
            for _ in 0..50 {
                assert_eq!(run.step(), Outcome::Stopped(Stop::Steps));
                let values: Vec<u32> = run.values().collect();
                assert_eq!(run.conflicts(), Some(total(&values) as u64));
                let (values, conflicts) = best(&run).unwrap();
                assert_eq!(conflicts, total(&values) as u64);
                assert!(total(&values) <= total(&start));
            }
        }
    }
}

/// The rules are on one, two and three variables, and the last cannot be kept.
#[test]
fn without_a_total_the_best_is_the_true_best_and_has_no_count() {
    let own = |value: u32| 2 * usize::from(value != 0);
    let pair = |values: &[u32]| 3 * usize::from(values[0] == values[1]);
    let triple = |values: &[u32]| 1 + 2 * usize::from(values.iter().sum::<u32>() != 4);
    let total = |values: &[u32]| {
        values.iter().map(|&value| own(value)).sum::<usize>() + pair(values) + triple(values)
    };
    let mixed = ValueRepair::new([3; 3], |values, me, value| {
        let mut values = values.to_vec();
        values[me] = value;
        own(value) + triple(&values) + if me < 2 { pair(&values) } else { 0 }
    });
    for mut run in (0..10).flat_map(|seed| each_run(&mixed, seed)) {
        let mut least = usize::MAX;
        assert_eq!(run.resume(&mut steps(0)), Outcome::Stopped(Stop::Steps));
        for _ in 0..40 {
            least = least.min(total(&run.values().collect::<Vec<_>>()));
            let Some(Best::Uncounted(best)) = run.best() else {
                panic!("it reports {:?}", run.best())
            };
            assert_eq!((total(&best), run.conflicts()), (least, None));
            let _ = run.step();
        }
    }
}
