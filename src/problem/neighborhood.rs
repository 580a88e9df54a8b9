//! Problems to optimize by small random changes.

use super::{Problem, Score, SoftCost};
use crate::Random;

/// A problem whose answers can be changed a little at a time, such as a tour or a timetable.
///
/// A *candidate* is a whole answer, which may break hard rules. One that breaks none is a solution.
/// [`AutoAnnealing`](crate::local::AutoAnnealing) and
/// [`LateAcceptance`](crate::local::LateAcceptance) draw a change, price it with
/// [`score_delta`](Self::score_delta), and apply it or not. Once they have a solution they apply no change that
/// breaks a hard rule, so the changes should lead from any solution to any other without doing so.
///
/// No name here is one of [`Tree`](crate::Tree), [`Bounded`](crate::Bounded) or
/// [`Repair`](crate::Repair), so one type can be all four. For a first try,
/// [`CopyNeighborhood`](crate::model::CopyNeighborhood) needs no delta.
///
/// ```
/// use backtrail::local::AutoAnnealing;
/// use backtrail::prelude::*;
///
/// /// Items as a weight and a value, and the weight that a bag can hold.
/// struct Packing(Vec<(i64, i64)>, i64);
///
/// #[derive(Clone)]
/// struct Bag {
///     holds: Vec<bool>,
///     weight: i64,
/// }
///
/// impl Packing {
///     /// What the bag gains in weight and in value if `item` is put in or taken out.
///     fn shift(&self, bag: &Bag, item: usize) -> (i64, i64) {
///         let (weight, value) = self.0[item];
///         if bag.holds[item] { (-weight, -value) } else { (weight, value) }
///     }
///     fn overload(&self, weight: i64) -> i64 {
///         (weight - self.1).max(0)
///     }
/// }
///
/// impl Problem for Packing {
///     type Solution = Vec<usize>;
/// }
///
/// impl Neighborhood for Packing {
///     type Candidate = Bag;
///     type Change = usize;
///     type Soft = Gain<i64>;
///
///     fn initial(&self, _: &mut Random) -> Bag {
///         Bag { holds: vec![false; self.0.len()], weight: 0 }
///     }
///     fn score(&self, bag: &Bag) -> Score<Gain<i64>> {
///         let value = self.to_solution(bag).iter().map(|&item| self.0[item].1).sum();
///         Score { hard: self.overload(bag.weight), soft: Gain(value) }
///     }
///     fn propose_change(&self, _: &Bag, random: &mut Random) -> Option<usize> {
///         Some(random.below(self.0.len() as u32) as usize)
///     }
///     fn score_delta(&self, bag: &mut Bag, &item: &usize) -> Score<Gain<i64>> {
///         let (weight, value) = self.shift(bag, item);
///         let hard = self.overload(bag.weight + weight) - self.overload(bag.weight);
///         Score { hard, soft: Gain(value) }
///     }
///     fn apply_change(&self, bag: &mut Bag, &item: &usize) {
///         bag.weight += self.shift(bag, item).0;
///         bag.holds[item] ^= true;
///     }
///     fn to_solution(&self, bag: &Bag) -> Vec<usize> {
///         (0..self.0.len()).filter(|&item| bag.holds[item]).collect()
///     }
/// }
///
/// let packing = Packing(vec![(6, 30), (3, 14), (4, 16), (2, 9)], 10);
/// let budget = &mut Budget::steps(50_000);
/// let best = AutoAnnealing::new().optimize_within(&packing, budget);
/// assert_eq!(best, backtrail::Optimum::BestSoFar(vec![0, 2], Gain(46), Stop::Steps));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Neighborhood`, which `AutoAnnealing` and `LateAcceptance` need",
    note = "make one from closures with `CopyNeighborhood`, or implement `Neighborhood`"
)]
pub trait Neighborhood: Problem {
    /// A whole answer, with any tables that make pricing fast. A search clones it when it is about
    /// to leave the best one so far, so keep what never changes in the problem.
    type Candidate: Clone;

    /// A way to change a candidate, such as a swap.
    type Change;

    /// The cost to minimize among solutions: an integer, a [`FloatCost`](crate::FloatCost) or a
    /// [`Gain`](crate::Gain).
    type Soft: SoftCost;

    /// The candidate to begin with. A budget cannot interrupt this call.
    fn initial(&self, random: &mut Random) -> Self::Candidate;

    /// The cost of a candidate, whose hard part is never negative. It may be slow: a search calls
    /// it at the start, and for floats now and then, to undo the rounding in a sum of deltas.
    fn score(&self, candidate: &Self::Candidate) -> Score<Self::Soft>;

    /// Draws a change, with no other randomness than `random`. `None` says that this draw came to
    /// nothing, and the search then draws again as its next step.
    fn propose_change(
        &self,
        candidate: &Self::Candidate,
        random: &mut Random,
    ) -> Option<Self::Change>;

    /// The cost after `change`, less the cost now. Both parts must be right, even if the change
    /// breaks a hard rule.
    ///
    /// It may use the candidate as scratch space, as long as no other method can tell.
    fn score_delta(
        &self,
        candidate: &mut Self::Candidate,
        change: &Self::Change,
    ) -> Score<Self::Soft>;

    /// Makes a change that was drawn for this candidate, whichever changes were priced since.
    fn apply_change(&self, candidate: &mut Self::Candidate, change: &Self::Change);

    /// The solution, from a candidate that breaks no hard rule.
    fn to_solution(&self, candidate: &Self::Candidate) -> Self::Solution;
}

#[deny(clippy::missing_trait_methods)]
impl<P: Neighborhood + ?Sized> Neighborhood for &P {
    type Candidate = P::Candidate;
    type Change = P::Change;
    type Soft = P::Soft;

    forward! { to **self;
        fn initial(&self, random: &mut Random) -> P::Candidate;
        fn score(&self, candidate: &P::Candidate) -> Score<P::Soft>;
        fn propose_change(&self, candidate: &P::Candidate, random: &mut Random)
            -> Option<P::Change>;
        fn score_delta(&self, candidate: &mut P::Candidate, change: &P::Change) -> Score<P::Soft>;
        fn apply_change(&self, candidate: &mut P::Candidate, change: &P::Change);
        fn to_solution(&self, candidate: &P::Candidate) -> P::Solution;
    }
}
