//! The inverse of a basis: sparse LU factors, and one more factor for each pivot since.
//!
//! Each column of the basis is known by the row in which it has its pivot, so nothing is permuted.
//! A slack is a unit column with its pivot in its own row, and needs no factor.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use super::{Entry, NEGLIGIBLE};
use crate::support::lists::Lists;

/// A pivot must be at least this share of the largest entry that could take its place.
const THRESHOLD: f64 = 0.1;
/// A column with no larger entry left depends on the columns before it.
const SMALLEST_PIVOT: f64 = 1e-9;
/// Factoring cannot pause, so after this many operations it leaves out the remaining columns.
const MOST_OPERATIONS: usize = 1 << 24;

/// A product of matrices, each of which differs from the identity in one column.
#[derive(Default)]
struct Etas {
    /// The row of each one's pivot, and 1 over the pivot.
    pivots: Vec<(u32, f64)>,
    others: Lists<Entry>,
}

impl Etas {
    fn push(&mut self, row: u32, pivot: f64, others: impl Iterator<Item = Entry>) {
        self.pivots.push((row, 1.0 / pivot));
        self.others.push(others);
    }

    fn size(&self) -> usize {
        2 * self.pivots.len() + self.others.values().len()
    }

    #[inline(always)]
    fn solve(&self, number: usize, vector: &mut [f64]) {
        let (row, reciprocal) = self.pivots[number];
        if vector[row as usize] != 0.0 {
            let value = flushed(vector[row as usize] * reciprocal);
            vector[row as usize] = value;
            for &(other, entry) in self.others.get(number) {
                vector[other as usize] -= entry * value;
            }
        }
    }

    #[inline(always)]
    fn solve_transposed(&self, number: usize, vector: &mut [f64]) {
        let (row, reciprocal) = self.pivots[number];
        let others = self.others.get(number).iter();
        let known: f64 = others
            .map(|&(other, entry)| entry * vector[other as usize])
            .sum();
        vector[row as usize] = flushed((vector[row as usize] - known) * reciprocal);
    }
}

/// 0 for what is probably the rounding error of a 0, so that vectors stay sparse.
#[inline(always)]
fn flushed(value: f64) -> f64 {
    if value.abs() < NEGLIGIBLE { 0.0 } else { value }
}

#[derive(Default)]
pub(super) struct Factors {
    lower: Etas,
    upper: Etas,
    updates: Etas,
    /// How many operations it took to factor.
    pub(super) operations: usize,
}

impl Factors {
    /// Factors the basis that has `columns`, and a slack in each row that is not `open`.
    ///
    /// Returns the row of each column's pivot. A column with none is left out, and slacks take the
    /// rows that are left over. It eliminates a column at a time (Gilbert and Peierls 1988).
    pub(super) fn new(columns: &[&[Entry]], mut open: Vec<bool>) -> (Self, Vec<Option<u32>>) {
        let (mut factors, mut pivots) = (Self::default(), vec![None; columns.len()]);
        let mut pattern = Pattern::new(columns, &open);
        let mut column = Scattered::new(open.len());
        // For each row, the factor of `lower` that has its pivot there.
        let mut eliminators = vec![None; open.len()];
        for (number, planned) in pattern.order() {
            factors.operations += column.eliminate(columns[number], &factors.lower, &eliminators);
            if factors.operations > MOST_OPERATIONS {
                break;
            }
            let entries = |wanted: bool| {
                let open = &open;
                column
                    .entries()
                    .filter(move |entry| open[entry.0 as usize] == wanted)
            };
            let largest = entries(true).fold(0.0, |all, entry| entry.1.abs().max(all));
            let is_stable = |entry: &Entry| match planned {
                Some(row) => entry.0 == row,
                None => entry.1.abs() >= SMALLEST_PIVOT.max(THRESHOLD * largest),
            };
            let candidates = entries(true).filter(is_stable);
            let Some((row, pivot)) =
                candidates.min_by_key(|entry| pattern.row_counts[entry.0 as usize])
            else {
                continue;
            };
            factors.upper.push(row, pivot, entries(false));
            let below = entries(true).filter(|entry| entry.0 != row);
            if below.clone().next().is_some() {
                eliminators[row as usize] = Some(factors.lower.pivots.len());
                (factors.lower).push(row, 1.0, below.map(|(other, entry)| (other, entry / pivot)));
            }
            (open[row as usize], pivots[number]) = (false, Some(row));
        }
        (factors, pivots)
    }

    /// About how many operations a solve takes at most.
    pub(super) fn size(&self) -> usize {
        self.lower.size() + self.upper.size() + self.updates.size()
    }

    /// Whether factoring afresh would be quicker from here on, or is due for accuracy.
    pub(super) fn are_worn(&self) -> bool {
        let count = self.updates.pivots.len();
        count >= 100 || count * self.updates.size() > 8 * self.operations + 4000
    }

    /// Notes that the pivot of `row` now belongs to another column, which solves to `solved`.
    pub(super) fn update(&mut self, row: usize, solved: &[Entry], pivot: f64) {
        let others = solved.iter().filter(|entry| entry.0 as usize != row);
        self.updates.push(row as u32, pivot, others.copied());
    }

    /// Multiplies a column by the inverse.
    pub(super) fn solve(&self, vector: &mut [f64]) {
        let Self {
            lower,
            upper,
            updates,
            ..
        } = self;
        (0..lower.pivots.len()).for_each(|number| lower.solve(number, vector));
        (0..upper.pivots.len())
            .rev()
            .for_each(|number| upper.solve(number, vector));
        (0..updates.pivots.len()).for_each(|number| updates.solve(number, vector));
    }

