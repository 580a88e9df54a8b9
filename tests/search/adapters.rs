//! The adapters: each passes on the provided methods of the tree that it wraps, and `maximize`
//! never prefers NaN.

use std::ops::Range;

use backtrail::prelude::*;
use backtrail::{Gain, Optimum};

/// The binary strings of three digits, with an answer of its own from each provided method.
#[derive(Clone, Copy)]
struct Overriding {
    fast: bool,
}

impl Problem for Overriding {
    type Solution = Vec<u8>;
}

// When a trait gains a provided method, clippy fails here. Override it, and assert its answer in
// `assert_forwards_tree` or `assert_forwards_all`.
#[deny(clippy::missing_trait_methods)]
impl Tree for Overriding {
    type State = Vec<u8>;
    type Move = u8;
    type Moves = Range<u8>;
    type Undo = ();

    fn root(&self) -> Vec<u8> {
        Vec::new()
    }
    fn status(&self, digits: &Vec<u8>) -> Status {
        match digits.len() {
            3 => Status::Solved,
            _ => Status::Open,
        }
    }
    fn moves(&self, digits: &Vec<u8>) -> Range<u8> {
        0..if digits.len() < 3 { 5 } else { 0 }
    }
    fn allows(&self, _: &Vec<u8>, &digit: &u8) -> bool {
        digit < 2
    }
    fn apply(&self, digits: &mut Vec<u8>, &digit: &u8) {
        digits.push(digit);
    }
    fn undo(&self, digits: &mut Vec<u8>, (): ()) {
        digits.pop();
    }
    fn solution(&self, digits: &Vec<u8>, _: &[u8]) -> Vec<u8> {
        digits.clone()
    }
    fn is_fast_path(&self, _: &Vec<u8>) -> bool {
        self.fast
    }
    fn first_move_number(&self, _: &Range<u8>) -> u64 {
        100
    }
    fn numbered_moves(&self, digits: &Vec<u8>, number: u64) -> Option<Range<u8>> {
        (100..=105).contains(&number).then(|| self.moves(digits))
    }
    fn digest(&self) -> Option<u64> {
        Some(7)
    }
    fn states_can_repeat(&self) -> bool {
        false
    }
    fn drawn_moves(&self, digits: &Vec<u8>, _: u64) -> Option<Range<u8>> {
        Some(self.moves(digits))
    }
    fn keep_first_order(&self, _: &mut Vec<u8>) -> bool {
        true
    }
}

#[deny(clippy::missing_trait_methods)]
impl Bounded for Overriding {
    type Cost = u8;

    fn cost(&self, _: &Vec<u8>) -> u8 {
        7
    }
    fn bound(&self, digits: &Vec<u8>) -> u8 {
        digits.last().map_or(4, |&digit| digit)
    }
    fn note_cost_to_beat(&self, digits: &mut Vec<u8>, &cost: &u8) {
        digits.push(cost);
    }
    fn has_sound_costs(&self) -> bool {
        false
    }
}

#[track_caller]
fn assert_forwards_tree(adapter: &impl Tree, inner: Overriding) {
    let root = adapter.root();
    let allowed = (adapter.moves(&root)).filter(|choice| adapter.allows(&root, choice));
    assert_eq!(allowed.count(), 2, "allows");
    assert_eq!(adapter.is_fast_path(&root), inner.fast, "is_fast_path");
    assert_eq!(adapter.first_move_number(&adapter.moves(&root)), 100);
    let rebuilt = |number| adapter.numbered_moves(&root, number).map(Iterator::count);
    assert_eq!((rebuilt(102), rebuilt(2)), (Some(5), None));
    assert!(adapter.digest().is_some() && !adapter.states_can_repeat());
    assert!(
        adapter.drawn_moves(&root, 0).is_some() && adapter.keep_first_order(&mut adapter.root())
    );
    assert_eq!(DepthFirst::new().count(adapter), Count::Exact(8));
}

#[track_caller]
fn assert_forwards_all<A: Bounded<Cost = u8>>(adapter: A, inner: Overriding) {
    assert_forwards_tree(&adapter, inner);
    let mut root = adapter.root();
    assert_eq!((adapter.cost(&root), adapter.bound(&root)), (7, 4));
    assert!(!adapter.has_sound_costs());
    adapter.note_cost_to_beat(&mut root, &6);
    assert_eq!(adapter.bound(&root), 6, "note_cost_to_beat");
}

#[test]
fn every_adapter_forwards_every_provided_method() {
    for tree in [true, false].map(|fast| Overriding { fast }) {
        assert_forwards_all::<&Overriding>(&tree, tree);
        assert_forwards_all(tree.filter_moves(|_, _| true), tree);
        assert_forwards_all(tree.prune(|_| false), tree);
        assert_forwards_all(tree.shuffled(1), tree);
        #[cfg(feature = "std")]
        assert_forwards_all(tree.acyclic(Vec::clone), tree);
        // An adapter that brings its own costs has only `Tree` to forward.
        assert_forwards_tree(&tree.minimize(Vec::len, Vec::len), tree);
        assert_forwards_tree(&tree.maximize(Vec::len, |_| 3), tree);
    }
}

#[test]
fn the_fast_path_changes_no_result_and_no_count_of_steps() {
    let [fast, slow] = [true, false].map(|fast| {
        let mut run = DepthFirst::new().run(Overriding { fast });
        (crate::drain(&mut run, &[1, 4]), run.stats())
    });
    assert_eq!(fast, slow);
    assert_eq!(fast.1.steps, 15);
}

#[test]
fn maximizing_over_one_nan_and_five_gives_five_in_every_order() {
    for nan in [f64::NAN, -f64::NAN] {
        for mut values in [[1.0, nan, 5.0], [5.0, nan, 1.0]] {
            for _ in 0..3 {
                values.rotate_left(1);
                let tree = PathTree::new(|_| values, |path| path.len() == 1)
                    .filter_moves(|path, _| path.is_empty())
                    .maximize(
                        |path| path[0],
                        |path| *path.first().unwrap_or(&f64::INFINITY),
                    );
                let five = Optimum::Proved(vec![5.0], Gain(5.0));
                assert_eq!(BranchAndBound::new().optimize(&tree), five, "{values:?}");
                #[cfg(feature = "parallel")]
                assert_eq!(
                    BranchAndBound::new().on(crate::pool(2)).optimize(&tree),
                    five
                );
            }
        }
    }
}
