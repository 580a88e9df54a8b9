//! The moves from one node of the tree, sorted by being bits of one word.

use core::iter::FusedIterator;

use super::{Square, hop};

/// A set of hops, as bit `8 × onward moves + hop`. So the lowest bit is the one that Warnsdorff's
/// rule tries first, and each byte holds the hops with one number of onward moves.
pub(super) type Ranked = u64;

/// The hops to squares with no way on.
pub(super) const NO_WAY_ON: Ranked = 0x00ff;
/// The hops to squares with one way on.
pub(super) const ONE_WAY_ON: Ranked = 0xff00;

/// The first hop of a set that is not empty.
#[inline]
pub(super) fn first_hop(ranked: Ranked) -> u8 {
    ranked.trailing_zeros() as u8 & 7
}

/// The squares that the knight may go to next in a [`Warnsdorff`](super::Warnsdorff) tree.
#[derive(Clone, Debug)]
pub struct Moves {
    square: Square,
    ranked: Ranked,
    /// At the root: how many squares are left to offer, row by row from `square`.
    starts: u32,
    columns: u32,
}

impl Moves {
    #[inline]
    pub(super) fn hops(square: Square, ranked: Ranked) -> Self {
        Self {
            square,
            ranked,
            starts: 0,
            columns: 0,
        }
    }

    pub(super) fn starts(first: Square, starts: u32, columns: u32) -> Self {
        Self {
            square: first,
            ranked: 0,
            starts,
            columns,
        }
    }
}

impl Iterator for Moves {
    type Item = (u32, u32);

    #[inline]
    fn next(&mut self) -> Option<(u32, u32)> {
        if self.ranked != 0 {
            let hop = first_hop(self.ranked);
            self.ranked &= self.ranked - 1;
            return Some(hop::land(self.square, hop));
        }
        self.starts = self.starts.checked_sub(1)?;
        let (row, column) = self.square;
        self.square = match column + 1 {
            next if next < self.columns => (row, next),
            _ => (row + 1, 0),
        };
        Some((row, column))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.ranked.count_ones() + self.starts) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves {}

impl FusedIterator for Moves {}
