//! Learning from conflicts, by lazy clause generation (Ohrimenko, Stuckey and Codish 2009).
//!
//! When propagation fails, the [`Learner`] traces the failure back through the engine's log to a few
//! facts that cannot all hold. It keeps that as a clause, which from then on propagates like any rule,
//! and jumps back to the decision after which the clause has something to say.
//!
//! What to decide, and when to restart, is left to the caller.

mod activity;
mod analysis;
mod atoms;
mod audit;
mod clauses;
mod cycle;
mod learner;
mod minimize;
mod quality;

pub use audit::audit_learning;
pub(super) use learner::{Learner, Refutation};
