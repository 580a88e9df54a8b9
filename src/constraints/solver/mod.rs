//! The strategy that chooses for itself how to search a model.
//!
//! | file | job |
//! |---|---|
//! | `run` | the run that a user holds |
//! | `opening` | a short plain search that goes before all else |
//! | `listing`, `optimizing`, `blame` | the questions that it answers, each as a series of boards |
//! | `board` | one question, and the best answer so far |
//! | `crew` | a team for each thread, and what they share |
//! | `team` | the scheduler that gives the ways of one thread their turns |
//! | `ways/` | one way of searching a file |

mod assumption;
mod blame;
mod board;
mod crew;
mod listing;
mod opening;
mod optimizing;
mod run;
mod team;
mod ways;

use alloc::{boxed::Box, vec, vec::Vec};

use super::{BuiltModel, Cost, Solution};
#[cfg(feature = "parallel")]
use crate::Threads;
use crate::{Optimization, Optimizer, Search, SendStrategy, Strategy};
pub use run::SolverRun;
use ways::{Guide, Kind};

/// The strategy to try first on a [`BuiltModel`].
///
/// It learns a clause from each conflict, so that it makes no mistake twice. That takes turns with
/// plain backtracking, and when it optimizes with large-neighborhood search, which frees a part of
/// the best solution at a time. If the model has [phases](super::Model::branch), it follows them to
/// its first solution.
///
/// [`solve`](Strategy::solve) gives any solution, whatever the objective, and
/// [`optimize`](Optimizer::optimize) the best. Both end in a proof if the budget allows. One seed
/// and one number of threads give one result, unless time runs out. It has no checkpoints: for
/// those, use `DepthFirst` or `BranchAndBound` on the same model.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::{Optimum, prelude::*};
///
/// // The shortest ruler with six marks, no two pairs of which are equally far apart.
/// let mut model = Model::new();
/// let marks = model.var_vec(6, 0..=36);
/// model.require(all(marks.windows(2).map(|pair| pair[0].less_than(pair[1]))));
/// let pairs = (0..6).flat_map(|far| (0..far).map(move |near| (near, far)));
/// model.require(all_different(pairs.map(|(near, far)| marks[far] - marks[near])));
/// model.minimize(marks[5]);
///
/// let mut budget = Budget::unlimited().with_steps(1_000_000);
/// let optimum = Solver::new().optimize_within(&model.build()?, &mut budget);
/// assert!(matches!(optimum, Optimum::Proved(_, length) if length == 17));
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    seed: u64,
    restarts: Option<bool>,
    has_neighborhoods: bool,
    gap: f64,
    #[cfg(feature = "parallel")]
    threads: Threads,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// Seed 0, on the calling thread.
    pub fn new() -> Self {
        Self {
            seed: 0,
            restarts: None,
            has_neighborhoods: true,
            gap: 0.0,
            #[cfg(feature = "parallel")]
            threads: Threads::this_thread(),
        }
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// With `true`, its own order takes turns with the model's phases from the start. With `false`, it
    /// neither restarts nor learns, and one search of the model's own tree stands in for both.
    pub fn with_restarts(mut self, restarts: bool) -> Self {
        self.restarts = Some(restarts);
        self
    }

    /// With `false`, it optimizes without large-neighborhood search, and so spends all its time on
    /// the proof.
    pub fn with_large_neighborhoods(mut self, neighborhoods: bool) -> Self {
        self.has_neighborhoods = neighborhoods;
        self
    }

    /// Stops optimizing with [`Stop::GoodEnough`](crate::Stop::GoodEnough) once the best objective is
    /// within this share of the [bound](SolverRun::bound), such as 0.02 for 2%.
    ///
    /// The gap is |objective − bound| ÷ the larger of |objective| and |bound|. With several objectives
    /// it holds for each in turn. If it is negative or NaN, optimizing stops at once with
    /// [`Stop::NegativeGap`](crate::Stop::NegativeGap).
    pub fn with_gap(mut self, gap: f64) -> Self {
        self.gap = gap;
        self
    }

    /// Searches in other ways and with other seeds on each further thread. They share solutions,
    /// bounds and short clauses. To split one tree among threads, use `DepthFirst::on` or
    /// `BranchAndBound::on`.
    #[cfg(feature = "parallel")]
    pub fn on(mut self, threads: Threads) -> Self {
        self.threads = threads;
        self
    }

    /// A run that owns `model`, and has taken no step yet.
    pub fn run(&self, model: impl core::borrow::Borrow<BuiltModel>) -> SolverRun {
        SolverRun::new(self, model.borrow().clone(), false)
    }

    /// The ways for each thread.
    fn line_up(&self, model: &BuiltModel, optimizes: bool) -> Vec<Vec<Kind>> {
        #[cfg(feature = "parallel")]
        let threads = self.threads.count();
        #[cfg(not(feature = "parallel"))]
        let threads = 1;
        let free = Kind::Learning(Some(Guide::Conflicts));
        let restarting = Kind::Backtracking(Guide::Conflicts);
        let relaxing = Kind::Relaxing(Guide::Conflicts);
        let (first, other) = match (self.restarts, model.0.plan.has_phases) {
            (Some(false), _) => (vec![Kind::Backtracking(Guide::Model)], vec![]),
            (None, true) => (
                vec![
                    Kind::Learning(Some(Guide::Model)),
                    Kind::Backtracking(Guide::Model),
                    Kind::Relaxing(Guide::Model),
                ],
                vec![free],
            ),
            (_, true) => (
                vec![
                    Kind::Learning(None),
                    Kind::Backtracking(Guide::Model),
                    restarting,
                    relaxing,
                ],
                vec![free],
            ),
            (_, false) => (vec![free, restarting, relaxing], vec![free]),
        };
        let mut teams = vec![other; threads];
        teams[0] = first;
        // The first thread has the most to do, and needs only one walk to list by.
        if threads > 1
            && model.0.plan.has_phases
            && let Some(place) = teams[0].iter().position(|&kind| kind == restarting)
        {
            teams[0].remove(place);
            teams[1].push(restarting);
        }
        if optimizes && self.has_neighborhoods && !model.0.levels.is_empty() {
            (teams.iter_mut().rev().step_by(2)).for_each(|team| team.push(Kind::Neighborhoods));
        }
        teams.retain(|team| !team.is_empty());
        teams
    }
}

impl Strategy<BuiltModel> for Solver {
    fn start<'p>(&self, model: &'p BuiltModel) -> Box<dyn Search<Solution = Solution> + 'p> {
        Box::new(self.run(model))
    }
}

impl SendStrategy<BuiltModel> for Solver {
    fn start_send<'p>(
        &self,
        model: &'p BuiltModel,
    ) -> Box<dyn Search<Solution = Solution> + Send + 'p> {
        Box::new(self.run(model))
    }
}

impl Optimizer<BuiltModel> for Solver {
    type Cost = Cost;

    fn start_optimizing<'p>(
        &self,
        model: &'p BuiltModel,
    ) -> Box<dyn Optimization<Solution = Solution, Cost = Cost> + 'p> {
        Box::new(SolverRun::new(self, model.clone(), true))
    }
}
