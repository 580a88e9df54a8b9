//! Every node that can be reached, nearest first: Dijkstra's algorithm (1959), a node at a time.

use alloc::{vec, vec::Vec};
use core::hash::Hash;
use std::collections::hash_map::Entry;

use super::cost::Total;
use super::fan::Fan;
use super::{EdgeCost, Graph};
use crate::systematic::routes::heap::Waiting;
use crate::systematic::routes::queue::Queue;
use crate::systematic::routes::table::{InRuns, Table};
use crate::{Budget, Stop};

impl<N: Clone + Eq + Hash, C: EdgeCost, E, G, H> Graph<N, C, E, G, H> {
    /// Each node that can be reached, with the least cost of reaching it, nearest first. It finds
    /// each only when it is asked for, goes on past goals, and makes no use of the estimate.
    ///
    /// It ends early at a negative or NaN cost, and leaves out the nodes whose cost overflows.
    /// [`Distances::stop`] then says so.
    pub fn distances<I: IntoIterator>(&self) -> Distances<'_, N, C, E, I>
    where
        E: Fn(&N) -> I,
    {
        let mut waiting = Queue::new();
        waiting.push(Waiting {
            cost: Total::ZERO,
            rank: 0,
            item: self.start.clone(),
        });
        Distances {
            edges: &self.edges,
            least: Table::from_iter([(self.start.clone(), (Total::ZERO, 0))]),
            is_superseded: vec![false],
            waiting,
            last: None,
            fan: None,
            budget: Budget::unlimited(),
            flaw: None,
            stop: None,
        }
    }
}

/// The iterator of [`Graph::distances`].
#[must_use = "iterators are lazy"]
pub struct Distances<'g, N, C: EdgeCost, E, I: IntoIterator> {
    edges: &'g E,
    /// For each node, the least cost so far, and the rank with which it was queued at that cost.
    least: Table<N, (C::Total, u32), InRuns>,
    /// By rank: whether the node has since been reached more cheaply.
    is_superseded: Vec<bool>,
    waiting: Queue<N, C::Total>,
    /// The node that was handed out last, whose edges have not been followed yet.
    last: Option<(N, C::Total)>,
    /// What a stop has left of those edges, and the cost of their node.
    fan: Option<(Fan<I>, C::Total)>,
    budget: Budget,
    /// Why the nodes that it hands out are not all there are.
    flaw: Option<Stop>,
    stop: Option<Stop>,
}

impl<N, C: EdgeCost, E, I: IntoIterator> Distances<'_, N, C, E, I> {
    /// Goes on under this budget. A step is a node.
    pub fn within(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Why the iterator has ended, unless it ended because there are no more nodes.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl<N, C, E, I> Iterator for Distances<'_, N, C, E, I>
where
    N: Clone + Eq + Hash,
    C: EdgeCost,
    E: Fn(&N) -> I,
    I: IntoIterator<Item = (N, C)>,
{
    type Item = (N, C::Total);

    fn next(&mut self) -> Option<Self::Item> {
        let mut meter = self.budget.meter();
        let fan = match self.last.take() {
            Some((node, so_far)) => Some((Fan::new((self.edges)(&node)), so_far)),
            None => self.fan.take(),
        };
        if let Some((mut fan, so_far)) = fan {
            loop {
                let (next, edge) = match fan.next(&mut meter) {
                    Ok(Some(edge)) => edge,
                    Ok(None) => break,
                    Err(stop) => {
                        (self.fan, self.stop) = (Some((fan, so_far)), Some(stop));
                        return None;
                    }
                };
                let edge = edge.total();
                if edge < Total::ZERO || edge > Total::WORST {
                    (self.flaw, self.waiting) = (Some(Stop::BadCost), Queue::new());
                    break;
                }
                let Some(cost) = so_far.plus(edge) else {
                    self.flaw = Some(Stop::BadCost);
                    continue;
                };
                let Ok(rank) = u32::try_from(self.is_superseded.len()) else {
                    (self.flaw, self.waiting) = (Some(Stop::States), Queue::new());
                    break;
                };
                match self.least.entry(next.clone()) {
                    Entry::Occupied(least) if least.get().0 <= cost => continue,
                    Entry::Occupied(mut least) => {
                        self.is_superseded[least.insert((cost, rank)).1 as usize] = true
                    }
                    Entry::Vacant(least) => _ = least.insert((cost, rank)),
                }
                self.is_superseded.push(false);
                self.waiting.push(Waiting {
                    cost,
                    rank,
                    item: next,
                });
            }
        }
        self.stop = meter.step().err();
        if self.stop.is_some() {
            return None;
        }
        while let Some(Waiting { cost, rank, item }) = self.waiting.pop() {
            if !self.is_superseded[rank as usize] {
                self.last = Some((item.clone(), cost));
                return Some((item, cost));
            }
        }
        self.stop = self.flaw;
        None
    }
}

debug_as!([N, C: EdgeCost, E, I: IntoIterator] Distances<'_, N, C, E, I>, |self| {
    seen: self.least.len(), stop: self.stop
});
