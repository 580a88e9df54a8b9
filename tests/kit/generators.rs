//! What the generators make, and what it shrinks to.

use backtrail::knights::Knights;
use backtrail::prelude::*;
use backtrail::queens::Queens;
use backtrail::testing::{knights_boards, queens_boards, random_trees, solvable_queens_boards};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, TestError, TestRunner};

use crate::support::seeded;

/// What is left of the first value that `has` a feature, once it is shrunk.
fn smallest<S: Strategy>(values: S, has: impl Fn(&S::Value) -> bool) -> S::Value {
    let mut runner = TestRunner::new(Config {
        max_shrink_iters: 100_000,
        ..seeded(2000)
    });
    let outcome = runner.run(&values, |value| {
        prop_assert!(!has(&value));
        Ok(())
    });
    match outcome {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("no value has the feature: {other:?}"),
    }
}

fn sample<S: Strategy>(values: S) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded(1));
    (0..400)
        .map(|_| values.new_tree(&mut runner).unwrap().current())
        .collect()
}

/// Asserts that at least a twentieth of the values have a feature, and as many lack it.
#[track_caller]
fn assert_mixed<T>(values: &[T], has: impl Fn(&T) -> bool) {
    let count = values.iter().filter(|value| has(value)).count();
    assert!((20..=380).contains(&count), "{count} of 400");
}

fn blocked(board: &Queens) -> usize {
    board.to_string().matches('#').count()
}

fn has_excluded_diagonal(board: &Queens, column: impl Fn(i64, i64) -> i64) -> bool {
    let n = i64::from(board.n());
    (-n..2 * n).any(|line| {
        let squares = (0..n).map(|row| (row, column(line, row)));
        let squares: Vec<_> = squares
            .filter(|(_, column)| (0..n).contains(column))
            .collect();
        squares.len() >= 4
            && squares
                .iter()
                .all(|&(r, c)| board.is_blocked((r as u32, c as u32)))
    })
}

#[test]
fn queens_boards_have_every_kind_of_given() {
    let arbitrary = sample(queens_boards(4..=8));
    assert_mixed(&arbitrary, Queens::is_open);
    assert_mixed(&arbitrary, |board| board.obstacle().is_some());
    assert_mixed(&arbitrary, |board| {
        DepthFirst::new().solve(board).found().is_some()
    });
    let solvable = sample(solvable_queens_boards(4..=8).prop_map(|(board, _)| board));
    for boards in [arbitrary, solvable] {
        assert!(boards.iter().all(|board| (4..=8).contains(&board.n())));
        assert_mixed(&boards, |board| board.placed().count() > 0);
        assert_mixed(&boards, |board| blocked(board) > 0);
        assert_mixed(&boards, |board| {
            has_excluded_diagonal(board, |sum, row| sum - row)
        });
        assert_mixed(&boards, |board| {
            has_excluded_diagonal(board, |gap, row| row - gap)
        });
    }
}

#[test]
fn queens_boards_shrink_to_the_least_that_fails() {
    assert_eq!(
        smallest(queens_boards(0..=30), |board| board.n() >= 7),
        Queens::new(7).unwrap()
    );
    let placed = smallest(queens_boards(5..=30), |board| board.placed().count() > 0);
    assert_eq!(&placed, Queens::new(5).unwrap().place((0, 0)).unwrap());
    let forbidden = smallest(queens_boards(5..=30), |board| blocked(board) > 0);
    // One given is left, of whichever kind came first. The diagonal of sum 0 is a single square.
    let (mut square, mut diagonal) = (Queens::new(5).unwrap(), Queens::new(5).unwrap());
    square.block((0, 0)).unwrap();
    diagonal.exclude_difference(0).unwrap();
    assert!([square, diagonal].contains(&forbidden), "{forbidden}");
}

