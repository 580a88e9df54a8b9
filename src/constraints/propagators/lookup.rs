//! `result = values[index]`, for constant values.
//!
//! Domain consistency in O(n) (Van Hentenryck and Carillon 1988). While the result spans more than
//! 4,096 values, only its bounds are kept.

use super::prelude::*;
use super::reasons::lacks_value;

pub(crate) struct Lookup {
    pub(crate) values: Box<[i64]>,
    pub(crate) index: View,
    pub(crate) result: Var,
}

impl Propagator for Lookup {
    fn watches(&self, watch: Watch<'_>) {
        watch(self.index.var, Wake::Any);
        watch(self.result, Wake::Any);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self { index, result, .. } = *self;
        let value_at = |at: i64| self.values[(at + index.offset) as usize];
        let (base, mut least, mut most, mut first_word) =
            (domains.min(result), i64::MAX, i64::MIN, 0);
        domains.charge(2 * domains.size(index.var) as usize);
        domains.retain(index.var, |domains, at| {
            let value = value_at(at);
            let fits = domains.contains(result, value);
            if fits {
                (least, most) = (least.min(value), most.max(value));
                first_word |= 1u64.wrapping_shl((value - base) as u32);
            }
            fits
        })?;
        domains.set_bounds(result, least, most)?;
        if most - base < 64 {
            domains.remove_word(result, base, !first_word)?;
        } else if domains.is_small(result) {
            let mut reached = [0u64; 64];
            for at in domains.values(index.var) {
                let offset = (value_at(at) - least) as usize;
                reached[offset / 64] |= 1 << (offset % 64);
            }
            for (base, word) in (least..most).step_by(64).zip(reached) {
                domains.remove_word(result, base, !word)?;
            }
        }
        Ok(if least == most { Entailed } else { Fixpoint })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let (Self { index, result, .. }, outset) = (self, reason.past.outset());
        let (min, max) = reason.past.bounds(*result);
        reason.work += 2 * outset
            .bounds(index.var)
            .1
            .abs_diff(outset.bounds(index.var).0);
        outset.values(index.var).all(|at| {
            let value = self.values[(at + index.offset) as usize];
            // One bound of the result serves for all the values beyond it.
            let is_beyond = value < min || max < value;
            !outset.contains(*result, value)
                || !is_beyond && lacks_value(reason, index.var, at)
                || lacks_value(reason, *result, value)
        })
    }
}
