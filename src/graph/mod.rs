//! Graphs whose edges have costs: the cheapest route, all the cheapest routes, and distances.
//!
//! A [`Graph`] is three closures. It is never built, so it may be endless. The manual's page
//! [Graphs and routes](crate::guide::graphs) says which search to pick.

mod cheapest;
mod cost;
mod distances;
mod fan;
mod readback;
mod state;
mod weighted;

use alloc::{sync::Arc, vec::Vec};
use core::hash::Hash;
use core::iter;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::{Bounded, Problem, Status, Tree};
use cost::Total;

pub use cheapest::CheapestRoutes;
pub use cost::{EdgeCost, Estimate, NoEstimate};
pub use distances::Distances;
pub use state::Reached;
pub use weighted::Weighted;

/// A start, the edges from each node with their costs, and a test for a goal.
///
/// It is a [`Bounded`] tree, of the routes from the start that repeat no node. A solution is the
/// nodes of a route, from the start to a goal. `BestFirst` finds the cheapest.
///
/// A search that meets a negative or NaN cost, a sum that overflows, or an estimate that is too
/// high stops with [`Stop::BadCost`](crate::Stop::BadCost) in place of a proof, and so do all later
/// searches of this graph. A route over such an edge is said to cost the most that its type can hold.
///
/// ```
/// use backtrail::prelude::*;
///
/// // From 1 to 100, where adding one costs 2 and doubling costs 3. There is no last node.
/// let numbers = Graph::new(1, |&n| [(n + 1, 2), (2 * n, 3)], |&n| n == 100);
/// let route = vec![1, 2, 3, 6, 12, 24, 25, 50, 100];
/// assert_eq!(BestFirst::new().optimize(&numbers), Optimum::Proved(route, 21));
/// assert!(numbers.distances().take(4).eq([(1, 0), (2, 2), (3, 4), (4, 5)]));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Graph<N, C, E, G, H = NoEstimate> {
    start: N,
    edges: E,
    is_goal: G,
    estimate: H,
    has_bad_cost: Arc<AtomicBool>,
    cost: PhantomData<C>,
}

impl<N: Clone + Eq + Hash, C: EdgeCost, E, G: Fn(&N) -> bool> Graph<N, C, E, G> {
    /// `edges(node)` gives each node that an edge leads to, with that edge's cost. It must give the
    /// same ones in the same order each time. An edge of infinite cost is never taken.
    pub fn new<I>(start: N, edges: E, is_goal: G) -> Self
    where
        E: Fn(&N) -> I,
        I: IntoIterator<Item = (N, C)>,
    {
        Self {
            start,
            edges,
            is_goal,
            estimate: NoEstimate,
            has_bad_cost: Arc::default(),
            cost: PhantomData,
        }
    }

    /// Guides searches by an estimate of the cost from a node to the nearest goal, which makes
    /// best-first search A*. **It must never be too high.** A search can notice that it is only
    /// along the routes that it finds.
    pub fn with_estimate<H: Fn(&N) -> C>(self, estimate: H) -> Graph<N, C, E, G, H> {
        Graph {
            start: self.start,
            edges: self.edges,
            is_goal: self.is_goal,
            estimate,
            has_bad_cost: Arc::default(),
            cost: PhantomData,
        }
    }
}

impl<N, C: EdgeCost, E, G, H: Estimate<N, C>> Graph<N, C, E, G, H> {
    #[cold]
    fn bad_cost(&self) -> C::Total {
        self.has_bad_cost.store(true, Relaxed);
        Total::WORST
    }

    /// The cost of a route after one more edge.
    #[inline]
    fn after(&self, so_far: C::Total, edge: C) -> C::Total {
        let sum = so_far
            .plus(edge.total())
            .filter(|_| edge.total() >= Total::ZERO);
        sum.unwrap_or_else(|| self.bad_cost())
    }

