//! `result = x × y`.
//!
//! Interval arithmetic on the bounds, in O(1) (Apt and Zoeteweij 2007). A variable may stand twice.

use super::prelude::*;
use super::reasons::bounds_fail;

pub(crate) struct Product {
    pub(crate) x: Var,
    pub(crate) y: Var,
    pub(crate) result: Var,
}

impl Product {
    /// The least and the greatest product, held at the ends of `i64`.
    pub(crate) fn bounds(domains: &Domains, x: Var, y: Var) -> (i64, i64) {
        Self::range(domains.bounds(x), domains.bounds(y), x == y)
    }

    #[inline]
    fn range((a, b): (i64, i64), (c, d): (i64, i64), is_square: bool) -> (i64, i64) {
        let [p, q, r, s] = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| x.saturating_mul(y));
        let least = p.min(q).min(r.min(s));
        (
            if is_square { least.max(0) } else { least },
            p.max(q).max(r.max(s)),
        )
    }

    /// Keeps `factor` within the result divided by `other`.
    fn divide(&self, domains: &mut Domains, factor: Var, other: Var) -> Result<(), Conflict> {
        if !domains.contains(self.result, 0) {
            domains.remove(other, 0)?;
        } else if domains.contains(other, 0) {
            return Ok(());
        }
        let ((low, high), (min, max)) = (domains.bounds(self.result), domains.bounds(other));
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        // A negative divisor is a positive one of the negated result.
        for (low, high, min, max) in [
            (low, high, min.max(1), max),
            (-high, -low, (-max).max(1), -min),
        ] {
            if min <= max {
                least = least.min(-(-low).div_euclid(if low < 0 { min } else { max }));
                most = most.max(high.div_euclid(if high < 0 { max } else { min }));
            }
        }
        domains.set_bounds(factor, least, most)
    }
}

impl Propagator for Product {
    fn watches(&self, watch: Watch<'_>) {
        // A hole at 0 matters too.
        for var in [self.x, self.y, self.result] {
            watch(var, Wake::Any);
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self { x, y, result } = *self;
        let (least, most) = Self::bounds(domains, x, y);
        domains.set_bounds(result, least, most)?;
        if [x, y].iter().any(|&var| domains.value(var) == Some(0)) {
            return domains.fix(result, 0).map(|()| Entailed);
        }
        if x == y {
            let root = domains.max(result).isqrt();
            domains.set_bounds(x, -root, root)?;
        }
        self.divide(domains, x, y)?;
        self.divide(domains, y, x)?;
        Ok(Again)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        bounds_fail(
            reason,
            [self.x, self.y, self.result],
            |[x, y, (min, max)]| {
                let (least, most) = Self::range(x, y, self.x == self.y);
                most < min || max < least
            },
        )
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}
