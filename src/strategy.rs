//! What every way of searching offers.

use alloc::boxed::Box;

use crate::{Best, Budget, Count, Outcome, Problem, Rank, Stats, Stop};

/// A way to search problems of type `P`.
///
/// A strategy is only settings: [`start`](Self::start) makes a [`Search`] from them. The trait is
/// dyn-compatible, so a flag can choose one.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let strategy: Box<dyn backtrail::Strategy<Queens>> = Box::new(DepthFirst::new());
/// assert_eq!(strategy.solve(&Queens::new(3)?), Outcome::Exhausted);
///
/// let mut budget = Budget::steps(1000);
/// let outcome = strategy.solve_within(&Queens::new(30)?, &mut budget);
/// assert_eq!(outcome, Outcome::Stopped(Stop::Steps));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy<P: Problem> {
    /// A search that has taken no step yet.
    #[must_use = "a search does nothing until it is resumed"]
    fn start<'p>(&self, problem: &'p P) -> Box<dyn Search<Solution = P::Solution> + 'p>;

    /// The first solution, with no limit on the work.
    fn solve(&self, problem: &P) -> Outcome<P::Solution> {
        self.solve_within(problem, &mut Budget::unlimited())
    }

    /// The first solution, within a budget. To go on after a stop, use [`start`](Self::start).
    fn solve_within(&self, problem: &P, budget: &mut Budget) -> Outcome<P::Solution> {
        self.start(problem).resume(budget)
    }

    /// The solutions, each found only when it is asked for. Local search gives them without end,
    /// and may repeat one.
    ///
    /// ```
    /// use backtrail::{prelude::*, queens::Queens};
    ///
    /// let queens = Queens::new(8)?;
    /// assert_eq!(DepthFirst::new().solutions(&queens).count(), 92);
    ///
    /// let mut early = DepthFirst::new().solutions(&queens).within(Budget::steps(200));
    /// assert_eq!((early.by_ref().count(), early.stop()), (4, Some(Stop::Steps)));
    /// # Ok::<(), backtrail::queens::Error>(())
    /// ```
    fn solutions<'p>(&self, problem: &'p P) -> Solutions<'p, P::Solution> {
        Solutions {
            search: self.start(problem),
            budget: Budget::unlimited(),
            stop: None,
        }
    }

    /// The number of solutions, with no limit on the work.
    fn count(&self, problem: &P) -> Count {
        self.count_up_to(problem, u128::MAX)
    }

    /// The number of solutions, within a budget.
    fn count_within(&self, problem: &P, budget: &mut Budget) -> Count {
        self.start(problem).count(budget)
    }

    /// Counts until `limit` solutions are seen. A solution is unique exactly when
    /// `count_up_to(problem, 2)` is `Count::Exact(1)`.
    fn count_up_to(&self, problem: &P, limit: u128) -> Count {
        self.start(problem)
            .count_up_to(limit, &mut Budget::unlimited())
    }
}

/// The iterator of [`Strategy::solutions`].
#[must_use = "iterators are lazy"]
pub struct Solutions<'p, S> {
    search: Box<dyn Search<Solution = S> + 'p>,
    budget: Budget,
    stop: Option<Stop>,
}

impl<S> Solutions<'_, S> {
    /// Goes on under this budget.
    pub fn within(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Why the iterator has ended, unless it ended with a proof that there are no more.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl<S> Iterator for Solutions<'_, S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let next = self.search.resume(&mut self.budget).into_result();
        self.stop = next.as_ref().err().copied();
        next.ok()?
    }
}

debug_as!([S] Solutions<'_, S>, |self| { stop: self.stop });

/// A [`Strategy`] whose searches can move between threads, as a portfolio needs.
///
/// It is apart from `Strategy` so that problems with states such as `Rc` can still be searched.
///
/// ```
/// use backtrail::{SendStrategy, prelude::*, queens::Queens};
///
/// let queens = Queens::new(8)?;
/// let mut search = DepthFirst::new().start_send(&queens);
/// let work = move || search.count(&mut Budget::unlimited());
/// let count = std::thread::scope(|scope| scope.spawn(work).join());
/// assert_eq!(count.unwrap(), Count::Exact(92));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
pub trait SendStrategy<P: Problem>: Strategy<P> {
    /// The same search as [`start`](Strategy::start) gives.
    fn start_send<'p>(&self, problem: &'p P)
    -> Box<dyn Search<Solution = P::Solution> + Send + 'p>;
}

/// A search under way.
///
/// Stopping loses nothing: a search resumed in slices of any size gives the results of one
/// unbroken run.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let queens = Queens::new(6)?;
/// let (mut search, mut solutions) = (DepthFirst::new().start(&queens), 0);
/// loop {
///     match search.resume(&mut Budget::steps(10)) {
///         Outcome::Found(_) => solutions += 1,
///         Outcome::Stopped(_) => continue,
///         Outcome::Exhausted => break,
///     }
/// }
/// assert_eq!(solutions, 4);
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
pub trait Search {
    /// What the search finds.
    type Solution;

    /// Searches on, to the next solution, the end of the search or the end of the budget.
    fn resume(&mut self, budget: &mut Budget) -> Outcome<Self::Solution>;

    /// The work done so far. Its `solutions` must count each `Found`, for counts to be right.
    fn stats(&self) -> Stats;

    /// The best that the search has short of an answer, if it keeps any. For an optimizer this is
    /// the solution of [`best_so_far`](crate::Optimization::best_so_far).
    fn best(&self) -> Option<Best<Self::Solution>> {
        None
    }

