//! The problem: a size, and what is given or forbidden on it.

use alloc::boxed::Box;
use core::fmt;

use super::error::{Error, at_most};
use super::grid::Grid;
use super::solution::{self, Fault, Solution};
use crate::Problem;
use crate::support::digest::digest;

/// An n-queens problem, with any placed queens, blocked squares and excluded diagonals.
///
/// It is a [`Tree`](crate::Tree), searched row by row, and a [`Repair`](crate::Repair). It displays
/// as a picture, and parses from one. To get one solution without choosing a strategy, call
/// [`solve`](Self::solve).
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut queens = Queens::new(8)?;
/// queens.place((0, 3))?.block((1, 0))?;
/// assert_eq!(DepthFirst::new().count(&queens), Count::Exact(16));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Queens {
    n: u32,
    /// What is placed and blocked. An open board has `None`, and so takes no memory at any size.
    givens: Option<Box<Givens>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Givens {
    placed: Grid,
    blocked: Grid,
    /// The squares that are neither blocked nor attacked by a placed queen. Once two placed queens
    /// attack each other there is no solution, and later queens are left out of this set.
    open: Grid,
    /// The first two placed queens that attack each other.
    attack: Option<((u32, u32), (u32, u32))>,
}

/// A plain reason that a board has no solution.
///
/// ```
/// use backtrail::queens::{Obstacle, Queens};
///
/// // The queen attacks 1,0 and 1,1, and the rest of row 1 is blocked.
/// let mut queens = Queens::new(4)?;
/// queens.place((0, 0))?.block((1, 2))?.block((1, 3))?;
/// assert_eq!(queens.obstacle(), Some(Obstacle::ClosedRow(1)));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// Two placed queens attack each other.
    #[error("the queens placed on {},{} and {},{} attack each other", .0.0, .0.1, .1.0, .1.1)]
    Attack((u32, u32), (u32, u32)),
    /// A queen is placed on a blocked square or an excluded diagonal.
    #[error("the queen placed on {},{} stands on a blocked square", .0.0, .0.1)]
    Blocked((u32, u32)),
    /// Every square of this row is blocked, or attacked by a placed queen.
    #[error("every square of row {0} is blocked or attacked")]
    ClosedRow(u32),
    /// Every square of this column is blocked, or attacked by a placed queen.
    #[error("every square of column {0} is blocked or attacked")]
    ClosedColumn(u32),
}

impl Queens {
    /// An open board needs no digest, as the first nodes of its tree show its size.
    #[inline]
    pub(super) fn digest_of_givens(&self) -> Option<u64> {
        let givens = self.givens.as_ref()?;
        let grids = [&givens.placed, &givens.blocked].map(|grid| grid.digest());
        Some(digest(grids))
    }

    /// The largest open board, which local search can solve.
    pub const MAX: u32 = 100_000_000;
    /// The largest board for backtracking, and the largest with anything placed or blocked.
    ///
    /// [`row_by_row`](Self::row_by_row) and [`fewest_first`](Self::fewest_first) check it. A walk
    /// of a larger open board is not refused, but will not end.
    pub const MAX_CONSTRAINED: u32 = 4096;

    /// An open n×n board. It allocates nothing.
    ///
    /// # Errors
    ///
    /// If `n` is above [`MAX`](Self::MAX).
    pub fn new(n: u32) -> Result<Self, Error> {
        at_most(n, Self::MAX, "a board to search")?;
        Ok(Self { n, givens: None })
    }

    /// The number of rows, of columns and of queens.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// Requires a queen on `square`.
    ///
    /// Queens that attack each other are accepted: the board then has no solution, and
    /// [`obstacle`](Self::obstacle) names them.
    ///
    /// # Errors
    ///
    /// If the square is off the board, or the board is above
    /// [`MAX_CONSTRAINED`](Self::MAX_CONSTRAINED).
    pub fn place(&mut self, square: (u32, u32)) -> Result<&mut Self, Error> {
        let n = self.n;
        let givens = self.givens_for(square)?;
        if givens.placed.insert(square) && givens.attack.is_none() {
            for other in attacked_from(square, n) {
                givens.open.remove(other);
                if givens.placed.contains(other) {
                    givens.attack = Some((other.min(square), other.max(square)));
                }
            }
        }
        Ok(self)
    }

    /// Forbids a queen on `square`.
    ///
    /// # Errors
    ///
    /// As [`place`](Self::place).
    pub fn block(&mut self, square: (u32, u32)) -> Result<&mut Self, Error> {
        let givens = self.givens_for(square)?;
        givens.blocked.insert(square);
        givens.open.remove(square);
        Ok(self)
    }

    /// Blocks the diagonal on which row + column is `sum`.
    ///
    /// # Errors
    ///
    /// If no square lies on it, or the board is above [`MAX_CONSTRAINED`](Self::MAX_CONSTRAINED).
    ///
    /// ```
    /// use backtrail::queens::Queens;
    ///
    /// assert_eq!(Queens::new(3)?.exclude_sum(1)?.to_string(), ". # .\n# . .\n. . .\n");
    /// # Ok::<(), backtrail::queens::Error>(())
    /// ```
    pub fn exclude_sum(&mut self, sum: u32) -> Result<&mut Self, Error> {
        let sum = i64::from(sum);
        self.exclude("row + column", sum, |row| sum - row)
    }

    /// Blocks the diagonal on which row − column is `difference`.
    ///
    /// # Errors
    ///
    /// As [`exclude_sum`](Self::exclude_sum).
    pub fn exclude_difference(&mut self, difference: i32) -> Result<&mut Self, Error> {
        let difference = i64::from(difference);
        self.exclude("row - column", difference, |row| row - difference)
    }

