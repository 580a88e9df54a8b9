//! A list of words that the kernels append to.

use alloc::{collections::TryReserveError, vec::Vec};
use core::ops::{Deref, DerefMut};

use super::simd::{SLACK, Simd};

/// Like a `Vec<u64>`, but it grows fallibly, and its spare room can be written as a slice.
#[derive(Debug, Default)]
pub(super) struct List {
    /// As long as the list has ever needed, so that each word is zeroed only once.
    words: Vec<u64>,
    len: usize,
}

impl List {
    /// Reserves room without touching it.
    pub(super) fn with_capacity(capacity: usize) -> Result<Self, TryReserveError> {
        let mut list = Self::default();
        list.words.try_reserve_exact(capacity)?;
        Ok(list)
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Appends what [`Simd::unions`] gives.
    #[inline(always)]
    pub(super) fn add_unions(
        &mut self,
        simd: impl Simd,
        xs: &[u64],
        ys: &[u64],
        flip: u64,
    ) -> Result<(), TryReserveError> {
        let room = self.spare(xs.len().saturating_mul(ys.len()))?;
        self.len += simd.unions(xs, ys, flip, room);
        Ok(())
    }

    /// Room for `most` more words, and the kernels' slack. Follow with [`keep`](Self::keep).
    #[inline(always)]
    pub(super) fn spare(&mut self, most: usize) -> Result<&mut [u64], TryReserveError> {
        let end = self.len.saturating_add(most).saturating_add(SLACK);
        if end > self.words.len() {
            self.grow(end)?;
        }
        Ok(&mut self.words[self.len..end])
    }

    /// Takes the first `count` words of the spare room into the list.
    #[inline(always)]
    pub(super) fn keep(&mut self, count: usize) {
        self.len += count;
    }

    #[cfg(test)]
    pub(super) fn peak(&self) -> usize {
        self.words.len()
    }

    #[cold]
    fn grow(&mut self, len: usize) -> Result<(), TryReserveError> {
        self.words.try_reserve_exact(len - self.words.len())?;
        self.words.resize(len, 0);
        Ok(())
    }
}

impl Deref for List {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[..self.len]
    }
}

impl DerefMut for List {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.len]
    }
}
