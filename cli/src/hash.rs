//! The hash in the tags of checkpoints.

/// FNV-1a. Stored checkpoints carry it, and the standard library's hash may change between versions.
pub fn stable_hash(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
