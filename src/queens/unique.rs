//! Counting the solutions up to the eight rotations and reflections of the board.

use super::error::{Error, at_most};
use super::{Counter, count};
use crate::support::set_bits::set_bits;
use crate::{Budget, Count, Meter, Stop};

/// The number of solutions of the open board that differ by more than a rotation or reflection.
///
/// It takes little longer than [`count`].
///
/// # Errors
///
/// As [`count`].
///
/// ```
/// assert_eq!(backtrail::queens::count_unique(8), Ok(12));
/// ```
#[inline]
pub fn count_unique(n: u32) -> Result<u128, Error> {
    unique_from_total(n, count(n)?, &mut Budget::unlimited()).map(Count::so_far)
}

/// The count up to symmetry, from the `total` of a [`Counter`] or of its merged shards.
///
/// It searches on one thread for the solutions that a half or a quarter turn leaves as they are. A
/// step is a node of those searches. A call that stops gives a lower bound and keeps nothing, so
/// the next begins afresh.
///
/// # Errors
///
/// If `n` is above [`Counter::MAX`], or `total` cannot be right. That test catches about seven
/// wrong totals in eight.
///
/// ```
/// use backtrail::{Budget, Count, queens};
///
/// let unique = queens::unique_from_total(12, 14_200, &mut Budget::unlimited())?;
/// assert_eq!(unique, Count::Exact(1787));
/// # Ok::<(), queens::Error>(())
/// ```
#[inline]
pub fn unique_from_total(n: u32, total: u128, budget: &mut Budget) -> Result<Count, Error> {
    at_most(n, Counter::MAX, "counting")?;
    // By Burnside's lemma, the answer is the mean over the eight symmetries of the number of
    // solutions that each leaves as they are. The identity leaves all `total` of them.
    match kept_by_other_symmetries(n, &mut budget.meter()) {
        Err(stop) => Ok(Count::AtLeast(total.div_ceil(8), stop)),
        Ok(kept) => (total.checked_add(kept))
            .filter(|sum| sum % 8 == 0 && kept.div_ceil(7) <= total)
            .map(|sum| Count::Exact(sum / 8))
            .ok_or(Error::WrongTotal { n, total }),
    }
}

/// Counts the solutions that each of the seven other symmetries leaves as they are, and adds up.
#[inline]
fn kept_by_other_symmetries(n: u32, meter: &mut Meter) -> Result<u128, Stop> {
    if n < 2 {
        return Ok(7);
    }
    // A queen and her mirror image attack each other, so no reflection leaves a solution as it is.
    // That leaves the half turn and the two quarter turns.
    Ok(kept_by_turn::<2>(n, meter)? + 2 * kept_by_turn::<4>(n, meter)?)
}

/// Counts the solutions that a turn of 1 / `ORDER` keeps.
fn kept_by_turn<const ORDER: u32>(n: u32, meter: &mut Meter) -> Result<u128, Stop> {
    let mut start = Taken {
        n,
        ..Taken::default()
    };
    if n % 2 == 1 {
        start.add(n / 2, n / 2);
    }
    if start.rows.count_ones() % ORDER != n % ORDER {
        return Ok(0);
    }
    // Only the left half of the first row is tried. The right half gives the mirror images.
    Ok(2 * u128::from(start.completions::<ORDER>((1 << (n / 2)) - 1, meter)?))
}

/// The lines that have a queen.
#[derive(Clone, Copy, Default)]
struct Taken {
    n: u32,
    rows: u64,
    columns: u64,
    sums: u64,
    differences: u64,
}

impl Taken {
    #[inline]
    fn free_columns(&self, row: u32) -> u64 {
        let attacked = self.columns | self.sums >> row | self.differences >> (self.n - 1 - row);
        !attacked & ((1 << self.n) - 1)
    }

    /// Adds a queen, and says whether she is safe.
    #[inline]
    fn add(&mut self, row: u32, column: u32) -> bool {
        let safe = self.rows >> row & 1 == 0 && self.free_columns(row) >> column & 1 == 1;
        self.rows |= 1 << row;
        self.columns |= 1 << column;
        self.sums |= 1 << (row + column);
        self.differences |= 1 << (column + self.n - 1 - row);
        safe
    }

    /// Tries each of `choices` in the first empty row, together with its images under the turn.
    fn completions<const ORDER: u32>(&self, choices: u64, meter: &mut Meter) -> Result<u64, Stop> {
        meter.step()?;
        let (row, last) = (self.rows.trailing_ones(), self.n - 1);
        if row > last {
            return Ok(1);
        }
        let mut solutions = 0;
        for column in set_bits(choices & self.free_columns(row)) {
            let mut next = *self;
            let safe = next.add(row, column)
                && next.add(last - row, last - column)
                && (ORDER == 2 || next.add(column, last - row) && next.add(last - column, row));
            if safe {
                solutions += next.completions::<ORDER>(u64::MAX, meter)?;
            }
        }
        Ok(solutions)
    }
}
