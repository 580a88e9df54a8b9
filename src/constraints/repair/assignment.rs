//! A value for each variable, and how badly each rule is broken.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::mem;

use super::blame::Blame;
use super::tally::Tallies;
use crate::constraints::engine::Domains;
use crate::constraints::{Rule, Var};
use crate::support::lists::Lists;

/// The state of a local search on a [`BuiltModel`](crate::constraints::BuiltModel).
#[derive(Clone, Debug)]
pub struct Assignment {
    pub(super) numbers: Vec<u32>,
    pub(super) values: Vec<i64>,
    /// The numbers that some variables are to start with.
    pub(super) hints: BTreeMap<u32, u32>,
    /// How many variables have had a value. They get their first in order, and a rule counts once
    /// all of its own have.
    started: u32,
    pub(super) conflicts: u64,
    pub(super) blame: Blame,
    /// The rules that are judged whole, each with its violations.
    rules: Vec<(Rule, u64)>,
    /// The variables of each of those rules, and the rules of each variable.
    scopes: Lists<u32>,
    occurrences: Lists<u32>,
    tallies: Tallies,
    /// For each variable, what to add to its value to find each of its counts.
    shifts: Lists<i64>,
}

impl Assignment {
    pub(super) fn new(all_rules: Vec<Rule>, variables: usize, root: &Domains) -> Self {
        let (mut rules, mut scopes, mut tallies) =
            (Vec::new(), Lists::default(), Tallies::default());
        let (mut occurrences, mut shifts, mut scope) = (Vec::new(), Vec::new(), Vec::new());
        // The last rule in which each variable was seen.
        let mut seen = vec![u32::MAX; variables];
        for rule in all_rules {
            if let Some(own) = tallies.add(&rule, root) {
                shifts.extend(own);
                continue;
            }
            let number = rules.len() as u32;
            rule.for_each_var(&mut |var| {
                if mem::replace(&mut seen[var.index()], number) != number {
                    scope.push(var.number);
                    occurrences.push((var.number, number));
                }
            });
            // The last variable to get a value goes first.
            if let Some(last) = (0..scope.len()).max_by_key(|&at| scope[at]) {
                scope.swap(0, last);
            }
            let violations = if scope.is_empty() {
                rule.violations(&|_| 0)
            } else {
                0
            };
            scopes.push(scope.drain(..));
            rules.push((rule, violations));
        }
        Self {
            numbers: vec![0; variables],
            values: vec![0; variables],
            hints: BTreeMap::new(),
            started: 0,
            conflicts: rules.iter().map(|rule| rule.1).sum(),
            blame: Blame::new(variables),
            rules,
            scopes,
            occurrences: Lists::grouped(variables, occurrences.iter().copied()),
            tallies,
            shifts: Lists::grouped(variables, shifts.iter().copied()),
        }
    }

    /// The violations of a rule, were `variable` to have `value`.
    fn judge(&self, rule: usize, variable: u32, value: i64) -> u64 {
        if self.scopes.get(rule)[0] >= self.started.max(variable + 1) {
            return 0;
        }
        let values = |var: Var| {
            if var.number == variable {
                value
            } else {
                self.values[var.index()]
            }
        };
        self.rules[rule].0.violations(&values)
    }

    /// About how many operations a call of `conflicts_if` takes.
    pub(super) fn work(&self, variable: u32) -> u64 {
        let rules = self.occurrences.get(variable as usize).iter();
        let works = rules.map(|&rule| self.rules[rule as usize].0.extent.work());
        works.fold(
            self.shifts.get(variable as usize).len() as u64,
            u64::saturating_add,
        )
    }

    #[inline]
    pub(super) fn conflicts_if(&self, variable: u32, value: i64) -> u64 {
        let own = u32::from(variable < self.started && self.values[variable as usize] == value);
        let shifts = self.shifts.get(variable as usize).iter();
        let rules = self.occurrences.get(variable as usize).iter();
        let pairs = shifts.map(|shift| u64::from(self.tallies.count(value + shift) - own));
        pairs.sum::<u64>()
            + rules
                .map(|&rule| self.judge(rule as usize, variable, value))
                .sum::<u64>()
    }

    pub(super) fn set(&mut self, variable: u32, value: i64) {
        let old = mem::replace(&mut self.values[variable as usize], value);
        for shift in self.shifts.get(variable as usize) {
            if variable < self.started {
                self.conflicts -=
                    self.tallies
                        .change(old + shift, variable, false, &mut self.blame);
            }
            self.conflicts += self
                .tallies
                .change(value + shift, variable, true, &mut self.blame);
        }
        self.started = self.started.max(variable + 1);
        for &rule in self.occurrences.get(variable as usize) {
            let now = self.judge(rule as usize, variable, value);
            let before = mem::replace(&mut self.rules[rule as usize].1, now);
            self.conflicts = self.conflicts + now - before;
            if (now == 0) != (before == 0) {
                (self.scopes.get(rule as usize).iter())
                    .for_each(|&var| self.blame.note(var, now > 0));
            }
        }
    }
}
