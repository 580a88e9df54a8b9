//! What sets the strategies apart: the choice of the next change.

use super::annealing::Schedule;
use super::min_conflicts::MinConflicts;
use super::tabu::Memory;
use crate::{Random, Repair};

#[derive(Clone, Debug)]
pub(super) enum Rule {
    MinConflicts(MinConflicts),
    Tabu(Memory),
    Annealing(Schedule),
}

/// What a rule chooses from.
pub(super) struct View<'a, P: Repair> {
    pub(super) problem: &'a P,
    pub(super) assignment: &'a P::Assignment,
    /// Never empty.
    pub(super) conflicted: &'a [u32],
    /// The change in conflicts that would equal the best since the last restart: 0 or less.
    pub(super) to_best: i64,
}

impl Rule {
    /// Gets ready for a fresh assignment.
    pub(super) fn reset(&mut self, variables: u32, widest_domain: u32) {
        match self {
            Self::MinConflicts(_) => {}
            Self::Tabu(memory) => memory.reset(variables, widest_domain),
            Self::Annealing(schedule) => schedule.reset(),
        }
    }

    /// A variable and its new value, or `None` to pass the step.
    #[inline]
    pub(super) fn choose<P: Repair>(
        &mut self,
        view: &View<'_, P>,
        random: &mut Random,
    ) -> Option<(u32, u32)> {
        match self {
            Self::MinConflicts(settings) => settings.choose(view, random),
            Self::Tabu(memory) => memory.choose(view, random),
            Self::Annealing(schedule) => schedule.choose(view, random),
        }
    }
}

impl<P: Repair> View<'_, P> {
    /// The place of a random variable in `conflicted`.
    #[inline]
    pub(super) fn random_place(&self, random: &mut Random) -> usize {
        random.below(self.conflicted.len() as u32) as usize
    }

    /// A random conflicted variable, and the value that the problem proposes for it.
    #[inline]
    pub(super) fn random_change(&self, random: &mut Random) -> Option<(u32, u32)> {
        let variable = self.conflicted[self.random_place(random)];
        let value = self.problem.propose(self.assignment, variable, random)?;
        Some((variable, value))
    }

    /// Whether any conflicted variable has another value to go to.
    pub(super) fn can_change(&self) -> bool {
        self.conflicted.iter().any(|&variable| {
            let present = self.problem.value(self.assignment, variable);
            (0..self.problem.domain(variable))
                .any(|value| value != present && self.problem.permits(variable, value))
        })
    }
}
