//! Shares the units out among threads, for the length of one budget.

#[cfg(not(feature = "parallel"))]
use core::cell::RefCell as Lock;
use core::ops::DerefMut;
#[cfg(feature = "parallel")]
use std::sync::{Mutex as Lock, PoisonError};

use super::geometry::Geometry;
use super::kernel::{Engine, with_simd};
use super::queue::Queue;
use super::units::Units;
use super::worker::Worker;
use crate::{Budget, Stop};

/// How many words a thread reads between looks at the budget: about a tenth of a millisecond.
const QUOTA: usize = 1 << 16;

/// What every thread reads.
#[derive(Debug)]
pub(super) struct Job {
    pub(super) board: Geometry,
    pub(super) units: Units,
    pub(super) engine: Engine,
}

/// A worker, and the piece that it is in the middle of. No two share a cache line.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct Hand {
    pub(super) worker: Worker,
    pub(super) piece: Option<u64>,
}

/// One call's work.
pub(super) struct Shift<'a> {
    job: &'a Job,
    /// For its time and cancellation. Its steps are in `shared`.
    budget: &'a Budget,
    shared: Lock<Shared<'a>>,
}

struct Shared<'a> {
    queue: &'a mut Queue,
    /// A thread reserves a step before it works on a piece, so no more are finished than allowed.
    steps: u64,
    stop: Option<Stop>,
}

impl<'a> Shift<'a> {
    pub(super) fn new(job: &'a Job, queue: &'a mut Queue, budget: &'a Budget) -> Self {
        let (steps, stop) = (budget.steps_left().unwrap_or(u64::MAX), None);
        let shared = Lock::new(Shared { queue, steps, stop });
        Self {
            job,
            budget,
            shared,
        }
    }

    /// Works until no piece is left for this hand, or the budget ends.
    pub(super) fn work(&self, hand: &mut Hand) {
        let Job {
            board,
            units,
            engine,
        } = self.job;
        let mut shared = self.lock();
        while shared.stop.is_none() && shared.steps > 0 {
            let fresh = hand.piece.is_none();
            let Some(piece) = hand.piece.take().or_else(|| shared.queue.take()) else {
                break;
            };
            shared.steps -= 1;
            let number = shared.queue.unit(piece);
            drop(shared);

            if fresh {
                hand.worker.begin(board, units.get(board, number));
            }
            // Work comes before the check, so that even the shortest budgets add up.
            let (result, stop) = loop {
                let result = with_simd!(*engine, |simd| hand.worker.advance(simd, board, QUOTA));
                let stop = self.budget.check().err();
                if stop.is_some() || result != Ok(None) {
                    break (result, stop);
                }
            };

            shared = self.lock();
            shared.stop = shared.stop.or(stop);
            match result {
                Ok(Some(solutions)) => shared.queue.finish(solutions),
                Ok(None) => hand.piece = Some(piece),
                Err(_) => {
                    shared.queue.put_back(piece);
                    shared.stop = Some(Stop::Incomplete);
                }
            }
        }
    }

    /// Why work is left, if any is.
    pub(super) fn end(self) -> Option<Stop> {
        let shared = self.lock();
        (!shared.queue.is_finished()).then(|| shared.stop.unwrap_or(Stop::Steps))
    }

    fn lock(&self) -> impl DerefMut<Target = Shared<'a>> {
        #[cfg(feature = "parallel")]
        return self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        #[cfg(not(feature = "parallel"))]
        return self.shared.borrow_mut();
    }
}
