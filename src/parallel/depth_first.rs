//! Backtracking on threads: the first solution, all of them, or their number.

use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use core::{fmt, mem};
use std::sync::Mutex;

use super::Threaded;
use super::crew::{self, Hand, lock};
use crate::checkpoint::{
    Agenda, Checkpoint, CheckpointError, Progress, Resumable, Shard, sealed::Sealed,
};
use crate::strategy::strategy_from_run;
use crate::systematic::DepthFirst;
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
            agenda: Agenda::new(&problem, Shard::WHOLE),
            problem,
            threads: self.threads.clone(),
        }
    }
}

strategy_from_run!([P] Threaded<DepthFirst>, where [P: Tree + Sync, P::Solution: Send] send []);

/// A [`DepthFirst`] search under way on threads.
///
/// Each `resume` starts and stops the workers. To list many solutions, use
/// [`for_each`](Self::for_each) or [`collect`](Self::collect).
#[must_use]
pub struct ThreadedDepthFirstRun<P> {
    problem: P,
    agenda: Agenda,
    threads: Threads,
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
        Count::after(self.agenda.stats, outcome)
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
        crew::run(
            &self.problem,
            &mut self.agenda,
            &self.threads,
            budget,
            || Claimer {
                claimed: &claimed,
                wanted,
                each: &each,
                solutions: 0,
            },
        )
    }

    fn count_until(&mut self, limit: u128, budget: &mut Budget) -> Count {
        let outcome = match self.agenda.stats.solutions_until(limit) {
            u64::MAX => crew::run(
                &self.problem,
                &mut self.agenda,
                &self.threads,
                budget,
                || Counter(0),
            ),
            wanted => self.claim(wanted, budget, |_| ControlFlow::Continue(())),
        };
        Count::after(self.agenda.stats, outcome)
    }
}

/// Counts without pausing or touching anything shared.
struct Counter(u64);

impl<P: Tree> Hand<P> for Counter {
    #[inline(always)]
    fn visit(&mut self, node: Entered<'_, &P>) -> Visit {
        if node.status == Status::Solved {
            self.0 += 1;
        }
        Visit::Descend
    }

    fn paused(&mut self, _: &mut Walk<&P>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn solutions(&self) -> u64 {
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

impl<P: Tree, F: Fn(&Walk<&P>) -> ControlFlow<()>> Hand<P> for Claimer<'_, F> {
    #[inline(always)]
    fn visit(&mut self, node: Entered<'_, &P>) -> Visit {
        Visit::pause_if_solved(node)
    }

    fn paused(&mut self, walk: &mut Walk<&P>) -> ControlFlow<()> {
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

    fn solutions(&self) -> u64 {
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
        self.agenda.stats
    }

    fn lists_each_once(&self) -> bool {
        true
    }

    fn count_up_to(&mut self, limit: u128, budget: &mut Budget) -> Count {
        self.count_until(limit, budget)
    }
}

impl<P> Sealed for ThreadedDepthFirstRun<P> {}

impl<P: Tree + Sync> Resumable for ThreadedDepthFirstRun<P> {
    fn with_shard(mut self, shard: Shard) -> Self {
        self.agenda.start_over(&self.problem, shard);
        self
    }

    fn checkpoint(&self, tag: &str) -> Checkpoint {
        let names = (tag, DepthFirst::METHOD);
        self.agenda.checkpoint(&self.problem, names, None)
    }

    fn restore(
        &mut self,
        tag: &str,
        checkpoint: &Checkpoint,
        budget: &mut Budget,
    ) -> Result<(), CheckpointError> {
        let names = (tag, DepthFirst::METHOD);
        self.agenda
            .restore(&self.problem, names, checkpoint, budget, |_| {})
    }

    fn progress(&mut self) -> Progress {
        self.agenda.watch(None)
    }

    fn advance(&mut self, budget: &mut Budget) -> Count {
        self.count_until(u128::MAX, budget)
    }
}

impl<P> fmt::Debug for ThreadedDepthFirstRun<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadedDepthFirstRun")
            .field("stats", &self.agenda.stats)
            .finish_non_exhaustive()
    }
}