    fn exclude(
        &mut self,
        rule: &'static str,
        value: i64,
        column_in: impl Fn(i64) -> i64,
    ) -> Result<&mut Self, Error> {
        let n = self.n;
        self.check_constrainable()?;
        let mut squares = (0..n)
            .filter_map(|row| Some((row, u32::try_from(column_in(row.into())).ok()?)))
            .filter(|&(_, column)| column < n)
            .peekable();
        squares
            .peek()
            .ok_or(Error::NoSuchDiagonal { rule, value, n })?;
        squares.try_fold(self, Self::block)
    }

    fn check_constrainable(&self) -> Result<(), Error> {
        let what = "a board with placed queens or blocked squares";
        at_most(self.n, Self::MAX_CONSTRAINED, what)
    }

    fn givens_for(&mut self, square: (u32, u32)) -> Result<&mut Givens, Error> {
        let n = self.n;
        self.check_constrainable()?;
        if !self.has(square) {
            return Err(Error::OffBoard { square, n });
        }
        Ok(self.givens.get_or_insert_with(|| {
            Box::new(Givens {
                placed: Grid::empty(n),
                blocked: Grid::empty(n),
                open: Grid::full(n),
                attack: None,
            })
        }))
    }

    fn has(&self, (row, column): (u32, u32)) -> bool {
        row < self.n && column < self.n
    }

    /// Whether nothing is placed, blocked or excluded.
    pub fn is_open(&self) -> bool {
        self.givens.is_none()
    }

    /// The placed queens, row by row.
    pub fn placed(&self) -> impl Iterator<Item = (u32, u32)> {
        self.givens.iter().flat_map(|givens| givens.placed.iter())
    }

    /// Whether `square` is blocked or lies on an excluded diagonal.
    pub fn is_blocked(&self, square: (u32, u32)) -> bool {
        let givens = self.givens.as_ref();
        self.has(square) && givens.is_some_and(|givens| givens.blocked.contains(square))
    }

    /// How many squares are blocked or lie on an excluded diagonal.
    pub(super) fn blocked_count(&self) -> u32 {
        (self.givens.as_ref()).map_or(0, |givens| givens.blocked.len())
    }

    /// The squares where a queen may stand, those of placed queens included. `None` means all.
    /// It is only meaningful if there is no [`obstacle`](Self::obstacle).
    #[inline]
    pub(super) fn open_squares(&self) -> Option<&Grid> {
        self.givens.as_ref().map(|givens| &givens.open)
    }

    /// A reason that there is no solution, if one can be seen without searching.
    ///
    /// Every systematic search of such a board ends at its root.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let givens = self.givens.as_ref()?;
        let open = &givens.open;
        let blocked = || self.placed().find(|&square| self.is_blocked(square));
        let closed_row = || (0..self.n).find(|&row| open.row(row).iter().all(|&word| word == 0));
        (givens.attack.map(|(a, b)| Obstacle::Attack(a, b)))
            .or_else(|| blocked().map(Obstacle::Blocked))
            .or_else(|| closed_row().map(Obstacle::ClosedRow))
            .or_else(|| open.empty_column(self.n).map(Obstacle::ClosedColumn))
    }

    /// Checks the column of the queen in each row against this board.
    ///
    /// # Errors
    ///
    /// As [`check`](super::check), and also for the wrong number of queens, a queen on a blocked
    /// square, or a placed queen that is missing.
    ///
    /// ```
    /// use backtrail::queens::{Fault, Queens};
    ///
    /// let mut queens = Queens::new(4)?;
    /// queens.place((0, 1))?;
    /// assert_eq!(queens.check(&[1, 3, 0, 2]), Ok(()));
    /// assert_eq!(queens.check(&[2, 0, 3, 1]), Err(Fault::Missing((0, 1))));
    /// # Ok::<(), backtrail::queens::Error>(())
    /// ```
    pub fn check(&self, columns: &[u32]) -> Result<(), Fault> {
        let (queens, n) = (columns.len(), self.n);
        if queens != n as usize {
            return Err(Fault::WrongSize { queens, n });
        }
        solution::check(columns)?;
        let mut squares = (0..).zip(columns.iter().copied());
        let blocked = squares.find(|&square| self.is_blocked(square));
        let missing = self
            .placed()
            .find(|&(row, column)| columns[row as usize] != column);
        (blocked.map(Fault::Blocked))
            .or(missing.map(Fault::Missing))
            .map_or(Ok(()), Err)
    }
}

/// The other squares that a queen on `square` attacks.
fn attacked_from(square: (u32, u32), n: u32) -> impl Iterator<Item = (u32, u32)> {
    let (row, column) = square;
    (0..n)
        .flat_map(move |line| {
            let apart = line.abs_diff(row);
            let diagonals = [column.wrapping_sub(apart), column + apart];
            [(row, line), (line, column)]
                .into_iter()
                .chain(diagonals.map(|column| (line, column)))
        })
        .filter(move |&other| other.1 < n && other != square)
}

impl Problem for Queens {
    type Solution = Solution;
}

/// Draws `Q` for a placed queen, `#` for a blocked square and `.` for a free one.
impl fmt::Display for Queens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        solution::draw(f, self.n, |square| match &self.givens {
            Some(givens) if givens.placed.contains(square) => 'Q',
            Some(givens) if givens.blocked.contains(square) => '#',
            _ => '.',
        })
    }
}

/// Draws the board too, unless it is large and open, so that a failing test shows it.
impl fmt::Debug for Queens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Queens {0}×{0}", self.n)?;
        match self.n <= 64 || !self.is_open() {
            true => write!(f, "\n{self}"),
            false => Ok(()),
        }
    }
}
