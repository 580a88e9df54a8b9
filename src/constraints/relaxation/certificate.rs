//! Pruning that is exact, whatever errors the simplex has made.
//!
//! The simplex only proposes a multiplier for each row. Those are rounded to integers, and the rows
//! are added up exactly, each on the side that the sign of its multiplier picks. Any multipliers give
//! a true inequality, and good ones give a strong one (Neumaier and Shcherbina 2004). The cost is a
//! column, so propagating that one inequality finds a failure, bounds the cost, and fixes columns by
//! their reduced costs.

use alloc::vec::Vec;
use core::iter::zip;

use super::program::{Column, Row};
use super::simplex::power_of_two;
use crate::constraints::engine::{Conflict, Domains};

/// No multiplier is larger. A row's terms add up to less than 2⁶³, and there are fewer than 2¹⁴ rows,
/// so each sum here is below 2¹²³.
const LARGEST_MULTIPLIER: i64 = 1 << 46;
pub(super) const MOST_ROWS: usize = (1 << 14) - 1;

/// A weighted sum of columns that is at least `least` in every solution.
#[derive(Clone, Default)]
pub(super) struct Certificate {
    terms: Vec<(Column, i128)>,
    least: i128,
    /// The weight of each column while they are added up, and all 0 at other times.
    weights: Vec<i128>,
}

impl Certificate {
    /// Becomes the sum of `rows` times `multipliers`, and returns how many operations that took.
    /// `used` lists the columns that the rows have.
    pub(super) fn combine(
        &mut self,
        rows: &[Row],
        multipliers: &[f64],
        columns: &[Column],
        used: &[u32],
    ) -> usize {
        let largest = multipliers.iter().fold(0.0, |all, one| one.abs().max(all));
        let scale = (LARGEST_MULTIPLIER / 2) as f64 / power_of_two(largest);
        let mut operations = 4 * (rows.len() + used.len());
        self.weights.resize(columns.len(), 0);
        self.least = 0;
        for (row, multiplier) in zip(rows, multipliers).take(MOST_ROWS) {
            let rounded = (multiplier * scale + 0.5_f64.copysign(*multiplier)) as i64;
            let multiplier = i128::from(rounded.clamp(-LARGEST_MULTIPLIER, LARGEST_MULTIPLIER));
            if multiplier != 0 {
                self.least +=
                    multiplier * i128::from(if multiplier > 0 { row.min } else { row.max });
                for &(column, weight) in &row.terms {
                    self.weights[column as usize] += multiplier * i128::from(weight);
                }
                operations += 2 * row.terms.len();
            }
        }
        self.terms.clear();
        for &column in used {
            let weight = core::mem::take(&mut self.weights[column as usize]);
            if weight != 0 {
                self.terms.push((columns[column as usize], weight));
            }
        }
        operations + 12 * self.terms.len()
    }

    /// Removes the values with which the sum could not reach `least`.
    pub(super) fn narrow(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut slack = -self.least;
        for &(column, weight) in &self.terms {
            let (min, max) = column.bounds(domains);
            slack += weight * i128::from(if weight > 0 { max } else { min });
        }
        if slack < 0 {
            return Err(Conflict);
        }
        // Narrowing one column of a variable can narrow another. Its best bound is then no better than
        // the one that the slack was measured from, so the limit below is still true.
        for &(column, weight) in &self.terms {
            let (min, max) = column.bounds(domains);
            if weight.abs() * i128::from(max - min) > slack {
                let reach = (slack / weight.abs()) as i64;
                match weight > 0 {
                    true => column.set_bounds(domains, max - reach, max)?,
                    false => column.set_bounds(domains, min, min + reach)?,
                }
            }
        }
        Ok(())
    }
}