    /// How good [`best`](Self::best) is. A race picks the best of its searches by this.
    fn rank(&self) -> Option<Rank<'_>> {
        None
    }

    /// Whether it searches only a part of its problem, as a shard does. Its counts and proofs are
    /// then about that part, and a race does not take them for the whole.
    fn is_partial(&self) -> bool {
        false
    }

    /// Whether resuming again and again reports each solution once.
    ///
    /// Local search can repeat a solution, and branch and bound reports only the optimum. Such a
    /// search counts no further than "at least one".
    fn lists_each_once(&self) -> bool;

    /// Whether it reports each solved state once, by one of the routes to it, as `Distinct` does.
    /// Its count is then of states, and may be less than that of other searches.
    fn merges_routes(&self) -> bool {
        false
    }

    /// After [`Outcome::Exhausted`] with no solution found: whether that proves that the problem
    /// has none. It does not for a shard, or for branch and bound with a starting bound.
    fn exhaustion_proves_none(&mut self) -> bool {
        !self.is_partial()
    }

    /// Searches on to the end, and counts all solutions since the search began.
    fn count(&mut self, budget: &mut Budget) -> Count {
        self.count_up_to(u128::MAX, budget)
    }

    /// As [`count`](Self::count), but stops with [`Stop::Limit`] once the total reaches `limit`.
    fn count_up_to(&mut self, limit: u128, budget: &mut Budget) -> Count {
        let mut seen = self.stats().solutions;
        let stop = loop {
            let trusted = seen == 0 || self.lists_each_once();
            if !trusted {
                seen = 1;
            }
            if seen >= limit {
                break Some(Stop::Limit);
            }
            if !trusted {
                break Some(Stop::Incomplete);
            }
            match self.resume(budget).into_result() {
                Ok(Some(_)) => seen += 1,
                // An optimizer's cost to beat hides the solutions that do not beat it.
                Ok(None) if !self.lists_each_once() && !self.exhaustion_proves_none() => {
                    break Some(Stop::Incomplete);
                }
                end => break end.err(),
            }
        };
        Count::new(seen, stop)
    }
}

macro_rules! forward_strategy {
    ($pointer:ty) => {
        #[deny(clippy::missing_trait_methods)]
        impl<P: Problem, S: Strategy<P> + ?Sized> Strategy<P> for $pointer {
            forward! { to **self;
                fn start<'p>(&self, problem: &'p P) -> Box<dyn Search<Solution = P::Solution> + 'p>;
                fn solve(&self, problem: &P) -> Outcome<P::Solution>;
                fn solve_within(&self, problem: &P, budget: &mut Budget) -> Outcome<P::Solution>;
                fn solutions<'p>(&self, problem: &'p P) -> Solutions<'p, P::Solution>;
                fn count(&self, problem: &P) -> Count;
                fn count_within(&self, problem: &P, budget: &mut Budget) -> Count;
                fn count_up_to(&self, problem: &P, limit: u128) -> Count;
            }
        }

        impl<P: Problem, S: SendStrategy<P> + ?Sized> SendStrategy<P> for $pointer {
            forward! { to **self;
                fn start_send<'p>(&self, problem: &'p P)
                    -> Box<dyn Search<Solution = P::Solution> + Send + 'p>;
            }
        }
    };
}

forward_strategy!(&S);
forward_strategy!(Box<S>);

/// Implements `Search` for a type that wraps one, which the expression reaches from `self`.
macro_rules! forward_search {
    ([$($generics:tt)*] $wrapper:ty, $solution:ty, |$this:ident| $inner:expr) => {
        #[deny(clippy::missing_trait_methods)]
        impl<$($generics)*> Search for $wrapper {
            type Solution = $solution;

            forward! { to $inner;
                fn resume(&mut $this, budget: &mut Budget) -> Outcome<$solution>;
                fn stats(&$this) -> Stats;
                fn best(&$this) -> Option<Best<$solution>>;
                fn rank(&$this) -> Option<Rank<'_>>;
                fn is_partial(&$this) -> bool;
                fn lists_each_once(&$this) -> bool;
                fn merges_routes(&$this) -> bool;
                fn exhaustion_proves_none(&mut $this) -> bool;
                fn count(&mut $this, budget: &mut Budget) -> Count;
                fn count_up_to(&mut $this, limit: u128, budget: &mut Budget) -> Count;
            }
        }
    };
}

#[cfg(feature = "parallel")]
pub(crate) use forward_search;

forward_search!([S: Search + ?Sized] &mut S, S::Solution, |self| **self);
forward_search!([S: Search + ?Sized] Box<S>, S::Solution, |self| **self);

/// Implements [`Strategy`] and [`SendStrategy`] by boxing what the strategy's own `run` returns.
///
/// `P` names the problem. The first list bounds both impls, and the second adds what makes the
/// run `Send`. `then` names a method that prepares the run, and the methods after it go into the impl
/// of `Strategy`.
macro_rules! strategy_from_run {
    ([$($generics:tt)*] $strategy:ty, where [$($bounds:tt)*] send [$($send:tt)*]
        $(then $then:ident, $($more:item)*)?) => {
        impl<$($generics)*> $crate::Strategy<P> for $strategy
        where
            $($bounds)*
        {
            fn start<'p>(
                &self,
                problem: &'p P,
            ) -> alloc::boxed::Box<dyn $crate::Search<Solution = P::Solution> + 'p> {
                alloc::boxed::Box::new(self.run(problem)$(.$then())?)
            }

            $($($more)*)?
        }

        impl<$($generics)*> $crate::SendStrategy<P> for $strategy
        where
            $($bounds)*,
            P: Sync,
            $($send)*
        {
            fn start_send<'p>(
                &self,
                problem: &'p P,
            ) -> alloc::boxed::Box<dyn $crate::Search<Solution = P::Solution> + Send + 'p> {
                alloc::boxed::Box::new(self.run(problem)$(.$then())?)
            }
        }
    };
}

pub(crate) use strategy_from_run;
