//! Existence by rule, and a tour wherever the rules allow one.

use backtrail::knights::Knights;
use backtrail::prelude::*;
use proptest::prelude::*;

use crate::oracle::{assert_tour, board, squares};
use crate::support::seeded;
use crate::truth::{COUNTS, numbers};

/// Asserts a valid tour or a reason, and returns which.
fn builds_a_tour(knights: &Knights) -> bool {
    let tour = knights
        .tour(&mut Budget::unlimited())
        .into_result()
        .unwrap();
    assert_eq!(tour.is_none(), knights.obstacle().is_some(), "{knights:?}");
    tour.inspect(|tour| assert_tour(knights, tour.squares()))
        .is_some()
}

/// Builds and checks a tour from every permitted start. Returns how many were open and closed.
fn build_from_every_start(sizes: impl IntoIterator<Item = (u32, u32)>) -> [u32; 2] {
    let mut built = [0; 2];
    for (rows, columns) in sizes {
        for start in squares(rows, columns) {
            for closed in [false, true] {
                let knights = board(rows, columns, Some(start), closed);
                built[usize::from(closed)] += u32::from(builds_a_tour(&knights));
            }
        }
    }
    built
}

fn up_to(side: u32) -> impl Iterator<Item = (u32, u32)> {
    squares(side, side).map(|(rows, columns)| (rows + 1, columns + 1))
}

/// 3 to 6 rows by up to `length`.
fn narrow(length: u32) -> impl Iterator<Item = (u32, u32)> {
    squares(4, length).map(|(rows, columns)| (rows + 3, columns + 1))
}

fn turn((rows, columns): (u32, u32)) -> (u32, u32) {
    (columns, rows)
}

#[test]
fn existence_agrees_with_exhaustive_search_from_every_start() {
    for &(rows, columns, cycles, from_each) in COUNTS {
        for ((row, column), tours) in squares(rows, columns).zip(numbers(from_each)) {
            for (closed, exists) in [(false, tours > 0), (true, cycles > 0)] {
                for knights in [
                    board(rows, columns, Some((row, column)), closed),
                    board(columns, rows, Some((column, row)), closed),
                ] {
                    assert_eq!(knights.obstacle().is_none(), exists, "{knights:?}");
                }
            }
        }
    }
}

#[test]
#[ignore = "slow unoptimized"]
fn every_permitted_start_of_a_small_board_gets_a_tour() {
    let sizes = up_to(12).chain(narrow(16)).chain(narrow(16).map(turn));
    assert_eq!(build_from_every_start(sizes), [8237, 6216]);
}

// These meet every core, with ears on every choice of sides, that a larger board can have.

#[test]
#[ignore = "slow"]
fn every_permitted_start_of_a_wide_board_up_to_40_gets_a_tour() {
    let wide = up_to(40).filter(|(rows, columns)| rows <= columns);
    assert_eq!(build_from_every_start(wide), [300_767, 256_572]);
}

#[test]
#[ignore = "slow"]
fn every_permitted_start_of_a_tall_board_up_to_40_gets_a_tour() {
    let tall = up_to(40).filter(|(rows, columns)| rows > columns);
    assert_eq!(build_from_every_start(tall), [283_972, 245_112]);
}

#[test]
#[ignore = "slow"]
fn every_permitted_start_of_3_to_6_rows_by_up_to_200_gets_a_tour() {
    assert_eq!(build_from_every_start(narrow(200)), [281_559, 201_250]);
}

#[test]
#[ignore = "slow"]
fn every_permitted_start_of_3_to_6_columns_by_up_to_200_gets_a_tour() {
    assert_eq!(
        build_from_every_start(narrow(200).map(turn)),
        [281_559, 201_250]
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_board_up_to_500_by_500_has_a_tour_unless_a_rule_forbids_it(
        (rows, columns, start) in (5..=500u32, 5..=500u32)
            .prop_flat_map(|(rows, columns)| (Just(rows), Just(columns), (0..rows, 0..columns))),
        closed: bool,
    ) {
        let forbidden = rows * columns % 2 == 1 && (closed || (start.0 + start.1) % 2 == 1);
        prop_assert_eq!(builds_a_tour(&board(rows, columns, Some(start), closed)), !forbidden);
    }
}

#[test]
fn boards_on_which_warnsdorffs_rule_stalls_get_a_tour() {
    for side in [23, 35, 41, 43, 52, 59, 60, 66, 74] {
        for corner in [(0, 0), (0, side - 1), (side - 1, 0), (side - 1, side - 1)] {
            assert!(builds_a_tour(&board(side, side, Some(corner), false)));
        }
    }
}

#[test]
fn a_very_long_board_gets_a_tour_both_ways_round() {
    for short in 3..=7 {
        assert!(builds_a_tour(&board(
            short,
            70_000,
            Some((0, 40_000)),
            false
        )));
        assert!(builds_a_tour(&board(
            70_000,
            short,
            Some((40_000, 0)),
            false
        )));
    }
}

#[test]
fn one_square_has_an_open_tour_and_no_closed_one() {
    assert!(builds_a_tour(&board(1, 1, None, false)));
    assert!(!builds_a_tour(&board(1, 1, None, true)));
}

#[test]
fn a_tour_is_the_same_on_every_run_and_platform() {
    let knights = board(11, 12, Some((3, 8)), false);
    let tour = knights.tour(&mut Budget::unlimited()).found().unwrap();
    let sampled: Vec<_> = tour.squares().step_by(26).collect();
    assert_eq!(sampled, [(3, 8), (7, 2), (9, 0), (3, 0), (2, 5), (0, 9)]);
}

#[test]
#[cfg(feature = "std")]
fn construction_heeds_time_and_cancellation() {
    let knights = board(20_000, 20_000, None, false);
    let mut budget = Budget::unlimited().with_timeout(std::time::Duration::from_millis(5));
    assert_eq!(knights.tour(&mut budget), Outcome::Stopped(Stop::Deadline));

    let cancel = Cancel::new();
    cancel.cancel();
    let mut budget = Budget::unlimited().with_cancel(&cancel);
    assert_eq!(knights.tour(&mut budget), Outcome::Stopped(Stop::Cancelled));
}
