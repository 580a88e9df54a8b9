//! Memoized counts, beside a recursion with the same kind of table and the same hash.

use std::collections::HashMap;
use std::hash::Hash;
use std::hint::black_box;

use backtrail::prelude::*;
use backtrail::systematic::Memoized;

use crate::beside_hand_written;
use crate::grid::{Grid, Square};
use crate::support::{Bench, size};

/// Tilings of a square board. A node is the first square that may be free, and a bit for each square
/// from there on that is covered.
pub fn dominoes(bench: &mut Bench) {
    let side: u32 = black_box(size(4, 14));
    let next = move |&(square, covered): &(u32, u32)| {
        let across = square < side * side && square % side + 1 < side && covered & 2 == 0;
        let down = square + side < side * side;
        let dominoes = [across.then_some(3), down.then_some(1 | 1 << side)];
        dominoes.into_iter().flatten().map(move |domino: u32| {
            let skipped = (covered | domino).trailing_ones();
            (square + skipped, (covered | domino) >> skipped)
        })
    };
    let is_tiled = |&(square, _): &(u32, u32)| square == side * side;
    compare(bench, "memoized count, dominoes", (0, 0), next, is_tiled);
}

/// Walks of so many steps from the middle of the grid that end on a square of weight 1.
pub fn walks(bench: &mut Bench) {
    let grid = Grid::new();
    let next = |&(square, left): &(Square, u32)| {
        let around = grid.neighbors(square).take(if left > 0 { 4 } else { 0 });
        around.map(move |next| (next, left - 1))
    };
    let ends_well = |&(square, left): &(Square, u32)| left == 0 && grid.weight(square) == 1;
    let start = ((grid.side / 2, grid.side / 2), size(4, 64));
    compare(bench, "memoized count, grid", start, next, ends_well);
}

fn compare<N: Copy + Eq + Hash + 'static, I: Iterator<Item = N>>(
    bench: &mut Bench,
    work: &str,
    root: N,
    next: impl Fn(&N) -> I,
    is_solved: impl Fn(&N) -> bool,
) {
    let tree = NodeTree::new(root, &next, &is_solved);
    let ours = || Memoized::new().count(black_box(&tree)).exact().unwrap();
    let by_hand = || recurse(black_box(root), &next, &is_solved, &mut HashMap::default());
    beside_hand_written(bench, work, "at most 1.7", ours, by_hand);
}

fn recurse<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    node: N,
    next: &impl Fn(&N) -> I,
    is_solved: &impl Fn(&N) -> bool,
    counts: &mut HashMap<N, u128, foldhash::fast::RandomState>,
) -> u128 {
    if let Some(&count) = counts.get(&node) {
        return count;
    }
    let mut count = is_solved(&node).into();
    for child in next(&node) {
        count += recurse(child, next, is_solved, counts);
    }
    counts.insert(node, count);
    count
}
