//! Fewest options first on the twenty n = 48 boards of CSPLib's problem 080, beside a recursion
//! that enters the same nodes.

mod boards;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;

use backtrail::queens::Queens;
use boards::{Answer, by_hand, by_library};
use support::{Bench, size};

fn published_boards() -> Vec<Queens> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/blocked-queens");
    let entries = fs::read_dir(folder).expect("the boards belong in ../shared/data/blocked-queens");
    let paths = entries.map(|entry| entry.unwrap().path());
    let boards: Vec<_> = paths
        .filter(|path| path.to_string_lossy().contains("blockedqueens.48."))
        .map(|path| fs::read_to_string(path).unwrap().parse().unwrap())
        .collect();
    assert_eq!(boards.len(), 20);
    boards
}

fn small_boards() -> Vec<Queens> {
    let board = |n| {
        let mut queens = Queens::new(n).unwrap();
        queens.exclude_sum(n - 1).unwrap().block((0, 1)).unwrap();
        queens
    };
    [4, 9, 20].map(board).into()
}

fn main() {
    let mut bench = Bench::new();
    let boards = size::<fn() -> _>(small_boards, published_boards)();
    let all = |solve: fn(&Queens) -> Answer| Vec::from_iter(boards.iter().map(solve));
    let answers = all(by_library);
    assert_eq!(answers, all(by_hand), "the two sides do different work");
    bench.compare(
        ("blocked", "twenty blocked boards / recursion", ""),
        ("backtrail", || all(by_library)),
        ("recursion", || all(by_hand)),
    );
    let nodes: u64 = answers.iter().map(|(_, nodes)| nodes).sum();
    bench.figure("nodes on each side", nodes, "");
    bench.finish();
}
