//! A checker and a brute force that share nothing with the library.

use std::ops::RangeInclusive;

use backtrail::knights::Knights;
use proptest::prelude::*;

pub type Square = (u32, u32);

/// A request for a tour of a whole rectangle.
pub fn board(rows: u32, columns: u32, start: Option<Square>, closed: bool) -> Knights {
    let mut knights = Knights::new(rows, columns).unwrap();
    if let Some(start) = start {
        knights.start_at(start).unwrap();
    }
    if closed {
        knights.close();
    }
    knights
}

pub fn squares(rows: u32, columns: u32) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

pub fn is_move(a: Square, b: Square) -> bool {
    matches!((a.0.abs_diff(b.0), a.1.abs_diff(b.1)), (1, 2) | (2, 1))
}

fn ends_as_asked(knights: &Knights, path: &[Square]) -> bool {
    let (first, last) = (path[0], path[path.len() - 1]);
    knights.start().is_none_or(|start| start == first)
        && knights.end().is_none_or(|end| end == last)
        && (!knights.is_closed() || (path.len() > 2 && is_move(last, first)))
}

#[track_caller]
pub fn assert_tour(knights: &Knights, path: impl IntoIterator<Item = Square>) {
    let path = Vec::from_iter(path);
    let (rows, columns) = (knights.rows(), knights.columns());
    let mut seen = vec![false; (rows * columns) as usize];
    for (row, column) in path.iter().copied().chain(knights.holes()) {
        assert!(row < rows && column < columns, "{knights:?}");
        let seen = &mut seen[(row * columns + column) as usize];
        assert!(!std::mem::replace(seen, true), "{knights:?}");
    }
    assert!(seen.iter().all(|&seen| seen), "{knights:?}");
    assert!(
        path.windows(2).all(|pair| is_move(pair[0], pair[1])),
        "{knights:?}"
    );
    assert!(ends_as_asked(knights, &path), "{knights:?}");
}

/// Counts with no pruning: directed tours, or undirected cycles if they are to be closed.
pub fn brute_force(knights: &Knights) -> u128 {
    fn extend(knights: &Knights, path: &mut Vec<Square>, rest: &mut Vec<Square>) -> u128 {
        if rest.is_empty() {
            return (!path.is_empty() && ends_as_asked(knights, path)).into();
        }
        let mut tours = 0;
        for index in 0..rest.len() {
            if path.last().is_none_or(|&last| is_move(last, rest[index])) {
                path.push(rest.remove(index));
                tours += extend(knights, path, rest);
                rest.insert(index, path.pop().unwrap());
            }
        }
        tours
    }

    let mut rest: Vec<_> = squares(knights.rows(), knights.columns()).collect();
    rest.retain(|&square| knights.holes().all(|hole| hole != square));
    let ways_to_write_one = match (knights.is_closed(), knights.start(), knights.end()) {
        (false, ..) | (true, Some(_), Some(_)) => 1,
        (true, None, None) => 2 * rest.len().max(1) as u128,
        (true, ..) => 2,
    };
    extend(knights, &mut Vec::new(), &mut rest) / ways_to_write_one
}

/// Requests on boards with sides in `sides`, with any ends, closed or not, and up to `most_holes`.
pub fn requests(sides: RangeInclusive<u32>, most_holes: usize) -> impl Strategy<Value = Knights> {
    (sides.clone(), sides).prop_flat_map(move |(rows, columns)| {
        let square = || (0..rows, 0..columns);
        let end = || prop::option::weighted(0.4, square());
        let holes = prop::collection::vec(square(), 0..=most_holes);
        (end(), end(), prop::bool::weighted(0.25), holes).prop_map(
            move |(start, end, closed, holes)| {
                let mut knights = board(rows, columns, start, closed);
                if let Some(end) = end {
                    knights.end_at(end).unwrap();
                }
                with_holes(knights, holes)
            },
        )
    })
}

pub fn with_holes(mut knights: Knights, holes: impl IntoIterator<Item = Square>) -> Knights {
    for hole in holes {
        knights.remove(hole).unwrap();
    }
    knights
}
