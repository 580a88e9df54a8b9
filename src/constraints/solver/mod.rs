//! The strategy that chooses for itself how to search a model.

mod dive;
mod lane;
mod neighborhood;
mod run;

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use super::{BuiltModel, Cost, Solution};
#[cfg(feature = "parallel")]
use crate::Threads;
use crate::{Interleave, Optimization, Optimizer, Search, SendStrategy, Strategy};
use lane::{Board, Lane, Method};
use run::Run;

/// The strategy to try first on a [`BuiltModel`].
///
/// It follows the model's [phases](super::Model::branch) if there are any. Otherwise it branches
/// where failures have been most, and restarts now and then. To optimize, it takes turns between
/// that and large-neighborhood search, which frees a part of the best solution at a time.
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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    seed: u64,
    restarts: Option<bool>,
    without_neighborhoods: bool,
    #[cfg(feature = "parallel")]
    threads: Option<Threads>,
}

impl Solver {
    /// Seed 0, on the calling thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// With `true`, restarts take turns with the model's phases even on one thread. With `false`,
    /// one search of the model's own tree stands in for them.
    pub fn with_restarts(mut self, restarts: bool) -> Self {
        self.restarts = Some(restarts);
        self
    }

    /// With `false`, it optimizes without large-neighborhood search, and so spends all its time on
    /// the proof.
    pub fn with_large_neighborhoods(mut self, neighborhoods: bool) -> Self {
        self.without_neighborhoods = !neighborhoods;
        self
    }

    /// Runs its searches at once, and adds more with other seeds until each thread has one. They
    /// share the best solution. To split one tree among threads, use `DepthFirst::on` or
    /// `BranchAndBound::on`.
    #[cfg(feature = "parallel")]
    pub fn on(mut self, threads: Threads) -> Self {
        self.threads = Some(threads);
        self
    }

    fn methods(&self, model: &BuiltModel, optimizing: bool) -> Vec<Method> {
        let has_phases = model.0.plan.has_phases;
        let neighborhoods = optimizing && !model.0.levels.is_empty() && !self.without_neighborhoods;
        let wanted = |method, wanted: bool| wanted.then_some(method);
        let first = [
            wanted(Method::Ordered, has_phases || self.restarts == Some(false)),
            wanted(Method::Restarts, self.restarts.unwrap_or(!has_phases)),
            wanted(Method::Neighborhoods, neighborhoods),
        ];
        let restarts = wanted(Method::Restarts, self.restarts != Some(false));
        let more = restarts.into_iter().chain(first[2]).cycle();
        let count = first.iter().flatten().count().max(self.thread_count());
        first
            .into_iter()
            .flatten()
            .chain(more)
            .take(count)
            .collect()
    }

    fn thread_count(&self) -> usize {
        #[cfg(feature = "parallel")]
        if let Some(threads) = &self.threads {
            return threads.count();
        }
        1
    }

    fn run(&self, model: &BuiltModel, optimizing: bool) -> Run {
        let mut presolving = super::presolve::start(model);
        let model = &loop {
            if let Some(simpler) = presolving.step() {
                break simpler;
            }
        };
        let board = Arc::new(Board::new(if optimizing {
            model.0.root.domains.len()
        } else {
            0
        }));
        let (methods, mut seeds) = (
            self.methods(model, optimizing),
            crate::Random::new(self.seed),
        );
        let shares_thread = self.thread_count() < methods.len();
        let mut lane =
            |method| Lane::new(model, method, seeds.bits(), board.clone(), shares_thread);
        // Taking turns would hide each improvement but the last of a round.
        if let [method] = methods[..] {
            return Run::new(model, Box::new(lane(method)), board, optimizing);
        }
        // Short turns, as the lanes share their best solution only between rounds.
        let mut lanes = Interleave::new()
            .with_turns(1 << 8, 1 << 12)
            .unwrap_or_default();
        for method in methods {
            lanes = lanes.with(lane(method));
        }
        #[cfg(feature = "parallel")]
        if let Some(threads) = &self.threads {
            return Run::new(
                model,
                Box::new(lanes.on(threads.clone())),
                board,
                optimizing,
            );
        }
        Run::new(model, Box::new(lanes), board, optimizing)
    }
}

impl Strategy<BuiltModel> for Solver {
    fn start<'p>(&self, model: &'p BuiltModel) -> Box<dyn Search<Solution = Solution> + 'p> {
        Box::new(self.run(model, false))
    }
}

impl SendStrategy<BuiltModel> for Solver {
    fn start_send<'p>(
        &self,
        model: &'p BuiltModel,
    ) -> Box<dyn Search<Solution = Solution> + Send + 'p> {
        Box::new(self.run(model, false))
    }
}

impl Optimizer<BuiltModel> for Solver {
    type Cost = Cost;

    fn start_optimizing<'p>(
        &self,
        model: &'p BuiltModel,
    ) -> Box<dyn Optimization<Solution = Solution, Cost = Cost> + 'p> {
        Box::new(self.run(model, true))
    }
}
