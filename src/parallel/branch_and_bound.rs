//! Branch and bound on threads, which share the best cost.

use core::ops::ControlFlow;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Mutex;

use super::Threaded;
use crate::optimize::optimizer_from_run;
use crate::schedule::{Driver, Job, SharedJob, Workers};
use crate::strategy::strategy_from_run;
use crate::systematic::{BranchAndBound, Builds, Improvement, Incumbent, optimizing_run, pruner};
use crate::threads::lock;
use crate::walk::{Entered, Visit, Walk};
use crate::{Bounded, Budget, Optimization, Outcome, Stop, Threads};

impl<C> BranchAndBound<C> {
    /// Shares the tree among `threads`, each of which prunes with the best cost that any has found.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// let change = PathTree::new(|_| [1, 4, 3], |coins| coins.iter().sum::<u32>() == 6)
    ///     .prune(|coins| coins.iter().sum::<u32>() > 6)
    ///     .minimize(Vec::len, Vec::len);
    /// let optimum = BranchAndBound::new().on(Threads::all()).optimize(&change);
    /// assert_eq!(optimum, Optimum::Proved(vec![3, 3], 2));
    /// ```
    pub fn on(self, threads: Threads) -> Threaded<Self> {
        let strategy = self;
        Threaded { strategy, threads }
    }
}

impl<C: Ord + Clone + Send> Threaded<BranchAndBound<C>> {
    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Bounded<Cost = C> + Sync>(&self, problem: P) -> ThreadedBranchAndBoundRun<P> {
        ThreadedBranchAndBoundRun {
            driver: Driver::on_threads(problem, self.threads.clone()),
            incumbent: Incumbent::new(self.strategy.bound.clone()),
        }
    }
}

strategy_from_run!([P, C] Threaded<BranchAndBound<C>>,
    where [P: Bounded<Cost = C, Solution: Send> + Sync, C: Ord + Clone + Send] send []);

optimizer_from_run!([P] Threaded<BranchAndBound<P::Cost>>, P::Cost,
    where [P: Bounded<Cost: Send, Solution: Send> + Sync]);

/// A [`BranchAndBound`] search under way on threads.
///
/// It offers what a [`BranchAndBoundRun`](crate::systematic::BranchAndBoundRun) does. To report an
/// improvement it stops the workers, so [`optimize`](Optimization::optimize) is quicker than
/// [`optimize_with`](Optimization::optimize_with) where improvements are many.
#[must_use]
pub struct ThreadedBranchAndBoundRun<P: Bounded> {
    pub(crate) driver: Driver<Workers<P>>,
    pub(crate) incumbent: Incumbent<P::Cost>,
}

impl<P: Bounded<Cost: Send> + Sync> ThreadedBranchAndBoundRun<P> {
    /// Calls `each` at every improvement, on the worker that finds it. It is also told whether the
    /// solution is worth building. `Found` means that it broke.
    fn run(
        &mut self,
        budget: &mut Budget,
        each: impl Fn(&Walk<&P>, &P::Cost, bool) -> ControlFlow<()> + Sync,
    ) -> Outcome<()> {
        let shared = Shared {
            to_beat: Mutex::new(self.incumbent.to_beat().cloned()),
            // A new worker has version 0, so it fetches the cost before its first burst.
            version: AtomicU64::new(1),
            incumbent: Mutex::new(&mut self.incumbent),
        };
        self.driver.run(budget, || Improver {
            shared: &shared,
            each: &each,
            to_beat: None,
            version: 0,
            own: Incumbent::new(None),
            builds: Builds::default(),
            improvements: 0,
        })
    }

    /// Searches to the end or to a stop, and builds no solution.
    pub(crate) fn search(&mut self, budget: &mut Budget) -> Option<Stop> {
        let outcome = self.run(budget, |_, _, _| ControlFlow::Continue(()));
        outcome.into_result().err()
    }
}

