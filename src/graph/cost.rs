//! The numbers that an edge can cost, and estimates of them.

use core::fmt::Debug;

use crate::FloatCost;

/// What an edge of a [`Graph`](super::Graph) can cost: a primitive integer or float, or a
/// [`FloatCost`]. Only this crate can implement it.
pub trait EdgeCost: Copy {
    /// What a route costs: the same integer, or for any float a `FloatCost`.
    type Total: Total;

    /// The cost of a route of this one edge.
    fn total(self) -> Self::Total;
}

/// What a [`Graph`](super::Graph) has for an estimate: a closure, or [`NoEstimate`].
pub trait Estimate<N, C> {
    /// Whether [`at`](Self::at) ever gives one.
    const IS_GIVEN: bool = true;

    /// At most the cost from `node` to the nearest goal, if there is an estimate.
    fn at(&self, node: &N) -> Option<C>;
}

impl<N, C, H: Fn(&N) -> C> Estimate<N, C> for H {
    #[inline]
    fn at(&self, node: &N) -> Option<C> {
        Some(self(node))
    }
}

/// The estimate of a graph that was given none.
#[derive(Clone, Copy, Debug)]
pub struct NoEstimate;

impl<N, C> Estimate<N, C> for NoEstimate {
    const IS_GIVEN: bool = false;

    #[inline]
    fn at(&self, _: &N) -> Option<C> {
        None
    }
}

/// What a search does with the cost of a route. Other crates cannot name this trait.
pub trait Total: Ord + Copy + Debug + 'static {
    const ZERO: Self;
    /// What stands in for the cost of a route that has none.
    const WORST: Self;

    /// The sum. It is `None` if that overflows or is NaN.
    fn plus(self, other: Self) -> Option<Self>;

    /// Whether it says that there is no way. No integer does.
    #[inline]
    fn is_infinite(self) -> bool {
        false
    }

    /// Whether it is the greater by more than rounding can explain.
    fn is_clearly_above(self, other: Self) -> bool;

    /// The number that is `factor` times as far from this one as `bound` is.
    fn stretch(self, bound: Self, factor: f64) -> Self;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl EdgeCost for $integer {
            type Total = Self;

            #[inline]
            fn total(self) -> Self {
                self
            }
        }

        impl Total for $integer {
            const ZERO: Self = 0;
            const WORST: Self = Self::MAX;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn is_clearly_above(self, other: Self) -> bool {
                self > other
            }

            #[inline]
            fn stretch(self, bound: Self, factor: f64) -> Self {
                bound.saturating_add((bound.saturating_sub(self) as f64 * (factor - 1.0)) as Self)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($float:ty: |$this:ident| $total:expr),*) => {$(
        impl EdgeCost for $float {
            type Total = FloatCost;

            #[inline]
            fn total($this) -> FloatCost {
                $total
            }
        }
    )*};
}

floats!(f32: |self| FloatCost(self.into()), f64: |self| FloatCost(self), FloatCost: |self| self);

impl Total for FloatCost {
    const ZERO: Self = Self(0.0);
    const WORST: Self = Self(f64::INFINITY);

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        // An infinite term is no overflow: it says that there is no way.
        let sum = self.0 + other.0;
        let is_meant = sum == f64::INFINITY && self.0.max(other.0) == sum;
        (sum.is_finite() || is_meant).then_some(Self(sum))
    }

    #[inline]
    fn is_infinite(self) -> bool {
        self.0 == f64::INFINITY
    }

    /// The margin allows for edges and estimates that were rounded to `f32`.
    #[inline]
    fn is_clearly_above(self, other: Self) -> bool {
        self.0 > other.0 + other.0.abs() * 1e-6
    }

    #[inline]
    fn stretch(self, bound: Self, factor: f64) -> Self {
        bound
            .max(Self(self.0 + (bound.0 - self.0) * factor))
            .min(Self::WORST)
    }
}
