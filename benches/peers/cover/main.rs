//! Exact cover, beside dancing links in arrays and the crate `dlx-rs`.
//!
//! Every side starts from the same lists of numbers, and its time includes setting up. `Cover` and
//! the dancing links must enter the same number of nodes.

mod links;
mod multiple;
#[allow(dead_code, reason = "only the placements are needed")]
mod problems;
#[path = "../../support/mod.rs"]
mod support;

use std::cell::Cell;

use backtrail::cover::{Builder, Cover, Kernel};
use backtrail::prelude::*;

use problems::{Problem, dominoes, langford, pentominoes, queens, sudoku, word_squares};
use support::{Bench, memory, size};

fn build(problem: &Problem, kernel: Kernel) -> Cover<usize> {
    let mut builder = Builder::colored().with_kernel(kernel);
    let items = problem.primaries + problem.secondaries;
    builder.primary(0..problem.primaries).unwrap();
    builder.secondary(problem.primaries..items).unwrap();
    for (number, entries) in problem.options.iter().enumerate() {
        let plain = entries.iter().filter(|entry| entry.1 == 0);
        let colored = entries.iter().copied().filter(|entry| entry.1 != 0);
        let added = builder.colored_option(number, plain.map(|entry| entry.0), colored);
        added.unwrap();
    }
    builder.build().unwrap()
}

/// The solutions, and the nodes entered.
fn count(problem: &Problem, kernel: Kernel) -> (u64, u64) {
    let mut run = DepthFirst::new().run(build(problem, kernel));
    let count = run.count_up_to(problem.limit.into(), &mut Budget::unlimited());
    (count.so_far() as u64, run.stats().steps)
}

/// The crate numbers items from 1, and has no way to count but to iterate.
fn count_with_dlx_rs(problem: &Problem) -> u64 {
    let (primaries, secondaries) = (problem.primaries as usize, problem.secondaries as usize);
    let mut solver = dlx_rs::Solver::new_optional(primaries, secondaries);
    for (number, entries) in problem.options.iter().enumerate() {
        let items = Vec::from_iter(entries.iter().map(|entry| entry.0 as usize + 1));
        solver.add_option(number, &items);
    }
    solver.take(problem.limit as usize).count() as u64
}

/// Runs three groups, which a filter can pick: `NAME main`, `NAME others` and `NAME threads`.
fn measure(bench: &mut Bench, name: &str, target: &str, problem: &Problem) {
    let (best, first) = (Kernel::best(), Cell::new(None));
    let agree = |result| assert_eq!(first.replace(Some(result)).unwrap_or(result), result);
    let ours = || agree(count(problem, best));
    let links = || agree(links::count(problem));
    let label = |what| format!("{name}, {what}");

    let (group, ratio) = (format!("{name} main"), label("cover ÷ dancing links"));
    if bench.compare((&group, &ratio, target), ("cover", ours), ("links", links)) {
        let tree = format!("{:?} in {:?}", first.get().unwrap(), build(problem, best));
        bench.figure(&label("solutions and nodes"), tree, "");
        let peaks = [memory::measure(ours), memory::measure(links)].map(|used| used.peak_bytes);
        bench.figure(&label("peak bytes of each"), format!("{peaks:?}"), "");
    }

    let group = format!("{name} others");
    let baseline = bench.time(&group, "links", links);
    let portable = || agree(count(problem, Kernel::Portable));
    let portable = bench.time(&group, "portable", portable);
    bench.ratio(&label("portable ÷ dancing links"), portable, baseline, "");
    let solutions = || first.get().unwrap_or_else(|| count(problem, best)).0;
    if !problem.has_colors() {
        let peer = || assert_eq!(count_with_dlx_rs(problem), solutions());
        let peer = bench.time(&group, "dlx-rs", peer);
        bench.ratio(&label("dlx-rs ÷ dancing links"), peer, baseline, "");
    }

    // With a limit, threads would find other solutions, by other work.
    if problem.limit == u64::MAX {
        let strategy = DepthFirst::new().on(Threads::new(2).unwrap());
        let shared = || strategy.count(&build(problem, best));
        let shared = || assert_eq!(shared(), Count::Exact(solutions().into()));
        let (group, ratio) = (format!("{name} threads"), label("one thread ÷ two"));
        bench.compare((&group, &ratio, ""), ("one", ours), ("two", shared));
    }
}

fn main() {
    let mut bench = Bench::new();
    let mut run = |name, target, problem: Problem| measure(&mut bench, name, target, &problem);
    let (rows, columns) = size((3, 20), (6, 10));
    let (side, first) = size((3, 10), (5, 10_000));
    run("pentominoes", "at most 0.15", pentominoes(rows, columns));
    run(
        "word squares",
        "at most 0.15",
        word_squares(4, size(50, 550)),
    );
    run("langford", "at most 0.5", langford(size(7, 12)));
    run("queens", "at most 0.5", queens(size(6, 13)));
    run("empty sudoku", "at most 1.0", sudoku(side, 0).first(first));
    run("clued sudoku", "at most 1.0", sudoku(side, 35).first(first));
    run("dominoes", "", dominoes(size(4, 70)).first(first));
    run("easy sudoku", "", sudoku(3, 50));
    multiple::measure(&mut bench);
    bench.finish();
}