impl<P: Bounded<Cost: Send, Solution: Send> + Sync> ThreadedBranchAndBoundRun<P> {
    /// Searches on, doing `then` after each improvement. Returns the best solution, if this call
    /// found and built it, and why the search stopped.
    fn run_and_build(
        &mut self,
        budget: &mut Budget,
        then: ControlFlow<()>,
    ) -> (Option<Improvement<P>>, Option<Stop>) {
        let built: Mutex<Option<Improvement<P>>> = Mutex::new(None);
        let outcome = self.run(budget, |walk, cost, is_worth_building| {
            if is_worth_building || then.is_break() {
                let improvement = (walk.known_solution(), cost.clone());
                let mut built = lock(&built);
                if built.as_ref().is_none_or(|(_, other)| cost < other) {
                    *built = Some(improvement);
                }
            }
            then
        });
        let best = lock(&built).take_if(|(_, cost)| Some(&*cost) == self.best_cost());
        (best, outcome.into_result().err())
    }

    fn search_and_build(&mut self, budget: &mut Budget) -> (Option<Improvement<P>>, Option<Stop>) {
        self.run_and_build(budget, ControlFlow::Continue(()))
    }

    fn next_improvement(&mut self, budget: &mut Budget) -> Outcome<Improvement<P>> {
        match self.run_and_build(budget, ControlFlow::Break(())) {
            (Some(improvement), _) => Outcome::Found(improvement),
            (None, stop) => stop.map_or(Outcome::Exhausted, Outcome::Stopped),
        }
    }
}

optimizing_run!(ThreadedBranchAndBoundRun<P>, driver, P: Bounded<Cost: Send, Solution: Send> + Sync);

struct Shared<'a, C> {
    to_beat: Mutex<Option<C>>,
    /// Rises with each improvement, so that a worker takes the lock only when there is news.
    version: AtomicU64,
    /// Each worker adds its best solution to this when it ends.
    incumbent: Mutex<&'a mut Incumbent<C>>,
}

/// One worker's part.
struct Improver<'a, 'b, C, F> {
    shared: &'a Shared<'b, C>,
    each: &'a F,
    /// The shared cost to beat, as of this version.
    to_beat: Option<C>,
    version: u64,
    /// The last improvement that this worker made.
    own: Incumbent<C>,
    builds: Builds,
    improvements: u64,
}

impl<'p, P, F> Job<&'p P> for Improver<'_, '_, P::Cost, F>
where
    P: Bounded,
    F: Fn(&Walk<&P>, &P::Cost, bool) -> ControlFlow<()>,
{
    fn brief(&mut self, walk: &mut Walk<&'p P>) {
        let version = self.shared.version.load(Relaxed);
        if version != self.version {
            (self.version, self.to_beat) = (version, lock(&self.shared.to_beat).clone());
        }
        (self.to_beat.as_ref()).inspect(|cost| walk.note_cost_to_beat(cost));
    }

    fn visitor(&mut self) -> impl FnMut(Entered<'_, &'p P>) -> Visit {
        pruner(self.to_beat.clone())
    }

    fn paused(&mut self, walk: &mut Walk<&'p P>) -> ControlFlow<()> {
        // Not under the lock: if the model uses rayon, this thread may run another worker meanwhile.
        let cost = walk.problem().cost(walk.state());
        {
            let mut to_beat = lock(&self.shared.to_beat);
            if to_beat.as_ref().is_some_and(|to_beat| cost >= *to_beat) {
                return ControlFlow::Continue(());
            }
            *to_beat = Some(cost.clone());
        }
        self.shared.version.fetch_add(1, Relaxed);
        self.improvements += 1;
        self.own.improve_to(cost.clone(), walk);
        (self.each)(walk, &cost, self.builds.allows(walk))
    }
}

impl<P, F> SharedJob<&P> for Improver<'_, '_, P::Cost, F>
where
    P: Bounded,
    F: Fn(&Walk<&P>, &P::Cost, bool) -> ControlFlow<()>,
{
    fn finish(self) -> u64 {
        if let Some((cost, path)) = self.own.cost().zip(self.own.path()) {
            lock(&self.shared.incumbent).offer(cost.clone(), path.into());
        }
        self.improvements
    }
}
