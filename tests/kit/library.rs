//! Every model in the library keeps its laws.

use std::fmt::Debug;

use backtrail::knights::Knights;
use backtrail::prelude::*;
use backtrail::queens::Queens;
use backtrail::testing::{
    Agreement, Law, RepairLaws, TreeLaws, Violation, knights_boards, queens_boards, random_trees,
    solvable_queens_boards,
};
use proptest::prelude::*;

use crate::support::seeded;

fn check_queens(board: &Queens, calls: u64, seed: u64) -> Result<(), Violation> {
    let rows = TreeLaws::new(board).comparing(Clone::clone);
    rows.with_max_calls(calls).with_seed(seed).check()?;
    let fewest = board.fewest_first().unwrap();
    let fewest = TreeLaws::new(&fewest).comparing(Clone::clone);
    fewest.with_max_calls(calls).with_seed(seed).check()?;
    let repair = RepairLaws::new(board).with_judge(|columns| board.check(columns).is_ok());
    repair.with_max_calls(calls).with_seed(seed).check()?;
    Ok(())
}

fn check_bounded_in_full<P>(tree: P) -> Result<(), TestCaseError>
where
    P: Bounded<
            State: Clone + PartialEq + Debug,
            Move: PartialEq + Debug,
            Solution = usize,
            Cost: Debug,
        >,
{
    prop_assert!(
        TreeLaws::new(&tree)
            .comparing(Clone::clone)
            .check_bounded()?
            .is_complete()
    );
    Ok(())
}

#[test]
fn small_open_queens_boards_keep_the_laws_in_full() -> Result<(), Violation> {
    for n in 0..=8 {
        let board = Queens::new(n).unwrap();
        assert!(
            TreeLaws::new(&board)
                .comparing(Clone::clone)
                .check()?
                .is_complete()
        );
        let fewest = board.fewest_first().unwrap();
        assert!(
            TreeLaws::new(&fewest)
                .comparing(Clone::clone)
                .check()?
                .is_complete()
        );
        let coverage = RepairLaws::new(&board).check()?;
        assert_eq!(
            (coverage.is_complete(), coverage.solutions > 0),
            (n <= 4, n != 2 && n != 3)
        );
    }
    Ok(())
}

#[test]
fn open_queens_boards_keep_the_laws_on_each_side_of_a_word() -> Result<(), Violation> {
    let sizes = [31, 32, 33, 62, 63, 64, 65, 128, 129, 300];
    sizes
        .into_iter()
        .try_for_each(|n| check_queens(&Queens::new(n).unwrap(), 500_000, n.into()))
}

#[test]
fn large_knights_boards_keep_the_laws_down_to_a_tour() -> Result<(), Violation> {
    for (side, closed) in [(8, false), (8, true), (30, false)] {
        let mut board = Knights::new(side, side).unwrap();
        if closed {
            board.close();
        }
        let coverage = TreeLaws::new(&board.tree().unwrap())
            .comparing(Clone::clone)
            .check()?;
        assert!(coverage.solutions > 0 && coverage.depth == (side * side) as usize);
    }
    Ok(())
}

#[test]
fn closure_trees_keep_the_laws() -> Result<(), Violation> {
    let paths = PathTree::starting_with(
        1,
        |path| path[path.len() - 1] + 1..8,
        |path| path.len() == 3,
    );
    assert!(
        TreeLaws::new(&paths)
            .comparing(Clone::clone)
            .check()?
            .is_complete()
    );
    let ring = NodeTree::new(0, |&n| [(n + 1) % 7, (n + 3) % 7], |&n| n == 2);
    assert!(
        !TreeLaws::new(&ring)
            .comparing(Clone::clone)
            .check()?
            .is_complete()
    );
    assert_eq!(
        Agreement::new(&ring)
            .with_systematic()
            .check()?
            .has_solution(),
        Some(true)
    );
    let routes = ring.acyclic(|&n| n);
    assert!(
        TreeLaws::new(&routes)
            .comparing(Clone::clone)
            .check()?
            .is_complete()
    );
    let endless = PathTree::new(|_| 0u64.., |_| false).shuffled(3);
    assert!(
        !TreeLaws::new(&endless)
            .comparing(Clone::clone)
            .check()?
            .is_complete()
    );
    Ok(())
}

