//! A [`Neighborhood`] from a start and two closures.

use crate::{Neighborhood, Problem, Random, Score, SoftCost};

/// A [`Neighborhood`] made of a start, a closure that makes a random change, and one for the cost.
///
/// Each step copies the state, changes the copy and costs all of it, so there is no delta to write.
/// If that is too slow, implement `Neighborhood` instead. A solution is a state.
///
/// ```
/// use backtrail::prelude::*;
///
/// // An order of jobs with the least total wait, in which the job of length 9 is not the last.
/// let jobs = CopyNeighborhood::new(
///     vec![4, 2, 7, 1, 9],
///     |order, random| order.swap(random.below(5) as usize, random.below(5) as usize),
///     |order| (0..5).map(|place| order[..place].iter().sum::<u32>()).sum::<u32>(),
/// )
/// .with_hard(|order| usize::from(order[4] == 9));
///
/// let best = AutoAnnealing::new().with_length(10_000)?.optimize(&jobs);
/// assert_eq!(best.found(), Some((vec![1, 2, 4, 9, 7], 27)));
/// # Ok::<(), backtrail::ParameterError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct CopyNeighborhood<S, M, F, H = fn(&S) -> usize> {
    start: S,
    change: M,
    soft: F,
    hard: H,
}

impl<S, M, F, C> CopyNeighborhood<S, M, F>
where
    S: Clone,
    M: Fn(&mut S, &mut Random),
    F: Fn(&S) -> C,
    C: SoftCost,
{
    /// A problem with no hard rules. `cost` returns an integer, a [`FloatCost`](crate::FloatCost)
    /// or a [`Gain`](crate::Gain).
    pub fn new(start: S, change: M, cost: F) -> Self {
        Self {
            start,
            change,
            soft: cost,
            hard: |_| 0,
        }
    }

    /// Adds hard rules. `broken` counts those that a state breaks, and is 0 for a solution.
    pub fn with_hard<H: Fn(&S) -> usize>(self, broken: H) -> CopyNeighborhood<S, M, F, H> {
        CopyNeighborhood {
            start: self.start,
            change: self.change,
            soft: self.soft,
            hard: broken,
        }
    }
}

impl<S, M, F: Fn(&S) -> C, H: Fn(&S) -> usize, C> CopyNeighborhood<S, M, F, H> {
    fn scored(&self, state: S) -> Scored<S, C> {
        let cost = Score {
            hard: i64::try_from((self.hard)(&state)).unwrap_or(i64::MAX),
            soft: (self.soft)(&state),
        };
        Scored { state, cost }
    }
}

/// A state with its cost: both the candidate and the change of a [`CopyNeighborhood`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scored<S, C> {
    state: S,
    cost: Score<C>,
}

impl<S, C> Scored<S, C> {
    /// The state, which may break hard rules.
    pub fn state(&self) -> &S {
        &self.state
    }
}

impl<S, M, F, H> Problem for CopyNeighborhood<S, M, F, H> {
    type Solution = S;
}

impl<S, M, F, H, C> Neighborhood for CopyNeighborhood<S, M, F, H>
where
    S: Clone,
    M: Fn(&mut S, &mut Random),
    F: Fn(&S) -> C,
    H: Fn(&S) -> usize,
    C: SoftCost,
{
    type Candidate = Scored<S, C>;
    type Change = Scored<S, C>;
    type Soft = C;

    fn initial(&self, _: &mut Random) -> Scored<S, C> {
        self.scored(self.start.clone())
    }

    fn score(&self, candidate: &Scored<S, C>) -> Score<C> {
        candidate.cost
    }

    #[inline]
    fn propose_change(
        &self,
        candidate: &Scored<S, C>,
        random: &mut Random,
    ) -> Option<Scored<S, C>> {
        let mut state = candidate.state.clone();
        (self.change)(&mut state, random);
        Some(self.scored(state))
    }

    #[inline]
    fn score_delta(&self, candidate: &mut Scored<S, C>, changed: &Scored<S, C>) -> Score<C> {
        changed.cost.minus(candidate.cost)
    }

    #[inline]
    fn apply_change(&self, candidate: &mut Scored<S, C>, changed: &Scored<S, C>) {
        candidate.state.clone_from(&changed.state);
        candidate.cost = changed.cost;
    }

    fn to_solution(&self, candidate: &Scored<S, C>) -> S {
        candidate.state.clone()
    }
}

debug_as!([S: core::fmt::Debug, M, F, H] CopyNeighborhood<S, M, F, H>, |self| {
    start: self.start
});
