//! The cost of a solution of a model.

use alloc::sync::Arc;
use core::cmp::Ordering;
use core::{fmt, slice};

/// The value of a model's objective, as the model states it, with one *level* for each objective.
///
/// As with every cost the better one is the less, so after [`maximize`](super::Model::maximize) a
/// cost of 9 is less than one of 5. It equals the `i64` that it displays as, or the array of its
/// levels. Make one with [`BuiltModel::cost_of`](super::BuiltModel::cost_of).
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let x = model.var(0..=9);
/// model.maximize(x);
/// let built = model.build()?;
/// let (_, cost) = BranchAndBound::new().with_bound(built.cost_of(5)).optimize(&built).found().unwrap();
/// assert!(cost == 9 && cost.value() == 9 && cost < built.cost_of(5));
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cost {
    levels: Levels,
    /// 1 if the objective is minimized, and -1 if it is maximized.
    sign: i64,
}

/// Branch and bound asks for a cost at each node, so one level takes no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Levels {
    One(i64),
    Many(Arc<[i64]>),
}

impl Cost {
    /// The cost with these [`keys`](Self::keys). Without any, it is 0.
    #[inline]
    pub(super) fn from_keys(sign: i64, keys: impl ExactSizeIterator<Item = i64>) -> Self {
        let mut values = keys.map(|key| sign * key);
        let levels = match values.len() {
            ..=1 => Levels::One(values.next().unwrap_or(0)),
            _ => Levels::Many(values.collect()),
        };
        Self { levels, sign }
    }

    /// The levels as a search minimizes them: negated if they are maximized.
    #[inline]
    pub(super) fn keys(&self) -> impl ExactSizeIterator<Item = i64> {
        (self.levels().iter()).map(|value| value.saturating_mul(self.sign))
    }

    /// The value of the objective, or of the first if there are several.
    pub fn value(&self) -> i64 {
        self.levels()[0]
    }

    /// The value of each objective, in the order of their importance.
    #[inline]
    pub fn levels(&self) -> &[i64] {
        match &self.levels {
            Levels::One(value) => slice::from_ref(value),
            Levels::Many(values) => values,
        }
    }

    /// This cost with one more level. To beat a cost that lacks a model's last levels, a solution
    /// must be better in those that it has.
    #[must_use]
    pub fn then(self, level: i64) -> Self {
        let levels = Levels::Many(self.levels().iter().copied().chain([level]).collect());
        Self { levels, ..self }
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let levels = match self.sign {
            1 => self.levels().cmp(other.levels()),
            _ => (self.levels().iter().map(|value| !value))
                .cmp(other.levels().iter().map(|value| !value)),
        };
        self.sign.cmp(&other.sign).then(levels)
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<i64> for Cost {
    fn eq(&self, value: &i64) -> bool {
        self.levels() == [*value]
    }
}

impl<const N: usize> PartialEq<[i64; N]> for Cost {
    fn eq(&self, levels: &[i64; N]) -> bool {
        self.levels() == levels
    }
}

/// One level displays as its number, and several as `[3, 7]`.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.levels() {
            [value] => value.fmt(f),
            levels => fmt::Debug::fmt(levels, f),
        }
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
