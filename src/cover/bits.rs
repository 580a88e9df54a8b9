//! Sets of numbers, as slices of words.

use alloc::{vec, vec::Vec};

use crate::support::set_bits::set_bits;

/// The set `0..count`, in so many words.
pub(super) fn first(count: usize, words: usize) -> Vec<u64> {
    let mut set = vec![0; words];
    fill_first(&mut set, count);
    set
}

/// Makes `set` hold `0..count`.
#[inline(always)]
pub(super) fn fill_first(set: &mut [u64], count: usize) {
    for (index, word) in set.iter_mut().enumerate() {
        let absent = (64 * index + 64).saturating_sub(count).min(64);
        *word = u64::MAX.checked_shr(absent as u32).unwrap_or(0);
    }
}

#[inline(always)]
pub(super) fn flip(set: &mut [u64], member: usize) {
    set[member / 64] ^= 1 << (member % 64);
}

/// The members that `word` holds, if it stands at `index` in its set.
#[inline(always)]
pub(super) fn members(index: usize, word: u64) -> impl Iterator<Item = usize> {
    set_bits(word).map(move |bit| 64 * index + bit as usize)
}
