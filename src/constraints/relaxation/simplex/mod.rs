//! A sparse dual simplex method with bounded variables (Koberstein 2005).
//!
//! Each row gets a slack, so that its terms and its slack add up to 0. Every variable has two bounds,
//! so any basis is dual feasible once each nonbasic variable is at the bound that its reduced cost
//! picks. Hence there is no first phase, and bounds may change freely between runs.
//!
//! It uses only the four basic operations on `f64`, which round alike on every platform. Its errors
//! can make a multiplier useless, but nothing relies on one being right.

mod factors;
mod pivot;

use alloc::{vec, vec::Vec};
use core::iter::zip;

use factors::Factors;

/// The number of a row or of a variable, and a coefficient.
pub(super) type Entry = (u32, f64);

/// A smaller number is taken for 0.
const NEGLIGIBLE: f64 = 1e-13;
/// A variable may pass a bound by this much.
const TOLERANCE: f64 = 1e-7;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Optimal,
    Infeasible,
}

/// A column or a slack. All its numbers are scaled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variable {
    /// A column's true value is the scaled one times this. A row is multiplied by that of its slack.
    scale: f64,
    lower: f64,
    upper: f64,
    value: f64,
    cost: f64,
    reduced_cost: f64,
    /// If it is basic, the squared length of its row of the inverse (Forrest and Goldfarb 1992).
    weight: f64,
    pub(super) is_basic: bool,
}

impl Variable {
    /// A nonbasic column. `scale` should be a power of two, so that scaling loses nothing.
    pub(super) fn column(scale: f64, (lower, upper): (f64, f64), cost: f64) -> Self {
        let (lower, upper, cost) = (lower / scale, upper / scale, cost * scale);
        Self {
            scale,
            lower,
            upper,
            value: lower,
            cost,
            reduced_cost: cost,
            weight: 1.0,
            is_basic: false,
        }
    }

    /// How far it is from its bounds: positive if it must rise, and negative if it must fall.
    #[inline(always)]
    fn shortfall(&self) -> f64 {
        if self.value < self.lower {
            self.lower - self.value
        } else if self.value > self.upper {
            self.upper - self.value
        } else {
            0.0
        }
    }

    /// The most urgent basic variable is the next to leave, by the rule of the steepest edge.
    #[inline(always)]
    fn urgency(&self) -> f64 {
        let shortfall = self.shortfall();
        match shortfall.abs() > TOLERANCE + NEGLIGIBLE * self.value.abs() {
            true => shortfall * shortfall / self.weight,
            false => 0.0,
        }
    }

    /// The bound that it belongs at while it is nonbasic. It keeps its side if either will do.
    fn resting_value(&self, is_high: bool) -> f64 {
        let is_indifferent = self.reduced_cost.abs() <= pivot::DUAL_TOLERANCE;
        match if is_indifferent {
            is_high
        } else {
            self.reduced_cost < 0.0
        } {
            true => self.upper,
            false => self.lower,
        }
    }
}

/// A power of two that is at most `number`, and more than half of it.
pub(super) fn power_of_two(number: f64) -> f64 {
    f64::from_bits(number.to_bits() & 0x7FF << 52)
}

pub(super) struct Simplex {
    /// The columns, and then the slack of each row.
    variables: Vec<Variable>,
    /// The entries of each variable, and of each row. Both include the slacks.
    columns: Vec<Vec<Entry>>,
    rows: Vec<Vec<Entry>>,
    /// For each row, the basic variable that has its pivot there, and that one's urgency.
    basis: Vec<u32>,
    urgencies: Vec<f64>,
    /// `None` if they must be made afresh, and with them the basis and all values.
    factors: Option<Factors>,
    /// How much nonbasic variables have added to each row since the basic ones were adjusted.
    moved: Vec<f64>,
    has_moved: bool,
    scratch: pivot::Scratch,
    /// About how many operations it has done, for the caller to take.
    pub(super) operations: usize,
}

impl Simplex {
    /// It minimizes the total cost, and has no rows yet.
    pub(super) fn new(variables: Vec<Variable>) -> Self {
        Self {
            columns: vec![Vec::new(); variables.len()],
            operations: 4 * variables.len(),
            variables,
            rows: Vec::new(),
            basis: Vec::new(),
            urgencies: Vec::new(),
            factors: None,
            moved: Vec::new(),
            has_moved: false,
            scratch: pivot::Scratch::default(),
        }
    }

    pub(super) fn columns(&self) -> &[Variable] {
        &self.variables[..self.variables.len() - self.rows.len()]
    }

    pub(super) fn slacks(&self) -> &[Variable] {
        &self.variables[self.variables.len() - self.rows.len()..]
    }

    /// Requires a sum to lie between `min` and `max`. Its slack is basic, unless it takes the part
    /// that `former` had in another simplex.
    pub(super) fn add_row(
        &mut self,
        terms: impl Iterator<Item = Entry>,
        (min, max): (f64, f64),
        former: Option<&Variable>,
    ) {
        let scaled =
            |(column, weight): Entry| (column, weight * self.variables[column as usize].scale);
        let mut entries = Vec::from_iter(terms.map(scaled));
        let largest = (entries.iter()).fold(0.0, |all, entry| entry.1.abs().max(all));
        let scale = former.map_or_else(|| 1.0 / power_of_two(largest), |slack| slack.scale);
        entries.iter_mut().for_each(|entry| entry.1 *= scale);
        entries.push((self.variables.len() as u32, 1.0));
        self.variables.push(Variable {
            scale,
            is_basic: former.is_none_or(|slack| slack.is_basic),
            weight: former.map_or(1.0, |slack| slack.weight),
            ..Variable::column(1.0, (-max * scale, -min * scale), 0.0)
        });
        self.columns.push(Vec::new());
        for &(variable, entry) in &entries {
            self.columns[variable as usize].push((self.rows.len() as u32, entry));
        }
        self.operations += 64 + 12 * entries.len();
        self.rows.push(entries);
        self.moved.push(0.0);
        self.factors = None;
    }

