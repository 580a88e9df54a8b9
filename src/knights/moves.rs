//! The moves from one node of the tree.
//!
//! They are bits of one word, placed so that reading them from the lowest gives Warnsdorff's order.
//! That spares a sort at every node.

use core::iter::FusedIterator;

use super::{Square, hop};
use crate::support::set_bits::set_bits;

/// A set of hops, as bit `8 × onward moves + hop`. So the lowest bit is the one that Warnsdorff's
/// rule tries first, and each byte holds the hops with one number of onward moves.
pub(super) type Ranked = u64;

/// The hops to squares with no way on.
pub(super) const NO_WAY_ON: Ranked = 0x00ff;
/// The hops to squares with one way on.
pub(super) const ONE_WAY_ON: Ranked = 0xff00;

/// Marks the moves of the root. Bits 8 to 31 then count the starts that are left, and the bits
/// above hold the number of columns.
const STARTS: u64 = 0x80;
/// The bits that hold the slack, a number that [`State`](super::State) keeps beside its moves.
const SLACK: u64 = 0x03;

/// The squares that the knight may go to next in a [`Warnsdorff`](super::Warnsdorff) tree.
///
/// ```
/// use backtrail::knights::Knights;
/// use backtrail::prelude::*;
///
/// // The squares nearest to the edge have the fewest onward moves, so they come first.
/// let tree = Knights::new(8, 8)?.start_at((0, 1))?.tree()?;
/// let mut state = tree.root();
/// tree.apply(&mut state, &(0, 1));
/// assert_eq!(tree.moves(&state).collect::<Vec<_>>(), [(2, 0), (1, 3), (2, 2)]);
/// # Ok::<(), backtrail::knights::Error>(())
/// ```
//
// It is packed into two words so that it stays in registers. With a field for each part it would be
// copied through memory, in wider pieces than it was written in, which stalls the CPU at every node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves {
    /// The knight's square or, at the root, the next start. The row is in the upper half.
    square: u64,
    /// A [`Ranked`] set with no hop in its low byte, which holds `STARTS` and the slack.
    word: u64,
}

impl Moves {
    /// Hops from `square`. The `slack`, from 0 to 3, is only stored, for the state to read back.
    #[inline]
    pub(super) fn hops(square: Square, ranked: Ranked, slack: u64) -> Self {
        Self {
            square: u64::from(square.0) << 32 | u64::from(square.1),
            word: ranked | slack,
        }
    }

    /// `count` squares, fewer than 2²⁴, row by row from `first`.
    pub(super) fn starts(first: Square, count: u32, columns: u32, slack: u64) -> Self {
        let word = u64::from(columns) << 32 | u64::from(count) << 8 | STARTS;
        Self::hops(first, if count == 0 { 0 } else { word }, slack)
    }

    #[inline]
    pub(super) fn square(&self) -> Square {
        ((self.square >> 32) as u32, self.square as u32)
    }

    #[inline]
    pub(super) fn slack(&self) -> u64 {
        self.word & SLACK
    }

    #[inline]
    pub(super) fn without_slack(&self) -> Self {
        Self::hops(self.square(), self.word & !SLACK, 0)
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.word <= SLACK
    }

    /// Keeps the hops that land where `keep` says.
    #[inline]
    pub(super) fn retain(&mut self, keep: impl Fn(Square) -> bool) {
        for bit in set_bits(self.word & !SLACK) {
            if !keep(hop::land(self.square(), bit as u8)) {
                self.word ^= 1 << bit;
            }
        }
    }

    fn starts_left(&self) -> u32 {
        self.word as u32 >> 8
    }

    #[cold]
    fn after_start(self) -> Self {
        let ((row, column), columns) = (self.square(), (self.word >> 32) as u32);
        let next = match column + 1 {
            next if next < columns => (row, next),
            _ => (row + 1, 0),
        };
        Self::starts(next, self.starts_left() - 1, columns, 0)
    }
}

impl Iterator for Moves {
    type Item = (u32, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(u32, u32)> {
        let (square, word) = (self.square(), self.word);
        if word == 0 {
            return None;
        }
        if word & STARTS != 0 {
            *self = self.clone().after_start();
            return Some(square);
        }
        self.word &= word - 1;
        Some(hop::land(square, word.trailing_zeros() as u8))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = match self.word & STARTS {
            0 => self.word.count_ones(),
            _ => self.starts_left(),
        };
        (left as usize, Some(left as usize))
    }
}

impl ExactSizeIterator for Moves {}

impl FusedIterator for Moves {}