#[test]
fn a_value_repair_with_a_wider_constraint_keeps_every_law_unless_it_is_told_wrong() {
    let sum = ValueRepair::new([3; 3], |values, me, value| {
        usize::from(values.iter().sum::<u32>() - values[me] + value != 4)
    });
    let laws = RepairLaws::new(&sum).with_judge(|values| values.iter().sum::<u32>() == 4);
    assert!(laws.check().unwrap().is_complete());
    let wrong = sum.clone().with_arity(1);
    assert_eq!(
        RepairLaws::new(&wrong).check().unwrap_err().law(),
        Law::Delta
    );

    let total = |values: &[u32]| usize::from(values.iter().sum::<u32>() != 4);
    let whole = sum.clone().with_total(total).with_neighbors(|_| 0..3);
    let coverage = RepairLaws::new(&whole).comparing(Clone::clone).check();
    assert!(coverage.unwrap().is_complete());
    let partial = whole.with_neighbors(|_| 0..2);
    assert!(RepairLaws::new(&partial).check().is_err());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn queens_boards_keep_the_laws(board in queens_boards(0..=9), seed: u64) {
        check_queens(&board, 50_000, seed)?;
        let rows = Agreement::new(&board)
            .with_systematic()
            .with_local()
            .with_seed(seed)
            .check()?;
        let fewest = Agreement::new(&board.fewest_first()?)
            .with_systematic()
            .check()?;
        prop_assert!(rows.has_solution().is_some());
        prop_assert_eq!(rows.has_solution(), fewest.has_solution());
    }

    #[test]
    fn solvable_queens_boards_keep_the_laws(
        (board, _) in solvable_queens_boards(0..=12),
        seed: u64,
    ) {
        check_queens(&board, 50_000, seed)?;
        let consensus = Agreement::new(&board)
            .with_systematic()
            .with_local()
            .check()?;
        prop_assert_eq!(consensus.has_solution(), Some(true));
    }

    #[test]
    fn wide_constrained_queens_boards_keep_the_laws(
        (board, _) in solvable_queens_boards(60..=70),
        seed: u64,
    ) {
        check_queens(&board, 50_000, seed)?;
    }

    #[test]
    fn knights_boards_keep_the_laws(board in knights_boards(3..=7), seed: u64) {
        let tree = board.tree()?;
        TreeLaws::new(&tree)
            .comparing(Clone::clone)
            .with_max_calls(100_000)
            .with_seed(seed)
            .check()?;
        let searched = Agreement::new(&tree)
            .with_systematic()
            .check()?
            .has_solution();
        let toured = board
            .tour(&mut Budget::unlimited().with_steps(100_000))
            .into_result();
        if let (Some(searched), Ok(toured)) = (searched, toured) {
            prop_assert_eq!(searched, toured.is_some());
        }
    }

    #[test]
    fn random_trees_and_every_adapter_keep_the_laws(
        tree in random_trees(60),
        seed: u64,
        window in 1..5usize,
    ) {
        check_bounded_in_full(&tree)?;
        check_bounded_in_full((&tree).filter_moves(|node, child| (node + child) % 7 != 0))?;
        check_bounded_in_full((&tree).prune(|node| node % 9 == 8))?;
        check_bounded_in_full((&tree).minimize(|&node| 2 * node, |&node| node))?;
        check_bounded_in_full((&tree).acyclic(|node| node % 5))?;
        check_bounded_in_full((&tree).shuffled(seed))?;

        // The strategies are slow to compile, so they meet the adapters in one stack.
        let stack = (&tree)
            .filter_moves(|node, child| (node + child) % 7 != 0)
            .prune(|node| node % 9 == 8)
            .minimize(|&node| 2 * node, |&node| node)
            .acyclic(|node| node % 11)
            .shuffled(seed)
            .with_window(window)?;
        check_bounded_in_full(&stack)?;
        let all = Agreement::new(&stack).with_systematic();
        prop_assert!(all.with_branch_and_bound().check()?.undecided().is_empty());
    }

    #[test]
    fn a_value_repair_of_pairs_keeps_the_laws(
        domains in prop::collection::vec(0..4u32, 0..7),
        seed: u64,
    ) {
        let unlike = ValueRepair::new(domains, |values, me, value| {
            (0..values.len())
                .filter(|&other| other.abs_diff(me) % 2 == 1 && values[other] == value)
                .count()
        });
        RepairLaws::new(&unlike)
            .comparing(Clone::clone)
            .with_max_calls(50_000)
            .with_seed(seed)
            .check()?;
    }
}

/// The model of examples/closures.rs, which lives inside its `main` and so cannot be included.
#[test]
fn the_row_of_square_sums_keeps_the_laws() -> Result<(), Violation> {
    let is_square = |sum: u32| sum.isqrt().pow(2) == sum;
    let rows = PathTree::new(|_| 1..=15, |row| row.len() == 15).filter_moves(|row, next| {
        !row.contains(next) && row.last().is_none_or(|last| is_square(last + next))
    });
    assert!(
        TreeLaws::new(&rows)
            .comparing(Clone::clone)
            .check()?
            .is_complete()
    );
    assert_eq!(
        Agreement::new(&rows)
            .with_systematic()
            .check()?
            .has_solution(),
        Some(true)
    );
    Ok(())
}
