//! Seeded randomness that gives the same numbers on every platform.

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A seeded source of random numbers (ChaCha8).
///
/// It is opaque so that the version of `rand` is no part of this crate's API.
///
/// ```
/// use backtrail::Random;
///
/// let (mut first, mut second) = (Random::new(7), Random::new(7));
/// assert_eq!(first.below(1000), second.below(1000));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The sequence that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 if that range is empty.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        if bound <= 1 {
            return 0;
        }
        self.0.random_range(0..bound)
    }

    /// An index into a slice of this length, or 0 if it is empty.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        match u32::try_from(length) {
            Ok(bound) => self.below(bound) as usize,
            Err(_) => self.0.random_range(0..length as u64) as usize,
        }
    }

    /// Puts `items` in a random order, each order being as likely (Fisher and Yates 1938).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // This is not left to `rand`, so that a seed keeps its order in every version.
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }
}
