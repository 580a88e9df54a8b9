//! Endless, huge and empty problems, and what the checks then claim.

use std::cell::Cell;

use backtrail::prelude::*;
use backtrail::queens::Queens;
use backtrail::testing::{Law, RepairLaws, TreeLaws};

use crate::assert_caught;

/// Endless strings of bits, with a bound that falls wherever `faulty` holds.
fn bits(faulty: fn(&[u8]) -> bool) -> impl Bounded<Move = u8, Solution = Vec<u8>, Cost = bool> {
    PathTree::new(|_| [0, 1], |_| false).minimize(|_| true, move |path| !faulty(path))
}

#[test]
fn an_endlessly_deep_tree_passes_in_part_and_is_followed_to_the_depth_limit() {
    let coverage = TreeLaws::new(&bits(|_| false)).check_bounded().unwrap();
    assert_eq!((coverage.is_complete(), coverage.depth), (false, 4096));
    assert!(coverage.to_string().contains("the part examined"));
}

#[test]
fn endless_moves_pass_in_part_even_if_all_are_refused() {
    let wide = PathTree::new(|_| 0u64.., |path| path.len() == 2);
    assert!(!TreeLaws::new(&wide).check().unwrap().is_complete());
    let refusing = wide.filter_moves(|_, _| false);
    assert!(!TreeLaws::new(&refusing).check().unwrap().is_complete());
}

#[test]
fn a_check_is_complete_exactly_when_no_limit_hides_a_node() {
    let tree = PathTree::new(|path| 0..if path.len() < 3 { 4 } else { 0 }, |_| true);
    let complete = |laws: TreeLaws<_>| laws.check().unwrap().is_complete();
    assert!(complete(
        TreeLaws::new(&tree).with_max_depth(3).with_max_moves(4)
    ));
    assert!(!complete(TreeLaws::new(&tree).with_max_depth(2)));
    assert!(!complete(TreeLaws::new(&tree).with_max_moves(3)));
    assert!(!complete(TreeLaws::new(&tree).with_max_calls(100)));
    assert!(!complete(
        TreeLaws::new(&tree)
            .with_max_calls(0)
            .with_max_depth(0)
            .with_max_moves(0)
    ));
    let unlimited = TreeLaws::new(&tree).with_max_calls(u64::MAX);
    assert!(complete(
        unlimited
            .with_max_depth(usize::MAX)
            .with_max_moves(usize::MAX)
    ));
}

#[test]
fn a_fault_near_the_top_is_found_behind_an_endless_first_child() {
    let result = TreeLaws::new(&bits(|path| path == [1, 1, 0, 1])).check_bounded();
    assert_caught(
        result,
        Law::BoundNeverFalls,
        "apply 1, apply 1, apply 0, apply 1",
    );
}

#[test]
fn a_deep_fault_off_the_first_path_is_found_and_not_called_shortest() {
    let tree = bits(|path| path.len() >= 200 && path.starts_with(&[1, 0]));
    for seed in 0..4 {
        let laws = TreeLaws::new(&tree).with_seed(seed);
        let violation = laws.check_bounded().unwrap_err();
        assert_eq!(
            (violation.actions().len(), violation.is_shortest()),
            (200, false)
        );
        assert!(violation.to_string().contains("among those examined"));
    }
}

#[test]
fn a_fault_first_met_far_down_is_shortened() {
    let tree = bits(|path| path.iter().filter(|&&bit| bit == 1).count() == 30);
    let violation = TreeLaws::new(&tree)
        .with_max_calls(200_000)
        .check_bounded()
        .unwrap_err();
    assert_eq!(violation.actions().len(), 30);
}

#[test]
fn a_sequence_is_not_called_shortest_when_a_shorter_may_lie_among_unseen_moves() {
    let tree = PathTree::new(|_| 0u32.., |_| false)
        .minimize(|_| true, |path| path.len() < 2 && path[..] != [10]);
    let violation = TreeLaws::new(&tree)
        .with_max_moves(10)
        .check_bounded()
        .unwrap_err();
    assert_eq!(
        (violation.actions().len(), violation.is_shortest()),
        (2, false)
    );
    let wider = TreeLaws::new(&tree).with_max_moves(11).check_bounded();
    assert_caught(wider, Law::BoundNeverFalls, "apply 10");
}

#[test]
fn a_very_deep_chain_is_covered_on_a_small_stack() {
    let check = || {
        let chain = NodeTree::new(0, |&n| (n < 50_000).then_some(n + 1), |_| false);
        TreeLaws::new(&chain)
            .with_max_depth(usize::MAX)
            .with_max_calls(5_000_000)
            .check()
    };
    let thread = std::thread::Builder::new()
        .stack_size(64 << 10)
        .spawn(check);
    let coverage = thread.unwrap().join().unwrap().unwrap();
    assert_eq!((coverage.is_complete(), coverage.depth), (true, 50_000));
}

#[test]
fn the_limit_on_calls_holds() {
    let calls = Cell::new(0);
    let count = || calls.set(calls.get() + 1);
    let tree = PathTree::new(|_| (0..3).inspect(|_| count()), |_| false);
    TreeLaws::new(&tree).with_max_calls(10_000).check().unwrap();
    assert!((2_000..20_000).contains(&calls.get()), "{calls:?}");
}

#[test]
fn one_seed_gives_one_sample() {
    let queens = Queens::new(20).unwrap();
    let tree = |seed| {
        TreeLaws::new(&queens)
            .with_max_calls(50_000)
            .with_seed(seed)
            .check()
    };
    assert!(tree(1) == tree(1) && tree(1) != tree(2));
    let repair = |seed| {
        RepairLaws::new(&queens)
            .with_max_calls(200_000)
            .with_seed(seed)
            .check()
    };
    assert!(repair(1) == repair(1) && repair(1) != repair(2));
}

#[test]
fn a_huge_repair_problem_gets_a_change_and_passes_in_part() {
    let coverage = RepairLaws::new(&Queens::new(200_000).unwrap())
        .check()
        .unwrap();
    assert_eq!((coverage.is_complete(), coverage.depth), (false, 1));
}

#[test]
fn a_huge_domain_is_sampled() {
    let unlike = ValueRepair::new([u32::MAX; 2], |values, me, value| {
        usize::from(values[1 - me] % 2 == value % 2)
    });
    let coverage = RepairLaws::new(&unlike)
        .with_max_calls(20_000)
        .check()
        .unwrap();
    assert!(!coverage.is_complete() && coverage.solutions > 0);
}

#[test]
fn no_variables_are_one_solution_and_an_empty_domain_is_none() {
    let check = |domains: &[u32]| {
        let problem = ValueRepair::new(domains.iter().copied(), |_, _, _| 0);
        let coverage = RepairLaws::new(&problem).check().unwrap();
        (
            coverage.is_complete(),
            coverage.visits > 0,
            coverage.solutions > 0,
        )
    };
    assert_eq!(check(&[]), (true, true, true));
    assert_eq!(check(&[3, 0, 3]), (true, false, false));
    assert_eq!(check(&[[9; 30], [0; 30]].concat()), (true, false, false));
}
