//! What a problem can offer to a strategy.

mod bounded;
mod cost;
mod neighborhood;
mod repair;
pub(crate) mod score;
mod tree;

pub use bounded::Bounded;
pub use cost::{FloatCost, Gain, Number};
pub use neighborhood::Neighborhood;
pub use repair::Repair;
pub use score::{Score, SoftCost};
pub use tree::{Status, Tree};

/// Something with solutions.
///
/// A problem says what may be done by also implementing one or more of [`Tree`], [`Repair`] and
/// [`Neighborhood`]. A reference to a problem is a problem.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Problem`, which every strategy needs",
    note = "a `Model` must be built first; for a type of your own, implement `Problem`"
)]
pub trait Problem {
    /// What a search hands back.
    type Solution;
}

impl<P: Problem + ?Sized> Problem for &P {
    type Solution = P::Solution;
}
