//! Trees with a cost to minimize.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::Tree;

/// A [`Tree`] whose solutions have a cost to minimize.
///
/// To maximize, wrap the value in [`Reverse`](core::cmp::Reverse). For floats use [`FloatCost`].
pub trait Bounded: Tree {
    /// Less is better.
    type Cost: Ord + Clone;

    /// The cost of a solved node.
    fn cost(&self, state: &Self::State) -> Self::Cost;

    /// A cost that no solution at or below this node beats. The higher it is, the more is pruned.
    /// It should never fall along a path. It is not asked of a dead node.
    fn bound(&self, state: &Self::State) -> Self::Cost;
}

impl<P: Bounded + ?Sized> Bounded for &P {
    type Cost = P::Cost;

    #[inline(always)]
    fn cost(&self, state: &P::State) -> P::Cost {
        (**self).cost(state)
    }
    #[inline(always)]
    fn bound(&self, state: &P::State) -> P::Cost {
        (**self).bound(state)
    }
}

/// An `f64` with a total order, for use as a [`Bounded::Cost`].
///
/// Numbers keep their usual order, so the two zeros are equal. Every NaN, whatever its sign, is
/// above all numbers.
///
/// ```
/// use backtrail::FloatCost;
///
/// assert!(FloatCost(1.5) < FloatCost(2.0));
/// assert!(FloatCost(f64::INFINITY) < FloatCost(-f64::NAN));
/// assert_eq!(FloatCost(0.0), FloatCost(-0.0));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct FloatCost(pub f64);

impl Ord for FloatCost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0
            .partial_cmp(&other.0)
            .unwrap_or_else(|| self.0.is_nan().cmp(&other.0.is_nan()))
    }
}

impl PartialOrd for FloatCost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for FloatCost {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for FloatCost {}

impl Hash for FloatCost {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Adding zero turns -0 into +0, so that equal costs hash alike.
        (!self.0.is_nan())
            .then(|| (self.0 + 0.0).to_bits())
            .hash(hasher);
    }
}

impl From<f64> for FloatCost {
    fn from(cost: f64) -> Self {
        Self(cost)
    }
}

impl fmt::Display for FloatCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
