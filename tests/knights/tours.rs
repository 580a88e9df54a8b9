//! The checker, and the checked type.

use backtrail::knights::{Fault, Tour};
use backtrail::prelude::*;

use crate::oracle::{Square, board, with_holes};

#[rustfmt::skip]
const THREE_BY_FOUR: [Square; 12] = [
    (0, 0), (1, 2), (2, 0), (0, 1), (1, 3), (2, 1), (0, 2), (2, 3), (1, 1), (0, 3), (2, 2), (1, 0),
];

#[test]
fn the_checker_names_the_first_fault() {
    let plain = board(3, 4, None, false);
    let mut ending = plain.clone();
    ending.end_at((2, 2)).unwrap();
    let holed = with_holes(plain.clone(), [(2, 0)]);
    let cases: [(_, &[Square], _); 10] = [
        (&plain, &[], Fault::Empty),
        (&plain, &[(1, 2), (3, 3)], Fault::OffBoard((3, 3))),
        (&plain, &[(0, 0), (1, 2), (0, 0)], Fault::Repeated((0, 0))),
        (&plain, &[(0, 0), (0, 3)], Fault::NotAMove((0, 0), (0, 3))),
        (&plain, &THREE_BY_FOUR[..11], Fault::Missed((1, 0))),
        (&holed, &THREE_BY_FOUR, Fault::Hole((2, 0))),
        (
            &board(3, 4, Some((1, 0)), false),
            &THREE_BY_FOUR,
            Fault::WrongStart((0, 0)),
        ),
        (&ending, &THREE_BY_FOUR, Fault::WrongEnd((1, 0))),
        (
            &board(3, 4, None, true),
            &THREE_BY_FOUR,
            Fault::NotClosed((1, 0), (0, 0)),
        ),
        (
            &board(1, 1, None, true),
            &[(0, 0)],
            Fault::NotClosed((0, 0), (0, 0)),
        ),
    ];
    for (knights, squares, fault) in cases {
        assert_eq!(knights.check(squares.iter().copied()), Err(fault));
        assert_eq!(Tour::new(knights, squares.iter().copied()), Err(fault));
    }
}

#[test]
fn a_tour_gives_back_its_squares_as_a_list_a_grid_and_chess_names() {
    let tour = Tour::new(&board(3, 4, None, false), THREE_BY_FOUR).unwrap();
    assert!(tour.squares().eq(THREE_BY_FOUR));
    assert_eq!(
        (tour.start(), tour.end(), tour.is_closed()),
        ((0, 0), (1, 0), false)
    );
    assert_eq!(tour.to_string(), " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n");
    assert_eq!(
        tour.chess_notation().unwrap().to_string(),
        "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2"
    );
}

#[test]
fn chess_notation_goes_up_to_26_columns() {
    let notation = |columns| {
        let knights = board(30, columns, Some((0, 25)), false);
        let tour = knights.tour(&mut Budget::unlimited()).found().unwrap();
        tour.chess_notation().map(|names| names.to_string())
    };
    assert!(notation(26).unwrap().starts_with("z30 "));
    assert_eq!(notation(27), None);
}
