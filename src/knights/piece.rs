//! Tours of the small rectangles that the construction is made of.
//!
//! Warnsdorff's rule with noise extends a path. When it is stuck, Pósa's rotation gives the path a
//! new end: if the end is next to an earlier square, the part after that square is reversed.

use alloc::{vec, vec::Vec};

use super::{Square, hop};
use crate::Random;

/// A path through every square of `rows`×`columns`, from `start`, that `accept` accepts.
///
/// It tries until it has one, always in the same way. The construction asks for finitely many
/// pieces, and a test makes them all.
pub(super) fn find(
    (rows, columns): (u32, u32),
    start: Square,
    accept: impl Fn(&[Square]) -> bool,
) -> Vec<Square> {
    let area = (rows * columns) as usize;
    let index = |(row, column): Square| (row * columns + column) as usize;
    let neighbors = |square| {
        (0..8)
            .map(move |hop| hop::land(square, hop))
            .filter(|&(row, column)| row < rows && column < columns)
    };
    let mut random = Random::new(0);
    let mut noise = 256;
    loop {
        let mut path = vec![start];
        let mut visited = vec![false; area];
        visited[index(start)] = true;
        for _ in 0..20 * area {
            if path.len() == area && accept(&path) {
                return path;
            }
            let end = path[path.len() - 1];
            let onward = |square| neighbors(square).filter(|&other| !visited[index(other)]);
            let rank = |&next: &Square| 256 * onward(next).count() as u32 + random.below(noise);
            if let Some(next) = onward(end).min_by_key(rank) {
                visited[index(next)] = true;
                path.push(next);
            } else if let Some(pivot) = neighbors(end).min_by_key(|_| random.bits())
                && let Some(place) = path.iter().position(|&square| square == pivot)
            {
                path[place + 1..].reverse();
            }
        }
        // Narrow boards need the rule to be broken now and then.
        noise = if noise < 2048 { noise * 2 } else { 256 };
    }
}
