//! Which of a shard's units are done, and what they came to.

use alloc::vec::Vec;

use crate::Stats;
use crate::checkpoint::{CheckpointError, Ledger, Progress, Shard};
use crate::walk::{Next, Position};

/// Hands out a shard's units in order. A *piece* is a unit's place in the shard.
#[derive(Debug)]
pub(super) struct Queue {
    pub(super) shard: Shard,
    pub(super) pieces: u64,
    begun: u64,
    /// Pieces that were begun, but that no thread has now.
    returned: Vec<u64>,
    finished: u64,
    pub(super) stats: Stats,
    progress: Option<Progress>,
}

impl Queue {
    pub(super) fn new(units: u64, shard: Shard) -> Self {
        let after_first = units.saturating_sub(shard.index().into());
        Self {
            shard,
            pieces: after_first.div_ceil(shard.count().into()),
            begun: 0,
            returned: Vec::new(),
            finished: 0,
            stats: Stats::default(),
            progress: None,
        }
    }

    /// Becomes `other`, but keeps its watchers.
    pub(super) fn replace(&mut self, other: Self) {
        let progress = self.progress.take().inspect(Progress::reset);
        *self = Self { progress, ..other };
        self.report();
    }

    /// The number of a piece's unit.
    pub(super) fn unit(&self, piece: u64) -> u64 {
        piece * u64::from(self.shard.count()) + u64::from(self.shard.index())
    }

    pub(super) fn take(&mut self) -> Option<u64> {
        self.returned.pop().or_else(|| {
            let piece = (self.begun < self.pieces).then_some(self.begun)?;
            self.begun += 1;
            Some(piece)
        })
    }

    pub(super) fn put_back(&mut self, piece: u64) {
        self.returned.push(piece);
    }

    /// Records that a piece that was taken is done.
    pub(super) fn finish(&mut self, solutions: u128) {
        self.finished += 1;
        // Only a forged checkpoint could come near these limits.
        self.stats.solutions = self.stats.solutions.saturating_add(solutions);
        self.stats.steps = self.stats.steps.saturating_add(1);
        self.report();
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished == self.pieces
    }

    pub(super) fn watch(&mut self) -> Progress {
        let progress = self.progress.get_or_insert_with(Progress::new).clone();
        self.report();
        progress
    }

    fn report(&self) {
        match &self.progress {
            Some(progress) if self.is_finished() => progress.finish(),
            Some(progress) => progress.report(Some(self.finished as f64 / self.pieces as f64)),
            None => {}
        }
    }

    /// The state to save. The pieces `in_hand` will be begun again.
    pub(super) fn ledger(&self, in_hand: impl Iterator<Item = u64>) -> Ledger {
        let mut unfinished: Vec<u64> = self.returned.iter().copied().chain(in_hand).collect();
        unfinished.sort_unstable();
        Ledger {
            pieces: self.pieces,
            begun: self.begun,
            unfinished: unfinished.into_iter().map(position).collect(),
            solutions: self.stats.solutions,
            steps: self.stats.steps,
            best: Vec::new(),
        }
    }

    /// Goes on from a ledger that is finished or has as many pieces, or else changes nothing.
    pub(super) fn restore(&mut self, ledger: &Ledger) -> Result<(), CheckpointError> {
        let piece = |saved: &Position| {
            let piece = saved.path.first().copied();
            piece.filter(|&piece| piece < ledger.begun && *saved == position(piece))
        };
        let returned: Option<Vec<u64>> = ledger.unfinished.iter().map(piece).collect();
        let mut returned = returned.ok_or(CheckpointError::DoesNotFit)?;
        returned.sort_unstable_by(|a, b| b.cmp(a));
        if returned.windows(2).any(|pair| pair[0] == pair[1]) || !ledger.best.is_empty() {
            return Err(CheckpointError::DoesNotFit);
        }
        let begun = self.pieces - (ledger.pieces - ledger.begun);
        self.replace(Self {
            begun,
            finished: begun - returned.len() as u64,
            returned,
            stats: Stats {
                solutions: ledger.solutions,
                steps: ledger.steps,
                ..Stats::default()
            },
            progress: None,
            ..*self
        });
        Ok(())
    }
}

/// A checkpoint sees the pieces as the children of a root.
fn position(piece: u64) -> Position {
    Position::only([piece].into(), Next::Node)
}
