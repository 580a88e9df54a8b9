//! Shortest routes and memoized counts, in time and in memory.
//!
//! `pathfinding` gets the same nodes, moves and estimates as this crate, from the same functions.

mod counts;
mod graphs;
mod grid;
mod puzzle;
#[path = "../../support/mod.rs"]
mod support;

use std::fmt::Debug;

use support::{Bench, memory};

fn main() {
    let mut bench = Bench::new();
    puzzle::ida_star(&mut bench);
    puzzle::breadth_first(&mut bench);
    puzzle::best_first(&mut bench);
    grid::breadth_first(&mut bench);
    grid::best_first(&mut bench);
    graphs::measure(&mut bench);
    counts::dominoes(&mut bench);
    counts::walks(&mut bench);
    bench.finish();
}

fn beside_pathfinding<T: PartialEq + Debug>(
    bench: &mut Bench,
    work: &str,
    ours: impl Fn() -> T,
    theirs: impl Fn() -> T,
) {
    let targets = ["at most 1.0"; 2];
    compare(bench, work, targets, &ours, ("pathfinding", &theirs));
}

fn beside_hand_written<T: PartialEq + Debug>(
    bench: &mut Bench,
    work: &str,
    target: &str,
    ours: impl Fn() -> T,
    by_hand: impl Fn() -> T,
) {
    compare(bench, work, [target, ""], &ours, ("recursion", &by_hand));
}

/// Compares the time and the peak memory of two solvers, which must agree.
fn compare<T: PartialEq + Debug>(
    bench: &mut Bench,
    work: &str,
    [time_target, memory_target]: [&str; 2],
    ours: &dyn Fn() -> T,
    (name, theirs): (&str, &dyn Fn() -> T),
) {
    let label = format!("{work}, time / {name}");
    let names = (work, &label[..], time_target);
    if bench.compare(names, ("backtrail", ours), (name, theirs)) {
        assert_eq!(ours(), theirs(), "{name} disagrees on {work}");
        let [a, b] = [ours, theirs].map(|solve| memory::measure(solve).peak_bytes);
        let bytes = format!("{:.3} = {a} B / {b} B", a as f64 / b as f64);
        bench.figure(&format!("{work}, memory / {name}"), bytes, memory_target);
    }
}
