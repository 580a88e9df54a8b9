//! A built model as a problem for local search.
//!
//! The variables are the user's alone. A rule is judged by its meaning, with no propagator.

mod assignment;
mod blame;
mod tally;

use alloc::{borrow::Cow, vec::Vec};

use super::built::{BuiltModel, Parts};
use super::engine::Standing;
use super::{Solution, Var};
use crate::{Random, Repair};

pub use assignment::Assignment;

/// A step scans a variable's values, so local search sees only so many of them.
const MOST_VALUES: i64 = 1 << 16;
/// No budget can interrupt a scan, so it weighs only as many values as take this many operations.
const MOST_WORK: u64 = 1 << 22;
/// A variable's first value is the best of so many, drawn at random.
const FIRST_TRIES: u32 = 64;

/// How the values of one variable are numbered from 0.
enum Numbering<'a> {
    /// Upwards from the least that the root has left.
    From(i64),
    /// Likewise, but skipping the gaps between these runs, as the values lie far apart.
    Along(i64, &'a [(i64, i64)]),
}

impl Numbering<'_> {
    #[inline]
    fn value(&self, number: u32) -> i64 {
        match *self {
            Self::From(least) => least + i64::from(number),
            Self::Along(least, runs) => {
                let mut value = least + i64::from(number);
                for pair in runs.windows(2).skip_while(|pair| pair[0].1 < least) {
                    value += if value > pair[0].1 {
                        pair[1].0 - pair[0].1 - 1
                    } else {
                        break;
                    };
                }
                value
            }
        }
    }
}

impl Parts {
    #[inline]
    fn numbering(&self, variable: u32) -> Numbering<'_> {
        let (min, max) = self.root.domains.bounds(self.var(variable));
        match (max - min >= MOST_VALUES)
            .then(|| self.sparse.get(&variable))
            .flatten()
        {
            Some(set) => Numbering::Along(min, set.runs()),
            None => Numbering::From(min),
        }
    }
}

impl BuiltModel {
    /// The value of `var` that local search calls `number`, as in a
    /// [`Best::Assignment`](crate::Best::Assignment). It is `None` if there is no such value.
    pub fn value_numbered(&self, var: Var, number: u32) -> Option<i64> {
        let is_own = var == self.0.var(var.number) && var.index() < self.0.declared;
        (is_own && number < self.domain(var.number))
            .then(|| self.0.numbering(var.number).value(number))
    }
}

/// A broken comparison counts for the distance between its sides, and an all-different for each
/// equal pair. The objective is ignored. Only the least 65,536 values of a variable are tried, and
/// where its rules are very slow to judge, each step weighs only an even sample of those.
impl Repair for BuiltModel {
    type Assignment = Assignment;

    fn variables(&self) -> u32 {
        self.0.declared as u32
    }

    #[inline]
    fn domain(&self, variable: u32) -> u32 {
        let (min, max) = self.0.root.domains.bounds(self.0.var(variable));
        let count = match self.0.numbering(variable) {
            Numbering::From(_) => max - min + 1,
            Numbering::Along(_, runs) => runs
                .iter()
                .map(|run| (run.1.min(max) - run.0.max(min) + 1).max(0))
                .sum(),
        };
        count.min(MOST_VALUES) as u32
    }

    #[inline]
    fn permits(&self, variable: u32, number: u32) -> bool {
        let value = self.0.numbering(variable).value(number);
        self.0.root.domains.contains(self.0.var(variable), value)
    }

    fn is_impossible(&self) -> bool {
        self.0.root.standing == Standing::Failed
    }

    fn blank(&self) -> Assignment {
        let mut rules: Vec<_> = self
            .0
            .model
            .requirements
            .iter()
            .map(|part| part.rule.clone())
            .collect();
        let partial = self
            .0
            .model
            .objective
            .iter()
            .filter(|objective| objective.expr.extent.partial);
        rules.extend(partial.map(|objective| objective.expr.is_in(i64::MIN..=i64::MAX)));
        Assignment::new(rules, self.0.declared, &self.0.root.domains)
    }

    fn initial_value(
        &self,
        assignment: &mut Assignment,
        variable: u32,
        random: &mut Random,
    ) -> u32 {
        let (mut best, domain) = ((u64::MAX, 0), self.domain(variable));
        let affordable = 1 + (MOST_WORK / assignment.work(variable).max(1)) as u32;
        for _ in 0..FIRST_TRIES.min(2 * domain).min(affordable) {
            let number = random.below(domain);
            if self.permits(variable, number) {
                best = best.min((self.conflicts_of(assignment, variable, number), number));
            }
            if best.0 == 0 {
                break;
            }
        }
        best.1
    }

    #[inline]
    fn value(&self, assignment: &Assignment, variable: u32) -> u32 {
        assignment.numbers[variable as usize]
    }

    fn assign(&self, assignment: &mut Assignment, variable: u32, number: u32) {
        assignment.numbers[variable as usize] = number;
        assignment.set(variable, self.0.numbering(variable).value(number));
    }

    fn conflicts(&self, assignment: &Assignment) -> u64 {
        assignment.conflicts
    }

    #[inline]
    fn conflicts_of(&self, assignment: &Assignment, variable: u32, number: u32) -> u64 {
        assignment.conflicts_if(variable, self.0.numbering(variable).value(number))
    }

    fn changes(&self, assignment: &Assignment, variable: u32, mut offer: impl FnMut(u32, i64)) {
        let (domain, present) = (self.domain(variable), self.value(assignment, variable));
        let work = assignment.work(variable).saturating_mul(domain.into());
        let stride = work.div_ceil(MOST_WORK).min(domain.into()).max(1);
        // The sample must move as the search does, or some values would never come up.
        let first = (assignment.conflicts + u64::from(present) + 1) % stride;
        let now = self.conflicts_of(assignment, variable, present);
        for number in (first as u32..domain).step_by(stride as usize) {
            if number != present && self.permits(variable, number) {
                let then = self.conflicts_of(assignment, variable, number);
                offer(number, then.wrapping_sub(now) as i64);
            }
        }
    }

    fn conflicted<'a>(&self, assignment: &'a Assignment) -> Cow<'a, [u32]> {
        Cow::Borrowed(&assignment.blame.blamed)
    }

    fn finish(&self, assignment: Assignment) -> Solution {
        self.0.solution(assignment.values.into_iter())
    }
}
