//! What every way of finding the cheapest solution offers.

use alloc::boxed::Box;

use crate::{Budget, Outcome, Problem, Search, Stop};

/// How one call to an optimizer ended. `S` is the solution, and `C` its cost.
///
/// ```
/// use backtrail::prelude::*;
///
/// // The fewest coins that make 6.
/// let change = PathTree::new(|_| [1, 4, 3], |coins| coins.iter().sum::<u32>() == 6)
///     .prune(|coins| coins.iter().sum::<u32>() > 6)
///     .minimize(Vec::len, Vec::len);
/// let mut run = BranchAndBound::new().run(change);
///
/// let early = run.optimize(&mut Budget::steps(7));
/// assert_eq!(early, Optimum::BestSoFar(vec![1; 6], 6, Stop::Steps));
/// assert_eq!(run.optimize(&mut Budget::unlimited()), Optimum::Proved(vec![3, 3], 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "a search may have stopped without a proof"]
pub enum Optimum<S, C> {
    /// A solution, its cost, and a proof that no solution is cheaper.
    Proved(S, C),
    /// The cheapest solution so far, its cost, and why the search stopped short of a proof.
    BestSoFar(S, C, Stop),
    /// A proof that there is no solution. If the search was given a cost to beat, it proves only
    /// that no solution is cheaper than that.
    Exhausted,
    /// The search stopped before it had any solution.
    Stopped(Stop),
}

impl<S, C> Optimum<S, C> {
    /// Joins the best solution with why the search stopped, which is `None` if it reached its end.
    pub fn new(best: Option<(S, C)>, stop: Option<Stop>) -> Self {
        match (best, stop) {
            (Some((solution, cost)), None) => Self::Proved(solution, cost),
            (Some((solution, cost)), Some(stop)) => Self::BestSoFar(solution, cost, stop),
            (None, None) => Self::Exhausted,
            (None, Some(stop)) => Self::Stopped(stop),
        }
    }

    /// The best solution and its cost, proved or not.
    pub fn found(self) -> Option<(S, C)> {
        match self {
            Self::Proved(solution, cost) | Self::BestSoFar(solution, cost, _) => {
                Some((solution, cost))
            }
            Self::Exhausted | Self::Stopped(_) => None,
        }
    }

    /// Why there is no proof, if there is none.
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Self::BestSoFar(_, _, stop) | Self::Stopped(stop) => Some(*stop),
            Self::Proved(..) | Self::Exhausted => None,
        }
    }
}

/// A strategy that looks for the cheapest solution of problems of type `P`.
///
/// It is to [`Optimization`] what [`Strategy`](crate::Strategy) is to [`Search`]: only settings,
/// and dyn-compatible.
///
/// ```
/// use backtrail::prelude::*;
///
/// // Of the orders of three digits, the one that reads as the largest number.
/// let number = |digits: &Vec<u32>| digits.iter().fold(0, |number, digit| 10 * number + digit);
/// let orders = PathTree::new(|_| [2, 7, 4], |digits| digits.len() == 3)
///     .filter_moves(|digits, next| !digits.contains(next))
///     .minimize(|digits| 999 - number(digits), |_| 0);
/// assert_eq!(BranchAndBound::new().optimize(&orders), Optimum::Proved(vec![7, 4, 2], 257));
/// ```
pub trait Optimizer<P: Problem> {
    /// What a solution costs. Less is better.
    type Cost: Ord + Clone + 'static;

    /// An optimization that has taken no step yet.
    #[must_use = "a search does nothing until it is resumed"]
    fn start_optimizing<'p>(
        &self,
        problem: &'p P,
    ) -> Box<dyn Optimization<Solution = P::Solution, Cost = Self::Cost> + 'p>;

    /// The cheapest solution, with no limit on the work.
    fn optimize(&self, problem: &P) -> Optimum<P::Solution, Self::Cost> {
        self.optimize_within(problem, &mut Budget::unlimited())
    }

    /// The cheapest solution that the budget allows. To go on after a stop, use
    /// [`start_optimizing`](Self::start_optimizing).
    fn optimize_within(
        &self,
        problem: &P,
        budget: &mut Budget,
    ) -> Optimum<P::Solution, Self::Cost> {
        self.start_optimizing(problem).optimize(budget)
    }
}

/// A search for the cheapest solution, under way.
///
/// To write one, implement the three required methods. An assignment that breaks a hard rule is not
/// a solution: none of them may hand it over as one.
///
/// ```
/// use backtrail::prelude::*;
///
/// let change = PathTree::new(|_| [1, 4, 3], |coins| coins.iter().sum::<u32>() == 6)
///     .prune(|coins| coins.iter().sum::<u32>() > 6)
///     .minimize(Vec::len, Vec::len);
/// let (mut run, mut costs) = (BranchAndBound::new().run(change), Vec::new());
/// let optimum = run.optimize_with(&mut Budget::unlimited(), &mut |_, &cost| costs.push(cost));
/// assert_eq!(costs, [6, 4, 3, 2]);
/// assert_eq!(optimum.stop(), None);
/// ```
pub trait Optimization: Search {
    /// What a solution costs. Less is better.
    type Cost: Ord + Clone + 'static;

    /// Searches on to a solution that is cheaper than all before it. `Exhausted` proves that no
    /// solution costs less than [`to_beat`](Self::to_beat).
    fn improve(&mut self, budget: &mut Budget) -> Outcome<(Self::Solution, Self::Cost)>;

    /// The cost of the best solution so far.
    fn best_cost(&self) -> Option<&Self::Cost>;

