//! What a search reports. No value here can mistake "I stopped" for "there is none".

use alloc::vec::Vec;
use core::{any::Any, cmp::Ordering, fmt};

/// How one call to a search ended.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let budget = || Budget::steps(500);
/// let solve = |queens| DepthFirst::new().solve_within(&queens, &mut budget());
/// assert!(matches!(solve(Queens::new(8)?), Outcome::Found(_)));
/// assert_eq!(solve(Queens::new(3)?), Outcome::Exhausted);
/// assert_eq!(solve(Queens::new(30)?), Outcome::Stopped(Stop::Steps));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "a search may have stopped without an answer"]
pub enum Outcome<S> {
    /// A solution.
    Found(S),
    /// A proof that there is no solution beyond those already reported. From branch and bound it
    /// proves that none is cheaper than its optimum, or than its starting bound.
    Exhausted,
    /// No answer either way. If it was the budget that ended, the search can go on.
    Stopped(Stop),
}

impl<S> Outcome<S> {
    /// Whether there is a solution in it.
    pub fn is_found(&self) -> bool {
        matches!(self, Self::Found(_))
    }

    /// The solution, if there is one. This forgets whether its absence was proved.
    pub fn found(self) -> Option<S> {
        match self {
            Self::Found(solution) => Some(solution),
            Self::Exhausted | Self::Stopped(_) => None,
        }
    }

    /// The solution. As with `Option`, it panics if there is none, and then says why.
    #[track_caller]
    pub fn unwrap(self) -> S {
        self.expect("called `Outcome::unwrap` without a solution")
    }

    /// As [`unwrap`](Self::unwrap), with `message` at the start of the panic's text.
    #[track_caller]
    pub fn expect(self, message: &str) -> S {
        match self {
            Self::Found(solution) => solution,
            Self::Exhausted => panic!("{message}: the search proved that there is none"),
            Self::Stopped(stop) => panic!("{message}: {stop}"),
        }
    }

    /// Converts the solution, and keeps any other outcome.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Outcome<T> {
        match self {
            Self::Found(solution) => Outcome::Found(convert(solution)),
            Self::Exhausted => Outcome::Exhausted,
            Self::Stopped(stop) => Outcome::Stopped(stop),
        }
    }

    /// The answer, or why there is none yet, for use with `?`. `Ok(None)` is a proof.
    pub fn into_result(self) -> Result<Option<S>, Stop> {
        match self {
            Self::Found(solution) => Ok(Some(solution)),
            Self::Exhausted => Ok(None),
            Self::Stopped(stop) => Err(stop),
        }
    }
}

impl<S> From<Result<Option<S>, Stop>> for Outcome<S> {
    fn from(result: Result<Option<S>, Stop>) -> Self {
        match result {
            Ok(Some(solution)) => Self::Found(solution),
            Ok(None) => Self::Exhausted,
            Err(stop) => Self::Stopped(stop),
        }
    }
}

/// Why a search ended without an answer.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// // Eight queens take eight moves, so this search skips every solution, and proves nothing.
/// assert_eq!(DepthLimit::new(7).solve(&Queens::new(8)?), Outcome::Stopped(Stop::Incomplete));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The budget's steps ran out.
    #[error("the step limit was reached")]
    Steps,
    /// The budget's time ran out.
    #[error("the time limit was reached")]
    Deadline,
    /// The budget's [`Cancel`](crate::Cancel) was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// The caller had as many solutions as it asked for.
    #[error("the solution limit was reached")]
    Limit,
    /// The strategy has nothing left to try, but did not look everywhere. More budget won't help.
    #[error("the strategy gave up without a proof")]
    Incomplete,
    /// The search would have to keep more states than it may. More budget won't help.
    #[error("the limit on states was reached")]
    States,
    /// A count came back to a state that it was still counting from, so it is endless or unknown.
    /// More budget won't help.
    #[error("a state can be reached from itself")]
    Cycle,
    /// There are more solutions than a `u128` can hold. More budget won't help.
    #[error("the count is too large for 128 bits")]
    Overflow,
    /// An optimizer has a solution as cheap as the caller asked for. Only weighted A* can go on.
    #[error("the cost is good enough")]
    GoodEnough,
    /// An optimizer was told to stop at a gap that is negative or NaN. More budget won't help.
    #[error("the gap to stop at is negative or NaN, but must be a share such as 0.02")]
    NegativeGap,
    /// The costs cannot bear a proof: one is negative or NaN, a sum overflows, or an estimate is too
    /// high. More budget won't help.
    #[error("a cost is negative or NaN, a sum of costs overflows, or an estimate is too high")]
    BadCost,
    /// A search that remembers states has kept many whole paths, none of which can come again.
    #[error("the states are whole paths, which never repeat: use by_key, or a NodeTree or a Graph")]
    NoRepeats,
}

