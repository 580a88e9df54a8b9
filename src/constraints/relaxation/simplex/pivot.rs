//! One exchange of the dual simplex method: a basic variable that breaks a bound leaves the basis.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;
use core::mem;

use super::factors::Factors;
use super::{Entry, NEGLIGIBLE, Simplex, TOLERANCE};

/// A reduced cost may have the wrong sign by this much, for the sake of a larger pivot (Harris 1973).
pub(super) const DUAL_TOLERANCE: f64 = 1e-9;
const SMALLEST_PIVOT: f64 = 1e-9;
/// The pivot is computed by row and by column. If those differ by this share, the factors are spoilt.
const LARGEST_ERROR: f64 = 1e-6;
const SMALLEST_WEIGHT: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pivoted {
    Well,
    Inaccurately,
    /// No variable can enter, so the rows are infeasible.
    Not,
}

/// Vectors that each exchange needs, kept so that it need not allocate.
#[derive(Default)]
pub(super) struct Scratch {
    /// The leaving row of the inverse, negated if the leaving variable must rise.
    pub(super) inverse_row: Vec<f64>,
    /// That row times each nonbasic column: how much raising the column helps the leaving variable.
    helps: Vec<Entry>,
    /// The same by variable while it is added up, and all 0 at other times.
    sums: Vec<f64>,
    /// The bits of each candidate's ratio, which sort as the ratio does, and its place in `helps`.
    ratios: Vec<Reverse<(u64, u32)>>,
    /// The places of the candidates that the ratio test has reached.
    reached: Vec<u32>,
    /// The entering column times the inverse, in full and as its entries.
    solved: Vec<f64>,
    solved_entries: Vec<Entry>,
}

impl Simplex {
    pub(super) fn pivot(&mut self, row: usize, factors: &mut Factors) -> Pivoted {
        let leaving = self.basis[row] as usize;
        let shortfall = self.variables[leaving].shortfall();
        let direction = if shortfall > 0.0 { 1.0 } else { -1.0 };
        self.price(row, direction, factors);
        let Some((entering, help)) = self.choose_entering(shortfall.abs()) else {
            return Pivoted::Not;
        };
        let entering = entering as usize;
        self.follow_moves(factors);
        self.solve_column(entering, factors);
        let pivot = self.scratch.solved[row];
        let error = (pivot * direction / help + 1.0).abs();
        if error > 0.5 {
            return Pivoted::Inaccurately;
        }

        self.update_reduced_costs(entering, help, leaving, direction);
        let old = &mut self.variables[leaving];
        let bound = if direction > 0.0 {
            old.lower
        } else {
            old.upper
        };
        let distance = (old.value - bound) / pivot;
        let weight = self.update_basics(distance, pivot, direction, factors);
        (
            self.variables[leaving].value,
            self.variables[leaving].is_basic,
        ) = (bound, false);
        let new = &mut self.variables[entering];
        (new.value, new.weight, new.is_basic) = (new.value + distance, weight, true);
        (self.basis[row], self.urgencies[row]) = (entering as u32, new.urgency());
        factors.update(row, &self.scratch.solved_entries, pivot);
        self.operations += 2 * factors.size() + 4 * self.rows.len();
        match error > LARGEST_ERROR {
            true => Pivoted::Inaccurately,
            false => Pivoted::Well,
        }
    }

    /// Finds the leaving row of the inverse, and how much each nonbasic variable helps.
    fn price(&mut self, row: usize, direction: f64, factors: &Factors) {
        let Scratch {
            inverse_row,
            helps,
            sums,
            ..
        } = &mut self.scratch;
        inverse_row.clear();
        inverse_row.resize(self.rows.len(), 0.0);
        inverse_row[row] = -direction;
        factors.solve_transposed(inverse_row);
        sums.resize(self.variables.len(), 0.0);
        let used = || (inverse_row.iter().zip(&self.rows)).filter(|(factor, _)| **factor != 0.0);
        let mut touched = 0;
        for (factor, entries) in used() {
            for &(variable, entry) in entries {
                sums[variable as usize] += factor * entry;
            }
            touched += entries.len();
        }
        helps.clear();
        let count = sums.len();
        let mut gather = |variable: u32| {
            let help = mem::take(&mut sums[variable as usize]);
            if help.abs() > NEGLIGIBLE && !self.variables[variable as usize].is_basic {
                helps.push((variable, help));
            }
        };
        match touched < count {
            true => {
                used().for_each(|(_, entries)| entries.iter().for_each(|entry| gather(entry.0)))
            }
            false => (0..count as u32).for_each(gather),
        }
        self.operations += touched + 2 * touched.min(count) + 8 * helps.len();
    }

