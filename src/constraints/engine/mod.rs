//! Domains, the trail that restores them, and the loop that runs propagators to a fixpoint.
//!
//! A [`Network`] never changes, and is shared by every search of a model. All that changes is in
//! an [`Engine`]. For a search that learns, the engine also keeps a [`Log`] of its changes, and can
//! give the [`Causes`] of each.

mod branch;
mod causes;
mod domains;
mod fixpoint;
mod hole_index;
mod holes;
mod log;
mod network;
mod past;
mod propagator;
mod queues;
mod reason;
mod state;
mod sweep;
mod tracker;
mod views;

pub(super) use branch::{Branch, Fact, Test};
pub(super) use causes::Causes;
pub use domains::{Conflict, Domains};
pub(super) use fixpoint::Companion;
pub(super) use log::{Cause, Event, Log, ROOT};
pub(super) use network::{Network, Wiring};
pub use propagator::{Effort, Propagated, Propagator, Wake};
pub use reason::Reason;
pub(super) use reason::{Need, Row};
pub(super) use state::{Engine, Standing, WORK_A_STEP};
pub(super) use tracker::{MOST_UNTRACKED, Tracker};
pub(super) use views::{Literal, ReadDomains, Term, View};
