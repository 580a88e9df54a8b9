//! Refuses work that would not fit in memory.

use super::Error;
use crate::support::memory::available;

/// Refuses `needed` bytes if they are above `limit`, or without one, above what is available.
pub(super) fn ensure(n: u32, needed: u64, threads: usize, limit: Option<u64>) -> Result<(), Error> {
    match limit.or_else(available) {
        Some(limit) if needed > limit => Err(Error::OutOfMemory {
            n,
            needed,
            threads,
            limit: Some(limit),
        }),
        _ => Ok(()),
    }
}

/// The error for an allocation that failed.
pub(super) fn refused(n: u32, needed: u64, threads: usize) -> Error {
    Error::OutOfMemory {
        n,
        needed,
        threads,
        limit: None,
    }
}
