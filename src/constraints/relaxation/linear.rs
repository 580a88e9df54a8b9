//! A relaxation as a search holds it: a simplex, and the rows that it has not needed yet.

use alloc::{sync::Arc, vec, vec::Vec};
use core::iter::zip;
use core::mem;

use super::certificate::Certificate;
use super::program::{AT_MOST_ZERO, Program, Row};
use super::setup::{scales, starting_rows};
use super::simplex::{Simplex, Variable, Verdict, power_of_two};
use super::subtours::subtours;
use crate::Random;
use crate::constraints::engine::Domains;

/// The simplex takes no more rows than this.
const MOST_ACTIVE_ROWS: usize = 5000;
const _: () = assert!(MOST_ACTIVE_ROWS <= super::certificate::MOST_ROWS);
/// No more rows are made for subtours once the waiting rows have this many terms.
const MOST_WAITING_TERMS: usize = 1 << 20;
/// A row that is broken by less than this share of its largest weight goes on waiting.
const SMALLEST_BREACH: f64 = 1e-4;
/// Each column costs about this much over its whole range, at random. That breaks the ties on which
/// the simplex would stall, and is too little to lower a bound by much.
const PERTURBATION: f64 = 2e-5;

/// How far a solve has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Paused,
    Optimal,
    Infeasible,
    /// The cost has passed the limit.
    TooCostly,
    /// It has taken too many iterations, probably through rounding errors.
    Stalled,
}

pub(super) struct Linear {
    pub(super) program: Arc<Program>,
    simplex: Simplex,
    /// The rows of the simplex, in its order, and the others.
    active: Vec<Row>,
    waiting: Vec<Row>,
    /// The columns that those rows may have.
    pub(super) used: Vec<u32>,
    /// The bounds that the simplex has for each column, but for that of the cost.
    pub(super) bounds: Vec<(i64, i64)>,
    /// The value of each column at the latest optimum.
    pub(super) values: Vec<f64>,
    /// The rows for subtours that it has made, as they hold at the root.
    pub(super) cuts: Vec<Row>,
    /// How many iterations there have been since the bounds were loaded.
    pub(super) iterations: usize,
    /// At this many active rows, the slack ones go back to waiting.
    crowded_at: usize,
    multipliers: Vec<f64>,
    operations: usize,
}

impl Linear {
    /// There is no relaxation if it would have no rows, or too many from the start.
    pub(super) fn new(program: Program, rows: Vec<Row>, random: &mut Random) -> Option<Self> {
        let mut variables = Vec::new();
        for (column, (scale, &(min, max))) in
            (0..).zip(zip(scales(&rows, program.columns.len()), &program.bounds))
        {
            let (min, max) = (min as f64, max as f64);
            let width = power_of_two(max - min + 1.0);
            variables.push(match program.is_cost(column) {
                // Out of reach of its bounds, the cost stays basic, and its duals are the others' prices.
                true => Variable::column(
                    scale,
                    (min - width, max + width),
                    program.cost.weight as f64,
                ),
                false => Variable::column(
                    scale,
                    (min, max),
                    PERTURBATION * (1.0 + random.fraction()) / width,
                ),
            });
        }
        let mut is_used = vec![false; variables.len()];
        let arcs = program
            .circuits
            .iter()
            .flatten()
            .flatten()
            .filter(|arc| arc.1.weight != 0);
        (rows.iter().flat_map(|row| &row.terms).map(|term| term.0))
            .chain(arcs.map(|arc| arc.1.column))
            .for_each(|column| is_used[column as usize] = true);
        let used = (0..variables.len() as u32)
            .filter(|&column| is_used[column as usize])
            .collect();
        let bounds = program.bounds.clone();
        let mut linear = Self::without_rows(Arc::new(program), variables, used, bounds);
        let starts_active = starting_rows(&rows, &linear.program);
        if starts_active.iter().filter(|&&starts| starts).count() > MOST_ACTIVE_ROWS {
            return None;
        }
        for (row, starts_active) in zip(rows, starts_active) {
            linear.operations += 48 * row.terms.len();
            match starts_active {
                true => linear.activate(row, None),
                false => linear.waiting.push(row),
            }
        }
        linear.crowded_at = MOST_ACTIVE_ROWS;
        (!linear.used.is_empty()).then_some(linear)
    }

