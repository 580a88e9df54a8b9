//! `result = x ÷ y`, rounded towards zero, where `y` is not 0.
//!
//! Interval arithmetic on the bounds, in O(1). A variable may stand twice.

use super::prelude::*;
use super::reasons::bounds_fail;

pub(crate) struct Quotient {
    pub(crate) x: Var,
    pub(crate) y: Var,
    pub(crate) result: Var,
}

impl Quotient {
    /// The divisors at which a quotient or a dividend can be extreme.
    fn divisors((min, max): (i64, i64)) -> impl Iterator<Item = i64> {
        let divisors = [min, max, -1, 1].into_iter();
        divisors.filter(move |&y| y != 0 && (min..=max).contains(&y))
    }

    /// The least and the greatest quotient.
    pub(crate) fn bounds(domains: &Domains, x: Var, y: Var) -> (i64, i64) {
        let (min, max) = domains.bounds(x);
        if let Some(y @ 1..) = domains.value(y) {
            return (min / y, max / y);
        }
        hull(Self::divisors(domains.bounds(y)).map(|y| (min / y, max / y)))
    }
}

fn hull(pairs: impl Iterator<Item = (i64, i64)>) -> (i64, i64) {
    pairs.fold((i64::MAX, i64::MIN), |(least, most), (a, b)| {
        (least.min(a).min(b), most.max(a).max(b))
    })
}

impl Propagator for Quotient {
    fn watches(&self, watch: Watch<'_>) {
        for var in [self.x, self.y, self.result] {
            watch(var, Wake::Bounds);
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let Self { x, y, result } = *self;
        let (least, most) = Self::bounds(domains, x, y);
        domains.set_bounds(result, least, most)?;
        let (low, high) = domains.bounds(result);
        // The dividends that give a quotient from `low` to `high`, were the divisor positive.
        let dividends = |y: i64| {
            let first = low
                .saturating_mul(y)
                .saturating_sub(if low > 0 { 0 } else { y - 1 });
            let last = high
                .saturating_mul(y)
                .saturating_add(if high < 0 { 0 } else { y - 1 });
            (first, last)
        };
        let (least, most) = hull(Self::divisors(domains.bounds(y)).map(|y| {
            let (first, last) = dividends(y.abs());
            (
                first.saturating_mul(y.signum()),
                last.saturating_mul(y.signum()),
            )
        }));
        domains.set_bounds(x, least, most)?;
        if low > 0 || high < 0 {
            let largest = domains.max(x).max(-domains.min(x)) / low.max(-high);
            domains.set_bounds(y, -largest, largest)?;
        }
        Ok(Again)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        bounds_fail(
            reason,
            [self.x, self.y, self.result],
            |[x, y, (min, max)]| {
                let (least, most) = hull(Self::divisors(y).map(|y| (x.0 / y, x.1 / y)));
                most < min || max < least
            },
        )
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}
