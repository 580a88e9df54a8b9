//! A built model as a problem for local search.
//!
//! The variables are the user's alone. A rule is judged by its meaning, with no propagator.

mod assignment;
mod blame;
mod numbering;
mod tally;

use alloc::borrow::Cow;

use super::Solution;
use super::built::BuiltModel;
use super::engine::Standing;
use crate::{Random, Repair};
use numbering::MOST_SCANNED;

pub use assignment::Assignment;
pub(super) use numbering::vast;

/// No budget can interrupt a scan, so it weighs only as many values as take this many operations.
const MOST_WORK: u64 = 1 << 22;
/// A variable's first value is the best of so many, drawn at random.
const FIRST_TRIES: u32 = 64;

impl BuiltModel {
    /// How many values of `variable` one step can afford to weigh.
    fn affordable(&self, assignment: &Assignment, variable: u32) -> u32 {
        let var = self.0.subject(variable);
        let work = (assignment.work(var.number)).saturating_add(self.0.numbering_work(var));
        (MOST_WORK / work.max(1)).max(1) as u32
    }

    /// The number with the fewest conflicts that ever shorter jumps from the present one reach, and
    /// its conflicts (Hooke and Jeeves 1961). Under sums and comparisons that is the best of all.
    fn descend(&self, assignment: &Assignment, variable: u32, mut best: (u32, u64)) -> (u32, u64) {
        let last = self.domain(variable) - 1;
        let jumps = (0..=last.ilog2()).rev().map(|power| 1 << power);
        for jump in jumps.take(self.affordable(assignment, variable) as usize) {
            for number in [
                best.0.saturating_sub(jump),
                best.0.saturating_add(jump).min(last),
            ] {
                let conflicts = self.conflicts_of(assignment, variable, number);
                if conflicts < best.1 {
                    best = (number, conflicts);
                }
            }
        }
        best
    }
}

/// A broken comparison counts for the distance between its sides, and an all-different for each
/// equal pair. The objective is ignored.
///
/// A step weighs up to 65,536 values of a variable, and fewer where its rules are very slow to
/// judge. The sample moves from step to step, and takes in the value that those distances lead to.
/// A variable of 2³² values or more counts as two, of which the second comes after all the others.
impl Repair for BuiltModel {
    type Assignment = Assignment;

    fn variables(&self) -> u32 {
        (self.0.declared + self.0.vast.len()) as u32
    }

    #[inline]
    fn domain(&self, variable: u32) -> u32 {
        self.0.numbers(variable)
    }

    #[inline]
    fn permits(&self, variable: u32, number: u32) -> bool {
        let (var, root) = (self.0.subject(variable), &self.0.root.domains);
        self.0.is_wide(var) || root.contains(var, root.min(var) + i64::from(number))
    }

    fn is_impossible(&self) -> bool {
        self.0.root.standing == Standing::Failed
    }

    fn blank(&self) -> Assignment {
        let rules = self.0.model.hard_rules().map(|part| part.rule).collect();
        let mut assignment = Assignment::new(rules, self.0.declared, &self.0.root.domains);
        assignment.numbers.resize(self.variables() as usize, 0);
        let hints = self
            .0
            .hints
            .iter()
            .flat_map(|&(var, value)| self.0.numbers_of(var, value));
        assignment.hints = hints.collect();
        assignment
    }

    fn initial_value(
        &self,
        assignment: &mut Assignment,
        variable: u32,
        random: &mut Random,
    ) -> u32 {
        if let Some(number) = assignment.hints.remove(&variable) {
            return number;
        }
        let (mut best, domain) = ((u64::MAX, 0), self.domain(variable));
        let affordable = self.affordable(assignment, variable);
        for _ in 0..FIRST_TRIES.min(domain.saturating_mul(2)).min(affordable) {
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
        let value = self.0.value(variable, number, &assignment.numbers);
        assignment.set(self.0.subject(variable).number, value);
    }

    fn conflicts(&self, assignment: &Assignment) -> u64 {
        assignment.conflicts
    }

    #[inline]
    fn conflicts_of(&self, assignment: &Assignment, variable: u32, number: u32) -> u64 {
        let value = self.0.value(variable, number, &assignment.numbers);
        assignment.conflicts_if(self.0.subject(variable).number, value)
    }

    fn changes(&self, assignment: &Assignment, variable: u32, mut offer: impl FnMut(u32, i64)) {
        let (domain, present) = (self.domain(variable), self.value(assignment, variable));
        let now = self.conflicts_of(assignment, variable, present);
        // The sample must move as the search does, or some values would never come up.
        let turn = assignment.conflicts + u64::from(present) + 1;
        let (mut window, mut offered) = (0..domain, present);
        if domain > MOST_SCANNED {
            let (number, then) = self.descend(assignment, variable, (present, now));
            if number != present {
                offer(number, then.wrapping_sub(now) as i64);
            }
            // Small values are the likeliest to be meant, so they get every other turn.
            let mut random = Random::new(turn);
            let start =
                random.below(2) * random.below(domain.div_ceil(MOST_SCANNED)) * MOST_SCANNED;
            (window, offered) = (
                start..domain.min(start.saturating_add(MOST_SCANNED)),
                number,
            );
        }
        let stride = (window.len() as u32).div_ceil(self.affordable(assignment, variable));
        let first = (turn % u64::from(stride.max(1))) as usize;
        for number in window.skip(first).step_by(stride.max(1) as usize) {
            if number != present && number != offered && self.permits(variable, number) {
                let then = self.conflicts_of(assignment, variable, number);
                offer(number, then.wrapping_sub(now) as i64);
            }
        }
    }

    #[inline]
    fn propose(&self, assignment: &Assignment, variable: u32, random: &mut Random) -> Option<u32> {
        let (domain, present) = (self.domain(variable), self.value(assignment, variable));
        let number = if domain > MOST_SCANNED {
            // Each size of jump is as likely as any other, or the last small ones would never come.
            let longest = domain >> random.below(domain.ilog2());
            let jump = 1 + random.below(longest);
            [present.checked_sub(jump), present.checked_add(jump)][random.below(2) as usize]?
        } else {
            let drawn = random.below(domain - 1);
            drawn + u32::from(drawn >= present)
        };
        (number < domain && self.permits(variable, number)).then_some(number)
    }

    fn conflicted<'a>(&self, assignment: &'a Assignment) -> Cow<'a, [u32]> {
        let blamed = &assignment.blame.blamed;
        if self.0.vast.is_empty() {
            return Cow::Borrowed(blamed);
        }
        let strides = blamed.iter().filter_map(|&var| self.0.strides(var));
        blamed.iter().copied().chain(strides).collect()
    }

    fn finish(&self, assignment: Assignment) -> Solution {
        self.0.solution(assignment.values.into_iter())
    }
}
