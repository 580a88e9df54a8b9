//! The counter that can be configured, stopped and resumed.

use alloc::vec::Vec;
use core::fmt;

use super::Kernel;
use super::crew::{Hand, Job, Shift};
use super::geometry::Geometry;
use super::queue::Queue;
use super::sizes::Sizes;
use super::units::Units;
use super::worker::Worker;
#[cfg(feature = "parallel")]
use crate::Threads;
use crate::checkpoint::sealed::Sealed;
use crate::checkpoint::{Checkpoint, CheckpointError, Identity, Progress, Resumable, Shard};
use crate::queens::error::{Error, at_most};
use crate::queens::memory;
use crate::{Budget, Count, Stats, Stop};

/// What a checkpoint calls this way of counting. It stands for the numbering of the units.
const METHOD: &str = "halves";

/// Counts the solutions of an open board under a budget. For the plain case, see
/// [`count`](super::count).
///
/// The work is cut into [`units`](Self::units), and a step is a unit finished. A time limit or a
/// cancellation also takes effect within a unit, and the next call goes on from that point.
///
/// As a [`Resumable`] it can be saved, sharded and watched. A checkpoint holds whole units only,
/// and fits any kernel and any number of threads. The units come in a shuffled order, so shards are
/// balanced and progress keeps pace with time.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::{Counter, Kernel};
///
/// let mut counter = Counter::builder(12).with_kernel(Kernel::Portable).build()?;
/// let some = counter.count(&mut Budget::unlimited().with_steps(100));
/// assert_eq!(some.stop(), Some(Stop::Steps));
/// assert_eq!(counter.count(&mut Budget::unlimited()), Count::Exact(14_200));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
pub struct Counter {
    job: Job,
    queue: Queue,
    hands: Vec<Hand>,
    kernel: Kernel,
    memory: u64,
    #[cfg(feature = "parallel")]
    threads: Threads,
}

impl Counter {
    /// The largest board that can be counted, given the memory.
    pub const MAX: u32 = 32;

    /// Starts to describe a counter for the n×n board.
    pub fn builder(n: u32) -> CounterBuilder {
        CounterBuilder {
            n,
            kernel: None,
            memory_limit: None,
            #[cfg(feature = "parallel")]
            threads: Threads::all(),
        }
    }

    /// Counts on, and returns the total since the start.
    ///
    /// It stops with [`Stop::Incomplete`] only if an allocation fails.
    /// Nothing is lost then, and a later call tries again.
    pub fn count(&mut self, budget: &mut Budget) -> Count {
        let stop = if self.queue.is_finished() {
            None
        } else {
            budget.check().err().or_else(|| self.work(budget))
        };
        Count::new(self.queue.stats.solutions, stop)
    }

    fn work(&mut self, budget: &mut Budget) -> Option<Stop> {
        let steps_before = self.queue.stats.steps;
        let shift = Shift::new(&self.job, &mut self.queue, budget);
        match &mut self.hands[..] {
            #[cfg(feature = "parallel")]
            hands @ [_, _, ..] => self.threads.scope(|scope| {
                for hand in hands {
                    scope.spawn(|_| shift.work(hand));
                }
            }),
            hands => hands.iter_mut().for_each(|hand| shift.work(hand)),
        }
        let stop = shift.end();
        budget.spend(self.queue.stats.steps - steps_before);
        stop
    }

    /// The units finished, as steps, and the solutions that they stand for.
    pub fn stats(&self) -> Stats {
        self.queue.stats
    }

