//! Sets of lines and of squares, a bit each.

use alloc::{vec, vec::Vec};

use crate::support::digest::digest;
use crate::support::set_bits::set_bits;

/// A set of small numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// An empty set with room for `0..len`.
    pub(super) fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(64)])
    }

    #[inline]
    pub(super) fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The 64 bits from `first` on. It reads two words, so the set must have room for `first + 128`.
    #[inline]
    pub(super) fn window(&self, first: usize) -> u64 {
        let (low, high) = (self.0[first / 64], self.0[first / 64 + 1]);
        ((u128::from(high) << 64 | u128::from(low)) >> (first % 64)) as u64
    }

    /// Returns whether `index` is new to the set.
    #[inline]
    pub(super) fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.0[index / 64], 1 << (index % 64));
        let new = *word & bit == 0;
        *word |= bit;
        new
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }
}

/// A set of squares. Each row starts a new word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    bits: Bits,
    words_per_row: usize,
}

impl Grid {
    #[inline]
    pub(super) fn digest(&self) -> u64 {
        digest(self.bits.0.iter().copied())
    }

    pub(super) fn empty(n: u32) -> Self {
        let words_per_row = (n as usize).div_ceil(64);
        Self {
            bits: Bits::new(n as usize * words_per_row * 64),
            words_per_row,
        }
    }

    pub(super) fn full(n: u32) -> Self {
        let mut grid = Self::empty(n);
        for (index, word) in grid.bits.0.iter_mut().enumerate() {
            *word = low_bits(n - (index % grid.words_per_row) as u32 * 64);
        }
        grid
    }

    #[inline]
    fn index(&self, (row, column): (u32, u32)) -> usize {
        row as usize * self.words_per_row * 64 + column as usize
    }

    #[inline]
    pub(super) fn contains(&self, square: (u32, u32)) -> bool {
        self.bits.contains(self.index(square))
    }

    /// Returns whether `square` is new to the set.
    pub(super) fn insert(&mut self, square: (u32, u32)) -> bool {
        self.bits.insert(self.index(square))
    }

    pub(super) fn remove(&mut self, square: (u32, u32)) {
        self.bits.remove(self.index(square));
    }

    #[inline]
    pub(super) fn row(&self, row: u32) -> &[u64] {
        &self.bits.0[row as usize * self.words_per_row..][..self.words_per_row]
    }

    /// The 64 squares of `row` from `column` rightward. Those off the board are not in the set.
    #[inline]
    pub(super) fn window(&self, row: u32, column: isize) -> u64 {
        let word = |index: isize| u128::from(*self.row(row).get(index as usize).unwrap_or(&0));
        let first = column.div_euclid(64);
        ((word(first + 1) << 64 | word(first)) >> column.rem_euclid(64)) as u64
    }

    /// How many squares the set has.
    pub(super) fn len(&self) -> u32 {
        count_ones(&self.bits.0)
    }

    /// The first of `n` columns that has no square in the set.
    pub(super) fn empty_column(&self, n: u32) -> Option<u32> {
        (0..self.words_per_row).find_map(|word| {
            let used = (0..n).fold(0, |used, row| used | self.row(row)[word]);
            let column = 64 * word as u32 + used.trailing_ones();
            (used != u64::MAX && column < n).then_some(column)
        })
    }

    /// The squares, row by row.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(&self.bits.0).flat_map(|(index, &word)| {
            let width = self.words_per_row as u32;
            set_bits(word).map(move |bit| (index / width, index % width * 64 + bit))
        })
    }
}

/// How many bits are set in `words`.
pub(super) fn count_ones(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

/// A word with its lowest `count` bits set, or all 64.
#[inline]
pub(super) fn low_bits(count: u32) -> u64 {
    1u64.checked_shl(count).map_or(u64::MAX, |bit| bit - 1)
}