    /// The ratio test. It passes a variable, and flips it to its other bound, as long as the leaving
    /// variable still falls short after that (Fourer 1994).
    fn choose_entering(&mut self, mut shortfall: f64) -> Option<Entry> {
        let Scratch {
            helps,
            ratios,
            reached,
            ..
        } = &mut self.scratch;
        ratios.clear();
        for (place, &(variable, help)) in (0..).zip(&*helps) {
            let variable = &self.variables[variable as usize];
            let can_help = if help > 0.0 {
                variable.value < variable.upper
            } else {
                variable.value > variable.lower
            };
            if can_help && help.abs() >= SMALLEST_PIVOT {
                let ratio = variable.reduced_cost / help;
                ratios.push(Reverse((
                    if ratio > 0.0 { ratio.to_bits() } else { 0 },
                    place,
                )));
            }
        }
        let mut heap = BinaryHeap::from(mem::take(ratios));
        reached.clear();
        // Candidates whose ratios are equal within the tolerance pass or stop as one group.
        let mut passed = 0;
        while shortfall > TOLERANCE && !heap.is_empty() {
            passed = reached.len();
            let mut group_end = f64::INFINITY;
            while let Some(&Reverse((bits, place))) = heap.peek()
                && f64::from_bits(bits) <= group_end
            {
                heap.pop();
                let (variable, help) = helps[place as usize];
                let variable = &self.variables[variable as usize];
                shortfall -= help.abs() * (variable.upper - variable.lower);
                group_end = group_end.min(f64::from_bits(bits) + DUAL_TOLERANCE / help.abs());
                reached.push(place);
            }
        }
        *ratios = heap.into_vec();
        self.operations += 24 * reached.len();
        let last_group = reached[passed..].iter().map(|&place| helps[place as usize]);
        let entering = last_group.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        let entering = entering.filter(|_| shortfall <= TOLERANCE)?;
        for place in 0..passed {
            let (flipped, help) = self.scratch.helps[self.scratch.reached[place] as usize];
            let variable = &self.variables[flipped as usize];
            self.move_to(
                flipped as usize,
                if help > 0.0 {
                    variable.upper
                } else {
                    variable.lower
                },
            );
        }
        Some(entering)
    }

    fn solve_column(&mut self, entering: usize, factors: &Factors) {
        let Scratch {
            solved,
            solved_entries,
            ..
        } = &mut self.scratch;
        solved.clear();
        solved.resize(self.rows.len(), 0.0);
        for &(row, entry) in &self.columns[entering] {
            solved[row as usize] = entry;
        }
        factors.solve(solved);
        solved_entries.clear();
        solved_entries.extend(
            (0..)
                .zip(solved.iter().copied())
                .filter(|entry| entry.1.abs() > NEGLIGIBLE),
        );
    }

    fn update_reduced_costs(&mut self, entering: usize, help: f64, leaving: usize, direction: f64) {
        let variable = &mut self.variables[entering];
        let mut ratio = variable.reduced_cost / help;
        if ratio < 0.0 {
            // A step backwards could cycle, so the cost is shifted to make it a step of 0.
            variable.cost -= variable.reduced_cost;
            ratio = 0.0;
        }
        for &(variable, help) in &self.scratch.helps {
            self.variables[variable as usize].reduced_cost -= ratio * help;
        }
        self.variables[entering].reduced_cost = 0.0;
        self.variables[leaving].reduced_cost = direction * ratio;
    }

    /// Updates the values and the weights as the entering variable moves by `distance`, and returns
    /// its own weight.
    fn update_basics(
        &mut self,
        distance: f64,
        pivot: f64,
        direction: f64,
        factors: &Factors,
    ) -> f64 {
        let Scratch {
            inverse_row,
            solved_entries,
            ..
        } = &mut self.scratch;
        let weight: f64 = inverse_row.iter().map(|entry| entry * entry).sum();
        // This gives the product of the leaving row of the inverse with each of the others.
        factors.solve(inverse_row);
        for &(row, entry) in &*solved_entries {
            let (variable, ratio) = (
                &mut self.variables[self.basis[row as usize] as usize],
                entry / pivot,
            );
            let product = -direction * inverse_row[row as usize];
            variable.weight =
                (variable.weight + ratio * (ratio * weight - 2.0 * product)).max(SMALLEST_WEIGHT);
            variable.value -= entry * distance;
            self.urgencies[row as usize] = variable.urgency();
        }
        self.operations += 8 * solved_entries.len();
        (weight / (pivot * pivot)).max(SMALLEST_WEIGHT)
    }
}
