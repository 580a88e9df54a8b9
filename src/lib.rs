//! Combinatorial search.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod budget;
mod clock;
mod error;
mod least;
mod outcome;
mod problem;
mod random;
mod strategy;
#[cfg(feature = "parallel")]
mod threads;

pub mod dot;
pub mod local;
pub mod model;
pub mod walk;

pub mod checkpoint;
pub mod systematic;

#[cfg(feature = "parallel")]
pub mod parallel;

pub mod knights;
pub mod queens;

#[cfg(feature = "proptest")]
pub mod testing;

pub mod prelude;

pub use budget::{Budget, Cancel, Meter};
pub use error::ParameterError;
pub use outcome::{Best, Count, Outcome, Stats, Stop};
pub use problem::{Bounded, FloatCost, Problem, Repair, Status, Tree};
pub use random::Random;
pub use strategy::{Search, SendStrategy, Strategy};
#[cfg(feature = "parallel")]
pub use threads::Threads;
