//! The trait of every propagator, the library's and a user's alike.

use alloc::sync::Arc;

use super::domains::{Conflict, Domains};
use super::reason::Reason;
use crate::constraints::Var;

/// Removes values that a rule forbids. Give one to a rule with
/// [`Rule::with_propagator`](crate::constraints::Rule::with_propagator).
///
/// It must never remove a value that is part of a solution of its rule. It should be *monotone*:
/// from smaller domains it leaves no more than from larger ones. Otherwise branch and bound may
/// fail to replay its best solution, and stop as incomplete. One propagator serves every thread,
/// so what it remembers goes in its [`cells`](Self::cells).
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// /// Keeps the bounds of a variable on multiples of 1,000.
/// struct Round(Var);
///
/// impl Propagator for Round {
///     fn watches(&self, watch: &mut dyn FnMut(Var, Wake)) {
///         watch(self.0, Wake::Bounds);
///     }
///     fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict> {
///         let (min, max) = (domains.min(self.0), domains.max(self.0));
///         domains.set_min(self.0, min + (-min).rem_euclid(1000))?;
///         domains.set_max(self.0, max - max.rem_euclid(1000))?;
///         Ok(Propagated::Again)
///     }
/// }
///
/// let mut model = Model::new();
/// let price = model.var(1..=99_999);
/// model.require(satisfies([price], |[price]| price % 1000 == 0).with_propagator(Round(price)));
///
/// let mut budget = Budget::unlimited().with_steps(200);
/// assert_eq!(DepthFirst::new().count_within(&model.build()?, &mut budget), Count::Exact(99));
/// # Ok::<(), ModelError>(())
/// ```
pub trait Propagator: Send + Sync {
    /// Names each variable that it reads or changes, with the change that should run it again.
    /// It also runs once at the root.
    fn watches(&self, watch: &mut dyn FnMut(Var, Wake));

    /// Removes what it can.
    ///
    /// # Errors
    ///
    /// If the rule can no longer hold.
    fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict>;

    /// Says why it failed or removed values, so that [`Solver`](crate::constraints::Solver) can learn
    /// from that. [`Reason`] tells how, and has an example. It is called only when the answer is
    /// needed, which may be long after the run.
    ///
    /// It returns whether it gave a reason. By default it gives none, and every decision so far is
    /// then taken to be the reason. That is always right, but teaches little.
    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let _ = reason;
        false
    }

    /// How long a run takes. Cheaper propagators run first. By default it is linear.
    fn effort(&self) -> Effort {
        Effort::Linear
    }

    /// How many words it keeps, through [`Domains::cell`], that backtracking restores. They start
    /// at 0. By default there are none.
    fn cells(&self) -> usize {
        0
    }
}

/// The change to a variable that wakes a [`Propagator`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wake {
    // The engine lists a variable's watchers in this order, so those of one event are adjacent.
    /// Its least value rose.
    Min,
    /// Its least value rose, or its greatest fell.
    Bounds,
    /// It lost any value.
    Any,
    /// Its greatest value fell.
    Max,
    /// It has one value left.
    Fixed,
}

/// What a [`Propagator`] says after a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Propagated {
    /// Its own changes should wake it like any other's. This is always safe to say.
    Again,
    /// A second run would remove nothing.
    Fixpoint,
    /// The rule holds whatever values are chosen, so it need not run below this node.
    Entailed,
}

/// How long a run of a [`Propagator`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// A few operations.
    Constant,
    /// One pass over its variables or values.
    Linear,
    /// More than that.
    Heavy,
}

impl<P: Propagator + ?Sized> Propagator for Arc<P> {
    fn watches(&self, watch: &mut dyn FnMut(Var, Wake)) {
        (**self).watches(watch);
    }
    fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict> {
        (**self).propagate(domains)
    }
    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        (**self).explain(reason)
    }
    fn effort(&self) -> Effort {
        (**self).effort()
    }
    fn cells(&self) -> usize {
        (**self).cells()
    }
}