    fn without_rows(
        program: Arc<Program>,
        variables: Vec<Variable>,
        used: Vec<u32>,
        bounds: Vec<(i64, i64)>,
    ) -> Self {
        Self {
            program,
            simplex: Simplex::new(variables),
            active: Vec::new(),
            waiting: Vec::new(),
            used,
            values: bounds.iter().map(|bounds| bounds.0 as f64).collect(),
            operations: 12 * bounds.len(),
            bounds,
            cuts: Vec::new(),
            iterations: 0,
            crowded_at: 0,
            multipliers: Vec::new(),
        }
    }

    /// A smaller copy for the search below a node, without the columns that are fixed there.
    pub(super) fn focused_on(&self, domains: &Domains) -> Self {
        let bounds = Vec::from_iter(
            self.program
                .columns
                .iter()
                .map(|column| column.bounds(domains)),
        );
        let is_kept = |column: u32| {
            let (min, max) = bounds[column as usize];
            min < max
                || self.simplex.columns()[column as usize].is_basic
                || self.program.is_cost(column)
        };
        let folded =
            |row: &Row| row.without(|column| (!is_kept(column)).then(|| bounds[column as usize]));
        let used = self
            .used
            .iter()
            .copied()
            .filter(|&column| is_kept(column))
            .collect();
        let mut copy = self.copy(used, folded, |row| row.if_telling(&bounds));
        for (column, &(min, max)) in (0..).zip(&bounds).filter(|(column, _)| !is_kept(*column)) {
            (copy.values[column as usize], copy.bounds[column as usize]) = (min as f64, (min, max));
        }
        copy
    }

    /// A copy with the same basis, in which only the rows that it holds tight are active.
    fn copy(
        &self,
        used: Vec<u32>,
        folded: impl Fn(&Row) -> Row,
        if_needed: impl Fn(Row) -> Option<Row>,
    ) -> Self {
        let variables = self.simplex.columns().to_vec();
        let mut copy =
            Self::without_rows(self.program.clone(), variables, used, self.bounds.clone());
        let active = zip(&self.active, self.simplex.slacks().iter().map(Some));
        for (row, slack) in active.chain(self.waiting.iter().map(|row| (row, None))) {
            copy.operations += 48 + 6 * row.terms.len();
            match slack.filter(|slack| !slack.is_basic) {
                Some(slack) => copy.activate(folded(row), Some(slack)),
                None => copy.waiting.extend(if_needed(folded(row))),
            }
        }
        copy.crowded_at = (copy.active.len() * 3 / 2 + 32).min(MOST_ACTIVE_ROWS);
        copy
    }

    fn activate(&mut self, row: Row, slack: Option<&Variable>) {
        let terms = row
            .terms
            .iter()
            .map(|&(column, weight)| (column, weight as f64));
        self.simplex
            .add_row(terms, (row.min as f64, row.max as f64), slack);
        self.active.push(row);
    }

    /// Takes rows that hold at the root, while there is room for them.
    pub(super) fn adopt(&mut self, cuts: Vec<Row>) {
        if !cuts.is_empty() && self.waiting_terms() < MOST_WAITING_TERMS {
            self.waiting.extend(cuts);
        }
    }

    fn waiting_terms(&self) -> usize {
        self.waiting.iter().map(|row| row.terms.len()).sum()
    }

    /// The operations that it has done since it was last asked.
    pub(super) fn take_operations(&mut self) -> usize {
        mem::take(&mut self.operations) + mem::take(&mut self.simplex.operations)
    }

    /// Gives the simplex the bounds of a node. Returns whether the latest optimum lies outside them.
    pub(super) fn load(&mut self, domains: &Domains) -> bool {
        if self.active.len() >= self.crowded_at {
            let copy = self.copy(self.used.clone(), Row::clone, Some);
            let old = mem::replace(self, copy);
            (self.cuts, self.values) = (old.cuts, old.values);
        }
        let mut is_outside = false;
        for &column in self
            .used
            .iter()
            .filter(|&&column| !self.program.is_cost(column))
        {
            let column = column as usize;
            let (min, max) = self.program.columns[column].bounds(domains);
            if (min, max) != self.bounds[column] {
                self.bounds[column] = (min, max);
                self.simplex.set_bounds(column, (min as f64, max as f64));
                is_outside |=
                    !(min as f64 - 1e-6..=max as f64 + 1e-6).contains(&self.values[column]);
                self.operations += 12;
            }
        }
        self.operations += 4 * self.used.len();
        self.iterations = 0;
        is_outside
    }

