//! A [`Repair`] from domains and one closure.

use alloc::{borrow::Cow, vec, vec::Vec};
use core::{mem, num::NonZeroUsize};

use crate::{Problem, Repair};

/// A [`Repair`] made of the size of each domain, and a closure that counts conflicts.
///
/// `conflicts(values, variable, value)` says how many constraints on `variable` would be broken if
/// it had `value`. It must not look at `values[variable]`, and each variable of a broken constraint
/// must count it. A solution is the value of each variable.
///
/// These counts tell which of two assignments is better, but not how many constraints are broken
/// in all. For a search to report that number, give [the arity](Self::with_arity) or
/// [the total](Self::with_total).
///
/// Each change calls the closure once for every variable, and a budget cannot interrupt that. In a
/// large problem, [name each variable's neighbors](Self::with_neighbors).
///
/// ```
/// use backtrail::prelude::*;
///
/// // Eight queens: a variable is a row, and its value is a column.
/// let queens = ValueRepair::new([8; 8], |columns, row, column| {
///     let attacks = |other: usize| {
///         let apart = columns[other].abs_diff(column) as usize;
///         apart == 0 || apart == other.abs_diff(row)
///     };
///     (0..8).filter(|&other| other != row && attacks(other)).count()
/// });
/// let columns = MinConflicts::new().solve(&queens).found().unwrap();
/// assert_eq!(backtrail::queens::check(&columns), Ok(()));
/// ```
#[derive(Clone)]
#[must_use]
pub struct ValueRepair<F, N = fn(usize) -> [usize; 0], T = fn(&[u32]) -> usize> {
    domains: Vec<u32>,
    conflicts: F,
    neighbors: Option<N>,
    total: Option<T>,
    arity: Option<NonZeroUsize>,
}

impl<F: Fn(&[u32], usize, u32) -> usize> ValueRepair<F> {
    /// Variable `i` takes the values `0..domains[i]`. There can be up to `u32::MAX` variables.
    pub fn new(domains: impl IntoIterator<Item = u32>, conflicts: F) -> Self {
        Self {
            domains: domains.into_iter().collect(),
            conflicts,
            neighbors: None,
            total: None,
            arity: None,
        }
    }
}

impl<F, N, T> ValueRepair<F, N, T> {
    /// Names the variables that share a constraint with each variable, so that a change recounts
    /// only those.
    ///
    /// Numbers past the last variable are skipped. A neighbor that is left out misleads the search,
    /// but every variable is recounted before an assignment is called a solution.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // Three colors for a ring.
    /// let n = 100_000;
    /// let beside = |vertex: usize| [(vertex + 1) % n, (vertex + n - 1) % n];
    /// let ring = ValueRepair::new(vec![3; n], |colors, vertex, color| {
    ///     beside(vertex).iter().filter(|&&other| colors[other] == color).count()
    /// });
    /// let colors = MinConflicts::new().solve(&ring.with_neighbors(beside)).found().unwrap();
    /// assert!((0..n).all(|at| colors[at] != colors[(at + 1) % n]));
    /// ```
    pub fn with_neighbors<G, I>(self, neighbors: G) -> ValueRepair<F, G, T>
    where
        G: Fn(usize) -> I,
        I: IntoIterator<Item = usize>,
    {
        ValueRepair {
            domains: self.domains,
            conflicts: self.conflicts,
            neighbors: Some(neighbors),
            total: self.total,
            arity: self.arity,
        }
    }

    /// Says that every constraint is on this many variables, so that the total is the sum of the
    /// counts divided by it. 0 says nothing.
    pub fn with_arity(self, variables: usize) -> Self {
        let arity = NonZeroUsize::new(variables);
        Self { arity, ..self }
    }

    /// Gives the number of conflicts in a whole assignment, each counted once.
    ///
    /// It is called when a search starts. From there on the total moves by as much as the count of
    /// the variable that changes.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // One rule on three variables, which cannot be kept.
    /// let broken = |sum: u32| usize::from(sum != 4);
    /// let rule = ValueRepair::new([2; 3], |values, me, value| {
    ///     broken(values[(me + 1) % 3] + values[(me + 2) % 3] + value)
    /// });
    /// let rule = rule.with_total(|values| broken(values.iter().sum()));
    /// let mut run = MinConflicts::new().run(&rule);
    /// run.resume(&mut Budget::steps(100));
    /// assert_eq!(run.conflicts(), Some(1));
    /// ```
    pub fn with_total<G: Fn(&[u32]) -> usize>(self, total: G) -> ValueRepair<F, N, G> {
        ValueRepair {
            domains: self.domains,
            conflicts: self.conflicts,
            neighbors: self.neighbors,
            total: Some(total),
            arity: self.arity,
        }
    }
}

impl<F: Fn(&[u32], usize, u32) -> usize, N, T> ValueRepair<F, N, T> {
    fn recount(&self, assignment: &mut Values, variable: usize) {
        let values = &assignment.values;
        let count = (self.conflicts)(values, variable, values[variable]);
        assignment.set_count(variable, count);
    }

