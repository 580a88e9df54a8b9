//! The models of the sudoku and knapsack tools and one of pentominoes, beside the same algorithms written by hand.

mod puzzles;
#[path = "../support/mod.rs"]
mod support;

use std::fmt::Debug;
use std::hint::black_box;

use puzzles::{knapsack, pentominoes, sudoku};
use support::{Bench, size};

fn main() {
    let mut bench = Bench::new();

    let (name, grids) = sudoku::puzzles();
    let solvers = (sudoku::by_library, sudoku::by_hand);
    compare(
        &mut bench,
        ("sudoku", name),
        &grids,
        solvers,
        "at most 1.15",
    );

    let generate = |seed| knapsack::instance::generate(size(10, 100), seed);
    let instances: Vec<_> = (0..20).map(generate).collect();
    let solvers = (knapsack::by_library, knapsack::by_hand);
    let names = ("knapsack", "20 instances of 100 items");
    compare(&mut bench, names, &instances, solvers, "at most 1.25");

    compare_tilings(&mut bench, "pentominoes", pentominoes::by_slices);
    compare_tilings::<true>(&mut bench, "pentominoes by index", pentominoes::by_indices);
    compare_tilings::<false>(
        &mut bench,
        "pentominoes with two tests",
        pentominoes::by_indices,
    );

    bench.finish();
}

fn compare_tilings<const ONE_TEST: bool>(
    bench: &mut Bench,
    group: &str,
    by_library: impl Fn(&pentominoes::Board<ONE_TEST>) -> (u128, u64),
) {
    let boards = [pentominoes::Board::<ONE_TEST>::new(size((20, 3), (15, 4)))];
    let solvers = (by_library, pentominoes::by_hand);
    compare(
        bench,
        (group, "all tilings"),
        &boards,
        solvers,
        "at most 1.20",
    );
}

/// Each solver gives its answer and its count of nodes. Both must agree, so the trees are the same.
fn compare<I, S: PartialEq + Debug>(
    bench: &mut Bench,
    (group, name): (&str, &str),
    inputs: &[I],
    (by_library, by_hand): (impl Fn(&I) -> (S, u64), impl Fn(&I) -> (S, u64)),
    target: &str,
) {
    let library = || Vec::from_iter(black_box(inputs).iter().map(&by_library));
    let hand = || Vec::from_iter(black_box(inputs).iter().map(&by_hand));
    let results = library();
    assert_eq!(results, hand());
    let nodes: u64 = results.iter().map(|(_, nodes)| nodes).sum();

    let label = format!("{group}, {name}, {nodes} nodes, backtrail / recursion");
    bench.compare(
        (group, &label, target),
        ("backtrail", library),
        ("recursion", hand),
    );
}
