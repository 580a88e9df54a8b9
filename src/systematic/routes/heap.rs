//! A priority queue for items of any costs.
//!
//! It is a quickheap (Navarro and Paredes 2010): a quicksort that is carried out only as far as the
//! next item needs. It reads memory in order, so a large one misses the cache far less than a binary
//! heap does.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

/// The front is halved until it has at most this many items, and then sorted.
const MOST_SORTED: usize = 32;

/// An item, and what it is ordered by: the least cost first, and then the highest rank.
pub(crate) struct Waiting<T, C> {
    pub(crate) cost: C,
    pub(crate) rank: u32,
    pub(crate) item: T,
}

impl<T, C: Ord> Waiting<T, C> {
    /// This has no branch, as whether two costs tie is a coin toss.
    #[inline(always)]
    pub(super) fn precedes(&self, other: &Self) -> bool {
        (self.cost < other.cost) | (self.cost == other.cost) & (self.rank > other.rank)
    }

    #[inline(always)]
    fn latest_first(&self, other: &Self) -> Ordering {
        i8::from(self.precedes(other)).cmp(&other.precedes(self).into())
    }
}

pub(super) struct Heap<T, C> {
    /// The items that come first, sorted so that the next is at the end.
    front: Vec<Waiting<T, C>>,
    /// The other items, in buckets from the latest to the earliest. No item of a bucket precedes
    /// its pivot, and no item nearer the front follows that.
    pivots: Vec<Waiting<T, C>>,
    buckets: Vec<Vec<Waiting<T, C>>>,
    /// Empty buckets, kept for their memory.
    spare: Vec<Vec<Waiting<T, C>>>,
}

impl<T, C: Ord> Heap<T, C> {
    pub(super) fn new() -> Self {
        Self {
            front: Vec::new(),
            pivots: Vec::new(),
            buckets: Vec::new(),
            spare: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<&Waiting<T, C>> {
        self.front.last().or(self.pivots.last())
    }

    /// Empties the heap, in no order.
    pub(super) fn take_all(&mut self) -> Vec<Waiting<T, C>> {
        let Self {
            front,
            pivots,
            buckets,
            ..
        } = mem::replace(self, Self::new());
        buckets
            .into_iter()
            .chain([front, pivots])
            .flatten()
            .collect()
    }

    #[inline]
    pub(super) fn push(&mut self, waiting: Waiting<T, C>) {
        // Where many costs tie, the latest item is often the next.
        if self.front.len() < 32 * MOST_SORTED
            && self.peek().is_none_or(|next| waiting.precedes(next))
        {
            return self.front.push(waiting);
        }
        let later = self.pivots.partition_point(|pivot| waiting.precedes(pivot));
        if let Some(bucket) = self.buckets.get_mut(later) {
            return bucket.push(waiting);
        }
        let place = self.front.partition_point(|other| waiting.precedes(other));
        self.front.insert(place, waiting);
        if self.front.len() > 2 * MOST_SORTED {
            self.sort_front();
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Waiting<T, C>> {
        self.front.pop().or_else(|| {
            let emptied = mem::replace(&mut self.front, self.buckets.pop()?);
            // A bucket that has been large gives its memory back.
            self.spare
                .extend((emptied.capacity() <= 128 * MOST_SORTED).then_some(emptied));
            let next = self.pivots.pop();
            self.sort_front();
            next
        })
    }

    #[inline(never)]
    fn sort_front(&mut self) {
        while self.front.len() > MOST_SORTED {
            let half = self.front.len() / 2;
            self.front
                .select_nth_unstable_by(half, Waiting::latest_first);
            let mut earlier = self.spare.pop().unwrap_or_default();
            earlier.extend(self.front.drain(half + 1..));
            self.pivots.extend(self.front.pop());
            self.buckets.push(mem::replace(&mut self.front, earlier));
        }
        self.front.sort_unstable_by(Waiting::latest_first);
    }
}
