//! Branching: which variable to decide next, and how.

mod decision;
mod draw;
mod order;
mod plan;

pub(super) use decision::Choice;
pub use decision::{Decision, Decisions};
pub(super) use draw::{Weights, draw_branch};
pub(super) use order::Phase;
pub use order::{ValueOrder, VarOrder};
pub(super) use plan::{Advice, Cast, Plan, Route};
