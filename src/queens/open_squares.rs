//! The open squares of a board, kept line by line as queens come and go.

use alloc::{vec, vec::Vec};

use super::Queens;
use super::grid::{Grid, count_ones};
use super::transpose::transpose;
use crate::support::set_bits::set_bits;

/// A row and a column. They are kept short because `closed` can hold sixteen million of them.
pub(super) type Square = (u16, u16);

/// Added to the count of a line that has its queen, so that it is never the fewest.
const FILLED: i16 = 1 << 14;

/// The squares that are neither blocked nor attacked.
///
/// A *line* is a row, a column or a diagonal. The n rows are numbered first, then the n columns,
/// then 2n diagonals of each direction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct OpenSquares {
    n: usize,
    words: usize,
    /// For each line, `words` words with a bit for each open square: in a row by its column, and in
    /// any other line by its row.
    open: Vec<u64>,
    /// For each row and column, how many open squares it has. The list is padded to whole
    /// vectors. The counts are `i16` because every x86-64 CPU can take the minimum of such vectors.
    counts: Vec<i16>,
    /// The squares that queens have closed, in order.
    closed: Vec<Square>,
}

impl OpenSquares {
    /// The open squares of `board` before any move.
    ///
    /// It works on 64 squares at a time. A root is made outside any budget, and the largest board
    /// has sixteen million squares.
    #[inline]
    pub(super) fn new(board: &Queens) -> Self {
        let n = board.n() as usize;
        let words = n.div_ceil(64);
        let grid = board.open_squares().cloned();
        let grid = grid.unwrap_or_else(|| Grid::full(board.n()));
        let mut open = vec![0; 6 * n * words];
        for row in 0..n {
            open[row * words..][..words].copy_from_slice(grid.row(row as u32));
        }

        // Each other kind has its count of lines, the column where its leftmost line meets row 0,
        // and the columns that a line gains with each row.
        let n_signed = n as isize;
        let kinds = [(n, 0, 0), (2 * n, 0, -1), (2 * n, -n_signed, 1)];
        for (kind, (lines, leftmost, slope)) in kinds.into_iter().enumerate() {
            for word in 0..words {
                for first in (0..lines).step_by(64) {
                    // Shifting each row by the slope stands 64 lines upright, side by side.
                    let mut tile = [[0]; 64];
                    for (row, [bits]) in (64 * word..n).zip(&mut tile) {
                        let column = leftmost + first as isize + slope * row as isize;
                        *bits = grid.window(row as u32, column);
                    }
                    transpose(&mut tile);
                    for (index, [bits]) in (first..lines).zip(tile).filter(|(_, [bits])| *bits != 0)
                    {
                        let line = [n + index, 2 * n + index, 6 * n - index][kind];
                        open[line * words + word] = bits;
                    }
                }
            }
        }

        let mut counts = vec![FILLED; (2 * n).next_multiple_of(16)];
        for (line, count) in counts[..2 * n].iter_mut().enumerate() {
            *count = count_ones(&open[line * words..][..words]) as i16;
        }
        Self {
            n,
            words,
            open,
            counts,
            closed: Vec::new(),
        }
    }

    /// Whether a line fits one word. Methods with `NARROW` set may then assume it.
    #[inline(always)]
    pub(super) fn is_narrow(&self) -> bool {
        self.words == 1
    }

    #[inline(always)]
    fn words<const NARROW: bool>(&self) -> usize {
        if NARROW { 1 } else { self.words }
    }

    #[inline(always)]
    fn lines_through(&self, (row, column): Square) -> [usize; 4] {
        let (n, row, column) = (self.n, usize::from(row), usize::from(column));
        [row, n + column, 2 * n + row + column, 5 * n + row - column]
    }

    /// The square at `place` in the line of kind `kind` through a square.
    #[inline(always)]
    fn along(kind: usize, (row, column): Square, place: u16) -> Square {
        match kind {
            0 => (row, place),
            1 => (place, column),
            2 => (place, row + column - place),
            _ => (place, column + place - row),
        }
    }

    /// Opens a closed square, with a `change` of 1, or closes an open one, with -1.
    #[inline(always)]
    fn flip<const NARROW: bool>(&mut self, square: Square, change: i16) {
        let (lines, words) = (self.lines_through(square), self.words::<NARROW>());
        for (kind, line) in lines.into_iter().enumerate() {
            let place = usize::from(if kind == 0 { square.1 } else { square.0 });
            let word = if NARROW { 0 } else { place / 64 };
            self.open[line * words + word] ^= 1 << (place % 64);
        }
        self.counts[lines[0]] += change;
        self.counts[lines[1]] += change;
    }

