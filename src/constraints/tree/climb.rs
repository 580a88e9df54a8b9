//! Keeping branch and bound from climbing a wide objective one value at a time.
//!
//! After a long run of quick improvements, the tree asks first for as much again as the run has
//! gained. A search that was told no cost to beat never does, so fingerprints and the cut of shards
//! do not depend on this, and a stored path spells out each such decision like any other.

use core::iter;

use crate::constraints::Var;
use crate::constraints::engine::{Branch, Domains, Test};

/// So many quick improvements in a row are a climb.
const LEAST_STREAK: u32 = 64;
/// A range of costs as narrow as this is climbed soon enough.
const NARROW: i64 = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Climb {
    /// The level of the cost that is improving, and its value before and after the streak.
    level: usize,
    from: i64,
    to: i64,
    streak: u32,
    /// The moves within which the next improvement counts as quick.
    patience: u64,
}

impl Climb {
    /// Notes that the keys of the cost to beat have changed, in a tree that decides `variables`.
    pub(super) fn note(&mut self, old: &[i64], new: impl Iterator<Item = i64>, variables: usize) {
        let mut levels = iter::zip(old, new).enumerate();
        let Some((level, (&from, to))) = levels.find(|(_, (old, new))| **old != *new) else {
            return;
        };
        if self.patience == 0 || level != self.level {
            (self.level, self.from, self.streak) = (level, from, 0);
        }
        // Halving a domain fixes it within 64 moves.
        self.patience = 64 * (variables as u64 + 4);
        (self.to, self.streak) = (to, self.streak.saturating_add(1));
    }

    #[inline]
    pub(super) fn count_move(&mut self) {
        self.patience = self.patience.saturating_sub(1);
    }

    /// The branch on the cost to take next, if the search is climbing.
    #[inline]
    pub(super) fn leap(&self, levels: &[Var], domains: &Domains) -> Option<Branch> {
        let is_climbing = self.streak >= LEAST_STREAK && self.patience > 0;
        let &var = levels.get(self.level).filter(|_| is_climbing)?;
        let (min, max) = domains.bounds(var);
        let doubled = self.to.saturating_sub(self.from.saturating_sub(self.to));
        let target = doubled.max(min.midpoint(max));
        (max - min > NARROW && target < max).then(|| Branch::new(var, Test::AtMost, target))
    }
}
