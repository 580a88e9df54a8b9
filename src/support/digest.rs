//! A hash of a list of numbers that is the same on every machine.
//!
//! Checkpoints store it, and seeded orders follow from it, so it can never change.

/// The output function of SplitMix64 (Steele, Lea and Flood 2014). It is one to one.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let mixed = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// Hashes the words in order, and their number. It guards against accidents, not against forgery.
#[inline]
pub(crate) fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    let add = |hash: u64, word| mix(hash.wrapping_add(0x9e37_79b9_7f4a_7c15)) ^ word;
    mix(words.into_iter().fold(0, add))
}
