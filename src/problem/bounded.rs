//! Trees with a cost to minimize.

use super::Tree;

/// A [`Tree`] whose solutions have a cost to minimize.
///
/// For a cost that is a float use [`FloatCost`](crate::FloatCost), and to maximize use
/// [`Gain`](crate::Gain).
///
/// ```
/// use backtrail::prelude::*;
///
/// /// Deals jobs of these lengths to two machines, to finish as early as possible.
/// struct Jobs(Vec<u32>);
/// # impl Problem for Jobs {
/// #     type Solution = Vec<usize>;
/// # }
/// # impl Tree for Jobs {
/// #     type State = (usize, [u32; 2]);
/// #     type Move = usize;
/// #     type Moves = std::ops::Range<usize>;
/// #     type Undo = Self::State;
/// #     fn root(&self) -> Self::State { (0, [0, 0]) }
/// #     fn status(&self, state: &Self::State) -> Status {
/// #         if state.0 == self.0.len() { Status::Solved } else { Status::Open }
/// #     }
/// #     fn moves(&self, state: &Self::State) -> Self::Moves {
/// #         0..if state.0 < self.0.len() { 2 } else { 0 }
/// #     }
/// #     fn apply(&self, state: &mut Self::State, &machine: &usize) -> Self::State {
/// #         let before = *state;
/// #         state.1[machine] += self.0[state.0];
/// #         state.0 += 1;
/// #         before
/// #     }
/// #     fn undo(&self, state: &mut Self::State, before: Self::State) { *state = before }
/// #     fn solution(&self, _: &Self::State, path: &[usize]) -> Vec<usize> { path.to_vec() }
/// # }
///
/// // As a `Tree`, its state is the number of jobs dealt, and the load of each machine.
/// impl Bounded for Jobs {
///     type Cost = u32;
///
///     fn cost(&self, (_, loads): &Self::State) -> u32 {
///         loads[0].max(loads[1])
///     }
///     // No job that is still to come can make the end earlier.
///     fn bound(&self, state: &Self::State) -> u32 {
///         self.cost(state)
///     }
/// }
///
/// let optimum = BranchAndBound::new().optimize(&Jobs(vec![3, 3, 2, 2, 2]));
/// assert_eq!(optimum, Optimum::Proved(vec![0, 0, 1, 1, 1], 6));
/// ```
#[diagnostic::on_unimplemented(
    message = "this strategy needs costs, but the model is not `Bounded`",
    label = "this model has no costs",
    note = "add costs to any tree with `.minimize(cost, bound)` or `.maximize(value, bound)`, or implement `Bounded`"
)]
pub trait Bounded: Tree {
    /// Less is better.
    type Cost: Ord + Clone + 'static;

    /// The cost of a solved node.
    fn cost(&self, state: &Self::State) -> Self::Cost;

    /// A cost that no solution at or below this node beats. The higher it is, the more is pruned.
    /// It is not asked of a dead node.
    ///
    /// On a route it is the cost so far, plus an estimate of the rest that is never too high. If it
    /// falls along a path, results are still right, but best-first search may repeat work.
    fn bound(&self, state: &Self::State) -> Self::Cost;

    /// Tells a state that only solutions cheaper than `cost` are wanted from now on. Most trees
    /// ignore this, as branch and bound already skips each node whose bound is too high.
    ///
    /// A tree that draws conclusions from the cost keeps it in the state, where `undo` leaves it,
    /// and uses it from the next `apply` on. It may lose only solutions that cost this much or
    /// more. It must [number its moves](Tree::first_move_number), and the path to a solution must
    /// still lead there in a state that was told no cost.
    #[inline(always)]
    fn note_cost_to_beat(&self, state: &mut Self::State, cost: &Self::Cost) {
        let _ = (state, cost);
    }

    /// Whether no cost or bound so far has been seen to be wrong. Once one has, searches stop with
    /// [`Stop::BadCost`](crate::Stop::BadCost) in place of a proof.
    fn has_sound_costs(&self) -> bool {
        true
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Bounded + ?Sized> Bounded for &P {
    type Cost = P::Cost;

    forward! { to **self;
        fn cost(&self, state: &P::State) -> P::Cost;
        fn bound(&self, state: &P::State) -> P::Cost;
        fn note_cost_to_beat(&self, state: &mut P::State, cost: &P::Cost);
        fn has_sound_costs(&self) -> bool;
    }
}
