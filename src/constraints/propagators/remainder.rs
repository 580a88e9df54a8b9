//! `result = x % y` has the sign of `x`, is no larger than `x`, and is smaller than `y`.
//!
//! The equation `x = y × (x ÷ y) + result` implies all that, but finds it out one value at a time.
//! This takes O(1). A variable may stand twice.

use super::prelude::*;
use super::reasons::bounds_fail;

#[derive(Clone, Copy)]
pub(crate) struct Remainder {
    pub(crate) x: Var,
    pub(crate) y: Var,
    pub(crate) result: Var,
}

impl Propagator for Remainder {
    fn watches(&self, watch: Watch<'_>) {
        for var in [self.x, self.y, self.result] {
            watch(var, Wake::Bounds);
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self { x, y, result } = *self;
        let largest = domains.max(y).max(-domains.min(y)) - 1;
        let (min, max) = domains.bounds(x);
        domains.set_bounds(result, min.min(0).max(-largest), max.max(0).min(largest))?;
        let (low, high) = domains.bounds(result);
        if low > 0 {
            domains.set_min(x, low)?;
        } else if high < 0 {
            domains.set_max(x, high)?;
        }
        let least = low.max(-high).max(0);
        if domains.min(y) >= -least {
            domains.set_min(y, least + 1)?;
        } else if domains.max(y) <= least {
            domains.set_max(y, -least - 1)?;
        }
        Ok(Again)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        bounds_fail(
            reason,
            [self.x, self.y, self.result],
            |[x, y, (low, high)]| {
                let largest = y.1.max(-y.0) - 1;
                low > x.1.max(0).min(largest) || high < x.0.min(0).max(-largest) || largest < 0
            },
        )
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}
