//! Backtracking on threads: the first solution, all of them, or their number.

use alloc::vec::Vec;
use core::mem;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Mutex;

use super::Threaded;
use crate::schedule::{Driver, Job, SharedJob, Workers};
use crate::strategy::strategy_from_run;
use crate::systematic::DepthFirst;
use crate::threads::lock;
use crate::walk::{Entered, Visit, Walk};
use crate::{Budget, Count, Outcome, Search, Stats, Status, Threads, Tree};

impl DepthFirst {
    /// Shares the tree among `threads`.
    pub fn on(self, threads: Threads) -> Threaded<Self> {
        let strategy = self;
        Threaded { strategy, threads }
    }
}

impl Threaded<DepthFirst> {
    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree + Sync>(&self, problem: P) -> ThreadedDepthFirstRun<P> {
        ThreadedDepthFirstRun {
            driver: Driver::on_threads(problem, self.threads.clone()),
        }
    }
}

strategy_from_run!([P] Threaded<DepthFirst>, where [P: Tree + Sync, P::Solution: Send] send []);

/// A [`DepthFirst`] search under way on threads.
///
/// Each `resume` starts and stops the workers. To list many solutions, use
/// [`for_each`](Self::for_each) or [`collect`](Self::collect).
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut run = DepthFirst::new().on(Threads::all()).run(Queens::new(9)?);
/// let (solutions, count) = run.collect(&mut Budget::unlimited());
/// assert_eq!((solutions.len(), count), (352, Count::Exact(352)));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[must_use]
pub struct ThreadedDepthFirstRun<P> {
    pub(crate) driver: Driver<Workers<P>>,
}

impl<P: Tree + Sync> ThreadedDepthFirstRun<P> {
    /// Calls `each` with every remaining solution, on the worker that finds it, in no fixed order.
    /// Returns the total since the search began.
    ///
    /// If `each` breaks, the search stops with [`Stop::Limit`](crate::Stop::Limit). Other workers
    /// may still hand over what they have just found; no solution is lost or repeated.
    pub fn for_each(
        &mut self,
        budget: &mut Budget,
        each: impl Fn(P::Solution) -> ControlFlow<()> + Sync,
    ) -> Count {
        let outcome = self.claim(u64::MAX, budget, |walk| each(walk.known_solution()));
        Count::after(self.driver.stats(), outcome)
    }

    /// Every remaining solution that the budget allows, in no fixed order, and the total since the
    /// search began.
    pub fn collect(&mut self, budget: &mut Budget) -> (Vec<P::Solution>, Count)
    where
        P::Solution: Send,
    {
        let all = Mutex::new(Vec::new());
        let count = self.for_each(budget, |solution| {
            lock(&all).push(solution);
            ControlFlow::Continue(())
        });
        (mem::take(&mut lock(&all)), count)
    }

    /// Calls `each` at no more than `wanted` solutions. `Found` means that it broke or had them all.
    fn claim(
        &mut self,
        wanted: u64,
        budget: &mut Budget,
        each: impl Fn(&Walk<&P>) -> ControlFlow<()> + Sync,
    ) -> Outcome<()> {
        if wanted == 0 {
            return Outcome::Found(());
        }
        let claimed = AtomicU64::new(0);
        self.driver.run(budget, || Claimer {
            claimed: &claimed,
            wanted,
            each: &each,
            solutions: 0,
        })
    }

    pub(crate) fn count_until(&mut self, limit: u128, budget: &mut Budget) -> Count {
        let outcome = match self.driver.stats().solutions_until(limit) {
            u64::MAX => self.driver.run(budget, || Counter(0)),
            wanted => self.claim(wanted, budget, |_| ControlFlow::Continue(())),
        };
        Count::after(self.driver.stats(), outcome)
    }
}

/// Counts without pausing or touching anything shared.
struct Counter(u64);

impl<P: Tree> Job<P> for Counter {
    fn visitor(&mut self) -> impl FnMut(Entered<'_, P>) -> Visit {
        #[inline(always)]
        |node| {
            if node.status == Status::Solved {
                self.0 += 1;
            }
            Visit::Descend
        }
    }
}

impl<P: Tree> SharedJob<P> for Counter {
    fn finish(self) -> u64 {
        self.0
    }
}

/// Takes a numbered ticket for each solution, and leaves for later one that comes too late.
struct Claimer<'a, F> {
    claimed: &'a AtomicU64,
    wanted: u64,
    each: &'a F,
    solutions: u64,
}

impl<P: Tree, F: Fn(&Walk<P>) -> ControlFlow<()>> Job<P> for Claimer<'_, F> {
    fn visitor(&mut self) -> impl FnMut(Entered<'_, P>) -> Visit {
        Visit::pause_if_solved
    }

    fn paused(&mut self, walk: &mut Walk<P>) -> ControlFlow<()> {
        let ticket = self.claimed.fetch_add(1, Relaxed) + 1;
        if ticket > self.wanted {
            walk.unenter();
        } else {
            self.solutions += 1;
            (self.each)(walk)?;
        }
        if ticket < self.wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

impl<P: Tree, F: Fn(&Walk<P>) -> ControlFlow<()>> SharedJob<P> for Claimer<'_, F> {
    fn finish(self) -> u64 {
        self.solutions
    }
}

impl<P: Tree<Solution: Send> + Sync> Search for ThreadedDepthFirstRun<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        let first = Mutex::new(None);
        let outcome = self.claim(1, budget, |walk| {
            *lock(&first) = Some(walk.known_solution());
            ControlFlow::Continue(())
        });
        outcome.into_result().map(|_| lock(&first).take()).into()
    }

    fn stats(&self) -> Stats {
        self.driver.stats()
    }

    fn is_partial(&self) -> bool {
        self.driver.is_partial()
    }

    fn lists_each_once(&self) -> bool {
        true
    }

    fn count_up_to(&mut self, limit: u128, budget: &mut Budget) -> Count {
        self.count_until(limit, budget)
    }
}

debug_as!([P] ThreadedDepthFirstRun<P>, |self| { stats: self.driver.stats() });
