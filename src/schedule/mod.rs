//! The work that a long search has left, and the driver that hands it to one walk or to many.
//!
//! A search is numbered *pieces*: the whole tree, or the subtrees of one shard. A *task* is what is
//! left of a piece, or of a part of one. A strategy gives the [`Driver`] a [`Job`], which says what
//! to do at each node, and gets threads, shards, checkpoints and progress in return.
//!
//! A walk runs in *bursts*, between which it checks the budget. A burst's *fuel* is the most moves
//! that it may draw.
//!
//! | file | job |
//! |---|---|
//! | `agenda` | which pieces are begun and which tasks wait, for any kind of task |
//! | `plan` | the agenda of a tree, with its pieces and its progress |
//! | `driver` | a search from its start to its end, whoever walks it |
//! | `job` | the loop that every walk runs |
//! | `one_walk`, `workers` | that loop on the calling thread, and on a pool |
//! | `cut`, `fingerprint`, `census` | looks at the top of a tree, for shards, checkpoints and progress |
//! | `timer`, `survey` | keeping all of those within the budget's time |

mod agenda;
mod census;
mod cut;
mod driver;
mod fingerprint;
mod job;
mod one_walk;
mod plan;
mod progress;
mod shard;
mod survey;
mod task;
mod timer;
#[cfg(feature = "parallel")]
mod workers;

pub(crate) use agenda::Agenda;
pub(crate) use driver::{Driver, Walks};
pub(crate) use fingerprint::hash;
pub(crate) use job::Job;
pub(crate) use one_walk::OneWalk;
pub use progress::Progress;
pub use shard::Shard;
pub(crate) use task::Task;
pub(crate) use timer::Timer;
#[cfg(feature = "parallel")]
pub(crate) use workers::{SharedJob, Workers};
