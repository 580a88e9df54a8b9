//! Costs for floats, and for values to maximize.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

/// An `f64` with a total order, for use as a [`Bounded::Cost`](crate::Bounded::Cost).
///
/// Numbers keep their usual order, so the two zeros are equal. Every NaN, whatever its sign, is
/// above all numbers, so it never wins. To maximize, use [`Gain`]: `Reverse(FloatCost(x))` would
/// turn that round, and make NaN the best of all.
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

/// A number to maximize, as a cost: the larger the number, the less the `Gain`.
///
/// It holds any primitive integer or float. NaN is worse than every number, so it never wins. As a
/// [`bound`](crate::Bounded::bound), give a value that no solution below the node exceeds.
///
/// ```
/// use backtrail::Gain;
///
/// assert!(Gain(7) < Gain(3));
/// let best = [1.0, f64::NAN, 5.0].map(Gain).into_iter().min();
/// assert_eq!(best, Some(Gain(5.0)));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Gain<N>(pub N);

/// A primitive integer or float, which a [`Gain`] can hold. Only this crate can implement it.
///
/// `FloatCost` is left out on purpose, as its order hides which value is NaN.
pub trait Number: sealed::Sealed + PartialOrd + Copy + 'static {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl sealed::Sealed for $number {}
        impl Number for $number {}
    )*};
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

impl<N: Number> Ord for Gain<N> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let is_nan = |number: &N| number.partial_cmp(number).is_none();
        (other.0.partial_cmp(&self.0)).unwrap_or_else(|| is_nan(&self.0).cmp(&is_nan(&other.0)))
    }
}

impl<N: Number> PartialOrd for Gain<N> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<N: Number> PartialEq for Gain<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<N: Number> Eq for Gain<N> {}

impl<N: fmt::Display> fmt::Display for Gain<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