/// How many solutions a search has met since it began, and whether that is all of them.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let queens = Queens::new(8)?;
/// assert_eq!(DepthFirst::new().count(&queens), Count::Exact(92));
/// assert_eq!(DepthFirst::new().count_up_to(&queens, 5), Count::AtLeast(5, Stop::Limit));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "a count may be incomplete"]
pub enum Count {
    /// There are exactly this many.
    Exact(u128),
    /// There are at least this many, and the search stopped for this reason.
    AtLeast(u128, Stop),
}

impl Count {
    pub(crate) fn new(solutions: u128, stop: Option<Stop>) -> Self {
        stop.map_or(Self::Exact(solutions), |stop| {
            Self::AtLeast(solutions, stop)
        })
    }

    /// The count of a search that pauses, with `Found`, only at the limit on its solutions.
    pub(crate) fn after(stats: Stats, outcome: Outcome<()>) -> Self {
        let stop = match outcome {
            Outcome::Found(()) => Some(Stop::Limit),
            Outcome::Exhausted => None,
            Outcome::Stopped(stop) => Some(stop),
        };
        Self::new(stats.solutions, stop)
    }

    /// The number of solutions, if the count is complete.
    pub fn exact(self) -> Option<u128> {
        match self {
            Self::Exact(solutions) => Some(solutions),
            Self::AtLeast(..) => None,
        }
    }

    /// The number of solutions so far, complete or not.
    pub fn so_far(self) -> u128 {
        let (Self::Exact(solutions) | Self::AtLeast(solutions, _)) = self;
        solutions
    }

    /// Why the count is incomplete, if it is.
    pub fn stop(self) -> Option<Stop> {
        match self {
            Self::Exact(_) => None,
            Self::AtLeast(_, stop) => Some(stop),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(solutions) => write!(f, "{solutions}"),
            Self::AtLeast(solutions, stop) => write!(f, "at least {solutions} ({stop})"),
        }
    }
}

/// The work that a search has done since it began.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut run = DepthFirst::new().run(Queens::new(8)?);
/// let _ = run.count(&mut Budget::unlimited());
/// assert_eq!((run.stats().steps, run.stats().solutions), (2057, 92));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes entered and repairs made.
    pub steps: u64,
    /// Solutions reported or counted.
    pub solutions: u128,
    /// Times that the search began again, from the root or from a fresh assignment.
    pub restarts: u64,
}

impl Stats {
    /// How many more solutions make `limit`, or `u64::MAX`, which no call will live to see.
    pub(crate) fn solutions_until(&self, limit: u128) -> u64 {
        u64::try_from(limit.saturating_sub(self.solutions)).unwrap_or(u64::MAX)
    }
}

/// The best that an unfinished search has to show.
///
/// ```
/// use backtrail::prelude::*;
///
/// // A count that can always go on, and is better the further it goes.
/// let counting = NodeTree::new(0, |&n| [n + 1], |_| true).minimize(|&n| -n, |_| i32::MIN);
/// let mut run = BranchAndBound::new().run(counting);
/// let _ = run.resume(&mut Budget::steps(3));
/// assert_eq!(run.best(), Some(Best::Solution(vec![0, 1, 2])));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Best<S> {
    /// The cheapest solution so far.
    Solution(S),
    /// The assignment with the fewest conflicts that a local search has seen.
    Assignment {
        /// The value of each variable.
        values: Vec<u32>,
        /// How many conflicts remain.
        conflicts: u64,
    },
    /// The values of that assignment, from a model that
    /// [cannot count its conflicts](crate::Repair::knows_total).
    Uncounted(Vec<u32>),
}

/// A cost with its type hidden, from [`Search::rank`](crate::Search::rank).
#[derive(Clone, Copy, Debug)]
pub struct Rank<'a> {
    cost: &'a dyn Any,
    compare: fn(&dyn Any, &dyn Any) -> Option<Ordering>,
}

impl<'a> Rank<'a> {
    /// The rank of `cost`. Less is better.
    pub fn of<C: Ord + 'static>(cost: &'a C) -> Self {
        let compare = |a: &dyn Any, b: &dyn Any| Some(C::cmp(a.downcast_ref()?, b.downcast_ref()?));
        Self { cost, compare }
    }

    /// Costs of different types tie.
    pub(crate) fn compare(self, other: Self) -> Ordering {
        (self.compare)(self.cost, other.cost).unwrap_or(Ordering::Equal)
    }
}
