//! Races: searches that take turns, until one has a solution or a proof.

#[cfg(feature = "parallel")]
mod at_once;
mod interleave;
#[cfg(feature = "parallel")]
mod portfolio;
mod rounds;

pub use interleave::Interleave;
#[cfg(feature = "parallel")]
pub use portfolio::{Portfolio, PortfolioRun};