#[test]
fn solvable_boards_shrink_and_stay_solvable_on_the_way() {
    let (board, _) = smallest(solvable_queens_boards(2..=30), |(board, solution)| {
        assert_eq!(board.check(solution.columns()), Ok(()));
        board.placed().count() > 0
    });
    assert_eq!(
        (board.n(), board.placed().count(), blocked(&board)),
        (4, 1, 0)
    );
}

#[test]
fn knights_boards_have_every_kind_of_demand() {
    let boards = sample(knights_boards(3..=8));
    assert_mixed(&boards, |board| board.holes().len() > 0);
    assert_mixed(&boards, |board| board.start().is_some());
    assert_mixed(&boards, |board| board.end().is_some());
    assert_mixed(&boards, Knights::is_closed);
    assert_mixed(&boards, |board| board.obstacle().is_some());
}

#[test]
fn knights_boards_shrink_to_the_least_that_fails() {
    let wide = smallest(knights_boards(0..=20), |board| board.columns() >= 6);
    assert_eq!(wide, Knights::new(1, 6).unwrap());
    let holed = smallest(knights_boards(3..=20), |board| {
        board.holes().len() > 0 && board.is_closed()
    });
    assert_eq!(
        &holed,
        Knights::new(3, 3).unwrap().remove((0, 0)).unwrap().close()
    );
}

#[test]
fn the_largest_sizes_are_made() {
    assert_eq!(smallest(queens_boards(255..=255), |_| true).n(), 255);
    assert_eq!(
        smallest(knights_boards(255..=255), |_| true).square_count(),
        255 * 255
    );
}

#[test]
fn a_range_with_no_board_aborts_the_test_and_says_why() {
    let outcome = TestRunner::new(seeded(1)).run(&solvable_queens_boards(2..=3), |_| Ok(()));
    assert!(matches!(outcome, Err(TestError::Abort(_))));
    let mut runner = TestRunner::new(seeded(1));
    assert!(runner.run(&knights_boards(0..=0), |_| Ok(())).is_err());
    assert!(
        runner
            .to_string()
            .contains("no board has a size in this range")
    );
}

#[test]
fn random_trees_have_every_awkward_shape() {
    let trees = sample(random_trees(40));
    assert_mixed(&trees, |tree| tree.solutions().is_empty());
    assert_mixed(&trees, |tree| tree.solutions().contains(&0));
    assert_mixed(&trees, |tree| {
        tree.solutions()
            .iter()
            .any(|node| tree.moves(node).len() > 0)
    });
    assert_mixed(&trees, |tree| {
        Walk::new(tree).nodes().count() < tree.node_count()
    });
    assert_mixed(&trees, |tree| {
        Walk::new(tree).nodes().any(|node| node.depth > 10)
    });
    assert_mixed(&trees, |tree| tree.moves(&0).len() > 5);
}

#[test]
fn random_trees_shrink_to_the_least_that_fails() {
    let any = smallest(random_trees(100), |_| true);
    assert_eq!(format!("{any:?}"), "RandomTree\n  0: Open, bound 0");
    let deep = smallest(random_trees(100), |tree| {
        tree.solutions().iter().any(|&node| node > 0)
    });
    assert_eq!(
        format!("{deep:?}"),
        "RandomTree\n  0: Open, bound 0\n    1: Solved, bound 0, cost 0"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_solvable_board_has_the_solution_that_comes_with_it(
        (board, solution) in solvable_queens_boards(0..=8),
    ) {
        prop_assert!(Walk::new(&board).solutions().any(|found| found == solution));
    }

    #[test]
    fn a_random_tree_knows_what_a_search_finds(tree in random_trees(60)) {
        prop_assert_eq!(
            Walk::new(&tree).solutions().collect::<Vec<_>>(),
            tree.solutions()
        );
        let best = BranchAndBound::new().solve(&tree).found();
        prop_assert_eq!(best.map(|node| tree.cost(&node)), tree.least_cost());
    }
}
