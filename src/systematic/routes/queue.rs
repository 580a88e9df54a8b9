//! The queue of the searches that go on from the cheapest state.
//!
//! With whole costs, the waiting items mostly share a few of them. Each such cost gets a *lane*, a stack
//! in which nothing is compared (Dial 1969). All other items go to a heap. Of equal costs the highest rank
//! goes first, unless `order_ties` says otherwise.

use alloc::{vec, vec::Vec};
use core::mem;

use super::heap::{Heap, Waiting};

const MOST_LANES: usize = 128;

/// Only the latest ties are put in order, so that it takes some tens of milliseconds at most.
const MOST_ORDERED: usize = 1 << 20;

/// A lane pays once this many items have joined it.
const PRICE_OF_A_LANE: u32 = 4;
/// So many lanes in a row may fail to pay. Then no more are opened.
const MOST_CREDIT: u32 = 1024 * PRICE_OF_A_LANE;

pub(crate) struct Queue<T, C> {
    /// From the dearest to the cheapest. None is empty, and in each the next to go is last.
    lanes: Vec<(C, Vec<Waiting<T, C>>)>,
    credit: u32,
    others: Heap<T, C>,
    /// The cost of the latest lane whose ties were put in order.
    ordered: Option<C>,
}

impl<T, C: Ord + Clone> Queue<T, C> {
    pub(crate) fn new() -> Self {
        Self {
            lanes: Vec::new(),
            credit: MOST_CREDIT,
            others: Heap::new(),
            ordered: None,
        }
    }

    /// The next item, if it is in a lane.
    #[inline(always)]
    fn next_in_lane(&self) -> Option<&Waiting<T, C>> {
        let next = self.lanes.last()?.1.last()?;
        (self.others.peek().is_none_or(|other| next.precedes(other))).then_some(next)
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<&Waiting<T, C>> {
        self.next_in_lane().or_else(|| self.others.peek())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Waiting<T, C>> {
        if self.next_in_lane().is_none() {
            return self.others.pop();
        }
        let next = self.lanes.last_mut()?.1.pop();
        self.lanes.pop_if(|lane| lane.1.is_empty());
        next
    }

    #[inline]
    pub(crate) fn push(&mut self, waiting: Waiting<T, C>) {
        let place = self.lanes.partition_point(|lane| lane.0 > waiting.cost);
        match self.lanes.get_mut(place) {
            Some((cost, lane))
                if *cost == waiting.cost
                    && lane.last().is_none_or(|top| top.rank < waiting.rank) =>
            {
                self.credit = MOST_CREDIT.min(self.credit + 1);
                lane.push(waiting);
            }
            _ => self.push_apart(place, waiting),
        }
    }

    /// Pushes an item that fits no lane. A lane for its cost would be at `place`.
    #[inline(never)]
    fn push_apart(&mut self, place: usize, waiting: Waiting<T, C>) {
        let has_lane = (self.lanes.get(place)).is_some_and(|lane| lane.0 == waiting.cost);
        if has_lane || self.lanes.len() == MOST_LANES || self.credit < PRICE_OF_A_LANE {
            return self.others.push(waiting);
        }
        self.credit -= PRICE_OF_A_LANE;
        (self.lanes).insert(place, (waiting.cost.clone(), vec![waiting]));
    }

    /// Has the items of the cheapest lane go by falling `key`, if they are more than `fewest`, and dearer
    /// than any that it has done this for.
    #[inline]
    pub(crate) fn order_ties<K: Ord>(&mut self, fewest: usize, key: impl Fn(&T) -> K) {
        if let Some((cost, lane)) = self.lanes.last_mut()
            && lane.len() > fewest
            && self.ordered.as_ref().is_none_or(|ordered| ordered < cost)
        {
            self.ordered = Some(cost.clone());
            let start = lane.len().saturating_sub(MOST_ORDERED);
            lane[start..].sort_by_key(|waiting| key(&waiting.item));
        }
    }

    /// Empties the queue, in no order.
    pub(crate) fn take_all(&mut self) -> Vec<Waiting<T, C>> {
        self.ordered = None;
        let mut all = self.others.take_all();
        all.extend(
            mem::take(&mut self.lanes)
                .into_iter()
                .flat_map(|lane| lane.1),
        );
        all
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BinaryHeap;
    use core::cmp::Reverse;

    use super::*;

    #[test]
    fn it_gives_what_a_binary_heap_does() {
        let (mut ours, mut plain, mut random) =
            (Queue::new(), BinaryHeap::new(), crate::Random::new(1));
        for turn in 0..30_000 {
            // Now and then a rank is lower than those before.
            let rank = turn ^ (turn % 64 / 60 * 3);
            // It grows and shrinks in turn, with costs that tie and costs that fall.
            if random.below(4) < 1 + 2 * (turn / 3000 % 2) {
                let cost = if turn < 15_000 {
                    random.below(199)
                } else {
                    30_000 - turn
                };
                ours.push(Waiting {
                    cost,
                    rank,
                    item: (),
                });
                plain.push((Reverse(cost), rank));
            } else {
                assert_eq!(ours.peek().map(|it| it.rank), plain.peek().map(|it| it.1));
                assert_eq!(
                    ours.pop().map(|it| (Reverse(it.cost), it.rank)),
                    plain.pop()
                );
            }
        }
        assert_eq!(ours.take_all().len(), plain.len());
    }
}
