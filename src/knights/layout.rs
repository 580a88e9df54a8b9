//! Squares as indices into rows of cells with a margin, so that no hop needs a test.

use super::{Knights, Square, hop};

/// One margin serves the right of a row and the left of the next.
const MARGIN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    stride: usize,
    /// How many cells there are.
    pub(super) len: usize,
    offsets: [usize; 8],
}

impl Layout {
    pub(super) fn of(knights: &Knights) -> Self {
        let stride = knights.columns() as usize + MARGIN;
        Self {
            stride,
            len: (knights.rows() as usize + 2 * MARGIN) * stride + MARGIN,
            offsets: hop::offsets(stride),
        }
    }

    #[inline]
    pub(super) fn cell(&self, (row, column): Square) -> usize {
        (row as usize + MARGIN) * self.stride + column as usize + MARGIN
    }

    pub(super) fn square(&self, cell: usize) -> Square {
        let (row, column) = (cell / self.stride, cell % self.stride);
        ((row - MARGIN) as u32, (column - MARGIN) as u32)
    }

    /// Where a hop from a square of the board lands.
    #[inline]
    pub(super) fn land(&self, cell: usize, hop: u8) -> usize {
        cell.wrapping_add(self.offsets[usize::from(hop & 7)])
    }
}
