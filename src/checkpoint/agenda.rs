//! The work of a tree search that no walk has in hand, and the totals so far.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::record::hash;
use super::{Checkpoint, CheckpointError, Identity, Ledger, Progress, Shard, cut};
use crate::walk::{Next, Position, Share, Visit, Walk};
use crate::{Budget, Outcome, Stats, Status, Tree};

/// A replay costs the budget one step for this many of its ticks.
const TICKS_PER_STEP: u64 = 4096;
/// The fingerprint covers this many nodes. It is part of the format.
const FINGERPRINT_STEPS: u64 = 256;

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) position: Position,
    pub(crate) share: Share,
}

impl Task {
    pub(super) fn whole() -> Self {
        Self {
            position: Position::only(Vec::new(), Next::Node),
            share: Share::WHOLE,
        }
    }

    pub(crate) fn rest_of<P: Tree>(walk: &Walk<P>) -> Option<Self> {
        walk.position().map(|position| Self {
            position,
            share: walk.share_left(),
        })
    }
}

#[derive(Debug)]
pub(crate) struct Agenda {
    shard: Shard,
    pieces: Vec<Task>,
    begun: usize,
    unfinished: Vec<Task>,
    /// The share of all the pieces, and of the tasks that wait here.
    whole: Share,
    waiting: Share,
    progress: Option<Progress>,
    /// Zero until it is first needed.
    fingerprint: AtomicU32,
    pub(crate) stats: Stats,
    /// Set while work is out in the hands of walks. If it is still set later, a panic lost some.
    pub(crate) in_use: bool,
}

impl Agenda {
    pub(crate) fn new<P: Tree>(problem: &P, shard: Shard) -> Self {
        let pieces = cut::pieces(problem, shard);
        let whole = pieces.iter().map(|task| task.share).sum();
        Self {
            shard,
            pieces,
            begun: 0,
            unfinished: Vec::new(),
            whole,
            waiting: whole,
            progress: None,
            fingerprint: AtomicU32::new(0),
            stats: Stats::default(),
            in_use: false,
        }
    }

    pub(crate) fn start_over<P: Tree>(&mut self, problem: &P, shard: Shard) {
        *self = Self {
            progress: self.progress.take().inspect(Progress::reset),
            ..Self::new(problem, shard)
        };
        self.report(None);
    }

    pub(crate) fn take(&mut self) -> Option<Task> {
        let task = self.unfinished.pop().or_else(|| {
            let piece = self.pieces.get(self.begun)?.clone();
            self.begun += 1;
            Some(piece)
        })?;
        self.waiting = self.waiting - task.share;
        Some(task)
    }

    pub(crate) fn put_back(&mut self, task: Task) {
        self.waiting = self.waiting + task.share;
        self.unfinished.push(task);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.begun == self.pieces.len() && self.unfinished.is_empty()
    }

    pub(crate) fn add_solutions(&mut self, solutions: u64) {
        self.stats.solutions = self.stats.solutions.saturating_add(solutions.into());
    }

    pub(crate) fn add_steps(&mut self, steps: u64) {
        self.stats.steps = self.stats.steps.saturating_add(steps);
    }

    /// `in_hand` is as for [`report`](Self::report).
    pub(crate) fn watch(&mut self, in_hand: Option<Share>) -> Progress {
        let progress = self.progress.get_or_insert_with(Progress::new).clone();
        self.report(in_hand);
        progress
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.progress.is_some()
    }

    /// Tells a watcher how much is left. `in_hand` is what the walks have, or `None` if none is
    /// under way.
    pub(crate) fn report(&self, in_hand: Option<Share>) {
        let Some(progress) = &self.progress else {
            return;
        };
        if in_hand.is_none() && self.is_empty() && !self.in_use {
            progress.finish();
        } else {
            let left = self.waiting + in_hand.unwrap_or(Share::NOTHING);
            progress.report((self.whole - left).of(self.whole));
        }
    }

