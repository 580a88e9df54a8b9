//! The tables that make a repair of queens cheap.

use alloc::{vec, vec::Vec};

use super::line_counts::LineCounts;
use crate::Random;
use crate::queens::grid::Bits;
use crate::support::least::Least;

/// How many unused columns a row of an open board tries before it settles for an attacked one.
const GREEDY_TRIES: u32 = 128;
/// How many of those tries are drawn at a time.
const BATCH: usize = 64;
/// How many columns a repair samples before it scans them all.
const SAMPLES: u32 = 64;
/// How many empty columns are remembered.
const LISTED_COLUMNS: usize = 256;
/// The largest filter of crowded lines, in bits: small enough for the fastest cache.
const FILTER_BITS: usize = 1 << 16;

/// A queen in every row, some perhaps attacking: the assignment of
/// [`Queens`](crate::queens::Queens) as a [`Repair`](crate::Repair).
///
/// It takes 9 bytes a queen, and 4 more for each that is attacked.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// // Four queens in one column make six attacking pairs.
/// let queens = Queens::new(4)?;
/// let mut placement = queens.blank();
/// (0..4).for_each(|row| queens.initialize(&mut placement, row, 0));
/// assert_eq!(queens.conflicts(&placement), 6);
/// queens.assign(&mut placement, 1, 3);
/// assert_eq!(queens.conflicts(&placement), 3);
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone)]
pub struct Placement {
    /// The column of each row's queen. While the rows are being initialized, the entries of the
    /// later rows hold the unused columns. Each of those is XORed with its index, so that fresh
    /// zeroed memory already lists every column.
    pub(super) columns: Vec<u32>,
    /// Indices of unused columns that were drawn ahead.
    draws: Vec<u32>,
    pub(super) lines: LineCounts,
    pub(super) attacking_pairs: u64,
    pub(super) attacked_rows: Vec<u32>,
    /// Some of the empty columns, and at least one if there are any.
    pub(super) empty_columns: Vec<u32>,
    /// Whether `empty_columns` may lack some.
    more_empty_columns: bool,
    /// A filter of the lines that got a second queen while the rows were initialized. A line has
    /// the bit of its number modulo the size, so a clear bit proves that it has at most one.
    crowded: Bits,
    crowded_mask: usize,
}

impl Placement {
    #[inline]
    pub(super) fn new(n: u32) -> Self {
        let filter_bits = (5 * n as usize).next_power_of_two().min(FILTER_BITS);
        Self {
            columns: vec![0; n as usize],
            draws: Vec::new(),
            lines: LineCounts::new(n),
            attacking_pairs: 0,
            attacked_rows: Vec::new(),
            empty_columns: Vec::new(),
            more_empty_columns: false,
            crowded: Bits::new(filter_bits),
            crowded_mask: filter_bits - 1,
        }
    }

    /// Takes a random unused column, with free diagonals if one turns up.
    ///
    /// Every try is a fresh draw. Keeping a failed column for the next row would suit the cache,
    /// but it spreads the queens so evenly that the long diagonals run out.
    #[inline]
    pub(super) fn take_unused_column(&mut self, row: u32, random: &mut Random) -> u32 {
        let unused = self.columns.len() as u32 - row;
        let mut index = row;
        for _ in 0..GREEDY_TRIES.min(2 * unused) {
            index = self.draw_unused(row, random);
            if self.lines.diagonals_are_free((row, self.unused(index))) {
                break;
            }
        }
        let column = self.unused(index);
        self.columns[index as usize] = self.unused(row) ^ index;
        column
    }

    #[inline]
    fn unused(&self, index: u32) -> u32 {
        self.columns[index as usize] ^ index
    }

    /// A random index from `row` up.
    #[inline]
    fn draw_unused(&mut self, row: u32, random: &mut Random) -> u32 {
        loop {
            match self.draws.pop() {
                Some(index) if index >= row => return index,
                Some(_) => {}
                None => self.draw_ahead(row, random),
            }
        }
    }

    /// Draws a batch and reads what its tries will read, so that their cache misses overlap.
    #[inline]
    fn draw_ahead(&mut self, row: u32, random: &mut Random) {
        let unused = self.columns.len() as u32 - row;
        (self.draws).extend((0..unused.min(BATCH as u32)).map(|_| row + random.below(unused)));
        let mut columns = [0; BATCH];
        for (column, &index) in columns.iter_mut().zip(&self.draws) {
            *column = self.unused(index);
        }
        let columns = columns[..self.draws.len()].iter();
        let free = columns.map(|&column| u32::from(self.lines.diagonals_are_free((row, column))));
        core::hint::black_box(free.sum::<u32>());
    }

    /// Gives the next row its queen.
    #[inline]
    pub(super) fn add_queen(&mut self, row: u32, column: u32) {
        self.columns[row as usize] = column;
        for line in self.lines.through((row, column)) {
            let others = self.lines.add(line);
            if others > 0 {
                self.attacking_pairs += u64::from(others);
                self.crowded.insert(line & self.crowded_mask);
            }
        }
        if row + 1 == self.columns.len() as u32 {
            self.survey();
        }
    }

