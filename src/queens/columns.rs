//! The moves of row-by-row backtracking, each packed into one word so that it stays in a register.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

/// A move of [`Queens`](super::Queens) as a tree: the column of the queen in the next row.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let queens = Queens::new(5)?;
/// let mut state = queens.root();
/// let corner = queens.moves(&state).next().unwrap();
/// queens.apply(&mut state, &corner);
/// let second_row: Vec<u32> = queens.moves(&state).map(|column| column.index()).collect();
/// assert_eq!(second_row, [2, 3, 4]);
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Column(
    /// On a narrow board this is the column's bit in a mask, which is positive. On a wide board it
    /// is the complement of the column's index, which is negative.
    i64,
);

impl Column {
    /// The column, counted from 0.
    #[inline]
    pub fn index(self) -> u32 {
        if self.is_from_mask() {
            self.0.trailing_zeros()
        } else {
            !self.0 as u32
        }
    }

    #[inline(always)]
    pub(super) fn is_from_mask(self) -> bool {
        self.0 > 0
    }

    /// The column's bit. It is meaningful only if the column came from a mask.
    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        self.0 as u64
    }
}

impl fmt::Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

/// The columns to try in a row of [`Queens`](super::Queens), from the left.
#[derive(Clone, Debug)]
pub struct Columns(
    /// On a narrow board this is a mask of the columns that are left. On a wide board the sign bit
    /// is set, the low 32 bits hold the next column, and the 31 bits above them hold n.
    i64,
);

impl Columns {
    /// The widest board whose columns fit a mask.
    pub(super) const WIDEST_MASK: u32 = 63;

    #[inline(always)]
    pub(super) fn in_mask(mask: u64) -> Self {
        Self(mask as i64)
    }

    pub(super) fn all(n: u32) -> Self {
        Self(i64::MIN | i64::from(n) << 32)
    }

    #[inline]
    fn range(&self) -> Range<u32> {
        self.0 as u32..(self.0 << 1 >> 33) as u32
    }
}

impl Iterator for Columns {
    type Item = Column;

    #[inline(always)]
    fn next(&mut self) -> Option<Column> {
        if self.0 > 0 {
            let lowest = self.0 & -self.0;
            self.0 ^= lowest;
            Some(Column(lowest))
        } else if self.0 == 0 {
            None
        } else {
            rarely();
            let index = self.range().next()?;
            self.0 += 1;
            Some(Column(!i64::from(index)))
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = match self.0 {
            ..0 => self.range().len(),
            mask => mask.count_ones() as usize,
        };
        (left, Some(left))
    }
}

impl ExactSizeIterator for Columns {}
impl FusedIterator for Columns {}

/// Marks a branch as unlikely, so that the optimizer keeps it out of the way of the others.
#[cold]
#[inline]
pub(super) fn rarely() {}
