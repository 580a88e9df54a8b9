//! Solutions up to the eight rotations and reflections of the board.

use alloc::{vec, vec::Vec};
use core::iter::FusedIterator;

use super::error::{Error, at_most};
use super::{Counter, Queens, Solution, count};
use crate::walk::{Solutions, Walk};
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
pub fn count_unique(n: u32) -> Result<u128, Error> {
    unique_from_total(n, count(n)?, &mut Budget::unlimited()).map(Count::so_far)
}

/// The count up to symmetry, from the `total` of a [`Counter`] or of its merged shards.
///
/// It searches on one thread for the solutions that a half or a quarter turn leaves as they are. A
/// step is a node of those searches. A call that stops gives a lower bound, and keeps nothing.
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
pub fn unique_from_total(n: u32, total: u128, budget: &mut Budget) -> Result<Count, Error> {
    at_most(n, Counter::MAX, "counting")?;
    // Burnside's lemma: the classes are the mean number of solutions that a symmetry keeps.
    match kept_by_other_symmetries(n, &mut budget.meter()) {
        Err(stop) => Ok(Count::AtLeast(total.div_ceil(8), stop)),
        Ok(kept) => (total.checked_add(kept))
            .filter(|sum| sum % 8 == 0 && kept.div_ceil(7) <= total)
            .map(|sum| Count::Exact(sum / 8))
            .ok_or(Error::WrongTotal { n, total }),
    }
}

/// The solutions that each symmetry but the identity keeps, added up.
fn kept_by_other_symmetries(n: u32, meter: &mut Meter) -> Result<u128, Stop> {
    if n < 2 {
        return Ok(7);
    }
    // No reflection keeps two queens that don't attack each other.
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
    // The mirror images have their first queen in the other half of the row.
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
    fn free_columns(&self, row: u32) -> u64 {
        let attacked = self.columns | self.sums >> row | self.differences >> (self.n - 1 - row);
        !attacked & ((1 << self.n) - 1)
    }

    /// Adds a queen, and says whether she is safe.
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
        let (mut choices, mut solutions) = (choices & self.free_columns(row), 0);
        while choices != 0 {
            let column = choices.trailing_zeros();
            choices &= choices - 1;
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

impl Solution {
    /// The least of this solution's eight rotations and reflections, comparing columns from the top.
    /// Two solutions are images of each other exactly if they have the same canonical form.
    ///
    /// ```
    /// use backtrail::queens::Solution;
    ///
    /// let solution = Solution::new(vec![2, 0, 3, 1])?;
    /// assert_eq!(solution.canonical().columns(), [1, 3, 0, 2]);
    /// # Ok::<(), backtrail::queens::Fault>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        let rows = transposed(self.columns());
        let least = images(self.columns(), &rows).min_by(|a, b| a.clone().cmp(b.clone()));
        Self::trusted(least.into_iter().flatten().collect())
    }

    fn is_canonical(&self) -> bool {
        let columns = self.columns();
        images(columns, &transposed(columns)).all(|image| image.ge(columns.iter().copied()))
    }
}

/// The row of the queen in each column.
fn transposed(columns: &[u32]) -> Vec<u32> {
    let mut rows = vec![0; columns.len()];
    for (row, &column) in (0..).zip(columns) {
        rows[column as usize] = row;
    }
    rows
}

/// The columns of each of the eight images.
fn images<'a>(
    columns: &'a [u32],
    rows: &'a [u32],
) -> impl Iterator<Item = impl Iterator<Item = u32> + Clone> {
    let n = columns.len();
    (0..8).map(move |symmetry| {
        let [transpose, flip, mirror] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let source = if transpose { rows } else { columns };
        (0..n).map(move |row| {
            let column = source[if flip { n - 1 - row } else { row }];
            if mirror {
                n as u32 - 1 - column
            } else {
                column
            }
        })
    })
}

/// The [canonical](Solution::canonical) solutions of the open board in rising order, each found only
/// when it is asked for.
///
/// # Errors
///
/// If `n` is above [`Queens::MAX_CONSTRAINED`]. The search is row by row, so from about n = 32 even
/// the first solution is slow to come.
///
/// ```
/// use backtrail::queens;
///
/// let all: Vec<_> = queens::canonical_solutions(5)?.map(|s| s.into_columns()).collect();
/// assert_eq!(all, [[0, 2, 4, 1, 3], [1, 4, 2, 0, 3]]);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn canonical_solutions(n: u32) -> Result<CanonicalSolutions, Error> {
    at_most(n, Queens::MAX_CONSTRAINED, "backtracking")?;
    let solutions = Walk::new(Queens::new(n)?).solutions();
    Ok(CanonicalSolutions {
        solutions,
        done: false,
    })
}

/// The iterator of [`canonical_solutions`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct CanonicalSolutions {
    solutions: Solutions<Queens>,
    done: bool,
}

impl Iterator for CanonicalSolutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        // From the middle of the first row on, every solution has a lesser image.
        let n = self.solutions.walk().problem().n();
        let is_late = |solution: &Solution| n > 1 && solution.columns()[0] >= n / 2;
        while !self.done {
            match self.solutions.next().filter(|solution| !is_late(solution)) {
                Some(solution) if solution.is_canonical() => return Some(solution),
                Some(_) => {}
                None => self.done = true,
            }
        }
        None
    }
}

impl FusedIterator for CanonicalSolutions {}