    /// The total, plus a constant. It starts from all zeros, whose total is at most the sum of the
    /// counts, and changes one variable at a time, which moves the total as it moves that count.
    fn total_from_zeros(&self, values: &[u32]) -> i128 {
        let count = |at: &[u32], variable, value| (self.conflicts)(at, variable, value) as i128;
        let mut at = vec![0; values.len()];
        let mut total = (0..at.len()).map(|variable| count(&at, variable, 0)).sum();
        for (variable, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0) {
            total += count(&at, variable, value) - count(&at, variable, 0);
            at[variable] = value;
        }
        total
    }

    /// Leaves the variables in conflict in rising order.
    fn recount_all(&self, assignment: &mut Values) {
        assignment.counts.fill(0);
        assignment.conflicted.clear();
        for variable in 0..assignment.values.len().min(u32::MAX as usize) {
            self.recount(assignment, variable);
        }
    }
}

/// The [`Repair::Assignment`] of a [`ValueRepair`].
#[derive(Clone, Debug)]
pub struct Values {
    values: Vec<u32>,
    /// Each variable's conflicts at its present value.
    counts: Vec<usize>,
    /// The variables whose count is above 0, and where each of them stands in that list.
    conflicted: Vec<u32>,
    places: Vec<u32>,
    /// The total, kept up to date. Unless the user gave it, it is too high by a constant.
    total: i128,
}

impl Values {
    #[inline]
    fn set_count(&mut self, variable: usize, count: usize) {
        let before = mem::replace(&mut self.counts[variable], count);
        if before == 0 && count > 0 {
            self.places[variable] = self.conflicted.len() as u32;
            self.conflicted.push(variable as u32);
        } else if before > 0 && count == 0 {
            let place = self.places[variable];
            self.conflicted.swap_remove(place as usize);
            if let Some(&moved) = self.conflicted.get(place as usize) {
                self.places[moved as usize] = place;
            }
        }
    }
}

/// The order of the variables in conflict depends on the way there, so it is left out.
impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        (&self.values, &self.counts, self.total) == (&other.values, &other.counts, other.total)
    }
}

impl Eq for Values {}

impl<F, N, T> Problem for ValueRepair<F, N, T> {
    type Solution = Vec<u32>;
}

impl<F, N, T, I> Repair for ValueRepair<F, N, T>
where
    F: Fn(&[u32], usize, u32) -> usize,
    N: Fn(usize) -> I,
    I: IntoIterator<Item = usize>,
    T: Fn(&[u32]) -> usize,
{
    type Assignment = Values;

    fn variables(&self) -> u32 {
        u32::try_from(self.domains.len()).unwrap_or(u32::MAX)
    }

    fn domain(&self, variable: u32) -> u32 {
        self.domains[variable as usize]
    }

    fn blank(&self) -> Values {
        let variables = self.domains.len();
        Values {
            values: vec![0; variables],
            counts: vec![0; variables],
            conflicted: Vec::new(),
            places: vec![0; variables],
            total: 0,
        }
    }

    fn initialize(&self, assignment: &mut Values, variable: u32, value: u32) {
        assignment.values[variable as usize] = value;
        if variable + 1 == self.variables() {
            self.recount_all(assignment);
            assignment.total = match (&self.total, self.arity) {
                (Some(total), _) => total(&assignment.values) as i128,
                (None, Some(arity)) => {
                    let counts = assignment.counts.iter().map(|&count| count as i128);
                    counts.sum::<i128>() / arity.get() as i128
                }
                (None, None) => self.total_from_zeros(&assignment.values),
            };
        }
    }

    fn value(&self, assignment: &Values, variable: u32) -> u32 {
        assignment.values[variable as usize]
    }

    fn assign(&self, assignment: &mut Values, variable: u32, value: u32) {
        let variable = variable as usize;
        let before = assignment.counts[variable];
        assignment.values[variable] = value;
        if let Some(neighbors) = &self.neighbors {
            for other in neighbors(variable).into_iter().chain([variable]) {
                if other < self.variables() as usize {
                    self.recount(assignment, other);
                }
            }
        }
        // A solution is not taken on the word of a list of neighbors.
        if self.neighbors.is_none() || assignment.conflicted.is_empty() {
            self.recount_all(assignment);
        }
        let rise = assignment.counts[variable] as i128 - before as i128;
        assignment.total = assignment.total.saturating_add(rise);
    }

    fn conflicts(&self, assignment: &Values) -> u64 {
        // The counts alone say what is a solution, whatever the user's total does.
        if assignment.conflicted.is_empty() {
            return 0;
        }
        assignment.total.clamp(1, i64::MAX.into()) as u64
    }

    fn knows_total(&self) -> bool {
        self.total.is_some() || self.arity.is_some()
    }

    fn conflicts_of(&self, assignment: &Values, variable: u32, value: u32) -> u64 {
        (self.conflicts)(&assignment.values, variable as usize, value) as u64
    }

    fn conflicted<'a>(&self, assignment: &'a Values) -> Cow<'a, [u32]> {
        Cow::Borrowed(&assignment.conflicted)
    }

    fn finish(&self, assignment: Values) -> Vec<u32> {
        assignment.values
    }
}

debug_as!([F, N, T] ValueRepair<F, N, T>, |self| { domains: self.domains });
