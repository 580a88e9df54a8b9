//! Backtracking row by row, trying the columns of each row from the left.
//!
//! The state of a small open board is three bit masks, which each move shifts (Richards, 1997).
//! A board that is too wide for a mask, or has placed or blocked squares, uses [`Attacks`] instead.

use alloc::boxed::Box;

use super::attacks::Attacks;
use super::columns::{Column, Columns, rarely};
use super::error::{Error, at_most};
use super::grid::low_bits;
use super::{Queens, Solution};
use crate::{Status, Tree};

/// The state of [`Queens`] as a tree: the lines that the queens in the rows so far hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RowState {
    masks: RowUndo,
    /// The state of a wide or constrained board. When it is present, the masks are not used.
    attacks: Option<Box<Attacks>>,
}

/// What it takes to lift the latest queen of a [`RowState`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowUndo {
    /// The columns with no queen.
    columns: u64,
    /// The squares of the next row that are attacked along each diagonal.
    rightward: u64,
    leftward: u64,
}

impl RowUndo {
    #[inline(always)]
    fn free(self) -> u64 {
        self.columns & !(self.rightward | self.leftward)
    }
}

impl Queens {
    /// This board, checked to be small enough for backtracking. It is a [`Tree`] that fills the
    /// rows from the top, trying columns from the left.
    ///
    /// # Errors
    ///
    /// If the board is above [`MAX_CONSTRAINED`](Self::MAX_CONSTRAINED).
    ///
    /// ```
    /// use backtrail::{prelude::*, queens::Queens};
    ///
    /// let first = DepthFirst::new().solve(Queens::new(8)?.row_by_row()?).found().unwrap();
    /// assert_eq!(first.columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
    /// assert!(Queens::new(5000)?.row_by_row().is_err());
    /// # Ok::<(), backtrail::queens::Error>(())
    /// ```
    pub fn row_by_row(&self) -> Result<&Self, Error> {
        self.check_backtrackable().map(|()| self)
    }

    pub(super) fn check_backtrackable(&self) -> Result<(), Error> {
        at_most(self.n(), Self::MAX_CONSTRAINED, "backtracking")
    }
}

impl Tree for Queens {
    type State = RowState;
    type Move = Column;
    type Moves = Columns;
    type Undo = RowUndo;

    fn root(&self) -> RowState {
        let (mut masks, mut attacks) = (RowUndo::default(), None);
        if self.is_open() && self.n() <= Columns::WIDEST_MASK {
            masks.columns = low_bits(self.n());
        } else {
            attacks = Some(Box::new(Attacks::new(self)));
        }
        RowState { masks, attacks }
    }

    #[inline(always)]
    fn is_fast_path(&self, state: &RowState) -> bool {
        state.attacks.is_none()
    }

    #[inline(always)]
    fn status(&self, state: &RowState) -> Status {
        match &state.attacks {
            Some(attacks) => attacks.status(),
            None if state.masks.free() != 0 => Status::Open,
            None if state.masks.columns != 0 => Status::Dead,
            None => {
                rarely();
                Status::Solved
            }
        }
    }

    #[inline(always)]
    fn moves(&self, state: &RowState) -> Columns {
        match &state.attacks {
            Some(attacks) => attacks.candidates(self),
            None => Columns::in_mask(state.masks.free()),
        }
    }

    #[inline(always)]
    fn allows(&self, state: &RowState, &column: &Column) -> bool {
        let attacks = state.attacks.as_ref();
        attacks.is_none_or(|attacks| column.is_from_mask() || attacks.is_free(self, column.index()))
    }

    #[inline(always)]
    fn apply(&self, state: &mut RowState, &column: &Column) -> RowUndo {
        let before = state.masks;
        match &mut state.attacks {
            Some(attacks) => attacks.push(column.index()),
            None => {
                state.masks = RowUndo {
                    columns: before.columns ^ column.bit(),
                    rightward: (before.rightward | column.bit()) << 1,
                    leftward: (before.leftward | column.bit()) >> 1,
                }
            }
        }
        before
    }

    #[inline(always)]
    fn undo(&self, state: &mut RowState, before: RowUndo) {
        state.masks = before;
        if let Some(attacks) = &mut state.attacks {
            attacks.pop();
        }
    }

    #[inline]
    fn digest(&self) -> Option<u64> {
        self.digest_of_givens()
    }

    fn solution(&self, _: &RowState, path: &[Column]) -> Solution {
        Solution::trusted(path.iter().map(|column| column.index()).collect())
    }
}
