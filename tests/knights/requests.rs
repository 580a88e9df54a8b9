//! Requests that are refused, as bad input or with a reason.

use backtrail::knights::{Error, Knights, Obstacle};
use backtrail::prelude::*;

use crate::oracle::{Square, board, with_holes};

fn ending(mut knights: Knights, end: Square) -> Knights {
    knights.end_at(end).unwrap();
    knights
}

#[test]
fn a_side_of_0_or_too_many_squares_is_an_error() {
    assert!(matches!(
        Knights::new(0, 5),
        Err(Error::EmptySide { rows: 0, .. })
    ));
    assert!(matches!(
        Knights::new(5, 0),
        Err(Error::EmptySide { columns: 0, .. })
    ));
    assert!(Knights::new(1000, 1_000_000).is_ok());
    for (rows, columns) in [(1, 1_000_000_001), (1 << 16, 1 << 16), (u32::MAX, u32::MAX)] {
        let refused = Knights::new(rows, columns);
        assert!(matches!(
            refused,
            Err(Error::TooLarge {
                limit: 1_000_000_000,
                ..
            })
        ));
    }
}

#[test]
fn a_board_too_large_to_search_is_an_error_before_any_search() {
    let mut knights = Knights::new(2000, 2001).unwrap();
    assert_eq!(
        knights.tree().unwrap_err().to_string(),
        "2000×2001 is too large: backtracking goes up to 4000000 squares"
    );
    assert!(matches!(
        knights.remove((0, 0)),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        knights.end_at((0, 0)),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_square_off_the_board_is_named_and_changes_nothing() {
    let mut knights = board(5, 6, None, false);
    for square in [(5, 0), (0, 6), (u32::MAX, u32::MAX)] {
        for set in [Knights::start_at, Knights::end_at, Knights::remove] {
            let error = set(&mut knights, square).unwrap_err();
            assert!(matches!(error, Error::OffBoard { square: named, .. } if named == square));
        }
    }
    assert_eq!(knights, board(5, 6, None, false));
}

#[test]
fn chess_names_count_from_the_bottom_left() {
    let knights = board(12, 30, None, false);
    for (name, square) in [("a1", (11, 0)), ("B1", (11, 1)), (" z12 ", (0, 25))] {
        assert_eq!(knights.square_named(name), Ok(square));
    }
    for name in [
        "",
        "a",
        "1",
        "a0",
        "a13",
        "aa1",
        "é1",
        "a-1",
        "a99999999999",
    ] {
        assert!(
            matches!(knights.square_named(name), Err(Error::NoSuchSquare { .. })),
            "{name}"
        );
    }
    assert_eq!(
        board(8, 8, None, false)
            .square_named("i1")
            .unwrap_err()
            .to_string(),
        r#""i1" names no square of this board, which runs from a1 to h8"#
    );
}

#[test]
fn an_impossible_start_gets_its_reason_without_a_step() {
    let cases = [
        (
            board(7, 7, Some((0, 1)), false),
            "a 7×7 tour must start on the corners' color",
        ),
        (
            board(31_621, 31_621, Some((0, 1)), false),
            "must start on the corners' color",
        ),
        (
            ending(board(7, 7, None, false), (0, 1)),
            "must end on the corners' color",
        ),
        (
            board(9, 4, Some((3, 2)), false),
            "must start on one of the two outer lines",
        ),
        (
            board(7, 3, Some((3, 1)), false),
            "too small for a tour to start on 3,1",
        ),
    ];
    for (knights, reason) in cases {
        let given = knights.obstacle().unwrap().to_string();
        assert!(given.contains(reason), "{given}");
        assert_eq!(
            knights.tour(&mut Budget::unlimited().with_steps(0)),
            Outcome::Exhausted
        );
    }
}

#[test]
fn each_other_obstacle_is_named() {
    let open = |rows, columns| board(rows, columns, None, false);
    let from = |start, closed| board(8, 8, Some(start), closed);
    let cases = [
        (open(2, 50), Obstacle::TooNarrow(2, 50)),
        (open(6, 3), Obstacle::TooSmall(6, 3)),
        (board(3, 8, None, true), Obstacle::TooSmallToClose(3, 8)),
        (board(9, 9, None, true), Obstacle::OddSquares(81)),
        (board(50, 4, None, true), Obstacle::SideOfFour),
        (with_holes(open(1, 1), [(0, 0)]), Obstacle::NoSquares),
        (
            with_holes(from((2, 2), false), [(2, 2)]),
            Obstacle::Hole((2, 2)),
        ),
        (
            ending(from((2, 2), false), (2, 2)),
            Obstacle::SameEnds((2, 2)),
        ),
        (
            ending(from((0, 0), true), (0, 1)),
            Obstacle::EndsApart((0, 0), (0, 1)),
        ),
        (
            with_holes(open(8, 8), [(0, 0), (7, 7)]),
            Obstacle::UnevenColors(30, 32),
        ),
        (
            with_holes(from((2, 2), false), [(0, 0)]),
            Obstacle::RarerColor((2, 2)),
        ),
        (
            ending(from((0, 0), false), (7, 7)),
            Obstacle::SameColor((0, 0), (7, 7)),
        ),
        (
            with_holes(open(8, 8), [(6, 5), (5, 6), (3, 3), (4, 4)]),
            Obstacle::Disconnected((0, 0), (7, 7)),
        ),
        (
            with_holes(from((4, 4), true), [(1, 2), (3, 3)]),
            Obstacle::DeadEnd((0, 0)),
        ),
    ];
    for (knights, obstacle) in cases {
        assert_eq!(knights.obstacle(), Some(obstacle));
        assert_eq!(
            knights.tour(&mut Budget::unlimited().with_steps(0)),
            Outcome::Exhausted
        );
        assert_eq!(
            DepthFirst::new().count(&knights.tree().unwrap()),
            Count::Exact(0)
        );
    }
}