    /// The best solution so far, and its cost.
    fn best_so_far(&self) -> Option<(Self::Solution, Self::Cost)>;

    /// What a solution must cost less than to count as an improvement. This is the best cost, or
    /// else a bound that the search was given.
    fn to_beat(&self) -> Option<&Self::Cost> {
        self.best_cost()
    }

    /// Says that a solution of this cost is known elsewhere, so that only cheaper ones matter.
    ///
    /// By default it is ignored. A search that heeds it forgets its own best solution if that
    /// costs more, and from then on acts as if `cost` had been its starting bound.
    fn tighten(&mut self, cost: &Self::Cost) {
        let _ = cost;
    }

    /// Searches on to a proof or to the end of the budget, and returns the best solution since the
    /// search began. After a stop, another call goes on from there.
    fn optimize(&mut self, budget: &mut Budget) -> Optimum<Self::Solution, Self::Cost> {
        self.optimize_with(budget, &mut |_, _| {})
    }

    /// As [`optimize`](Self::optimize), and calls `report` with each improvement as it is found.
    fn optimize_with(
        &mut self,
        budget: &mut Budget,
        report: &mut dyn FnMut(&Self::Solution, &Self::Cost),
    ) -> Optimum<Self::Solution, Self::Cost> {
        let (latest, stop) = improve_in_turn(self, budget, report);
        conclude(self, latest, stop)
    }

    /// Lets a race take a whole turn of a search that improves too often to copy each solution. It
    /// is not part of the API.
    #[doc(hidden)]
    fn last_improvement(&mut self, budget: &mut Budget) -> Gained<Self::Solution, Self::Cost> {
        improve_in_turn(self, budget, &mut |_, _| {})
    }
}

/// The last improvement that a call found, and why it stopped, unless that was for a proof.
pub(crate) type Gained<S, C> = (Option<(S, C)>, Option<Stop>);

/// Finds and reports one improvement after another, to a proof or a stop.
pub(crate) fn improve_in_turn<O: Optimization + ?Sized>(
    search: &mut O,
    budget: &mut Budget,
    report: &mut dyn FnMut(&O::Solution, &O::Cost),
) -> Gained<O::Solution, O::Cost> {
    let mut latest = None;
    loop {
        match search.improve(budget).into_result() {
            Ok(Some((solution, cost))) => {
                report(&solution, &cost);
                latest = Some((solution, cost));
            }
            end => return (latest, end.err()),
        }
    }
}

/// The result of a call that ended with `stop`. `latest` is the best solution, if the call has it.
pub(crate) fn conclude<O: Optimization + ?Sized>(
    search: &O,
    latest: Option<(O::Solution, O::Cost)>,
    stop: Option<Stop>,
) -> Optimum<O::Solution, O::Cost> {
    let best = latest.or_else(|| search.best_so_far());
    // A solution that cannot be rebuilt must not turn into a proof that there is none.
    let is_lost = best.is_none() && search.best_cost().is_some();
    Optimum::new(best, stop.or(is_lost.then_some(Stop::Incomplete)))
}

macro_rules! forward_optimizer {
    ($pointer:ty) => {
        #[deny(clippy::missing_trait_methods)]
        impl<P: Problem, O: Optimizer<P> + ?Sized> Optimizer<P> for $pointer {
            type Cost = O::Cost;

            forward! { to **self;
                fn start_optimizing<'p>(&self, problem: &'p P)
                    -> Box<dyn Optimization<Solution = P::Solution, Cost = O::Cost> + 'p>;
                fn optimize(&self, problem: &P) -> Optimum<P::Solution, O::Cost>;
                fn optimize_within(&self, problem: &P, budget: &mut Budget)
                    -> Optimum<P::Solution, O::Cost>;
            }
        }
    };
}

forward_optimizer!(&O);
forward_optimizer!(Box<O>);

macro_rules! forward_optimization {
    ($pointer:ty) => {
        #[deny(clippy::missing_trait_methods)]
        impl<O: Optimization + ?Sized> Optimization for $pointer {
            type Cost = O::Cost;

            forward! { to **self;
                fn improve(&mut self, budget: &mut Budget) -> Outcome<(O::Solution, O::Cost)>;
                fn best_cost(&self) -> Option<&O::Cost>;
                fn best_so_far(&self) -> Option<(O::Solution, O::Cost)>;
                fn to_beat(&self) -> Option<&O::Cost>;
                fn tighten(&mut self, cost: &O::Cost);
                fn optimize(&mut self, budget: &mut Budget) -> Optimum<O::Solution, O::Cost>;
                fn optimize_with(&mut self, budget: &mut Budget, report: &mut dyn FnMut(&O::Solution, &O::Cost))
                    -> Optimum<O::Solution, O::Cost>;
                fn last_improvement(&mut self, budget: &mut Budget) -> Gained<O::Solution, O::Cost>;
            }
        }
    };
}

forward_optimization!(&mut O);
forward_optimization!(Box<O>);

/// Implements `Optimizer` by boxing what the strategy's own `run` returns.
macro_rules! optimizer_from_run {
    ([$($generics:tt)*] $strategy:ty, $cost:ty, where [$($bounds:tt)*]) => {
        impl<$($generics)*> $crate::Optimizer<P> for $strategy
        where
            $($bounds)*
        {
            type Cost = $cost;

            fn start_optimizing<'p>(
                &self,
                problem: &'p P,
            ) -> alloc::boxed::Box<dyn $crate::Optimization<Solution = P::Solution, Cost = $cost> + 'p>
            {
                alloc::boxed::Box::new(self.run(problem))
            }
        }
    };
}

pub(crate) use optimizer_from_run;
