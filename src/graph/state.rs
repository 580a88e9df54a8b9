//! Where a route has got to.

use alloc::boxed::Box;
use core::hash::Hash;
use core::mem;

use crate::systematic::routes::keyed::Keyed;
use crate::systematic::routes::table::{InRuns, Table};

/// The state of a [`Graph`](super::Graph): a node, and the cost of the route to it.
///
/// It also knows that route's nodes, so that a walk never goes round a cycle. A clone forgets them,
/// as the searches that clone states have tables of their own.
pub struct Reached<N, T> {
    node: N,
    cost: T,
    route: Option<Box<Route<N, T>>>,
}

struct Route<N, T> {
    /// Each node, with the cost of the route up to it.
    nodes: Table<N, T>,
    /// Whether the last node was on the route already.
    is_repeat: bool,
}

impl<N, T: Copy> Reached<N, T> {
    /// The last node of the route.
    #[inline]
    pub fn node(&self) -> &N {
        &self.node
    }

    /// The cost of the route.
    #[inline]
    pub fn cost(&self) -> T {
        self.cost
    }

    /// The nodes of the route that it knows, in any order, each with the cost up to it.
    pub(super) fn route(&self) -> impl Iterator<Item = (&N, T)> {
        let nodes = self.route.iter().flat_map(|route| &route.nodes);
        nodes.map(|(node, &cost)| (node, cost))
    }

    #[inline]
    pub(super) fn is_repeat(&self) -> bool {
        self.route.as_ref().is_some_and(|route| route.is_repeat)
    }
}

impl<N: Clone + Eq + Hash, T: Copy> Reached<N, T> {
    pub(super) fn start(node: N, cost: T) -> Self {
        let (nodes, is_repeat) = (Table::from_iter([(node.clone(), cost)]), false);
        let route = Some(Box::new(Route { nodes, is_repeat }));
        Self { node, cost, route }
    }

    /// Returns the node and the cost from before.
    #[inline]
    pub(super) fn go_on(&mut self, node: N, cost: T) -> (N, T) {
        if let Some(route) = &mut self.route {
            route.enter(node.clone(), cost);
        }
        (
            mem::replace(&mut self.node, node),
            mem::replace(&mut self.cost, cost),
        )
    }

    #[inline]
    pub(super) fn go_back(&mut self, node: N, cost: T) {
        let left = mem::replace(&mut self.node, node);
        if let Some(route) = &mut self.route {
            route.leave(left);
        }
        self.cost = cost;
    }
}

// These stay out of line, as best-first search has no route, and needs its loop to be small.
impl<N: Eq + Hash, T> Route<N, T> {
    #[inline(never)]
    fn enter(&mut self, node: N, cost: T) {
        let count = self.nodes.len();
        self.nodes.entry(node).or_insert(cost);
        self.is_repeat = self.nodes.len() == count;
    }

    #[inline(never)]
    fn leave(&mut self, node: N) {
        if !mem::take(&mut self.is_repeat) {
            self.nodes.remove(&node);
        }
    }
}

impl<N: Clone, T: Copy> Clone for Reached<N, T> {
    fn clone(&self) -> Self {
        Self {
            node: self.node.clone(),
            cost: self.cost,
            route: None,
        }
    }
}

impl<N: Clone + Eq + Hash, T: Ord + Copy> Keyed for Reached<N, T> {
    type Key = N;
    type SoFar = T;
    type Hashing = InRuns;

    #[inline]
    fn key(&self) -> N {
        self.node.clone()
    }

    #[inline]
    fn so_far(&self) -> T {
        self.cost
    }

    #[inline]
    fn from_parts(node: N, cost: T) -> Self {
        Self {
            node,
            cost,
            route: None,
        }
    }
}

debug_as!([N: core::fmt::Debug, T: core::fmt::Debug] Reached<N, T>, |self| {
    node: self.node, cost: self.cost
});
