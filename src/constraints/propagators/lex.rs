//! One sequence comes before another in dictionary order.
//!
//! Domain consistency in O(n) (Frisch et al. 2002). Only the first pair that may differ can be
//! pruned, and strictly so if the rest cannot be in order. A variable may stand twice, at the price
//! of less pruning.

use super::prelude::*;
use super::reasons::{difference, is_positive};

pub(crate) struct Lex {
    pub(crate) pairs: Box<[(Var, Var)]>,
    /// Whether the sequences may be equal.
    pub(crate) or_equal: bool,
}

impl Propagator for Lex {
    fn watches(&self, watch: Watch<'_>) {
        for &(x, y) in &self.pairs {
            watch(x, Wake::Min);
            watch(y, Wake::Max);
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        // The cell counts the leading pairs that are known to be equal.
        let mut first = domains.cell(0) as usize;
        while let Some(&(x, y)) = self.pairs.get(first) {
            if domains.max(x) < domains.min(y) {
                return Ok(Entailed);
            }
            let mut leads = self.pairs[first + 1..]
                .iter()
                .map(|&(x, y)| domains.max(y) - domains.min(x));
            // A pair with no room must be equal, and the next pair then judges the rest.
            let may_tie = domains.min(x) == domains.max(y)
                || leads
                    .find(|&lead| lead != 0)
                    .map_or(self.or_equal, |lead| lead > 0);
            let gap = i64::from(!may_tie);
            domains.set_max(x, domains.max(y) - gap)?;
            domains.set_min(y, domains.min(x) + gap)?;
            if domains.min(x) != domains.max(y) {
                domains.set_cell(0, first as u64);
                return Ok(Again);
            }
            first += 1;
        }
        self.or_equal.then_some(Entailed).ok_or(Conflict)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        for &(x, y) in &self.pairs {
            if is_positive(reason, difference(x, y), 0) {
                return true;
            } else if !is_positive(reason, difference(x, y), 1) {
                return false;
            }
        }
        !self.or_equal
    }

    fn cells(&self) -> usize {
        1
    }
}
