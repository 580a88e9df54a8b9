//! Fewest options first on the twenty n = 48 boards of CSPLib's problem 080.

mod support;

use std::fs;
use std::path::Path;

use backtrail::prelude::*;
use backtrail::queens::Queens;
use support::{Bench, baselines::plain_queens, size};

fn published_boards() -> Vec<Queens> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/blocked-queens");
    let entries = fs::read_dir(folder).expect("the boards belong in ../shared/data/blocked-queens");
    let paths = entries.map(|entry| entry.unwrap().path());
    let boards: Vec<_> = paths
        .filter(|path| path.to_string_lossy().contains("blockedqueens.48."))
        .map(|path| fs::read_to_string(path).unwrap().parse().unwrap())
        .collect();
    assert_eq!(boards.len(), 20);
    boards
}

fn small_board() -> Vec<Queens> {
    vec!["#...\n....\n....\n...#".parse().unwrap()]
}

fn main() {
    let mut bench = Bench::new();
    let boards = size::<fn() -> _>(small_board, published_boards)();
    let plain = bench.time("blocked", "plain 15", || plain_queens(size(8, 15)));
    let solve = |board: &Queens| DepthFirst::new().solve(&board.fewest_first().unwrap());
    let ours = bench.time("blocked", "twenty boards", || {
        boards.iter().map(solve).collect::<Vec<_>>()
    });
    bench.ratio("twenty blocked boards / plain 15", ours, plain, "at most 3");
    bench.finish();
}
