//! Finding the best solution, one level of the objective after another.

use alloc::{sync::Arc, vec::Vec};

use super::Solver;
use super::board::Board;
use super::crew::Crew;
use crate::constraints::engine::{Fact, Test};
use crate::constraints::{BuiltModel, Cost, Solution};
use crate::{Budget, Outcome, Stop};

/// Costs are *keys* here: the values of the variables that are minimized.
pub(super) struct Optimizing {
    model: BuiltModel,
    pub(super) crew: Crew,
    gap: f64,
    assumptions: Vec<Fact>,
    /// Whether the caller has asked more than one question, and so may again.
    is_questioned: bool,
    /// The cost of the best solution, or a lower one that is known elsewhere.
    pub(super) to_beat: Option<Cost>,
    /// The values of every variable in a solution of that cost, if it has one.
    best: Option<Arc<[i64]>>,
    /// The level that is being improved. Those before it are settled.
    level: usize,
    /// The bound on the first level, once that is settled.
    first_bound: Option<i64>,
    /// Whether a level was left before its proof, as it was within the gap.
    is_rough: bool,
    is_over: bool,
}

impl Optimizing {
    pub(super) fn new(solver: &Solver, model: &BuiltModel) -> Self {
        Self {
            model: model.clone(),
            crew: Crew::new(solver, model, true),
            gap: solver.gap,
            assumptions: Vec::new(),
            is_questioned: false,
            to_beat: None,
            best: None,
            level: 0,
            first_bound: None,
            is_rough: false,
            is_over: false,
        }
    }

    /// Begins anew, with the solutions in which `assumptions` hold.
    pub(super) fn ask(&mut self, assumptions: Vec<Fact>, is_questioned: bool) {
        (self.assumptions, self.is_questioned) = (assumptions, is_questioned);
        (self.to_beat, self.best, self.first_bound) = Default::default();
        (self.level, self.is_rough, self.is_over) = (0, false, false);
        self.begin_level();
    }

    fn key_to_beat(&self, level: usize) -> Option<i64> {
        let mut keys = self.to_beat.as_ref()?.keys();
        let key = keys.nth(level)?;
        // A cost with more levels than the model has is beaten by a tie.
        let is_longer = level + 1 >= self.model.0.levels.len() && keys.len() > 0;
        Some(key.saturating_add(is_longer.into()))
    }

    fn begin_level(&mut self) {
        let parts = &*self.model.0;
        let settled =
            (parts.levels.iter().take(self.level)).zip(self.to_beat.iter().flat_map(Cost::keys));
        let settled = settled.map(|(&cost, key)| Fact::new(cost, Test::AtMost, key));
        let cost = parts.levels.get(self.level).copied();
        let board = Board {
            is_last: !self.is_questioned && self.level + 1 >= parts.levels.len(),
            to_beat: self.key_to_beat(self.level),
            bound: cost.map_or(0, |cost| parts.root.domains.min(cost)),
            best: self.best.clone().unwrap_or_default(),
            ..Board::new(
                cost,
                self.assumptions.iter().copied().chain(settled).collect(),
            )
        };
        self.crew.ask(board);
    }

    pub(super) fn best_solution(&self) -> Option<Solution> {
        Some(self.model.0.solution(self.best.as_ref()?.iter().copied()))
    }

    /// Whether the cost to beat is that of a solution which it has.
    pub(super) fn has_best(&self) -> bool {
        self.best.is_some()
    }

    /// No solution is below this at the present level. It is `None` if there is no solution.
    fn level_bound(&self) -> Option<i64> {
        let bound = self.crew.core.is_none().then_some(self.crew.board().bound);
        bound.into_iter().chain(self.key_to_beat(self.level)).min()
    }

    /// As `level_bound`, for the first level.
    pub(super) fn bound(&self) -> Option<i64> {
        let bound = self.first_bound.or_else(|| self.level_bound())?;
        Some(bound.min(self.key_to_beat(0).unwrap_or(bound)))
    }

    /// Looks only for solutions that cost less than `cost`, which is less than the cost to beat.
    /// `values` are those of a solution that costs so much, if it is known.
    pub(super) fn adopt(&mut self, cost: Cost, values: Option<Arc<[i64]>>) {
        let old = self.to_beat.replace(cost.clone());
        let is_settled_alike = cost
            .keys()
            .take(self.level)
            .eq(old.iter().flat_map(Cost::keys).take(self.level));
        self.best = values;
        match self.key_to_beat(self.level) {
            Some(key) if is_settled_alike => self.crew.post(|board| {
                // A team may have found better in a round that is not over.
                if board.to_beat.is_none_or(|own| key <= own) {
                    (board.to_beat, board.best) =
                        (Some(key), self.best.clone().unwrap_or_default());
                }
            }),
            Some(_) if self.is_rough => self.begin_level(),
            // Nothing beats it at the levels that are settled, and it has no other to be beaten at.
            _ => self.is_over = true,
        }
    }

    /// Goes on to the next level if this one is proved, or within the gap.
    fn settle(&mut self) -> bool {
        let (key, bound) = (self.key_to_beat(self.level), self.level_bound());
        if key != bound {
            let is_close = |(key, bound): (i64, i64)| {
                key.abs_diff(bound) as f64
                    <= self.gap * key.unsigned_abs().max(bound.unsigned_abs()) as f64
            };
            if !(self.has_best() && key.zip(bound).is_some_and(is_close)) {
                return false;
            }
            self.is_rough = true;
        }
        self.first_bound = self.first_bound.or(bound);
        self.is_over = self.key_to_beat(self.level + 1).is_none()
            || self.level + 1 >= self.model.0.levels.len();
        if !self.is_over {
            self.level += 1;
            self.begin_level();
        }
        true
    }

    /// Searches on to a solution that is better than the best.
    pub(super) fn improve(&mut self, budget: &mut Budget) -> Outcome<Cost> {
        while !self.is_over {
            if !self.crew.is_in_round() && self.settle() {
                continue;
            } else if let Err(stop) = self.crew.advance(budget) {
                return Outcome::Stopped(stop);
            }
            let parts = &*self.model.0;
            let cost_of =
                |values: &[i64]| parts.cost(parts.levels.iter().map(|level| values[level.index()]));
            let finds = self
                .crew
                .finds
                .drain(..)
                .map(|values| (cost_of(&values), values));
            if let Some((cost, values)) = finds.min_by(|a, b| a.0.cmp(&b.0))
                && self.to_beat.as_ref().is_none_or(|to_beat| cost < *to_beat)
            {
                self.adopt(cost.clone(), Some(values.into()));
                return Outcome::Found(cost);
            }
        }
        match self.is_rough {
            true => Outcome::Stopped(Stop::GoodEnough),
            false => Outcome::Exhausted,
        }
    }
}