    fn identity<P: Tree>(&self, problem: &P, tag: &str, method: &str) -> Identity {
        if self.fingerprint.load(Relaxed) == 0 {
            self.fingerprint.store(fingerprint(problem), Relaxed);
        }
        Identity {
            tag: tag.into(),
            method: method.into(),
            fingerprint: self.fingerprint.load(Relaxed),
            shard: self.shard,
        }
    }

    /// A checkpoint of the work that waits here and `in_hand`.
    pub(crate) fn checkpoint<P: Tree>(
        &self,
        problem: &P,
        (tag, method): (&str, &str),
        in_hand: Option<Position>,
    ) -> Checkpoint {
        let mut ledger = Ledger {
            pieces: self.pieces.len() as u64,
            ..Ledger::default()
        };
        // After a panic nobody knows what is left, and the only true checkpoint is the start.
        if !self.in_use {
            let waiting = self.unfinished.iter().map(|task| task.position.clone());
            ledger.unfinished = waiting.chain(in_hand).collect();
            ledger.begun = self.begun as u64;
            (ledger.solutions, ledger.steps) = (self.stats.solutions, self.stats.steps);
        }
        Checkpoint {
            identity: self.identity(problem, tag, method),
            ledger,
        }
    }

    /// Takes over the work in `checkpoint`, or changes nothing. It calls `consider` with a walk at
    /// each of the checkpoint's best solutions.
    pub(crate) fn restore<P: Tree>(
        &mut self,
        problem: &P,
        (tag, method): (&str, &str),
        checkpoint: &Checkpoint,
        budget: &mut Budget,
        mut consider: impl FnMut(&Walk<&P>),
    ) -> Result<(), CheckpointError> {
        let identity = self.identity(problem, tag, method);
        let ledger = checkpoint.ledger_for(&identity, self.pieces.len() as u64)?;
        let (mut meter, mut ticks) = (budget.meter(), 0);
        let mut replay = |walk: &mut Walk<&P>, position: &Position| {
            let found = walk.seek(position, || {
                ticks += 1;
                match ticks % TICKS_PER_STEP {
                    0 => meter.step(),
                    _ => meter.tick(),
                }
            });
            let found = found.map_err(CheckpointError::Stopped)?;
            found.then_some(()).ok_or(CheckpointError::DoesNotFit)
        };
        let (mut walk, mut unfinished) = (Walk::new(problem), Vec::new());
        for position in &ledger.unfinished {
            replay(&mut walk, position)?;
            unfinished.extend(Task::rest_of(&walk));
        }
        for path in &ledger.best {
            replay(&mut walk, &Position::only(path.clone(), Next::Node))?;
            if walk.status() != Status::Solved {
                return Err(CheckpointError::DoesNotFit);
            }
            consider(&walk);
        }

        self.begun = self.pieces.len() - (ledger.pieces - ledger.begun) as usize;
        self.unfinished = unfinished;
        let tasks = self.pieces[self.begun..].iter().chain(&self.unfinished);
        self.waiting = tasks.map(|task| task.share).sum();
        (self.stats, self.in_use) = (checkpoint.stats(), false);
        self.progress.iter().for_each(Progress::reset);
        self.report(None);
        Ok(())
    }
}

/// A hash of the depth, status and child index of the first nodes.
fn fingerprint<P: Tree>(problem: &P) -> u32 {
    let (mut walk, mut bytes) = (Walk::new(problem), Vec::new());
    let mut budget = Budget::unlimited().with_steps(FINGERPRINT_STEPS);
    while walk.run(&mut budget, |_| Visit::Pause) == Outcome::Found(()) {
        bytes.extend((walk.depth() as u64).to_le_bytes());
        bytes.extend(walk.indices().pop().unwrap_or(0).to_le_bytes());
        bytes.push(match walk.status() {
            Status::Open => 0,
            Status::Solved => 1,
            Status::Dead => 2,
        });
    }
    (hash(bytes) >> 32) as u32
}
