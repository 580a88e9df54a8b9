//! `x = y + c`, outright or as a literal says.
//!
//! Domain consistency in a pass over the words of the domains, and bounds consistency while they
//! span more than 4,096 values.

use super::prelude::*;
use super::reasons::{breaks_row, cannot_meet, difference};

pub(crate) struct Equal(pub(crate) Var, pub(crate) View);

impl Propagator for Equal {
    fn watches(&self, watch: Watch<'_>) {
        watch(self.0, Wake::Any);
        watch(self.1.var, Wake::Any);
    }

    #[inline]
    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self(x, y) = *self;
        let (min, max) = y.bounds(domains);
        domains.set_bounds(x, min, max)?;
        let (min, max) = domains.bounds(x);
        y.set_bounds(domains, min, max)?;
        if (domains.has_holes(x) || domains.has_holes(y.var)) && domains.is_small(x) {
            for base in (min..max + 1).step_by(64) {
                domains.remove_word(x, base, !y.word(domains, base))?;
                domains.remove_word(y.var, base - y.offset, !domains.word(x, base))?;
            }
        }
        Ok(match domains.bounds(x) {
            bounds if bounds != y.bounds(domains) => Again,
            (min, max) if min == max => Entailed,
            _ => Fixpoint,
        })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let Self(x, y) = *self;
        reason.row.is_some()
            && (breaks_row(reason, difference(x, y.var), -y.offset)
                || breaks_row(reason, difference(y.var, x), y.offset))
            || cannot_meet(reason, x, 1, y)
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}

/// Whether `x` and `y` may be equal. It sees all holes where they overlap in at most 64 values.
#[inline(always)]
pub(super) fn may_meet(domains: &Domains, x: Var, y: View) -> bool {
    let ((x_min, x_max), (y_min, y_max)) = (domains.bounds(x), y.bounds(domains));
    let (min, max) = (x_min.max(y_min), x_max.min(y_max));
    min <= max && (max - min >= 64 || domains.word(x, min) & y.word(domains, min) != 0)
}

pub(crate) struct EqualIf(pub(crate) Equal, pub(crate) Literal);

impl Propagator for EqualIf {
    fn watches(&self, watch: Watch<'_>) {
        self.0.watches(watch);
        watch(self.1.var, Wake::Fixed);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self(Equal(x, y), truth) = *self;
        match (truth.truth(domains), domains.value(x), y.value(domains)) {
            (Some(true), ..) => return self.0.propagate(domains),
            (Some(false), Some(value), _) => y.remove(domains, value)?,
            (Some(false), _, Some(value)) => domains.remove(x, value)?,
            (None, Some(first), Some(second)) => truth.set(domains, first == second)?,
            _ if may_meet(domains, x, y) => return Ok(Fixpoint),
            _ => truth.set(domains, false)?,
        }
        Ok(Entailed)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        // Two variables that must differ fail only when both are fixed.
        reason.truth(self.1) == Some(true) && self.0.explain(reason)
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}