    /// The cost at the current basis, which no solution within the bounds beats by much.
    pub(super) fn cost(&self) -> f64 {
        let cost = self.program.cost;
        match cost.weight {
            0 => 0.0,
            weight => {
                weight as f64 * self.simplex.value(cost.column as usize) + cost.constant as f64
            }
        }
    }

    /// Solves for about so many `operations`, or until the cost passes `limit`.
    pub(super) fn solve(&mut self, limit: f64, operations: usize) -> Progress {
        while self.operations + self.simplex.operations < operations {
            match self.simplex.iterate() {
                Some(Verdict::Infeasible) => return Progress::Infeasible,
                _ if self.cost() > limit => return Progress::TooCostly,
                Some(Verdict::Optimal) if !self.activate_broken_rows() => return Progress::Optimal,
                _ if self.iterations > 1000 + 10 * self.active.len() => return Progress::Stalled,
                _ => self.iterations += 1,
            }
        }
        Progress::Paused
    }

    /// Activates the rows that the optimum breaks most, and returns whether there were any.
    fn activate_broken_rows(&mut self) -> bool {
        for &column in &self.used {
            self.values[column as usize] = self.simplex.value(column as usize);
        }
        self.operations += 2 * self.used.len();
        let mut broken = self.broken_rows(0);
        if broken.is_empty() && !self.program.circuits.is_empty() {
            let known = self.waiting.len();
            self.cut_subtours();
            broken = self.broken_rows(known);
        }
        // Adding a few at a time keeps out those that the first ones would have mended.
        broken.sort_by(|a, b| b.1.total_cmp(&a.1));
        broken.truncate((32 + self.active.len() / 2).min(MOST_ACTIVE_ROWS - self.active.len()));
        broken.sort_unstable_by_key(|&(place, _)| place);
        for &(place, _) in broken.iter().rev() {
            let row = self.waiting.swap_remove(place);
            self.activate(row, None);
        }
        !broken.is_empty()
    }

    /// The waiting rows from place `first` on that the values break, each with how badly.
    fn broken_rows(&mut self, first: usize) -> Vec<(usize, f64)> {
        let mut broken = Vec::new();
        for (place, row) in self.waiting.iter().enumerate().skip(first) {
            let terms = row
                .terms
                .iter()
                .map(|&(column, weight)| weight as f64 * self.values[column as usize]);
            let sum: f64 = terms.sum();
            let breach = (row.min as f64 - sum).max(sum - row.max as f64);
            if breach > SMALLEST_BREACH {
                let largest = row.terms.iter().map(|term| term.1.abs()).max().unwrap_or(1) as f64;
                broken.extend(
                    (breach > (SMALLEST_BREACH * largest).min(0.1))
                        .then_some((place, breach / largest)),
                );
            }
            self.operations += 6 + 2 * row.terms.len();
        }
        broken
    }

    fn cut_subtours(&mut self) {
        for circuit in &self.program.circuits {
            for draft in subtours(circuit, &self.values, &mut self.operations) {
                let is_unused = |column| self.used.binary_search(&column).is_err();
                if let Some(cut) = Row::new(&draft, AT_MOST_ZERO, &self.program.bounds)
                    && self.waiting_terms() < MOST_WAITING_TERMS
                {
                    let folded = cut
                        .without(|column| is_unused(column).then(|| self.bounds[column as usize]));
                    self.waiting
                        .extend((!folded.terms.is_empty()).then_some(folded));
                    self.cuts.push(cut);
                    self.operations += 32 * draft.len();
                }
            }
        }
    }

    /// Makes the inequality that the latest solve has found.
    pub(super) fn certify(&mut self, progress: Progress, certificate: &mut Certificate) {
        self.multipliers.clear();
        match progress {
            Progress::Infeasible => self.multipliers.extend(self.simplex.ray()),
            _ => self.multipliers.extend(self.simplex.duals()),
        }
        #[cfg(test)]
        super::tests::corrupt(&mut self.multipliers);
        self.operations += certificate.combine(
            &self.active,
            &self.multipliers,
            &self.program.columns,
            &self.used,
        );
    }
}
