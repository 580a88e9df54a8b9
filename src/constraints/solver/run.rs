//! The solver's lanes, as one search.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use super::lane::Board;
use crate::constraints::{BuiltModel, Cost, Solution};
use crate::{Best, Budget, Optimization, Outcome, Search, Stats};

type Lanes = Box<dyn Optimization<Solution = Vec<i64>, Cost = i64> + Send>;

pub(super) struct Run {
    model: BuiltModel,
    lanes: Lanes,
    board: Arc<Board>,
    /// If so, `resume` acts as in branch and bound: it finds the proved optimum, and then no more.
    optimizing: bool,
    reported: bool,
    best_cost: Option<Cost>,
}

impl Run {
    pub(super) fn new(
        model: &BuiltModel,
        lanes: Lanes,
        board: Arc<Board>,
        optimizing: bool,
    ) -> Self {
        Self {
            model: model.clone(),
            lanes,
            board,
            optimizing,
            reported: false,
            best_cost: None,
        }
    }

    fn solution(&self, values: Vec<i64>) -> Solution {
        self.model.0.solution(values.into_iter())
    }
}

impl Search for Run {
    type Solution = Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<Solution> {
        if !self.optimizing {
            return self
                .lanes
                .resume(budget)
                .map(|values| self.solution(values));
        }
        let optimum = self.optimize(budget);
        match optimum.stop() {
            Some(stop) => Outcome::Stopped(stop),
            None if core::mem::replace(&mut self.reported, true) => Outcome::Exhausted,
            None => Ok(optimum.found().map(|(solution, _)| solution)).into(),
        }
    }

    fn stats(&self) -> Stats {
        self.lanes.stats()
    }

    fn best(&self) -> Option<Best<Solution>> {
        let (values, _) = self.lanes.best_so_far()?;
        Some(Best::Solution(self.solution(values)))
    }

    fn lists_each_once(&self) -> bool {
        !self.optimizing
    }
}

impl Optimization for Run {
    type Cost = Cost;

    fn improve(&mut self, budget: &mut Budget) -> Outcome<(Solution, Cost)> {
        self.lanes.improve(budget).map(|(values, key)| {
            self.board.post(&values);
            let cost = self
                .best_cost
                .insert(self.model.0.cost([key].into_iter()))
                .clone();
            (self.solution(values), cost)
        })
    }

    fn best_cost(&self) -> Option<&Cost> {
        self.best_cost.as_ref()
    }

    fn best_so_far(&self) -> Option<(Solution, Cost)> {
        let (values, _) = self.lanes.best_so_far()?;
        Some((self.solution(values), self.best_cost.clone()?))
    }
}
