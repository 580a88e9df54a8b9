//! Keeping the best assignment without copying it at every improvement.
//!
//! While a search improves often, the best assignment is only a few changes behind the present one.
//! So it is kept as a log of those changes, and copied out only when the log grows long or the
//! present assignment is about to be dropped.

use alloc::vec::Vec;

use crate::{Meter, Repair, Stop};

/// The assignment with the fewest conflicts so far.
#[derive(Clone, Debug, Default)]
pub(super) struct BestAssignment {
    conflicts: Option<u64>,
    /// If true, the best is the present assignment with the changes in `log` undone. If false, it
    /// is `copy`.
    is_logged: bool,
    /// Each variable changed since the best, with the value that it had before.
    log: Vec<(u32, u32)>,
    /// While `is_logged`, this holds the values that an interrupted `copy_out` has read so far.
    copy: Vec<u32>,
}

impl BestAssignment {
    #[inline]
    pub(super) fn conflicts(&self) -> Option<&u64> {
        self.conflicts.as_ref()
    }

    /// Makes the present assignment the best, if it has fewer conflicts than any before.
    #[inline]
    pub(super) fn observe(&mut self, conflicts: u64) {
        if self.conflicts.is_none_or(|best| conflicts < best) {
            (self.conflicts, self.is_logged) = (Some(conflicts), true);
            self.log.clear();
            self.copy.clear();
        }
    }

    /// Notes that `variable` no longer has the value `old`.
    #[inline]
    pub(super) fn log_change(&mut self, variable: u32, old: u32) {
        if self.is_logged {
            self.log.push((variable, old));
        }
    }

    /// Whether it is time to [`copy_out`](Self::copy_out). By then the copy costs at most eight
    /// reads for each change since the best.
    #[inline]
    pub(super) fn log_is_full(&self, variables: u32) -> bool {
        self.is_logged && self.log.len() > variables as usize / 8
    }

    /// Copies the best values out of the present assignment, which may then be dropped.
    ///
    /// If `meter` stops it, call it again before the assignment changes.
    pub(super) fn copy_out<P: Repair>(
        &mut self,
        problem: &P,
        present: &P::Assignment,
        mut meter: Meter<'_>,
    ) -> Result<(), Stop> {
        if self.is_logged {
            let (read, variables) = (self.copy.len() as u32, problem.variables());
            self.copy.reserve_exact((variables - read) as usize);
            for variable in read..variables {
                meter.tick()?;
                self.copy.push(problem.value(present, variable));
            }
            undo(&self.log, &mut self.copy);
            self.is_logged = false;
        }
        Ok(())
    }

    pub(super) fn values<P: Repair>(
        &self,
        problem: &P,
        present: Option<&P::Assignment>,
    ) -> Vec<u32> {
        let Some(present) = present.filter(|_| self.is_logged) else {
            return self.copy.clone();
        };
        let value = |variable| problem.value(present, variable);
        let mut values: Vec<u32> = (0..problem.variables()).map(value).collect();
        undo(&self.log, &mut values);
        values
    }
}

fn undo(log: &[(u32, u32)], values: &mut [u32]) {
    for &(variable, old) in log.iter().rev() {
        values[variable as usize] = old;
    }
}
