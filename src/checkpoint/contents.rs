//! What a checkpoint holds.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{CheckpointError, Shard};
use crate::Stats;
use crate::schedule::Agenda;
use crate::walk::Position;

/// A search at one instant: what it is of, the work left, and the totals so far.
///
/// It holds paths as child indices and no states, so its size is about the depth times the number
/// of threads. `Display` and `FromStr` write and read a versioned text form with a checksum, which
/// every later version of this crate will open. Under the feature `serde` it serializes as that
/// text.
///
/// ```
/// use backtrail::{checkpoint::Checkpoint, prelude::*, queens::Queens};
///
/// let mut run = DepthFirst::new().run(Queens::new(8)?);
/// let _ = run.count(&mut Budget::steps(500));
/// let read: Checkpoint = run.checkpoint("8 queens").to_string().parse()?;
/// assert_eq!((read.tag(), read.stats().steps, read.is_finished()), ("8 queens", 500, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Checkpoint {
    pub(crate) identity: Identity,
    pub(crate) ledger: Ledger,
}

/// Which search a checkpoint belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub(crate) tag: String,
    /// One lowercase word for the way of searching, which decides what the ledger's numbers mean.
    pub(crate) method: String,
    /// Tells problems apart even if their tags don't.
    pub(crate) fingerprint: u32,
    pub(crate) shard: Shard,
    /// The problem's [digest](crate::Tree::digest). Format 1 has none.
    pub(crate) digest: Option<u64>,
    /// The starting bound, as `Debug` shows it. Format 1 has none.
    pub(crate) bound: Option<String>,
}

/// The work of a search is numbered pieces, which are begun in order.
///
/// A [`merge`](super::merge)d ledger has no pieces at all, so a finished one need not agree with
/// the search about their number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ledger {
    pub(crate) pieces: u64,
    pub(crate) begun: u64,
    /// What is left of the pieces that were begun.
    pub(crate) unfinished: Vec<Position>,
    pub(crate) solutions: u128,
    pub(crate) steps: u64,
    /// The path to the best solution so far. A merged ledger has one from each shard.
    pub(crate) best: Vec<Vec<u64>>,
}

impl Checkpoint {
    /// The tag that it was saved with.
    pub fn tag(&self) -> &str {
        &self.identity.tag
    }

    /// The part of the search that it covers.
    pub fn shard(&self) -> Shard {
        self.identity.shard
    }

    /// The steps taken and the solutions counted so far.
    pub fn stats(&self) -> Stats {
        Stats {
            steps: self.ledger.steps,
            solutions: self.ledger.solutions,
            ..Stats::default()
        }
    }

    /// Whether no work is left.
    pub fn is_finished(&self) -> bool {
        self.ledger.begun == self.ledger.pieces && self.ledger.unfinished.is_empty()
    }

    /// Refuses a checkpoint whose tag, method or shard is not the one expected.
    pub(crate) fn check_names(
        &self,
        tag: &str,
        method: &str,
        shard: Shard,
    ) -> Result<(), CheckpointError> {
        same("problem", self.tag(), tag)?;
        same("method", &self.identity.method[..], method)?;
        same("shard", self.identity.shard, shard)
    }

    /// The agenda that this describes, with no unfinished tasks in it yet. The search that it is for
    /// has this fingerprint, and so many pieces.
    pub(crate) fn agenda<T>(
        &self,
        fingerprint: u32,
        pieces: u64,
    ) -> Result<Agenda<T>, CheckpointError> {
        let has_same_pieces = self.is_finished() || self.ledger.pieces == pieces;
        if self.identity.fingerprint != fingerprint || !has_same_pieces {
            return Err(CheckpointError::DoesNotFit);
        }
        Ok(Agenda {
            begun: pieces - (self.ledger.pieces - self.ledger.begun),
            stats: self.stats(),
            ..Agenda::new(self.shard(), pieces)
        })
    }
}

impl Ledger {
    /// The pieces and totals of `agenda`, with these positions as its unfinished work.
    pub(crate) fn new<T>(agenda: &Agenda<T>, unfinished: impl Iterator<Item = Position>) -> Self {
        Self {
            pieces: agenda.pieces,
            begun: agenda.begun,
            unfinished: unfinished.collect(),
            solutions: agenda.stats.solutions,
            steps: agenda.stats.steps,
            best: Vec::new(),
        }
    }
}

impl Identity {
    /// Compares all but the shard.
    pub(super) fn same_search(&self, expected: &Self) -> Result<(), CheckpointError> {
        same("problem", &self.tag, &expected.tag)?;
        same("method", &self.method, &expected.method)?;
        self.same_digest(expected.digest)?;
        self.same_bound(expected.bound.as_deref())?;
        if self.fingerprint != expected.fingerprint {
            return Err(CheckpointError::DoesNotFit);
        }
        Ok(())
    }

    /// What either side does not know is left to the tag.
    pub(super) fn same_digest(&self, digest: Option<u64>) -> Result<(), CheckpointError> {
        match self.digest.zip(digest) {
            Some((found, expected)) if found != expected => Err(CheckpointError::DoesNotFit),
            _ => Ok(()),
        }
    }

    pub(super) fn same_bound(&self, bound: Option<&str>) -> Result<(), CheckpointError> {
        let both = self.bound.as_deref().zip(bound);
        both.map_or(Ok(()), |(found, expected)| same("bound", found, expected))
    }
}

pub(super) fn same<T: PartialEq + ToString>(
    what: &'static str,
    found: T,
    expected: T,
) -> Result<(), CheckpointError> {
    if found == expected {
        return Ok(());
    }
    Err(CheckpointError::Foreign {
        what,
        found: found.to_string(),
        expected: expected.to_string(),
    })
}
