//! Blocked queens, fewest options first, by the library and as a recursion written by hand.

use backtrail::prelude::*;
use backtrail::queens::Queens;

/// The column of each row's queen if there is a solution, and the nodes entered.
pub type Answer = (Option<Vec<u32>>, u64);

pub fn by_library(queens: &Queens) -> Answer {
    let mut run = DepthFirst::new().run(queens.fewest_first().unwrap());
    let found = run.resume(&mut Budget::unlimited()).found();
    let columns = found.map(|solution| solution.columns().to_vec());
    (columns, run.stats().steps)
}

/// The same choices in the same order. It uses the library only to read which squares are blocked.
pub fn by_hand(queens: &Queens) -> Answer {
    let n = queens.n() as usize;
    assert!(n <= SIDE && queens.placed().next().is_none());
    let mut board = Board {
        rows: [0; 64],
        columns: [0; 64],
        sums: [0; 128],
        differences: [0; 128],
        counts: [FILLED; 128],
        closed: Vec::with_capacity(n * n),
        queens: vec![0; n],
        nodes: 0,
    };
    board.counts[..n].fill(0);
    board.counts[SIDE..SIDE + n].fill(0);
    for (row, column) in (0..n * n).map(|square| (square / n, square % n)) {
        if !queens.is_blocked((row as u32, column as u32)) {
            board.flip((row, column));
            board.counts[row] += 1;
            board.counts[SIDE + column] += 1;
        }
    }
    (board.solve().then_some(board.queens), board.nodes)
}

const SIDE: usize = 48;
/// The count of a line that has its queen.
const FILLED: u8 = u8::MAX;

type Square = (usize, usize);

/// Each line has a bit for each of its open squares: a row by column, and the others by row. The
/// arrays are rounded up to powers of two, so that a masked index needs no bounds check.
struct Board {
    rows: [u64; 64],
    columns: [u64; 64],
    sums: [u64; 128],
    differences: [u64; 128],
    /// The open squares of each row, and from `SIDE` on those of each column.
    counts: [u8; 128],
    /// The squares that queens have closed, in order.
    closed: Vec<(u8, u8)>,
    queens: Vec<u32>,
    nodes: u64,
}

impl Board {
    fn solve(&mut self) -> bool {
        self.nodes += 1;
        let fewest = (self.counts[..2 * SIDE].iter()).fold(FILLED, |least, &it| least.min(it));
        if fewest == 0 || fewest == FILLED {
            return fewest == FILLED;
        }
        let line = self.choose_line(fewest);
        if fewest == 1 {
            let only = self.squares_in(line).next().unwrap();
            return self.solve_with(only);
        }
        let mut squares = [(0, 0); SIDE];
        let squares = &mut squares[..usize::from(fewest)];
        for (slot, (row, column)) in squares.iter_mut().zip(self.squares_in(line)) {
            *slot = (row as u8, column as u8);
        }
        // The library's fixed order with no pattern.
        squares.sort_unstable_by_key(|&(row, column)| {
            let mixed =
                (u64::from(row) << 16 | u64::from(column)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        });
        (squares.iter()).any(|&(row, column)| self.solve_with((row.into(), column.into())))
    }

    fn solve_with(&mut self, queen @ (row, column): Square) -> bool {
        let (mark, counts) = (self.closed.len(), self.counts);
        self.queens[row] = column as u32;
        self.close(queen);
        let [in_row, in_column, in_sum, in_difference] = self.lines_through(queen);
        ones(in_row).for_each(|other| self.close((row, other)));
        ones(in_column).for_each(|other| self.close((other, column)));
        ones(in_sum).for_each(|other| self.close((other, row + column - other)));
        ones(in_difference).for_each(|other| self.close((other, column + other - row)));
        (self.counts[row], self.counts[SIDE + column]) = (FILLED, FILLED);
        if self.solve() {
            return true;
        }
        for index in mark..self.closed.len() {
            let (row, column) = self.closed[index];
            self.flip((row.into(), column.into()));
        }
        self.closed.truncate(mark);
        self.counts = counts;
        false
    }

    #[inline(always)]
    fn close(&mut self, square @ (row, column): Square) {
        self.flip(square);
        self.counts[row % 64] -= 1;
        self.counts[SIDE + column % 64] -= 1;
        self.closed.push((row as u8, column as u8));
    }

    #[inline(always)]
    fn flip(&mut self, (row, column): Square) {
        let (row, column) = (row % 64, column % 64);
        self.rows[row] ^= 1 << column;
        self.columns[column] ^= 1 << row;
        self.sums[row + column] ^= 1 << row;
        self.differences[64 + row - column] ^= 1 << row;
    }

    #[inline(always)]
    fn lines_through(&self, (row, column): Square) -> [u64; 4] {
        let (row, column) = (row % 64, column % 64);
        let (sum, difference) = (self.sums[row + column], self.differences[64 + row - column]);
        [self.rows[row], self.columns[column], sum, difference]
    }

    fn squares_in(&self, line: usize) -> impl Iterator<Item = Square> + use<> {
        let column = line.checked_sub(SIDE);
        let places = column.map_or_else(|| self.rows[line], |column| self.columns[column]);
        ones(places).map(move |place| column.map_or((line, place), |column| (place, column)))
    }

    /// One of the lines with the `fewest` open squares. If they are short, it is the one whose
    /// squares press hardest on the rest of the board.
    fn choose_line(&self, fewest: u8) -> usize {
        // Sixteen counts at a time, which compiles to one vector comparison.
        let chunks = self.counts[..2 * SIDE]
            .as_chunks::<16>()
            .0
            .iter()
            .enumerate();
        let mut lines = chunks.flat_map(|(index, chunk)| {
            let equal = (0..16).fold(0u16, |mask, at| mask | u16::from(chunk[at] == fewest) << at);
            ones(equal.into()).map(move |at| 16 * index + at)
        });
        let pressure = |&line: &usize| -> u64 {
            let squares = self.squares_in(line);
            squares.map(|square| self.pressure(square) + 1).product()
        };
        match fewest {
            2..=4 => lines.max_by_key(pressure).unwrap(),
            _ => lines.next().unwrap(),
        }
    }

    /// Adds up the lines that a queen here would take a square from, the short ones weighing most.
    #[inline(always)]
    fn pressure(&self, queen @ (row, column): Square) -> u64 {
        const WEIGHTS: [u8; 256] = {
            let mut weights = [2; 256];
            let (short, mut count) = ([0, 0, 64, 16, 8, 4, 3], 0);
            while count < short.len() {
                weights[count] = short[count];
                count += 1;
            }
            weights
        };
        let weight = |line: usize| u64::from(WEIGHTS[usize::from(self.counts[line % 128])]);
        let both = |row, column| weight(row) + weight(SIDE + column);
        let [in_row, in_column, in_sum, in_difference] = self.lines_through(queen);
        let mut total = 0;
        ones(in_row ^ 1 << column).for_each(|other| total += weight(SIDE + other));
        ones(in_column ^ 1 << row).for_each(|other| total += weight(other));
        ones(in_sum ^ 1 << row).for_each(|other| total += both(other, row + column - other));
        ones(in_difference ^ 1 << row).for_each(|other| total += both(other, column + other - row));
        total
    }
}

fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(lowest)
    })
}
