//! The searches for routes: through states that many paths lead to, or at the least cost.

#[cfg(feature = "std")]
pub(super) mod best_first;
#[cfg(feature = "std")]
pub(super) mod breadth_first;
#[cfg(feature = "std")]
pub(super) mod distinct;
#[cfg(feature = "std")]
mod expander;
#[cfg(feature = "std")]
pub(crate) mod heap;
pub(super) mod ida_star;
#[cfg(feature = "std")]
pub(crate) mod keyed;
#[cfg(feature = "std")]
pub(crate) mod keying;
#[cfg(feature = "std")]
pub(super) mod memoized;
#[cfg(feature = "std")]
mod open;
#[cfg(feature = "std")]
pub(crate) mod queue;
#[cfg(feature = "std")]
pub(crate) mod table;
