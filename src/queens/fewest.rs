//! Backtracking on the row or column with the fewest open squares.
//!
//! This is forward checking with the fail-first rule (Haralick and Elliott, 1980), applied to the
//! rows and the columns alike.

use alloc::{vec, vec::Vec};
use core::iter::FusedIterator;

use super::open_squares::{OpenSquares, Square};
use super::{Error, Queens, Solution};
use crate::{Problem, Status, Tree};

/// A board as a [`Tree`] that always fills the row or column with the fewest open squares, and backs
/// up as soon as one has none. A move is a square.
///
/// A step costs some twenty times more than row by row, but far fewer are needed on a board that is
/// large or has many squares closed. The state takes about n² bytes, and up to 4 n² more as the
/// board fills.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut queens = Queens::new(200)?;
/// queens.place((0, 0))?.exclude_sum(199)?;
/// let solution = DepthFirst::new().solve(&queens.fewest_first()?).found().unwrap();
/// assert_eq!(queens.check(solution.columns()), Ok(()));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FewestFirst {
    board: Queens,
}

impl Queens {
    /// A copy of this board, to be searched fewest options first.
    ///
    /// # Errors
    ///
    /// If the board is above [`MAX_CONSTRAINED`](Self::MAX_CONSTRAINED).
    #[inline]
    pub fn fewest_first(&self) -> Result<FewestFirst, Error> {
        self.check_backtrackable()?;
        Ok(FewestFirst::of(self))
    }
}

impl FewestFirst {
    /// For a board that is known to be small enough, as any with a placed or blocked square is.
    #[inline]
    pub(super) fn of(board: &Queens) -> Self {
        let board = board.clone();
        Self { board }
    }
}

/// The state of [`FewestFirst`]: which squares are still open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FewestState {
    open: OpenSquares,
    /// The fewest open squares in a row or column that has no queen, or `None` if all have one.
    /// On a board with an obstacle it is 0.
    fewest: Option<i16>,
}

/// What it takes to lift the latest queen of a [`FewestState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FewestUndo {
    mark: usize,
    fewest: Option<i16>,
}

/// The squares to try in one line of [`FewestFirst`].
#[derive(Clone, Debug)]
pub struct Squares {
    /// The square of a line that has just one. Most lines do, and then nothing is allocated.
    only: Option<Square>,
    several: vec::IntoIter<Square>,
}

impl Iterator for Squares {
    type Item = (u32, u32);

    #[inline]
    fn next(&mut self) -> Option<(u32, u32)> {
        let (row, column) = self.only.take().or_else(|| self.several.next())?;
        Some((row.into(), column.into()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::from(self.only.is_some()) + self.several.len();
        (left, Some(left))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}

/// Chooses one of the lines that have `fewest` open squares, and lists those squares. Stored
/// checkpoints depend on the choice and on the order.
#[inline(always)]
fn choose<const NARROW: bool>(open: &OpenSquares, fewest: i16) -> Squares {
    let mut lines = open.lines_with(fewest);
    let squares = |line| open.squares_in::<NARROW>(line);
    // Among short lines, prefer the one whose squares would each close the most in other short
    // lines. Every branch then fails early. A product is large only if all its factors are.
    let pressure = |&line: &usize| -> u64 {
        let pressures = squares(line).map(|square| open.pressure::<NARROW>(square));
        pressures.fold(1, |product, pressure| {
            product.saturating_mul(u64::from(pressure) + 1)
        })
    };
    let line = match fewest {
        2..=4 => lines.max_by_key(pressure),
        _ => lines.next(),
    };
    let (mut only, mut several) = (None, Vec::new());
    if fewest == 1 {
        only = line.and_then(|line| squares(line).next());
    } else {
        several.extend(line.into_iter().flat_map(squares));
        several.sort_unstable_by_key(scatter);
    }
    let several = several.into_iter();
    Squares { only, several }
}

/// A key that sorts squares into a fixed order with no pattern. Trying them from left to right would
/// use up one region of a large board, and the search would notice only hundreds of moves later.
#[inline]
fn scatter(&(row, column): &Square) -> u64 {
    let mixed = (u64::from(row) << 16 | u64::from(column)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl Problem for FewestFirst {
    type Solution = Solution;
}

impl Tree for FewestFirst {
    type State = FewestState;
    type Move = (u32, u32);
    type Moves = Squares;
    type Undo = FewestUndo;

    #[inline]
    fn root(&self) -> FewestState {
        let open = OpenSquares::new(&self.board);
        let fewest = self.board.obstacle().map_or(open.fewest(), |_| Some(0));
        FewestState { open, fewest }
    }

    #[inline]
    fn status(&self, state: &FewestState) -> Status {
        match state.fewest {
            None => Status::Solved,
            Some(0) => Status::Dead,
            Some(_) => Status::Open,
        }
    }

    #[inline]
    fn moves(&self, state: &FewestState) -> Squares {
        let fewest = state.fewest.unwrap_or(-1);
        if state.open.is_narrow() {
            choose::<true>(&state.open, fewest)
        } else {
            choose::<false>(&state.open, fewest)
        }
    }

    #[inline]
    fn apply(&self, state: &mut FewestState, &(row, column): &(u32, u32)) -> FewestUndo {
        let (open, square) = (&mut state.open, (row as u16, column as u16));
        let mark = if open.is_narrow() {
            open.place::<true>(square)
        } else {
            open.place::<false>(square)
        };
        let fewest = core::mem::replace(&mut state.fewest, open.fewest());
        FewestUndo { mark, fewest }
    }

    #[inline]
    fn undo(&self, state: &mut FewestState, undo: FewestUndo) {
        if state.open.is_narrow() {
            state.open.lift::<true>(undo.mark);
        } else {
            state.open.lift::<false>(undo.mark);
        }
        state.fewest = undo.fewest;
    }

    #[inline]
    fn digest(&self) -> Option<u64> {
        self.board.digest_of_givens()
    }

    #[inline]
    fn solution(&self, _: &FewestState, path: &[(u32, u32)]) -> Solution {
        let mut columns = vec![0; path.len()];
        for &(row, column) in path {
            columns[row as usize] = column;
        }
        Solution::trusted(columns)
    }
}
