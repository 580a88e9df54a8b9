//! The counter that can be configured, stopped and resumed.

use alloc::vec::Vec;

use super::Kernel;
use super::dispatch::{Dispatch, Job, Slot, report};
use super::geometry::Geometry;
use super::sizes::Sizes;
use super::units::Units;
use super::worker::Worker;
#[cfg(feature = "parallel")]
use crate::Threads;
use crate::checkpoint::{
    Checkpoint, CheckpointError, Identity, Ledger, Progress, Resumable, Sealed, Shard,
};
use crate::queens::error::{Error, at_most};
use crate::queens::memory;
use crate::schedule::Agenda;
use crate::walk::{Next, Position};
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
/// let some = counter.count(&mut Budget::steps(100));
/// assert_eq!(some.stop(), Some(Stop::Steps));
/// assert_eq!(counter.count(&mut Budget::unlimited()), Count::Exact(14_200));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
pub struct Counter {
    job: Job,
    /// Its pieces are the units of the shard.
    agenda: Agenda<u64>,
    /// One for each thread.
    slots: Vec<Slot>,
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
    #[inline]
    pub fn count(&mut self, budget: &mut Budget) -> Count {
        let stop = if self.finished() == self.agenda.pieces {
            None
        } else {
            budget.check().err().or_else(|| self.work(budget))
        };
        Count::new(self.agenda.stats.solutions, stop)
    }

    #[inline]
    fn work(&mut self, budget: &mut Budget) -> Option<Stop> {
        let finished = self.finished();
        let dispatch = Dispatch::new(&self.job, &mut self.agenda, finished, budget);
        match &mut self.slots[..] {
            #[cfg(feature = "parallel")]
            slots @ [_, _, ..] => {
                (self.threads).for_each(slots.iter_mut(), |slot| dispatch.work(slot))
            }
            slots => slots.iter_mut().for_each(|slot| dispatch.work(slot)),
        }
        let stop = dispatch.end();
        budget.spend(self.finished() - finished);
        stop
    }

    /// The units finished, as steps, and the solutions that they stand for.
    pub fn stats(&self) -> Stats {
        self.agenda.stats
    }

    /// How many units there are, or how many its shard has: the steps of a complete count.
    pub fn units(&self) -> u64 {
        self.agenda.pieces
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
        memory::refused(self.job.board.n, self.memory, self.slots.len())
    }

    /// The pieces that were begun and are not finished, whether or not a worker has them.
    fn unfinished(&self) -> impl Iterator<Item = u64> {
        let in_slots = self.slots.iter().filter_map(|slot| slot.piece);
        self.agenda.unfinished.iter().copied().chain(in_slots)
    }

    fn finished(&self) -> u64 {
        self.agenda.begun - self.unfinished().count() as u64
    }

    fn go_on_from(&mut self, agenda: Agenda<u64>) {
        self.agenda.replace(agenda);
        self.slots.iter_mut().for_each(|slot| slot.piece = None);
        report(&self.agenda, self.finished());
    }
}

/// A checkpoint sees the pieces as the children of a root.
fn position(piece: u64) -> Position {
    Position::only([piece].into(), Next::Node)
}

impl Sealed for Counter {}

impl Resumable for Counter {
    /// The units are dealt to the shards in turn.
    fn with_shard(mut self, shard: Shard) -> Self {
        let from_first = self.job.units.len().saturating_sub(shard.index().into());
        self.go_on_from(Agenda::new(
            shard,
            from_first.div_ceil(shard.count().into()),
        ));
        self
    }

    fn checkpoint(&self, tag: &str) -> Checkpoint {
        let mut unfinished: Vec<u64> = self.unfinished().collect();
        unfinished.sort_unstable();
        Checkpoint {
            identity: Identity {
                tag: tag.into(),
                method: METHOD.into(),
                fingerprint: self.job.board.n,
                shard: self.agenda.shard,
                digest: None,
                bound: None,
            },
            ledger: Ledger::new(&self.agenda, unfinished.into_iter().map(position)),
        }
    }

    fn checkpoint_within(&mut self, tag: &str, _: &mut Budget) -> Result<Checkpoint, Stop> {
        Ok(self.checkpoint(tag))
    }

    fn restore(
        &mut self,
        tag: &str,
        checkpoint: &Checkpoint,
        _: &mut Budget,
    ) -> Result<(), CheckpointError> {
        checkpoint.check_names(tag, METHOD, self.agenda.shard)?;
        let mut agenda = checkpoint.agenda(self.job.board.n, self.agenda.pieces)?;
        let ledger = &checkpoint.ledger;
        let piece = |saved: &Position| {
            let piece = saved.path.first().copied();
            piece.filter(|&piece| piece < ledger.begun && *saved == position(piece))
        };
        let pieces: Option<Vec<u64>> = ledger.unfinished.iter().map(piece).collect();
        agenda.unfinished = pieces.ok_or(CheckpointError::DoesNotFit)?;
        agenda.unfinished.sort_unstable();
        agenda.unfinished.reverse();
        let has_repeats = agenda.unfinished.windows(2).any(|pair| pair[0] == pair[1]);
        if has_repeats || !ledger.best.is_empty() {
            return Err(CheckpointError::DoesNotFit);
        }
        self.go_on_from(agenda);
        Ok(())
    }

    fn progress(&mut self) -> Progress {
        let progress = self.agenda.watch();
        report(&self.agenda, self.finished());
        progress
    }

    #[inline]
    fn advance(&mut self, budget: &mut Budget) -> Count {
        self.count(budget)
    }
}

debug_as!([] Counter, |self| {
    n: self.job.board.n,
    kernel: self.kernel,
    threads: self.slots.len(),
    shard: self.agenda.shard,
    stats: self.agenda.stats
});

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
        let slots = (0..threads)
            .map(|_| {
                Worker::new(&board, sizes).map(|worker| Slot {
                    worker,
                    piece: None,
                })
            })
            .collect::<Result<_, _>>()
            .map_err(|_| memory::refused(n, memory, threads))?;

        Ok(Counter {
            agenda: Agenda::new(Shard::WHOLE, units.len()),
            job: Job {
                board,
                units,
                engine,
            },
            slots,
            kernel,
            memory,
            #[cfg(feature = "parallel")]
            threads: self.threads,
        })
    }
}
