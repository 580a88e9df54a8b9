//! `result = vars[index]`.
//!
//! In O(n): domain consistency while the result spans at most 64 values, and else its bounds. A
//! variable may stand twice in the array.

use super::equal::{Equal, may_meet};
use super::prelude::*;
use super::reasons::{cannot_meet, lacks_value};

pub(crate) struct Element {
    pub(crate) vars: Box<[Var]>,
    pub(crate) index: View,
    pub(crate) result: Var,
}

impl Propagator for Element {
    fn watches(&self, watch: Watch<'_>) {
        (self.vars.iter().chain([&self.index.var, &self.result]))
            .for_each(|&var| watch(var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self { index, result, .. } = *self;
        let var_at = |at: i64| self.vars[(at + index.offset) as usize];
        let (min, max) = domains.bounds(result);
        let mut standing = Fixpoint;
        domains.charge(2 * domains.size(index.var) as usize);
        if domains.is_fixed(index.var) {
        } else if max - min < 64 {
            let (wanted, mut reached) = (domains.word(result, min), 0);
            domains.retain(index.var, |domains, at| {
                let shared = domains.word(var_at(at), min) & wanted;
                reached |= shared;
                shared != 0
            })?;
            domains.remove_word(result, min, !reached)?;
        } else {
            let (mut least, mut most) = (i64::MAX, i64::MIN);
            domains.retain(index.var, |domains, at| {
                let fits = may_meet(domains, result, var_at(at).into());
                if fits {
                    let (low, high) = domains.bounds(var_at(at));
                    (least, most) = (least.min(low), most.max(high));
                }
                fits
            })?;
            domains.set_bounds(result, least, most)?;
            if domains.bounds(result) != (min, max) {
                standing = Again;
            }
        }
        match domains.value(index.var) {
            Some(at) => Equal(result, var_at(at).into()).propagate(domains),
            None => Ok(standing),
        }
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let (Self { index, result, .. }, outset) = (self, reason.past.outset());
        let (least, most) = outset.bounds(*result);
        outset.values(index.var).all(|at| {
            let entry = self.vars[(at + index.offset) as usize];
            let (min, max) = outset.bounds(entry);
            (max < least || most < min)
                || lacks_value(reason, index.var, at)
                || cannot_meet(reason, *result, 1, entry.into())
        })
    }
}
