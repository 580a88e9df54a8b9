//! What the running propagator keeps beside the domains, and the work that it counts.

use alloc::{boxed::Box, vec::Vec};
use core::any::Any;

use super::Domains;
use crate::constraints::Var;
use crate::constraints::engine::holes;
use crate::support::lists::Lists;

/// Each propagator's working memory. A copy starts without any.
#[derive(Default)]
pub(super) struct Scratch(Vec<Option<Box<dyn Any + Send + Sync>>>);

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Domains {
    /// One of the running propagator's [`cells`](crate::constraints::Propagator::cells).
    #[inline(always)]
    pub fn cell(&self, index: usize) -> u64 {
        self.holes.pool.words[self.running.1 as usize + index]
    }

    /// Changes one of the running propagator's cells, until the search backtracks.
    #[inline(always)]
    pub fn set_cell(&mut self, index: usize, value: u64) {
        self.holes.pool.set(self.running.1 as usize + index, value);
    }

    /// Lends the running propagator its own working memory, so that it need not allocate.
    ///
    /// That is as the last run left it, wherever in the tree that was, or else new. What the
    /// propagator removes must not depend on it.
    #[inline]
    pub fn with_scratch<T: Any + Default + Send + Sync, R>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut T) -> R,
    ) -> R {
        let owner = self.running.0 as usize;
        if self.scratch.0.len() <= owner {
            self.scratch.0.resize_with(owner + 1, || None);
        }
        let kept = self.scratch.0[owner].take();
        let mut scratch: Box<T> = kept.and_then(|any| any.downcast().ok()).unwrap_or_default();
        let result = work(self, &mut scratch);
        self.scratch.0[owner] = Some(scratch);
        result
    }

    /// Counts work beyond one pass over the running propagator's variables, so that the solver's
    /// turns stay fair and short.
    #[inline(always)]
    pub(crate) fn charge(&mut self, work: usize) {
        self.charged = self.charged.wrapping_add(work as u64);
    }

    /// How many of `count` pieces of a job the running propagator may do now, each of which takes
    /// `work`. That is at least one. If it is not all, the propagator returns `Again`, and propagation
    /// pauses, to run it again in the next step.
    pub(crate) fn afford(&mut self, count: u64, work: u64) -> u64 {
        let count = count.min(self.allowance.div_ceil(work).max(1));
        self.allowance = self.allowance.saturating_sub(count * work);
        self.charged = self.charged.wrapping_add(count * work);
        count
    }

    /// The first cells of the running propagator.
    #[inline(always)]
    pub(crate) fn cells<const N: usize>(&self) -> [u64; N] {
        let cells = &self.holes.pool.words[self.running.1 as usize..][..N];
        core::array::from_fn(|at| cells[at])
    }

    /// Where the cells of the next propagator will start.
    pub(crate) fn next_cell(&self) -> usize {
        self.holes.pool.words.len()
    }

    /// Adds to the cells that count a variable which has just been fixed.
    #[inline(always)]
    pub(in super::super) fn tally(&mut self, tallies: &Lists<(usize, u64)>, var: Var) {
        for &(cell, amount) in tallies.get(2 * var.index() + (self.min(var) & 1) as usize) {
            self.holes.pool.add(cell, amount);
        }
    }

    #[inline(always)]
    pub(in super::super) fn pool(&mut self) -> &mut holes::Pool {
        &mut self.holes.pool
    }

    /// Makes `count` cells, and returns where they start.
    pub(in super::super) fn add_cells(&mut self, count: usize) -> u32 {
        let words = &mut self.holes.pool.words;
        words.resize(words.len() + count, 0);
        (words.len() - count) as u32
    }
}
