//! Every node that can be reached, nearest first: Dijkstra's algorithm (1959), a node at a time.

use core::hash::Hash;
use std::collections::hash_map::Entry;

use super::cost::Total;
use super::{EdgeCost, Graph};
use crate::systematic::routes::heap::{Heap, Waiting};
use crate::systematic::routes::keyed::Table;
use crate::{Budget, Stop};

impl<N: Clone + Eq + Hash, C: EdgeCost, E, G, H> Graph<N, C, E, G, H> {
    /// Each node that can be reached, with the least cost of reaching it, nearest first. It finds
    /// each only when it is asked for, goes on past goals, and makes no use of the estimate.
    ///
    /// It ends early at a negative or NaN cost, and leaves out the nodes whose cost overflows.
    /// [`Distances::stop`] then says so.
    pub fn distances(&self) -> Distances<'_, N, C, E> {
        let mut waiting = Heap::new();
        waiting.push(Waiting {
            cost: Total::ZERO,
            rank: 0,
            item: self.start.clone(),
        });
        Distances {
            edges: &self.edges,
            least: Table::from_iter([(self.start.clone(), Total::ZERO)]),
            waiting,
            last: None,
            budget: Budget::unlimited(),
            has_bad_cost: false,
            stop: None,
        }
    }
}

/// The iterator of [`Graph::distances`].
#[must_use = "iterators are lazy"]
pub struct Distances<'g, N, C: EdgeCost, E> {
    edges: &'g E,
    least: Table<N, C::Total>,
    waiting: Heap<N, C::Total>,
    /// The node that was handed out last, whose edges have not been followed yet.
    last: Option<(N, C::Total)>,
    budget: Budget,
    has_bad_cost: bool,
    stop: Option<Stop>,
}

impl<N, C: EdgeCost, E> Distances<'_, N, C, E> {
    /// Goes on under this budget. A step is a node.
    pub fn within(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Why the iterator has ended, unless it ended because there are no more nodes.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl<N, C, E, I> Iterator for Distances<'_, N, C, E>
where
    N: Clone + Eq + Hash,
    C: EdgeCost,
    E: Fn(&N) -> I,
    I: IntoIterator<Item = (N, C)>,
{
    type Item = (N, C::Total);

    fn next(&mut self) -> Option<Self::Item> {
        self.stop = self.budget.check().err();
        if self.stop.is_some() {
            return None;
        }
        if let Some((node, so_far)) = self.last.take() {
            for (next, edge) in (self.edges)(&node) {
                let edge = edge.total();
                if edge < Total::ZERO || edge > Total::WORST {
                    (self.has_bad_cost, self.waiting) = (true, Heap::new());
                    break;
                }
                let Some(cost) = so_far.plus(edge) else {
                    self.has_bad_cost = true;
                    continue;
                };
                match self.least.entry(next.clone()) {
                    Entry::Occupied(least) if *least.get() <= cost => continue,
                    entry => entry.insert_entry(cost),
                };
                self.waiting.push(Waiting {
                    cost,
                    rank: 0,
                    item: next,
                });
            }
        }
        while let Some(Waiting { cost, item, .. }) = self.waiting.pop() {
            if self.least.get(&item) == Some(&cost) {
                self.budget.spend(1);
                self.last = Some((item.clone(), cost));
                return Some((item, cost));
            }
        }
        self.stop = self.has_bad_cost.then_some(Stop::BadCost);
        None
    }
}

debug_as!([N, C: EdgeCost, E] Distances<'_, N, C, E>, |self| {
    seen: self.least.len(), stop: self.stop
});
