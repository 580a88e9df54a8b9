//! Keeping the best assignment without copying it at every improvement.

use alloc::vec::Vec;

use crate::Repair;

/// The assignment with the fewest conflicts so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    conflicts: Option<u64>,
    /// Whether the best is the live assignment with `log` undone. If not, it is `copy`.
    live: bool,
    /// Each variable changed since the best, with the value it had.
    log: Vec<(u32, u32)>,
    copy: Vec<u32>,
}

impl Record {
    #[inline]
    pub(super) fn conflicts(&self) -> Option<u64> {
        self.conflicts
    }

    /// Takes note of the live assignment's conflicts.
    #[inline]
    pub(super) fn observe(&mut self, conflicts: u64) {
        if self.conflicts.is_none_or(|best| conflicts < best) {
            (self.conflicts, self.live) = (Some(conflicts), true);
            self.log.clear();
        }
    }

    /// Takes note that `variable` is about to lose the value `old`.
    #[inline]
    pub(super) fn before_change<P: Repair>(
        &mut self,
        problem: &P,
        assignment: &P::Assignment,
        (variable, old): (u32, u32),
    ) {
        if self.live {
            // By then the steps since the best have paid for a copy.
            if self.log.len() > problem.variables() as usize / 8 {
                self.detach(problem, assignment);
            } else {
                self.log.push((variable, old));
            }
        }
    }

    /// Stops depending on the live assignment.
    pub(super) fn detach<P: Repair>(&mut self, problem: &P, assignment: &P::Assignment) {
        if self.live {
            rewind(problem, assignment, &self.log, &mut self.copy);
            self.live = false;
        }
    }

    pub(super) fn values<P: Repair>(&self, problem: &P, live: Option<&P::Assignment>) -> Vec<u32> {
        let Some(assignment) = live.filter(|_| self.live) else {
            return self.copy.clone();
        };
        let mut values = Vec::new();
        rewind(problem, assignment, &self.log, &mut values);
        values
    }
}

fn rewind<P: Repair>(
    problem: &P,
    assignment: &P::Assignment,
    log: &[(u32, u32)],
    values: &mut Vec<u32>,
) {
    values.clear();
    values.extend((0..problem.variables()).map(|variable| problem.value(assignment, variable)));
    for &(variable, old) in log.iter().rev() {
        values[variable as usize] = old;
    }
}
