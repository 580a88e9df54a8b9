//! Why a checkpoint is refused.

use alloc::string::String;

use crate::Stop;

/// Why a checkpoint cannot be read or restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The text does not begin as a checkpoint does.
    #[error("not a checkpoint: the first line should be \"backtrail checkpoint\" and a version")]
    NotACheckpoint,
    /// A later version of this crate wrote it.
    #[error("the checkpoint has format {version}, which is newer than this program can read")]
    #[non_exhaustive]
    NewerFormat {
        /// Its format version.
        version: u64,
    },
    /// The end is missing.
    #[error("the checkpoint is truncated: it does not end with its checksum")]
    Truncated,
    /// A line cannot be read.
    #[error("the checkpoint is damaged: line {line} should be {expected}")]
    #[non_exhaustive]
    Malformed {
        /// The line, counted from 1.
        line: usize,
        /// What should be there.
        expected: &'static str,
    },
    /// It was changed after it was written.
    #[error("the checkpoint was altered: its checksum does not match")]
    Altered,
    /// It belongs to another search.
    #[error("the checkpoint is for the {what} {found:?}, not {expected:?}")]
    #[non_exhaustive]
    Foreign {
        /// What differs, such as "problem" or "shard".
        what: &'static str,
        /// What the checkpoint says.
        found: String,
        /// What the search says.
        expected: String,
    },
    /// The tags agree, but the problem has another shape or another order of moves.
    #[error("the checkpoint does not fit: the problem or its order of moves is not the same")]
    DoesNotFit,
    /// The budget ended before the checkpoint was restored. Nothing is wrong with it so far.
    #[error("stopped while restoring the checkpoint: {0}")]
    Stopped(Stop),
}
