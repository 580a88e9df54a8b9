//! `result = |x|`.
//!
//! Bounds consistency in O(1), and domain consistency once the result is below 64.

use super::prelude::*;
use super::reasons::cannot_meet;

pub(crate) struct Abs {
    pub(crate) x: View,
    pub(crate) result: Var,
}

impl Propagator for Abs {
    fn watches(&self, watch: Watch<'_>) {
        watch(self.x.var, Wake::Any);
        watch(self.result, Wake::Any);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self { x, result } = *self;
        let (min, max) = x.bounds(domains);
        let reached = (min.max(-max).max(0), max.max(-min));
        domains.set_bounds(result, reached.0, reached.1)?;
        let (least, most) = domains.bounds(result);
        if most >= 64 {
            // Holes in a wide domain would cost more than they prune.
            let low = if min > -least { least } else { -most };
            x.set_bounds(domains, low, if max < least { -least } else { most })?;
            return Ok(if x.bounds(domains) == (min, max) {
                Fixpoint
            } else {
                Again
            });
        }
        x.set_bounds(domains, -most, most)?;
        let reached = x.word(domains, 0) | x.word(domains, -63).reverse_bits();
        domains.remove_word(result, 0, !reached)?;
        let missing = !domains.word(result, 0);
        domains.remove_word(x.var, -x.offset, missing)?;
        domains.remove_word(x.var, -63 - x.offset, missing.reverse_bits())?;
        Ok(Fixpoint)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        // The result is never negative.
        [1, -1]
            .into_iter()
            .all(|sign| cannot_meet(reason, self.result, sign, self.x))
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}
