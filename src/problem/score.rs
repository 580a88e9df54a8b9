//! Costs with a hard and a soft part, and the sums that a search does with them.

use core::fmt::Debug;

use super::{FloatCost, Gain};

/// The cost of a candidate of a [`Neighborhood`](crate::Neighborhood), or the delta of a change.
///
/// Scores compare by `hard` first, so no saving in `soft` makes up for a broken rule.
///
/// ```
/// use backtrail::Score;
///
/// assert!(Score { hard: 0, soft: 900 } < Score { hard: 1, soft: 5 });
/// assert_eq!(Score::from(900), Score { hard: 0, soft: 900 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score<C> {
    /// How badly the hard rules are broken, such as how many of them. It is 0 for a solution.
    pub hard: i64,
    /// The cost to minimize among solutions.
    pub soft: C,
}

impl<C> From<C> for Score<C> {
    #[inline]
    fn from(soft: C) -> Self {
        Self { hard: 0, soft }
    }
}

impl<C: SoftCost> Score<C> {
    #[inline]
    pub(crate) fn plus(self, delta: Self) -> Self {
        Self {
            hard: self.hard.plus(delta.hard),
            soft: self.soft.plus(delta.soft),
        }
    }

    #[inline]
    pub(crate) fn minus(self, before: Self) -> Self {
        Self {
            hard: self.hard.minus(before.hard),
            soft: self.soft.minus(before.soft),
        }
    }
}

/// The soft part of a [`Score`]. Only this crate can implement it.
///
/// It is a primitive integer or a [`FloatCost`], or to maximize, a [`Gain`] of an integer or `f64`.
/// Sums of integers wrap around, so the delta of an unsigned cost is `after.wrapping_sub(before)`.
/// The delta of a `Gain` holds the change in its number.
pub trait SoftCost: Arithmetic + Ord + Copy + Debug + 'static {}

/// What a search does with a soft cost. Other crates cannot name this trait.
pub trait Arithmetic {
    /// Whether a sum of deltas is free of rounding.
    const IS_EXACT: bool;

    fn plus(self, delta: Self) -> Self;

    fn minus(self, before: Self) -> Self;

    /// The cost as a float of which less is better.
    fn height(self) -> f64;

    /// How much worse this is than `before`. It is negative if this is better.
    fn rise_from(self, before: Self) -> f64;
}

/// Floats that differ by less than this share of their size may differ only by rounding.
pub(crate) const ROUNDING: f64 = 1e-9;

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl SoftCost for $integer {}
        impl Arithmetic for $integer {
            const IS_EXACT: bool = true;

            #[inline]
            fn plus(self, delta: Self) -> Self {
                self.wrapping_add(delta)
            }
            #[inline]
            fn minus(self, before: Self) -> Self {
                self.wrapping_sub(before)
            }
            #[inline]
            fn height(self) -> f64 {
                self as f64
            }
            #[inline]
            fn rise_from(self, before: Self) -> f64 {
                let apart = self.abs_diff(before) as f64;
                if self < before { -apart } else { apart }
            }
        }
        impl SoftCost for Gain<$integer> {}
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Arithmetic for f64 {
    const IS_EXACT: bool = false;

    #[inline]
    fn plus(self, delta: Self) -> Self {
        self + delta
    }
    #[inline]
    fn minus(self, before: Self) -> Self {
        self - before
    }
    #[inline]
    fn height(self) -> f64 {
        self
    }
    #[inline]
    fn rise_from(self, before: Self) -> f64 {
        self - before
    }
}

/// Does the sums of `$wrapper` on the number in it. `$sign` is a minus if a larger number is better.
macro_rules! wrapper {
    ([$($generics:tt)*] $wrapper:ty, $number:ty $(, $sign:tt)?) => {
        impl<$($generics)*> Arithmetic for $wrapper {
            const IS_EXACT: bool = <$number>::IS_EXACT;

            #[inline]
            fn plus(self, delta: Self) -> Self {
                Self(self.0.plus(delta.0))
            }
            #[inline]
            fn minus(self, before: Self) -> Self {
                Self(self.0.minus(before.0))
            }
            #[inline]
            fn height(self) -> f64 {
                $($sign)? self.0.height()
            }
            #[inline]
            fn rise_from(self, before: Self) -> f64 {
                $($sign)? self.0.rise_from(before.0)
            }
        }
    };
}

wrapper!([] FloatCost, f64);
wrapper!([N: Arithmetic] Gain<N>, N, -);

impl SoftCost for FloatCost {}
impl SoftCost for Gain<f64> {}
