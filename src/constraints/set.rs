//! Sets of integers, as users give them.

use alloc::{sync::Arc, vec::Vec};
use core::ops::{Range, RangeInclusive};
use core::slice;

use super::var::LIMIT;

/// A set of integers: the values of a new variable, or those of [`Var::is_in`](super::Var::is_in).
///
/// Ranges, arrays, slices and vectors of `i64` convert to it, and it can be collected from values
/// or from inclusive ranges. It may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Set(Runs);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Runs {
    One((i64, i64)),
    Other(Arc<[(i64, i64)]>),
}

impl Set {
    /// The first and last value of each run, in rising order. No two runs touch.
    pub(super) fn runs(&self) -> &[(i64, i64)] {
        match &self.0 {
            Runs::One(run) => slice::from_ref(run),
            Runs::Other(runs) => runs,
        }
    }

    pub(super) fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.runs().first()?.0, self.runs().last()?.1))
    }

    pub(super) fn contains(&self, value: i64) -> bool {
        let after = self.runs().partition_point(|run| run.0 <= value);
        after > 0 && value <= self.runs()[after - 1].1
    }

    /// The values that give a member when `offset` is added.
    pub(super) fn minus(&self, offset: i64) -> Self {
        let shift = |value: i64| value.saturating_sub(offset);
        let runs = self.runs().iter();
        runs.map(|run| shift(run.0)..=shift(run.1)).collect()
    }

    /// The members that are within `reach` of the one nearest to zero.
    pub(super) fn near_zero(&self, reach: i64) -> Self {
        let nearest = self.runs().iter().map(|run| 0.clamp(run.0, run.1));
        let middle = nearest
            .min_by_key(|value| value.unsigned_abs())
            .unwrap_or(0);
        let (low, high) = (middle.saturating_sub(reach), middle.saturating_add(reach));
        (self
            .runs()
            .iter()
            .map(|run| run.0.max(low)..=run.1.min(high)))
        .collect()
    }

    /// The values within the limit that are not in this set.
    pub(super) fn complement(&self) -> Self {
        let (mut runs, mut from) = (Vec::new(), -LIMIT);
        for run in self.runs() {
            runs.push((from, run.0.saturating_sub(1)));
            from = run.1.saturating_add(1);
        }
        runs.push((from, LIMIT));
        Self::from_runs(runs)
    }

    fn from_runs(mut runs: Vec<(i64, i64)>) -> Self {
        runs.retain(|run| run.0 <= run.1);
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1.saturating_add(1);
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        Self(match runs[..] {
            [run] => Runs::One(run),
            _ => Runs::Other(runs.into()),
        })
    }
}

impl FromIterator<RangeInclusive<i64>> for Set {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(ranges: I) -> Self {
        let ranges = ranges.into_iter().filter(|range| !range.is_empty());
        Self::from_runs(ranges.map(RangeInclusive::into_inner).collect())
    }
}

impl FromIterator<i64> for Set {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_runs(values.into_iter().map(|value| (value, value)).collect())
    }
}

impl From<RangeInclusive<i64>> for Set {
    fn from(range: RangeInclusive<i64>) -> Self {
        match range.is_empty() {
            true => Self::from_runs(Vec::new()),
            false => Self(Runs::One(range.into_inner())),
        }
    }
}

impl From<Range<i64>> for Set {
    fn from(range: Range<i64>) -> Self {
        match range.is_empty() {
            true => Self::from_runs(Vec::new()),
            false => Self(Runs::One((range.start, range.end - 1))),
        }
    }
}

impl From<&[i64]> for Set {
    fn from(values: &[i64]) -> Self {
        values.iter().copied().collect()
    }
}

impl<const N: usize> From<[i64; N]> for Set {
    fn from(values: [i64; N]) -> Self {
        values[..].into()
    }
}

impl From<Vec<i64>> for Set {
    fn from(values: Vec<i64>) -> Self {
        values[..].into()
    }
}