    /// Lists the attacked rows and the empty columns, once every row has its queen.
    #[inline]
    fn survey(&mut self) {
        if self.attacking_pairs == 0 {
            return;
        }
        // On a huge board the filter spares three cache misses a queen.
        let suspect = |line: &usize| self.crowded.contains(line & self.crowded_mask);
        let attacked = (0..).zip(self.columns.iter().copied()).filter(|&square| {
            self.lines.through(square).iter().any(suspect) && self.lines.load(square) > 3
        });
        self.attacked_rows = attacked.map(|(row, _)| row).collect();
        self.attacked_rows.shrink_to_fit();
        self.list_empty_columns();
    }

    #[inline]
    fn list_empty_columns(&mut self) {
        (self.empty_columns).extend(self.lines.empty_columns().take(LISTED_COLUMNS));
        self.more_empty_columns = self.empty_columns.len() == LISTED_COLUMNS;
    }

    /// One of the least attacked other squares of `row`, each as likely, if a sample shows one.
    ///
    /// Only an empty column can be safe. If none is, a square with one attacker is a best one, and
    /// those are common.
    #[inline]
    pub(super) fn sample_best_column(&self, row: u32, random: &mut Random) -> Option<u32> {
        if self.more_empty_columns {
            return None;
        }
        let has_load = |load| move |&column: &u32| self.lines.load((row, column)) == load;
        let mut safe = Least::new();
        for column in self.empty_columns.iter().copied().filter(has_load(0)) {
            safe.offer(0, column, random);
        }
        let n = self.columns.len() as u32;
        (safe.into_item()).or_else(|| (0..SAMPLES).map(|_| random.below(n)).find(has_load(1)))
    }

    /// Moves the queen of `row` to the column `to`.
    ///
    /// If one of her new lines had a single queen, that queen is now attacked. Finding her row
    /// costs a pass over all the queens.
    #[inline]
    pub(super) fn move_queen(&mut self, row: u32, to: u32) {
        let from = self.columns[row as usize];
        if from == to {
            return;
        }
        for line in self.lines.through((row, from)) {
            self.attacking_pairs -= u64::from(self.lines.remove(line));
        }
        for (direction, line) in self.lines.through((row, to)).into_iter().enumerate() {
            let others = self.lines.add(line);
            self.attacking_pairs += u64::from(others);
            if others == 1 {
                // Her old square is on none of these lines, so she is not found herself.
                let slope = [0, u32::MAX, 1][direction];
                let other = queen_on_line(&self.columns, (row, to), slope);
                other.into_iter().for_each(|row| self.suspect(row));
            }
        }
        self.columns[row as usize] = to;
        self.suspect(row);
        let (lines, columns) = (&self.lines, &self.columns);
        (self.attacked_rows).retain(|&row| lines.load((row, columns[row as usize])) > 3);
        self.update_empty_columns(from, to);
    }

    /// Lists `row` as attacked. The caller then drops the listed rows that are not.
    #[inline]
    fn suspect(&mut self, row: u32) {
        if !self.attacked_rows.contains(&row) {
            self.attacked_rows.push(row);
        }
    }

    #[inline]
    fn update_empty_columns(&mut self, left: u32, entered: u32) {
        self.empty_columns.retain(|&column| column != entered);
        if self.lines.count(left as usize) == 0 {
            if self.empty_columns.len() < LISTED_COLUMNS {
                self.empty_columns.push(left);
            } else {
                self.more_empty_columns = true;
            }
        }
        if self.empty_columns.is_empty() && self.more_empty_columns {
            self.list_empty_columns();
        }
    }
}

/// The first row whose queen is on the line through a square that gains `slope` columns a row,
/// modulo 2³².
#[inline]
fn queen_on_line(columns: &[u32], (row, column): (u32, u32), slope: u32) -> Option<u32> {
    const CHUNK: u32 = 64;
    let column_in = |other: u32| column.wrapping_add(other.wrapping_sub(row).wrapping_mul(slope));
    let offsets: [u32; CHUNK as usize] = core::array::from_fn(|at| slope.wrapping_mul(at as u32));
    let mut chunks = (0..)
        .step_by(CHUNK as usize)
        .zip(columns.chunks(CHUNK as usize));
    chunks.find_map(|(first, chunk)| {
        let target = column_in(first);
        let hits = || (chunk.iter().zip(&offsets)).map(|(c, &by)| c.wrapping_sub(by) == target);
        // A fold has no early exit, so it compiles to vector compares.
        let any = hits().fold(false, |any, hit| any | hit);
        any.then(|| first + hits().take_while(|&hit| !hit).count() as u32)
    })
}

debug_as!([] Placement, |self| { n: self.columns.len(), attacking_pairs: self.attacking_pairs });
