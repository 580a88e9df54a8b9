//! The problem: a board, and what is asked of its tour.

use alloc::collections::BTreeSet;
use core::fmt;

use super::{Error, Square, hop};
use crate::support::digest::digest;

/// A request for a knight's tour: a rectangle, with any holes, first square and last square.
///
/// ```
/// use backtrail::knights::Knights;
/// use backtrail::prelude::*;
///
/// let mut knights = Knights::new(100, 200)?;
/// knights.start_at((40, 7))?.close();
/// let tour = knights.tour(&mut Budget::unlimited()).found().unwrap();
/// assert_eq!(tour.squares().len(), 20_000);
/// assert!(tour.start() == (40, 7) && tour.is_closed());
/// # Ok::<(), backtrail::knights::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Knights {
    rows: u32,
    columns: u32,
    start: Option<Square>,
    end: Option<Square>,
    closed: bool,
    holes: BTreeSet<Square>,
}

impl Knights {
    #[inline]
    pub(super) fn digest(&self) -> u64 {
        let word = |(row, column): Square| u64::from(row) << 32 | u64::from(column);
        let [start, end] = [self.start, self.end].map(|square| digest(square.map(word)));
        let holes = digest(self.holes.iter().copied().map(word));
        digest([
            word((self.rows, self.columns)),
            start,
            end,
            self.closed.into(),
            holes,
        ])
    }

    /// The most squares on any board.
    pub const MAX_SQUARES: u32 = 1_000_000_000;
    /// The most squares for backtracking, and on a board with holes or a fixed last square.
    pub const MAX_SEARCHED_SQUARES: u32 = 4_000_000;

    /// Asks for any tour of a whole rectangle. It allocates nothing.
    ///
    /// # Errors
    ///
    /// If a side is 0, or there are more than [`MAX_SQUARES`](Self::MAX_SQUARES) squares.
    pub fn new(rows: u32, columns: u32) -> Result<Self, Error> {
        if rows == 0 || columns == 0 {
            return Err(Error::EmptySide { rows, columns });
        }
        let knights = Self {
            rows,
            columns,
            start: None,
            end: None,
            closed: false,
            holes: BTreeSet::new(),
        };
        knights.at_most(Self::MAX_SQUARES, "a board")?;
        Ok(knights)
    }

    /// Asks for a path between two squares of a small rectangle.
    pub(super) fn between((rows, columns): (u32, u32), start: Square, end: Square) -> Self {
        Self {
            rows,
            columns,
            start: Some(start),
            end: Some(end),
            closed: false,
            holes: BTreeSet::new(),
        }
    }

