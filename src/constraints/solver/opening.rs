//! A short plain search for a first solution, before presolve and learning.
//!
//! Many models need next to no search. They would spend most of their time on getting ready for one.

use alloc::{vec, vec::Vec};

use super::Solver;
use super::team::Team;
use super::ways::{Guide, Kind, Seeds};
use crate::constraints::BuiltModel;
use crate::{Budget, Outcome, Random, Stats, Stop};

/// It has a step for each variable, which is enough if nothing fails. It has these too if there is no sum
/// for presolve to see through, and no order of the user's that could repeat a mistake.
const SPARE_STEPS: u64 = 1 << 10;

/// Its work has a limit too, as a step can be long.
const SPARE_WORK: u64 = 1 << 19;
const WORK_A_PART: u64 = 32;
const WORK_A_VARIABLE: u64 = 128;

pub(super) struct Opening {
    /// It is there until the opening is over. Its quota is the work that is left.
    team: Option<Team>,
    most_steps: u64,
    pub(super) stats: Stats,
    /// The solution that it found, until the search that follows takes note of it.
    found: Option<Vec<i64>>,
}

impl Opening {
    /// It is over from the start if the user has said how to begin, or a rule waits for presolve.
    pub(super) fn new(solver: &Solver, model: &BuiltModel) -> Self {
        let parts = &*model.0;
        let variables = parts.root.domains.len() as u64;
        let is_advised =
            solver.restarts.is_some() || !parts.hints.is_empty() || !parts.wishes.is_empty();
        let team = (!is_advised && !parts.gains_for_solver).then(|| {
            let guide = match parts.plan.has_phases {
                true => Guide::Model,
                false => Guide::Conflicts,
            };
            let seeds = Seeds {
                own: Random::new(solver.seed).bits(),
                values: solver.seed,
                thread: 0,
            };
            let mut team = Team::new(model, vec![Kind::Backtracking(guide)], seeds);
            team.quota =
                SPARE_WORK + WORK_A_PART * parts.network.size() + WORK_A_VARIABLE * variables;
            team
        });
        let is_plain = !parts.plan.has_phases && !parts.records.has_sums();
        Self {
            team,
            most_steps: 1 + variables + if is_plain { SPARE_STEPS } else { 0 },
            stats: Stats::default(),
            found: None,
        }
    }

    /// Searches on, and gives nothing once it is over. A solution or a proof ends it.
    pub(super) fn go_on(&mut self, budget: &mut Budget) -> Option<Outcome<Vec<i64>>> {
        let mut team = self.team.take()?;
        let result = budget.lend(self.most_steps - self.stats.steps, |loan| team.work(loan));
        (self.stats, self.found) = (team.stats(), team.finds.pop());
        match result {
            Err(Stop::Steps) if self.stats.steps == self.most_steps => None,
            Err(stop) => {
                self.team = Some(team);
                Some(Outcome::Stopped(stop))
            }
            Ok(()) if team.is_exhausted => Some(Outcome::Exhausted),
            Ok(()) => self.found.clone().map(Outcome::Found),
        }
    }

    /// Ends it, and returns the solution that it found, if it has not been asked before.
    pub(super) fn close(&mut self) -> Option<Vec<i64>> {
        self.team = None;
        self.found.take()
    }
}
