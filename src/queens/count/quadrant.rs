//! Every way to put queens on some columns of a quadrant, grouped by the rows that they use.

use alloc::{collections::TryReserveError, vec::Vec};
use core::mem;

use super::geometry::{Geometry, Half, Lines, Side};
use super::list::List;
use super::simd::Simd;
use crate::support::set_bits::set_bits;

/// A list of placements, grouped by their rows. Each is a word with a bit for each of its diagonals.
#[derive(Debug, Default)]
struct Table {
    words: List,
    /// Where the group for each set of rows starts, by its rank, and where the last ends.
    bounds: Vec<usize>,
}

impl Table {
    #[inline]
    fn with_capacity(words: usize) -> Result<Self, TryReserveError> {
        let words = List::with_capacity(words)?;
        Ok(Self {
            words,
            bounds: Vec::new(),
        })
    }

    #[inline(always)]
    fn group(&self, board: &Geometry, rows: Lines) -> &[u64] {
        let rank = board.rank(rows);
        &self.words[self.bounds[rank]..self.bounds[rank + 1]]
    }

    #[inline]
    fn clear(&mut self, groups: usize) -> Result<(), TryReserveError> {
        self.words.clear();
        self.bounds.clear();
        self.bounds.try_reserve_exact(groups + 1)?;
        self.bounds.push(0);
        Ok(())
    }

    /// Becomes the table of no columns, which has one placement.
    #[inline]
    fn start(&mut self) -> Result<(), TryReserveError> {
        self.clear(1)?;
        self.words.spare(1)?[0] = 0;
        self.words.keep(1);
        self.bounds.push(1);
        Ok(())
    }

    /// Becomes `fewer`, which has `queens - 1` columns, with a queen on `column` too.
    #[inline(always)]
    fn extend(
        &mut self,
        simd: impl Simd,
        board: &Geometry,
        fewer: &Self,
        queens: u32,
        column: u32,
    ) -> Result<(), TryReserveError> {
        self.clear(board.sets(queens).len())?;
        for &rows in board.sets(queens) {
            for row in set_bits(rows) {
                let before = fewer.group(board, rows ^ 1 << row);
                let queen = board.local_diagonals(row, column);
                self.words.add_unions(simd, &[queen], before, 0)?;
            }
            self.bounds.push(self.words.len());
        }
        Ok(())
    }

    /// Becomes `source`, with `change` made to each word.
    #[inline(always)]
    fn copy(&mut self, source: &Self, change: impl Fn(u64) -> u64) -> Result<(), TryReserveError> {
        self.clear(source.bounds.len() - 1)?;
        self.bounds.extend_from_slice(&source.bounds[1..]);
        let len = source.words.len();
        for (copy, &word) in self.words.spare(len)?.iter_mut().zip(&*source.words) {
            *copy = change(word);
        }
        self.words.keep(len);
        Ok(())
    }
}

/// One thread's tables for the four quadrants of its unit.
#[derive(Debug)]
pub(super) struct Quadrants {
    /// The table of each quadrant, by half and side. Its words are signatures.
    current: [[Table; 2]; 2],
    scratch: Table,
    /// By set of columns, the tables met so far. Empty on a large board.
    known: Vec<Option<Table>>,
}

impl Quadrants {
    /// Up to this size, all tables together take a few megabytes, and making them again for each
    /// unit would be much of the work.
    pub(super) const LARGEST_KEPT: u32 = 9;

    /// Reserves `words` for each of five tables.
    #[inline]
    pub(super) fn new(board: &Geometry, words: usize) -> Result<Self, TryReserveError> {
        let table = || Table::with_capacity(words);
        let mut known = Vec::new();
        if board.h <= Self::LARGEST_KEPT {
            known.try_reserve_exact(1 << board.h)?;
            known.resize_with(1 << board.h, || None);
        }
        Ok(Self {
            current: [[table()?, table()?], [table()?, table()?]],
            scratch: table()?,
            known,
        })
    }

    /// Makes a quadrant's table, and says how long it is.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        simd: impl Simd,
        board: &Geometry,
        half: Half,
        side: Side,
        columns: Lines,
    ) -> Result<usize, TryReserveError> {
        let columns = if side == Side::Left {
            columns
        } else {
            board.reversed(columns)
        };
        let table = &mut self.current[half as usize][side as usize];
        let source = match self.known.get_mut(usize::from(columns)) {
            Some(Some(known)) => known,
            slot => {
                self.scratch.start()?;
                for (queens, column) in (1..).zip(set_bits(columns)) {
                    table.extend(simd, board, &self.scratch, queens, column)?;
                    mem::swap(table, &mut self.scratch);
                }
                if let Some(slot) = slot {
                    let mut known = Table::default();
                    known.copy(&self.scratch, |word| word)?;
                    *slot = Some(known);
                }
                &self.scratch
            }
        };
        table.copy(source, board.projection(half, side))?;
        Ok(table.words.len())
    }

    /// The signatures of a quadrant's placements that use `rows`.
    #[inline(always)]
    pub(super) fn get(&self, board: &Geometry, half: Half, side: Side, rows: Lines) -> &[u64] {
        let rows = if half == Half::Top {
            rows
        } else {
            board.reversed(rows)
        };
        self.current[half as usize][side as usize].group(board, rows)
    }
}

#[cfg(test)]
impl Quadrants {
    pub(super) fn peak(&self) -> usize {
        let tables = self.current.as_flattened().iter().chain([&self.scratch]);
        tables.map(|table| table.words.peak()).max().unwrap()
    }
}