    /// Fixes the first square.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn start_at(&mut self, square: (u32, u32)) -> Result<&mut Self, Error> {
        self.start = Some(self.on_board(square)?);
        Ok(self)
    }

    /// Fixes the last square.
    ///
    /// # Errors
    ///
    /// If the square is off the board, or the board has more than
    /// [`MAX_SEARCHED_SQUARES`](Self::MAX_SEARCHED_SQUARES) squares.
    pub fn end_at(&mut self, square: (u32, u32)) -> Result<&mut Self, Error> {
        self.at_most(
            Self::MAX_SEARCHED_SQUARES,
            "a tour with a fixed last square",
        )?;
        self.end = Some(self.on_board(square)?);
        Ok(self)
    }

    /// Makes a hole: a square that the knight may jump over but not land on.
    ///
    /// # Errors
    ///
    /// As [`end_at`](Self::end_at).
    ///
    /// ```
    /// use backtrail::knights::Knights;
    /// use backtrail::prelude::*;
    ///
    /// // Without its center, the 3×3 board is one ring of eight moves.
    /// let mut ring = Knights::new(3, 3)?;
    /// assert_eq!(DepthFirst::new().count(&ring.remove((1, 1))?.close().tree()?), Count::Exact(1));
    /// # Ok::<(), backtrail::knights::Error>(())
    /// ```
    pub fn remove(&mut self, square: (u32, u32)) -> Result<&mut Self, Error> {
        self.at_most(Self::MAX_SEARCHED_SQUARES, "a board with holes")?;
        self.holes.insert(self.on_board(square)?);
        Ok(self)
    }

    /// Requires the last square to be a knight's move from the first.
    pub fn close(&mut self) -> &mut Self {
        self.closed = true;
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The first square, if it is fixed.
    pub fn start(&self) -> Option<(u32, u32)> {
        self.start
    }

    /// The last square, if it is fixed.
    pub fn end(&self) -> Option<(u32, u32)> {
        self.end
    }

    /// Whether the tour must be closed.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The holes, row by row.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = (u32, u32)> + Clone {
        self.holes.iter().copied()
    }

    /// Whether a tour visits `square`: it is on the board, and is not a hole.
    pub fn contains(&self, square: (u32, u32)) -> bool {
        self.spans(square) && !self.holes.contains(&square)
    }

    /// How many squares a tour visits.
    pub fn square_count(&self) -> u32 {
        self.rows * self.columns - self.holes.len() as u32
    }

    /// The square with a name in chess notation, in either case. `a1` is at the bottom left.
    ///
    /// # Errors
    ///
    /// If `name` is not a letter and a number, or is off the board.
    ///
    /// ```
    /// use backtrail::knights::Knights;
    ///
    /// assert_eq!(Knights::new(8, 8)?.square_named("b1")?, (7, 1));
    /// # Ok::<(), backtrail::knights::Error>(())
    /// ```
    pub fn square_named(&self, name: &str) -> Result<(u32, u32), Error> {
        let last_file = char::from(b'a' + (self.columns.min(26) - 1) as u8);
        let mut letters = name.trim().chars();
        let file = letters.next().map(|file| file.to_ascii_lowercase());
        match (file, letters.as_str().parse::<u32>()) {
            (Some(file), Ok(rank))
                if ('a'..=last_file).contains(&file) && (1..=self.rows).contains(&rank) =>
            {
                Ok((self.rows - rank, u32::from(file) - u32::from('a')))
            }
            _ => Err(Error::NoSuchSquare {
                name: name.into(),
                last_file,
                last_rank: self.rows,
            }),
        }
    }

    /// Whether this is a whole rectangle with a free last square. A rule then says if there is a
    /// tour, and one can be built without a search.
    pub(super) fn is_plain(&self) -> bool {
        self.holes.is_empty() && self.end.is_none()
    }

    /// Whether the tour is a cycle that may be cut anywhere. With both ends fixed, it is just a path.
    pub(super) fn is_cycle(&self) -> bool {
        self.closed && self.start.and(self.end).is_none()
    }

    /// The squares of the rectangle, holes included.
    pub(super) fn area(&self) -> usize {
        (self.rows * self.columns) as usize
    }

    /// Whether `square` is in the rectangle.
    pub(super) fn spans(&self, (row, column): Square) -> bool {
        row < self.rows && column < self.columns
    }

    /// The place of a square, counting row by row.
    pub(super) fn index(&self, (row, column): Square) -> usize {
        (row * self.columns + column) as usize
    }

    /// The inverse of [`index`](Self::index).
    pub(super) fn square_at(&self, index: usize) -> Square {
        (index as u32 / self.columns, index as u32 % self.columns)
    }

    /// The squares to visit, row by row.
    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        // The holes come in the same order, which spares a look-up for each square.
        let mut holes = self.holes().peekable();
        (0..self.rows)
            .flat_map(|row| (0..self.columns).map(move |column| (row, column)))
            .filter(move |square| holes.next_if_eq(square).is_none())
    }

    /// The squares to visit that are one move from `square`.
    pub(super) fn neighbors(&self, square: Square) -> impl Iterator<Item = Square> {
        (0..8)
            .map(move |hop| hop::land(square, hop))
            .filter(|&other| self.contains(other))
    }

    pub(super) fn at_most(&self, limit: u32, what: &'static str) -> Result<(), Error> {
        let Self { rows, columns, .. } = *self;
        match rows.checked_mul(columns) {
            Some(area) if area <= limit => Ok(()),
            _ => Err(Error::TooLarge {
                rows,
                columns,
                limit,
                what,
            }),
        }
    }

    fn on_board(&self, square: Square) -> Result<Square, Error> {
        let Self { rows, columns, .. } = *self;
        self.spans(square).then_some(square).ok_or(Error::OffBoard {
            square,
            rows,
            columns,
        })
    }
}

/// Draws a small board, so that a failing test shows it: `#` is a hole, `S` the first square, `E`
/// the last, and `B` both.
impl fmt::Debug for Knights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.closed { "closed" } else { "open" };
        write!(f, "Knights {}×{}, {kind}", self.rows, self.columns)?;
        if self.rows.max(self.columns) > 255 {
            return write!(
                f,
                ", from {:?} to {:?}, without {:?}",
                self.start, self.end, self.holes
            );
        }
        for square in (0..self.area()).map(|index| self.square_at(index)) {
            let mark = match (self.start == Some(square), self.end == Some(square)) {
                _ if self.holes.contains(&square) => '#',
                (true, true) => 'B',
                (true, false) => 'S',
                (false, true) => 'E',
                (false, false) => '.',
            };
            write!(f, "{}{mark}", if square.1 == 0 { '\n' } else { ' ' })?;
        }
        Ok(())
    }
}