    /// How many units there are, or how many its shard has: the steps of a complete count.
    pub fn units(&self) -> u64 {
        self.queue.pieces
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The bytes that the count may take, on all threads together. It is an upper estimate.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The error for a count that an allocation cut short.
    pub(super) fn refused(&self) -> Error {
        memory::refused(self.job.board.n, self.memory, self.hands.len())
    }

    fn identity(&self, tag: &str) -> Identity {
        Identity {
            tag: tag.into(),
            method: METHOD.into(),
            fingerprint: self.job.board.n,
            shard: self.queue.shard,
        }
    }

    fn drop_pieces_in_hand(&mut self) {
        self.hands.iter_mut().for_each(|hand| hand.piece = None);
    }
}

impl Sealed for Counter {}

impl Resumable for Counter {
    fn with_shard(mut self, shard: Shard) -> Self {
        self.queue.replace(Queue::new(self.job.units.len(), shard));
        self.drop_pieces_in_hand();
        self
    }

    fn checkpoint(&self, tag: &str) -> Checkpoint {
        let in_hand = self.hands.iter().filter_map(|hand| hand.piece);
        Checkpoint {
            identity: self.identity(tag),
            ledger: self.queue.ledger(in_hand),
        }
    }

    fn restore(
        &mut self,
        tag: &str,
        checkpoint: &Checkpoint,
        _: &mut Budget,
    ) -> Result<(), CheckpointError> {
        let ledger = checkpoint.ledger_for(&self.identity(tag), self.queue.pieces)?;
        self.queue.restore(ledger)?;
        self.drop_pieces_in_hand();
        Ok(())
    }

    fn progress(&mut self) -> Progress {
        self.queue.watch()
    }

    fn advance(&mut self, budget: &mut Budget) -> Count {
        self.count(budget)
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("n", &self.job.board.n)
            .field("kernel", &self.kernel)
            .field("threads", &self.hands.len())
            .field("shard", &self.queue.shard)
            .field("stats", &self.queue.stats)
            .finish_non_exhaustive()
    }
}

/// The settings of a [`Counter`], from [`Counter::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct CounterBuilder {
    n: u32,
    kernel: Option<Kernel>,
    memory_limit: Option<u64>,
    #[cfg(feature = "parallel")]
    threads: Threads,
}

impl CounterBuilder {
    /// The kernel to use, instead of [`Kernel::best`].
    pub fn with_kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = Some(kernel);
        self
    }

    /// The threads to use, instead of [`Threads::all`]. If there is only one, the caller's does the
    /// work, as it does without the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn on(mut self, threads: Threads) -> Self {
        self.threads = threads;
        self
    }

    /// The most bytes that all threads together may take.
    ///
    /// On Linux with the feature `std`, the default is what the system and the process's cgroups
    /// have available. Elsewhere it is whatever the allocator grants.
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Reserves each thread's tables, and counts nothing yet.
    ///
    /// # Errors
    ///
    /// If n is above [`Counter::MAX`], this CPU cannot run the kernel, or the tables may not fit in
    /// memory.
    pub fn build(self) -> Result<Counter, Error> {
        let n = self.n;
        at_most(n, Counter::MAX, "counting")?;
        let kernel = self.kernel.unwrap_or_default();
        let engine = kernel.engine().ok_or(Error::KernelUnavailable { kernel })?;
        let board = Geometry::new(n);
        let (units, sizes) = (Units::new(&board), Sizes::new(&board));

        #[cfg(feature = "parallel")]
        let threads = units.len().min(self.threads.count() as u64) as usize;
        #[cfg(not(feature = "parallel"))]
        let threads = 1;
        let memory = sizes.bytes().saturating_mul(threads as u64);
        memory::ensure(n, memory, threads, self.memory_limit)?;
        let hands = (0..threads)
            .map(|_| {
                Worker::new(&board, sizes).map(|worker| Hand {
                    worker,
                    piece: None,
                })
            })
            .collect::<Result<_, _>>()
            .map_err(|_| memory::refused(n, memory, threads))?;

        Ok(Counter {
            queue: Queue::new(units.len(), Shard::WHOLE),
            job: Job {
                board,
                units,
                engine,
            },
            hands,
            kernel,
            memory,
            #[cfg(feature = "parallel")]
            threads: self.threads,
        })
    }
}