    pub(super) fn set_bounds(&mut self, column: usize, (lower, upper): (f64, f64)) {
        let variable = &mut self.variables[column];
        let is_high = variable.value > variable.lower;
        (variable.lower, variable.upper) = (lower / variable.scale, upper / variable.scale);
        self.has_moved = true;
        if !variable.is_basic {
            let value = variable.resting_value(is_high);
            self.move_to(column, value);
        }
    }

    pub(super) fn value(&self, column: usize) -> f64 {
        self.variables[column].value * self.variables[column].scale
    }

    /// The multiplier of each row, with which their sum bounds the cost from below.
    pub(super) fn duals(&self) -> impl Iterator<Item = f64> {
        (self.slacks().iter()).map(|slack| (slack.cost - slack.reduced_cost) * slack.scale)
    }

    /// After a verdict of infeasible, the multiplier of each row with which their sum cannot hold.
    pub(super) fn ray(&self) -> impl Iterator<Item = f64> {
        zip(&self.scratch.inverse_row, self.slacks()).map(|(entry, slack)| entry * slack.scale)
    }

    /// Does one iteration. Afterwards the values and the duals are those of one basis.
    pub(super) fn iterate(&mut self) -> Option<Verdict> {
        let mut factors = match self.factors.take().filter(|factors| !factors.are_worn()) {
            Some(factors) => factors,
            None => self.refresh(),
        };
        self.follow_moves(&factors);
        let mut leaving = (None, 0.0);
        for (row, &urgency) in self.urgencies.iter().enumerate() {
            if urgency > leaving.1 {
                leaving = (Some(row), urgency);
            }
        }
        self.operations += 32 + self.rows.len();
        let pivoted = leaving.0.map(|row| self.pivot(row, &mut factors));
        self.factors = (pivoted != Some(pivot::Pivoted::Inaccurately)).then_some(factors);
        match pivoted {
            None => Some(Verdict::Optimal),
            Some(pivot::Pivoted::Not) => Some(Verdict::Infeasible),
            Some(_) => None,
        }
    }

    /// Moves a nonbasic variable. The basic ones follow later.
    fn move_to(&mut self, variable: usize, value: f64) {
        let distance = value - self.variables[variable].value;
        if distance != 0.0 {
            (self.variables[variable].value, self.has_moved) = (value, true);
            for &(row, entry) in &self.columns[variable] {
                self.moved[row as usize] += entry * distance;
            }
            self.operations += 4 + self.columns[variable].len();
        }
    }

    /// Adjusts the basic variables so that every row adds up to 0 again.
    fn follow_moves(&mut self, factors: &Factors) {
        if !core::mem::take(&mut self.has_moved) {
            return;
        }
        factors.solve(&mut self.moved);
        for ((&basic, moved), urgency) in
            zip(zip(&self.basis, &mut self.moved), &mut self.urgencies)
        {
            let variable = &mut self.variables[basic as usize];
            variable.value -= core::mem::take(moved);
            *urgency = variable.urgency();
        }
        self.operations += factors.size() / 2 + 4 * self.rows.len();
    }

    /// Factors the basis, and computes all else from it, which clears the errors of the updates.
    fn refresh(&mut self) -> Factors {
        let mut factors = self.factor();
        let mut duals = Vec::from_iter(
            self.basis
                .iter()
                .map(|&basic| self.variables[basic as usize].cost),
        );
        factors.solve_transposed(&mut duals);
        self.moved.fill(0.0);
        for (variable, column) in zip(&mut self.variables, &self.columns) {
            if variable.is_basic {
                (variable.value, variable.reduced_cost) = (0.0, 0.0);
            } else if !column.is_empty() {
                let priced = column
                    .iter()
                    .map(|&(row, entry)| entry * duals[row as usize]);
                variable.reduced_cost = variable.cost - priced.sum::<f64>();
                variable.value = variable.resting_value(variable.value > variable.lower);
                for &(row, entry) in column {
                    self.moved[row as usize] += entry * variable.value;
                }
                factors.operations += 4 + 2 * column.len();
            }
        }
        self.urgencies.resize(self.rows.len(), 0.0);
        self.has_moved = true;
        factors.operations += 2 * self.variables.len() + 16 * self.rows.len();
        self.operations += factors.operations;
        factors
    }

    /// Gives each basic variable a row. If the basis is singular, slacks replace some of its columns.
    fn factor(&mut self) -> Factors {
        let first_slack = self.columns().len();
        let basics =
            Vec::from_iter((0..first_slack).filter(|&column| self.variables[column].is_basic));
        let columns = Vec::from_iter(basics.iter().map(|&column| &self.columns[column][..]));
        let open = self.slacks().iter().map(|slack| !slack.is_basic).collect();
        let (factors, pivots) = Factors::new(&columns, open);
        self.basis = (first_slack as u32..self.variables.len() as u32).collect();
        for (column, pivot) in zip(basics, pivots) {
            match pivot {
                Some(row) => self.basis[row as usize] = column as u32,
                None => self.variables[column].is_basic = false,
            }
        }
        for &basic in &self.basis {
            self.variables[basic as usize].is_basic = true;
        }
        factors
    }
}
