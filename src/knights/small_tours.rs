//! Paths through the small blocks that a large tour is built from: its core and its ears.
//!
//! These searches have no budget. The construction asks for finitely many paths, each is always
//! sought in the same way, and a test makes them all. So the searches are known to end quickly.

use alloc::{vec, vec::Vec};

use super::{Knights, Square, Warnsdorff, hop};
use crate::support::set_bits::set_bits;
use crate::walk::{Visit, Walk};
use crate::{Budget, Random, Status};

/// Half of the ear for a side of 4, which no single path covers. Its mirror image, spliced into the
/// other corner's port, is the other half.
const HALF_EAR: [Square; 6] = [(1, 1), (3, 2), (2, 0), (0, 1), (2, 2), (3, 0)];

/// A path to splice into a port on a side of `length` squares.
#[inline]
pub(super) fn ear(length: u32, depth: u32) -> Vec<Square> {
    if length == 4 {
        return HALF_EAR.to_vec();
    }
    let mut walk = Walk::new(Warnsdorff::new(&Knights::between(
        (length, depth),
        (2, 0),
        (1, 0),
    )));
    let found = walk.run(&mut Budget::unlimited(), |node| match node.status {
        Status::Solved => Visit::Pause,
        _ => Visit::Descend,
    });
    debug_assert!(found.found().is_some());
    walk.path().to_vec()
}

/// A path from `start` through a rectangle of at most 128 squares, that `accept` accepts.
///
/// Warnsdorff's rule with noise extends the path. When it is stuck, a rotation (Pósa, 1976) gives it a
/// new end: if the end is next to an earlier square, the part after that square is reversed.
pub(super) fn core(
    (rows, columns): (u32, u32),
    start: Square,
    accept: impl Fn(&[Square]) -> bool,
) -> Vec<Square> {
    let index = |(row, column): Square| (row * columns + column) as usize;
    let squares: Vec<Square> = (0..rows * columns)
        .map(|index| (index / columns, index % columns))
        .collect();
    let neighbors_of = |&square: &Square| {
        let landings = (0..8).map(|hop| hop::land(square, hop));
        let inside = landings.filter(|&(row, column)| row < rows && column < columns);
        inside.fold(0_u128, |set, other| set | 1 << index(other))
    };
    let neighbors: Vec<u128> = squares.iter().map(neighbors_of).collect();

    let indices = |set: u128| set_bits(set).map(|index| index as usize);

    let mut random = Random::new(0);
    let mut noise = 256;
    loop {
        let (mut path, mut free) = (vec![start], !(1 << index(start)));
        for _ in 0..20 * squares.len() {
            if path.len() == squares.len() && accept(&path) {
                return path;
            }
            let around = neighbors[index(path[path.len() - 1])];
            let rank =
                |&next: &usize| 256 * (neighbors[next] & free).count_ones() + random.below(noise);
            if let Some(next) = indices(around & free).min_by_key(rank) {
                free ^= 1 << next;
                path.push(squares[next]);
            } else if let Some(pivot) =
                indices(around).nth(random.below(around.count_ones()) as usize)
                && let Some(place) = path.iter().position(|&square| square == squares[pivot])
            {
                path[place + 1..].reverse();
            }
        }
        // Narrow boards need the rule to be broken now and then.
        noise = if noise < 2048 { noise * 2 } else { 256 };
    }
}