    /// Multiplies a row by the inverse.
    pub(super) fn solve_transposed(&self, vector: &mut [f64]) {
        let Self {
            lower,
            upper,
            updates,
            ..
        } = self;
        (0..updates.pivots.len())
            .rev()
            .for_each(|number| updates.solve_transposed(number, vector));
        (0..upper.pivots.len()).for_each(|number| upper.solve_transposed(number, vector));
        (0..lower.pivots.len())
            .rev()
            .for_each(|number| lower.solve_transposed(number, vector));
    }
}

/// Where the entries of the open rows are, to find an order of elimination that adds few.
struct Pattern {
    rows_of: Lists<u32>,
    columns_of: Lists<u32>,
    /// How many entries each has among the rows and columns that are left, or 0 once it is taken.
    row_counts: Vec<u32>,
    column_counts: Vec<u32>,
}

impl Pattern {
    fn new(columns: &[&[Entry]], open: &[bool]) -> Self {
        let (mut rows_of, mut cells) = (Lists::default(), Vec::new());
        for (number, column) in (0..).zip(columns) {
            let rows = column
                .iter()
                .map(|entry| entry.0)
                .filter(|&row| open[row as usize]);
            cells.extend(rows.clone().map(|row| (row, number)));
            rows_of.push(rows);
        }
        let columns_of = Lists::grouped(open.len(), cells.iter().copied());
        let counts = |lists: &Lists<u32>| {
            (0..lists.len())
                .map(|at| lists.get(at).len() as u32)
                .collect()
        };
        Self {
            row_counts: counts(&columns_of),
            column_counts: counts(&rows_of),
            rows_of,
            columns_of,
        }
    }

    /// The columns in order. First come those that are alone in a row or have one entry, each with
    /// the row of its pivot, as they add no entries. The others follow, shortest first.
    fn order(&mut self) -> Vec<(usize, Option<u32>)> {
        let by_columns = peel(
            (&self.rows_of, &mut self.column_counts),
            (&self.columns_of, &mut self.row_counts),
        );
        let by_rows = peel(
            (&self.columns_of, &mut self.row_counts),
            (&self.rows_of, &mut self.column_counts),
        );
        let singletons = by_columns
            .into_iter()
            .chain(by_rows.into_iter().map(|(row, column)| (column, row)));
        let mut rest = Vec::from_iter(
            (0..self.column_counts.len()).filter(|&column| self.column_counts[column] > 0),
        );
        rest.sort_by_key(|&column| self.column_counts[column]);
        (singletons.map(|(column, row)| (column as usize, Some(row))))
            .chain(rest.into_iter().map(|column| (column, None)))
            .collect()
    }
}

/// The rows or the columns: what each crosses, and how many of those are left.
type Lines<'a> = (&'a Lists<u32>, &'a mut Vec<u32>);

/// Takes each line that has one entry left together with the line that crosses it there.
fn peel((lines, counts): Lines<'_>, (crossing, crossing_counts): Lines<'_>) -> Vec<(u32, u32)> {
    let mut singletons =
        Vec::from_iter((0..counts.len() as u32).filter(|&line| counts[line as usize] == 1));
    let mut pairs = Vec::new();
    while let Some(line) = singletons.pop() {
        let mut crossers = lines.get(line as usize).iter();
        if let Some(&crosser) = crossers.find(|&&crosser| crossing_counts[crosser as usize] > 0) {
            pairs.push((line, crosser));
            crossing_counts[crosser as usize] = 0;
            for &other in crossing.get(crosser as usize) {
                counts[other as usize] = counts[other as usize].saturating_sub(1);
                singletons.extend((counts[other as usize] == 1).then_some(other));
            }
        }
    }
    pairs
}

/// A column as a dense vector, with a list of the rows that may not be 0.
struct Scattered {
    values: Vec<Option<f64>>,
    rows: Vec<u32>,
    /// The factors of `lower` that are still to be applied, earliest first.
    due: BinaryHeap<Reverse<usize>>,
}

impl Scattered {
    fn new(rows: usize) -> Self {
        Self {
            values: vec![None; rows],
            rows: Vec::new(),
            due: BinaryHeap::new(),
        }
    }

    fn value(&self, row: u32) -> f64 {
        self.values[row as usize].unwrap_or(0.0)
    }

    fn entries(&self) -> impl Iterator<Item = Entry> + Clone {
        let entries = self.rows.iter().map(|&row| (row, self.value(row)));
        entries.filter(|entry| entry.1.abs() >= NEGLIGIBLE)
    }

    /// Becomes `column` after the eliminations so far, and returns how many operations that took.
    fn eliminate(
        &mut self,
        column: &[Entry],
        lower: &Etas,
        eliminators: &[Option<usize>],
    ) -> usize {
        self.rows
            .drain(..)
            .for_each(|row| self.values[row as usize] = None);
        let (mut next, mut operations) = (Some((1.0, column)), 0);
        while let Some((factor, entries)) = next {
            for &(row, entry) in entries {
                if self.values[row as usize].is_none() {
                    self.rows.push(row);
                    self.due.extend(eliminators[row as usize].map(Reverse));
                }
                self.values[row as usize] = Some(self.value(row) + factor * entry);
            }
            operations += 8 + 2 * entries.len();
            next = (self.due.pop()).map(|Reverse(number)| {
                (
                    -self.value(lower.pivots[number].0),
                    lower.others.get(number),
                )
            });
        }
        operations + 8 * self.rows.len()
    }
}
