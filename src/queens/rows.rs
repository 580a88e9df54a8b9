//! Backtracking row by row, each from its left.
//!
//! The first 64 columns of the next row are kept as three masks, which a move shifts as in the
//! usual recursion. That is all there is to a board of up to 64. A wider one also keeps sets of its
//! lines: they refill the mask that shifts in from the right, and filter the columns from 64 on.

use alloc::boxed::Box;
use core::iter::FusedIterator;

use super::error::{Error, at_most};
use super::grid::{Bits, low_bits};
use super::{Queens, Solution};
use crate::{Status, Tree};

/// The state of [`Queens`] as a tree: the lines that the queens in the rows so far hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RowState {
    masks: RowMasks,
    row: u32,
    /// The squares among the first 64 of the next row where a queen may stand.
    free: u64,
    extra: Option<Box<Extra>>,
}

/// Which of the first 64 squares of the next row are attacked, and along which line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowMasks {
    /// The columns that are *not* taken.
    columns: u64,
    rightward: u64,
    leftward: u64,
}

/// What only a wide or constrained board needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Extra {
    hopeless: bool,
    columns: Bits,
    sums: Bits,
    differences: Bits,
    placed: alloc::vec::Vec<u32>,
}

/// The columns to try in a row.
#[derive(Clone, Debug)]
pub struct Columns {
    /// The free ones below 64.
    free: u64,
    /// All the others, as `next..end`.
    next: u32,
    end: u32,
}

impl Iterator for Columns {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.free != 0 {
            let column = self.free.trailing_zeros();
            self.free &= self.free - 1;
            Some(column)
        } else if self.next < self.end {
            self.next += 1;
            Some(self.next - 1)
        } else {
            None
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.free.count_ones() + self.end.saturating_sub(self.next)) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Columns {}
impl FusedIterator for Columns {}

impl Queens {
    /// This board, checked to be small enough for backtracking. It is a [`Tree`] that fills the
    /// rows from the top, trying columns from the left; a move is a column.
    ///
    /// # Errors
    ///
    /// If the board is above [`MAX_CONSTRAINED`](Self::MAX_CONSTRAINED).
    pub fn row_by_row(&self) -> Result<&Self, Error> {
        at_most(self.n(), Self::MAX_CONSTRAINED, "backtracking")?;
        Ok(self)
    }

    fn lines(&self, row: u32, column: u32) -> [usize; 3] {
        [column, row + column, self.n() + row - column].map(|line| line as usize)
    }

    #[inline(never)]
    fn extra_allows(&self, extra: &Extra, row: u32, column: u32) -> bool {
        let [file, sum, difference] = self.lines(row, column);
        !(extra.columns.contains(file)
            || extra.sums.contains(sum)
            || extra.differences.contains(difference))
            && self
                .open_squares()
                .is_none_or(|open| open.contains((row, column)))
    }

    fn first_open(&self, row: u32) -> u64 {
        match self.open_squares() {
            Some(open) if row < self.n() => open.row(row)[0],
            _ => u64::MAX,
        }
    }

    /// Returns the bit that shifts into `leftward`, and the open squares of the next row.
    #[inline(never)]
    fn extra_apply(&self, extra: &mut Extra, row: u32, column: u32) -> (u64, u64) {
        let [file, sum, difference] = self.lines(row, column);
        extra.columns.insert(file);
        extra.sums.insert(sum);
        extra.differences.insert(difference);
        extra.placed.push(column);
        (
            u64::from(extra.sums.contains(row as usize + 64)) << 63,
            self.first_open(row + 1),
        )
    }

    #[inline(never)]
    fn extra_undo(&self, extra: &mut Extra, row: u32) {
        if let Some(column) = extra.placed.pop() {
            let [file, sum, difference] = self.lines(row, column);
            extra.columns.remove(file);
            extra.sums.remove(sum);
            extra.differences.remove(difference);
        }
    }
}

impl Tree for Queens {
    type State = RowState;
    type Move = u32;
    type Moves = Columns;
    type Undo = RowMasks;

    fn root(&self) -> RowState {
        let n = self.n() as usize;
        let extra = (n > 64 || !self.is_open()).then(|| {
            Box::new(Extra {
                hopeless: self.obstacle().is_some(),
                columns: Bits::new(n),
                sums: Bits::new(2 * n + 64),
                differences: Bits::new(2 * n),
                placed: Default::default(),
            })
        });
        let columns = low_bits(self.n());
        RowState {
            masks: RowMasks {
                columns,
                rightward: 0,
                leftward: 0,
            },
            row: 0,
            free: if self.obstacle().is_some() {
                0
            } else {
                columns & self.first_open(0)
            },
            extra,
        }
    }

    #[inline(always)]
    fn status(&self, state: &RowState) -> Status {
        if state.free != 0 {
            Status::Open
        } else if state.row == self.n() {
            Status::Solved
        } else if self.n() > 64 && !state.extra.as_ref().is_some_and(|extra| extra.hopeless) {
            Status::Open
        } else {
            Status::Dead
        }
    }

    #[inline(always)]
    fn moves(&self, state: &RowState) -> Columns {
        Columns {
            free: state.free,
            next: 64,
            end: self.n(),
        }
    }

    #[inline(always)]
    fn allows(&self, state: &RowState, &column: &u32) -> bool {
        column < 64
            || state
                .extra
                .as_ref()
                .is_some_and(|extra| self.extra_allows(extra, state.row, column))
    }

    #[inline(always)]
    fn apply(&self, state: &mut RowState, &column: &u32) -> RowMasks {
        let before = state.masks;
        let bit = 1u64.checked_shl(column).unwrap_or(0);
        let mut masks = RowMasks {
            columns: before.columns ^ bit,
            rightward: (before.rightward | bit) << 1,
            leftward: (before.leftward | bit) >> 1,
        };
        let mut open = u64::MAX;
        if let Some(extra) = &mut state.extra {
            let (incoming, squares) = self.extra_apply(extra, state.row, column);
            masks.leftward |= incoming;
            open = squares;
        }
        state.free = masks.columns & !(masks.rightward | masks.leftward) & open;
        state.masks = masks;
        state.row += 1;
        before
    }

    #[inline(always)]
    fn undo(&self, state: &mut RowState, before: RowMasks) {
        state.masks = before;
        state.row -= 1;
        if let Some(extra) = &mut state.extra {
            self.extra_undo(extra, state.row);
        }
    }

    fn solution(&self, _: &RowState, path: &[u32]) -> Solution {
        Solution::trusted(path.to_vec())
    }
}
