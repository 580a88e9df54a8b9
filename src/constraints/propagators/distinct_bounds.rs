//! All different, on bounds.
//!
//! Bounds consistency in O(n log n) (Puget 1998; López-Ortiz et al. 2003). In rising order of their
//! greatest values, the variables each take the least value that is free. If that fills a block of
//! values up to the variable's greatest, the block is a *Hall interval*: the variables in it need
//! all of it, so later ones must start above it. A variable may stand twice.

use super::prelude::*;
use super::ranking::Ranking;

pub(crate) struct DistinctBounds(pub(crate) Box<[View]>);

/// The values from one variable's least up to the next one's, which are taken from the left.
#[derive(Clone, Copy)]
struct Bucket {
    free: i64,
    end: i64,
    /// Itself while it has a free value, and else a later bucket.
    next: usize,
    /// Where the block of taken values that reaches `free` begins.
    block: i64,
}

#[derive(Default)]
struct Work {
    by_min: Ranking,
    by_max: Ranking,
    bounds: Vec<(i64, i64)>,
    sweep: Sweep,
}

#[derive(Default)]
struct Sweep {
    buckets: Vec<Bucket>,
    /// The bucket and the value at which each variable starts.
    starts: Vec<(usize, i64)>,
    /// Those found so far, in rising order. No two touch.
    halls: Vec<(i64, i64)>,
}

impl Sweep {
    /// The first bucket from `at` on with a free value.
    #[inline(always)]
    fn open(&mut self, mut at: usize) -> usize {
        while self.buckets[at].next != at {
            let further = self.buckets[self.buckets[at].next].next;
            self.buckets[at].next = further;
            at = further;
        }
        at
    }

    /// Calls `raise` with each variable whose least value is in a Hall interval, and its new one.
    /// The error is an interval with more variables than values.
    #[inline(always)]
    fn run(
        &mut self,
        by_min: impl ExactSizeIterator<Item = (usize, i64)>,
        by_max: impl Iterator<Item = (usize, i64)>,
        mut raise: impl FnMut(usize, i64),
    ) -> Result<(), (i64, i64)> {
        self.starts.resize(by_min.len(), (0, 0));
        self.buckets.clear();
        self.halls.clear();
        for (item, min) in by_min {
            if self.buckets.last().is_none_or(|last| last.free < min) {
                if let Some(last) = self.buckets.last_mut() {
                    last.end = min;
                }
                let next = self.buckets.len();
                self.buckets.push(Bucket {
                    free: min,
                    end: i64::MAX,
                    next,
                    block: min,
                });
            }
            self.starts[item] = (self.buckets.len() - 1, min);
        }
        for (item, max) in by_max {
            let (start, min) = self.starts[item];
            let mut at = self.open(start);
            if self.buckets[at].free > max {
                return Err((self.buckets[at].block, max));
            }
            if self.halls.last().is_some_and(|last| min <= last.1) {
                let hall = self.halls[self.halls.partition_point(|hall| hall.1 < min)];
                if hall.0 <= min {
                    raise(item, hall.1 + 1);
                }
            }
            self.buckets[at].free += 1;
            let Bucket {
                free, end, block, ..
            } = self.buckets[at];
            if free == end {
                self.buckets[at].next = at + 1;
                at = self.open(at + 1);
                self.buckets[at].block = block;
            }
            if self.buckets[at].free > max {
                while self.halls.pop_if(|inner| inner.0 >= block).is_some() {}
                self.halls.push((block, max));
            }
        }
        Ok(())
    }
}

impl Propagator for DistinctBounds {
    fn watches(&self, watch: Watch<'_>) {
        self.0.iter().for_each(|view| watch(view.var, Wake::Bounds));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, work: &mut Work| {
            let Work {
                by_min,
                by_max,
                bounds,
                sweep,
            } = work;
            bounds.clear();
            bounds.extend(self.0.iter().map(|view| view.bounds(domains)));
            by_min.sort(bounds.len(), |item| bounds[item].0);
            by_max.sort(bounds.len(), |item| bounds[item].1);
            sweep
                .run(by_min.iter(), by_max.iter(), |item, min| {
                    bounds[item].0 = min
                })
                .map_err(|_| Conflict)?;
            let negated = |(item, key): (usize, i64)| (item, -key);
            let (by_min, by_max) = (
                by_max.iter().rev().map(negated),
                by_min.iter().rev().map(negated),
            );
            sweep
                .run(by_min, by_max, |item, min| bounds[item].1 = -min)
                .map_err(|_| Conflict)?;
            domains.charge(10 * bounds.len());
            for (view, &(min, max)) in self.0.iter().zip(&*bounds) {
                view.set_bounds(domains, min, max)?;
            }
            // Only a hole, or a second view of a variable, can have moved a bound further.
            let exact =
                (self.0.iter().zip(&*bounds)).all(|(view, new)| view.bounds(domains) == *new);
            Ok(if exact { Fixpoint } else { Again })
        })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let bounds = Vec::from_iter(self.0.iter().map(|view| view.bounds(&reason.past)));
        let mut work = Work::default();
        work.by_min.sort(bounds.len(), |item| bounds[item].0);
        work.by_max.sort(bounds.len(), |item| bounds[item].1);
        reason.work += 20 * bounds.len() as u64;
        let Err((low, high)) = work
            .sweep
            .run(work.by_min.iter(), work.by_max.iter(), |_, _| {})
        else {
            return false;
        };
        let mut inside = 0;
        for (view, &(min, max)) in self.0.iter().zip(&bounds) {
            if low <= min && max <= high {
                reason.at_least(view.var, low - view.offset);
                reason.at_most(view.var, high - view.offset);
                inside += 1;
            }
        }
        inside > high - low + 1
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }
}
