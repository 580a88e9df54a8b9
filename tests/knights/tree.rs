//! Listing and counting through the general walk.

use std::collections::BTreeSet;

use backtrail::knights::Knights;
use backtrail::prelude::*;
use backtrail::walk::Event;
use proptest::prelude::*;

use crate::oracle::{assert_tour, board, brute_force, requests, squares, with_holes};
use crate::support::seeded;
use crate::truth::{COUNTS, WARNSDORFF, numbers};

fn count(knights: &Knights) -> u128 {
    DepthFirst::new()
        .count(&knights.tree().unwrap())
        .exact()
        .unwrap()
}

fn assert_counts(areas: std::ops::RangeInclusive<u32>) {
    for &(rows, columns, cycles, from_each) in COUNTS {
        if !areas.contains(&(rows * columns)) {
            continue;
        }
        for (start, tours) in squares(rows, columns).zip(numbers(from_each)) {
            let mut knights = board(rows, columns, Some(start), false);
            assert_eq!(count(&knights), tours.into(), "{knights:?}");
            assert_eq!(count(knights.close()), cycles, "{knights:?}");
        }
        let all: u32 = numbers(from_each).sum();
        assert_eq!(count(&board(columns, rows, None, false)), all.into());
        assert_eq!(count(&board(columns, rows, None, true)), cycles);
    }
}

#[test]
fn counts_to_30_squares_agree_with_exhaustive_search() {
    assert_counts(1..=30);
}

#[test]
#[ignore = "slow"]
fn counts_of_larger_boards_agree_with_exhaustive_search() {
    assert_counts(31..=36);
}

#[test]
fn six_by_six_has_9862_closed_tours() {
    assert_eq!(count(&board(6, 6, None, true)), 9862);
}

#[test]
fn first_tours_follow_warnsdorffs_rule() {
    for &(side, expected) in WARNSDORFF {
        let tree = board(side, side, Some((0, 0)), false).tree().unwrap();
        let tour = Walk::new(tree).solutions().next().unwrap();
        let squares = tour.squares().map(|(row, column)| row * side + column);
        assert!(squares.eq(numbers(expected)), "{side}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn small_boards_list_each_tour_that_brute_force_counts(
        knights in requests(1..=5, 8).prop_filter("quick", |knights| knights.square_count() <= 18),
    ) {
        let tours: Vec<_> = Walk::new(knights.tree().unwrap()).solutions().collect();
        tours.iter().for_each(|tour| assert_tour(&knights, tour.squares()));
        prop_assert_eq!(tours.len() as u128, brute_force(&knights));
        prop_assert_eq!(BTreeSet::from_iter(&tours).len(), tours.len());
    }
}

/// With no corners, no square of a cycle has both its moves forced.
fn cornerless(start: Option<(u32, u32)>, closed: bool) -> Knights {
    with_holes(board(6, 6, start, closed), [(0, 0), (0, 5), (5, 0), (5, 5)])
}

#[test]
#[ignore = "slow unoptimized"]
fn each_cycle_is_met_once_where_no_square_has_only_two_moves() {
    let mut directed = 0;
    for end in [
        (0, 1),
        (0, 3),
        (1, 0),
        (1, 4),
        (3, 0),
        (3, 4),
        (4, 1),
        (4, 3),
    ] {
        directed += count(cornerless(Some((2, 2)), false).end_at(end).unwrap());
    }
    assert!(directed > 0);
    assert_eq!(2 * count(&cornerless(None, true)), directed);
}

#[test]
fn a_closed_tour_is_turned_to_the_end_that_was_asked_for() {
    let mut by_end = board(5, 6, None, true);
    by_end.end_at((2, 3)).unwrap();
    for knights in [board(5, 6, Some((2, 3)), true), by_end] {
        let tours = Walk::new(knights.tree().unwrap()).solutions();
        assert_eq!(
            tours
                .inspect(|tour| assert_tour(&knights, tour.squares()))
                .count(),
            8
        );
    }
}

#[test]
fn an_impossible_start_ends_at_the_root() {
    let mut run = DepthFirst::new().run(board(7, 7, Some((0, 1)), false).tree().unwrap());
    assert_eq!(run.resume(&mut Budget::unlimited()), Outcome::Exhausted);
    assert_eq!(run.stats().steps, 1);
}

#[test]
fn every_node_shows_its_path_knows_its_moves_and_is_restored() {
    for knights in [board(4, 5, None, false), cornerless(None, true)] {
        let tree = knights.tree().unwrap();
        let (mut walk, mut entered) = (Walk::new(&tree), Vec::new());
        while let Some(event) = walk.next_event().filter(|_| walk.steps() < 20_000) {
            let state = walk.state();
            assert_eq!(state.knight(), walk.path().last().copied());
            assert_eq!(state.visited() as usize, walk.depth());
            assert_eq!(state.visited() + state.unvisited(), knights.square_count());
            if event == Event::Leave {
                assert_eq!(entered.pop().as_ref(), Some(state));
                continue;
            }
            entered.push(state.clone());
            let mut moves = tree.moves(state);
            for left in (0..=moves.clone().count()).rev() {
                assert_eq!(moves.size_hint(), (left, Some(left)));
                moves.next();
            }
        }
    }
}

/// Checkpoints hold the indices of moves, so a change of order or pruning needs a new tag.
#[test]
#[ignore = "slow unoptimized"]
fn the_shape_of_the_tree_is_fixed() {
    let mut to_an_end = board(5, 6, None, false);
    to_an_end.end_at((0, 1)).unwrap();
    let boards = [
        board(5, 5, None, false),
        board(3, 12, None, true),
        to_an_end,
        cornerless(None, true),
    ];
    let nodes = boards.map(|knights| {
        let mut run = DepthFirst::new().run(knights.tree().unwrap());
        assert!(run.count(&mut Budget::unlimited()).exact().is_some());
        run.stats().steps
    });
    assert_eq!(nodes, [29_390, 14_721, 105_670, 8_406_179]);
}

#[test]
#[cfg(feature = "parallel")]
fn threads_list_the_same_tours() {
    let tree = board(5, 5, None, false).tree().unwrap();
    let mut alone: Vec<_> = Walk::new(&tree).solutions().collect();
    let mut run = DepthFirst::new().on(Threads::new(3).unwrap()).run(&tree);
    let (mut together, count) = run.collect(&mut Budget::unlimited());
    alone.sort();
    together.sort();
    assert_eq!((together, count), (alone, Count::Exact(1728)));
}
