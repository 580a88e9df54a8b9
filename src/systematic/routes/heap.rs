//! A priority queue for the searches that go on from the cheapest state.

use alloc::vec::Vec;

/// An item, and what it is ordered by: the least cost first, and then the highest rank.
pub(crate) struct Waiting<T, C> {
    pub(crate) cost: C,
    pub(crate) rank: u32,
    pub(crate) item: T,
}

impl<T, C: Ord> Waiting<T, C> {
    /// This has no branch, as whether two costs tie is a coin toss.
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        (self.cost < other.cost) | (self.cost == other.cost) & (self.rank > other.rank)
    }
}

/// A heap in which each item has four children (Johnson 1975). It is half as deep as a binary one,
/// and siblings share a cache line, so a large one misses the cache less.
pub(crate) struct Heap<T, C>(Vec<Waiting<T, C>>);

impl<T, C: Ord> Heap<T, C> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn peek(&self) -> Option<&Waiting<T, C>> {
        self.0.first()
    }

    /// Empties the heap, in no order.
    pub(crate) fn take_all(&mut self) -> Vec<Waiting<T, C>> {
        core::mem::take(&mut self.0)
    }

    #[inline]
    pub(crate) fn push(&mut self, waiting: Waiting<T, C>) {
        self.0.push(waiting);
        let (mut at, items) = (self.0.len() - 1, &mut self.0[..]);
        while at > 0 && items[at].precedes(&items[(at - 1) / 4]) {
            items.swap(at, (at - 1) / 4);
            at = (at - 1) / 4;
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Waiting<T, C>> {
        let first = (!self.0.is_empty()).then(|| self.0.swap_remove(0))?;
        let (items, mut at) = (&mut self.0[..], 0);
        loop {
            let child = 4 * at
                + 1
                + match items.get(4 * at + 1..).unwrap_or_default() {
                    [] => break,
                    four @ [a, b, c, d, ..] => {
                        let (left, right) =
                            (usize::from(b.precedes(a)), 2 + usize::from(d.precedes(c)));
                        let is_right = four[right].precedes(&four[left]);
                        core::hint::select_unpredictable(is_right, right, left)
                    }
                    few => (1..few.len()).fold(0, |best, next| {
                        if few[next].precedes(&few[best]) {
                            next
                        } else {
                            best
                        }
                    }),
                };
            if !items[child].precedes(&items[at]) {
                break;
            }
            items.swap(at, child);
            at = child;
        }
        Some(first)
    }
}
