//! Adapters that add a closure to a tree and leave its state as it is.

use super::forward::{forward_costs, forward_moves, forward_problem, forward_tree};
use crate::{Bounded, Gain, Number, Status, Tree};

/// The tree of [`TreeExt::filter_moves`](super::TreeExt::filter_moves).
#[derive(Clone)]
#[must_use]
pub struct FilterMoves<P, F> {
    pub(super) tree: P,
    pub(super) allowed: F,
}

forward_problem!(FilterMoves<P, F>);

#[deny(clippy::missing_trait_methods)]
impl<P: Tree, F: Fn(&P::State, &P::Move) -> bool> Tree for FilterMoves<P, F> {
    forward_moves!();

    forward! { to self.tree; fn status(&self, state: &P::State) -> Status; }

    #[inline]
    fn allows(&self, state: &P::State, choice: &P::Move) -> bool {
        self.tree.allows(state, choice) && (self.allowed)(state, choice)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Bounded, F: Fn(&P::State, &P::Move) -> bool> Bounded for FilterMoves<P, F> {
    forward_costs!();
}

/// The tree of [`TreeExt::prune`](super::TreeExt::prune).
#[derive(Clone)]
#[must_use]
pub struct Prune<P, F> {
    pub(super) tree: P,
    pub(super) dead: F,
}

forward_problem!(Prune<P, F>);

#[deny(clippy::missing_trait_methods)]
impl<P: Tree, F: Fn(&P::State) -> bool> Tree for Prune<P, F> {
    forward_moves!();

    #[inline]
    fn status(&self, state: &P::State) -> Status {
        if (self.dead)(state) {
            Status::Dead
        } else {
            self.tree.status(state)
        }
    }

    forward! { to self.tree; fn allows(&self, state: &P::State, choice: &P::Move) -> bool; }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Bounded, F: Fn(&P::State) -> bool> Bounded for Prune<P, F> {
    forward_costs!();
}

/// The tree of [`TreeExt::minimize`](super::TreeExt::minimize).
#[derive(Clone)]
#[must_use]
pub struct Minimize<P, F, G> {
    pub(super) tree: P,
    pub(super) cost: F,
    pub(super) bound: G,
}

forward_problem!(Minimize<P, F, G>);

#[deny(clippy::missing_trait_methods)]
impl<P: Tree, F, G> Tree for Minimize<P, F, G> {
    forward_tree!();
}

impl<P, C, F, G> Bounded for Minimize<P, F, G>
where
    P: Tree,
    C: Ord + Clone + 'static,
    F: Fn(&P::State) -> C,
    G: Fn(&P::State) -> C,
{
    type Cost = C;

    #[inline]
    fn cost(&self, state: &P::State) -> C {
        (self.cost)(state)
    }

    #[inline]
    fn bound(&self, state: &P::State) -> C {
        (self.bound)(state)
    }
}

/// The tree of [`TreeExt::maximize`](super::TreeExt::maximize).
#[derive(Clone)]
#[must_use]
pub struct Maximize<P, F, G> {
    pub(super) tree: P,
    pub(super) value: F,
    pub(super) bound: G,
}

forward_problem!(Maximize<P, F, G>);

#[deny(clippy::missing_trait_methods)]
impl<P: Tree, F, G> Tree for Maximize<P, F, G> {
    forward_tree!();
}

impl<P, N, F, G> Bounded for Maximize<P, F, G>
where
    P: Tree,
    N: Number,
    F: Fn(&P::State) -> N,
    G: Fn(&P::State) -> N,
{
    type Cost = Gain<N>;

    #[inline]
    fn cost(&self, state: &P::State) -> Gain<N> {
        Gain((self.value)(state))
    }

    #[inline]
    fn bound(&self, state: &P::State) -> Gain<N> {
        Gain((self.bound)(state))
    }
}