    /// The least that a route can cost, if it reaches `node` at this cost.
    #[inline]
    fn at_least(&self, node: &N, so_far: C::Total) -> C::Total {
        let Some(estimate) = self.estimate.at(node) else {
            return so_far;
        };
        (so_far.plus(estimate.total().max(Total::ZERO))).unwrap_or_else(|| self.bad_cost())
    }

    /// Takes note if the estimate at `node` is too high for a route through it that costs `total`.
    fn check_estimate(&self, node: &N, so_far: C::Total, total: C::Total) {
        if self.at_least(node, so_far).is_clearly_above(total) {
            self.bad_cost();
        }
    }
}

impl<N, C, E, G, H> Problem for Graph<N, C, E, G, H> {
    type Solution = Vec<N>;
}

impl<N, C, E, G, H, I> Tree for Graph<N, C, E, G, H>
where
    N: Clone + Eq + Hash,
    C: EdgeCost,
    E: Fn(&N) -> I,
    G: Fn(&N) -> bool,
    H: Estimate<N, C>,
    I: IntoIterator<Item = (N, C)>,
{
    type State = Reached<N, C::Total>;
    type Move = (N, C);
    type Moves = I::IntoIter;
    type Undo = (N, C::Total);

    fn root(&self) -> Self::State {
        Reached::start(self.start.clone(), Total::ZERO)
    }

    #[inline]
    fn status(&self, reached: &Self::State) -> Status {
        if reached.is_repeat() {
            Status::Dead
        } else if (self.is_goal)(reached.node()) {
            Status::Solved
        } else {
            Status::Open
        }
    }

    #[inline]
    fn moves(&self, reached: &Self::State) -> I::IntoIter {
        (self.edges)(reached.node()).into_iter()
    }

    #[inline]
    fn allows(&self, _: &Self::State, (_, edge): &(N, C)) -> bool {
        !edge.total().is_infinite()
    }

    #[inline]
    fn apply(&self, reached: &mut Self::State, (next, edge): &(N, C)) -> Self::Undo {
        reached.go_on(next.clone(), self.after(reached.cost(), *edge))
    }

    #[inline]
    fn undo(&self, reached: &mut Self::State, (node, cost): Self::Undo) {
        reached.go_back(node, cost);
    }

    fn solution(&self, reached: &Self::State, path: &[(N, C)]) -> Vec<N> {
        let mut so_far = Total::ZERO;
        self.check_estimate(&self.start, so_far, reached.cost());
        for (node, edge) in path {
            so_far = self.after(so_far, *edge);
            self.check_estimate(node, so_far, reached.cost());
        }
        let nodes = path.iter().map(|(node, _)| node);
        iter::once(&self.start).chain(nodes).cloned().collect()
    }
}

impl<N, C, E, G, H, I> Bounded for Graph<N, C, E, G, H>
where
    N: Clone + Eq + Hash,
    C: EdgeCost,
    E: Fn(&N) -> I,
    G: Fn(&N) -> bool,
    H: Estimate<N, C>,
    I: IntoIterator<Item = (N, C)>,
{
    type Cost = C::Total;

    #[inline]
    fn cost(&self, reached: &Self::State) -> C::Total {
        // A search may improve on this route and never build it.
        if H::IS_GIVEN {
            let check = |(node, so_far)| self.check_estimate(node, so_far, reached.cost());
            reached.route().for_each(check);
        }
        reached.cost()
    }

    #[inline]
    fn bound(&self, reached: &Self::State) -> C::Total {
        let (node, so_far) = (reached.node(), reached.cost());
        let bound = self.at_least(node, so_far);
        // A goal that its own bound prunes would never be built, and so never be checked.
        if bound > so_far && (self.is_goal)(node) {
            self.check_estimate(node, so_far, so_far);
            return so_far;
        }
        bound
    }

    fn has_sound_costs(&self) -> bool {
        !self.has_bad_cost.load(Relaxed)
    }
}

debug_as!([N: core::fmt::Debug, C, E, G, H] Graph<N, C, E, G, H>, |self| { start: self.start });
