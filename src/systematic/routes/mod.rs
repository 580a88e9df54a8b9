//! The searches for routes: through states that many paths lead to, or at the least cost.

#[cfg(feature = "std")]
pub(super) mod best_first;
#[cfg(feature = "std")]
pub(super) mod breadth_first;
#[cfg(feature = "std")]
pub(super) mod distinct;
#[cfg(feature = "std")]
mod expander;
pub(super) mod ida_star;
#[cfg(feature = "std")]
mod keyed;
#[cfg(feature = "std")]
pub(super) mod memoized;
