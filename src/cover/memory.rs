//! Refuses tables that would not fit in memory.

use alloc::vec::Vec;
use core::hint::black_box;

use super::Error;
use super::counted::MOST_LISTED;
use super::statement::Statement;
use crate::support::memory::available;

/// Asking the system takes longer than building a small problem, so this much is taken for granted.
const SURELY_AVAILABLE: u64 = 1 << 20;

/// Returns the bytes that are left beside the sparse tables of `statement` and one walk's state.
/// The name of an option takes `name_size` bytes.
pub(super) fn spare(
    statement: &Statement,
    name_size: usize,
    limit: Option<u64>,
) -> Result<u64, Error> {
    let needed = needed(statement, name_size);
    let is_large = needed > SURELY_AVAILABLE;
    let limit = limit.or_else(|| is_large.then(available)?);
    let spare = limit.unwrap_or(u64::MAX).checked_sub(needed);
    let spare = spare.ok_or(Error::OutOfMemory { needed, limit })?;
    if is_large && !allocator_grants(needed) {
        let limit = None;
        return Err(Error::OutOfMemory { needed, limit });
    }
    Ok(spare)
}

fn allocator_grants(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let result = trial.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX));
    // The optimizer may remove an allocation that nothing uses.
    black_box(trial);
    result.is_ok()
}

/// An upper bound, from the sizes of the vectors in `matrix`, `sparse`, `step` and the walk.
fn needed(statement: &Statement, name_size: usize) -> u64 {
    let entries = statement.options.values();
    let colored = entries.iter().filter(|entry| entry.color.is_some()).count();
    let primaries = statement.is_primary.iter().filter(|&&it| it).count();
    let counted = if statement.times.is_empty() {
        0
    } else {
        statement.options.len()
    };
    let deepest = primaries.min(statement.options.len()).max(counted);
    let sizes = [
        (1, 4096),
        (statement.is_primary.len(), 32),
        (statement.options.len(), 64 + name_size as u64),
        (entries.len(), 24),
        (colored, 64),
        (deepest, 384),
        (counted, 8 * (MOST_LISTED as u64 + 1)),
        (if counted > 0 { primaries } else { 0 }, 32),
    ];
    sizes.iter().map(|&(count, each)| count as u64 * each).sum()
}