    /// Closes the open `square` and all that it attacks. Returns a mark for [`lift`](Self::lift).
    #[inline(always)]
    pub(super) fn place<const NARROW: bool>(&mut self, square: Square) -> usize {
        let (mark, lines) = (self.closed.len(), self.lines_through(square));
        let words = self.words::<NARROW>();
        self.close::<NARROW>(square);
        for (kind, line) in lines.into_iter().enumerate() {
            for word in 0..words {
                for bit in set_bits(self.open[line * words + word]) {
                    self.close::<NARROW>(Self::along(kind, square, word as u16 * 64 + bit as u16));
                }
            }
        }
        self.counts[lines[0]] += FILLED;
        self.counts[lines[1]] += FILLED;
        mark
    }

    #[inline(always)]
    fn close<const NARROW: bool>(&mut self, square: Square) {
        self.flip::<NARROW>(square, -1);
        self.closed.push(square);
    }

    /// Takes back the latest [`place`](Self::place).
    #[inline(always)]
    pub(super) fn lift<const NARROW: bool>(&mut self, mark: usize) {
        let lines = self.lines_through(self.closed[mark]);
        self.counts[lines[0]] -= FILLED;
        self.counts[lines[1]] -= FILLED;
        for index in mark..self.closed.len() {
            self.flip::<NARROW>(self.closed[index], 1);
        }
        self.closed.truncate(mark);
    }

    /// The fewest open squares in any row or column without a queen, if there is such a line.
    #[inline(always)]
    pub(super) fn fewest(&self) -> Option<i16> {
        let mut least = [FILLED; 16];
        for chunk in self.counts.as_chunks::<16>().0 {
            least = core::array::from_fn(|lane| least[lane].min(chunk[lane]));
        }
        least.into_iter().min().filter(|&count| count < FILLED)
    }

    /// The rows and columns with `count` open squares.
    #[inline(always)]
    pub(super) fn lines_with(&self, count: i16) -> impl Iterator<Item = usize> {
        let chunks = self.counts.as_chunks::<16>().0.iter().enumerate();
        chunks.flat_map(move |(index, chunk)| {
            let lanes = (0..16).fold(0u16, |mask, lane| {
                mask | u16::from(chunk[lane] == count) << lane
            });
            set_bits(lanes).map(move |lane| index * 16 + lane as usize)
        })
    }

    /// The open squares of a row or column.
    #[inline(always)]
    pub(super) fn squares_in<const NARROW: bool>(
        &self,
        line: usize,
    ) -> impl Iterator<Item = Square> {
        let n = self.n;
        self.places::<NARROW>(line)
            .map(move |place| match line.checked_sub(n) {
                None => (line as u16, place),
                Some(column) => (place, column as u16),
            })
    }

    #[inline(always)]
    fn places<const NARROW: bool>(&self, line: usize) -> impl Iterator<Item = u16> {
        let words = self.words::<NARROW>();
        (0..words).flat_map(move |word| {
            set_bits(self.open[line * words + word]).map(move |bit| word as u16 * 64 + bit as u16)
        })
    }

    /// How much a queen on `square` would narrow the rest of the board. Each square that she would
    /// close adds the weights of its row and its column, and short lines weigh more.
    #[inline(always)]
    pub(super) fn pressure<const NARROW: bool>(&self, square: Square) -> u32 {
        /// The weight of a line, by its open squares. A line with two weighs the most, because
        /// taking one of them forces a move.
        const WEIGHTS: [u32; 8] = [0, 0, 64, 16, 8, 4, 3, 2];
        let weight = |line: usize| WEIGHTS[(self.counts[line] as usize).min(WEIGHTS.len() - 1)];
        let own = self.lines_through(square);
        let mut total = 0;
        for (kind, line) in own.into_iter().enumerate() {
            for place in self.places::<NARROW>(line) {
                let other = Self::along(kind, square, place);
                if other != square {
                    let [row, column, ..] = self.lines_through(other);
                    total += if kind == 0 { 0 } else { weight(row) };
                    total += if kind == 1 { 0 } else { weight(column) };
                }
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn a_new_board_has_exactly_the_squares_that_are_not_blocked() {
        let mut random = Random::new(1);
        for n in [0, 1, 2, 8, 31, 32, 33, 63, 64, 65, 128, 130] {
            let mut board = Queens::new(n).unwrap();
            for _ in 0..n * n / 3 {
                board.block((random.below(n), random.below(n))).unwrap();
            }
            // Closing those squares one by one must leave nothing.
            let mut squares = OpenSquares::new(&board);
            for (row, column) in (0..n * n).map(|index| (index / n, index % n)) {
                if !board.is_blocked((row, column)) {
                    squares.flip::<false>((row as u16, column as u16), -1);
                }
            }
            assert_eq!(count_ones(&squares.open), 0, "n = {n}");
            assert_eq!(squares.lines_with(0).count(), 2 * n as usize, "n = {n}");
        }
    }
}
