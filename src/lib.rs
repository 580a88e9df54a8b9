//! Combinatorial search: describe a problem once, then backtrack, optimize or repair it.
//!
//! A [`Problem`] says what may be done, a [`Strategy`] in what order to try it, and a [`Budget`]
//! when to stop. The [`Outcome`] never confuses "there is no solution" with "I stopped".
//!
//! ```
//! use backtrail::prelude::*;
//!
//! // Three different digits, in rising order, that add up to `total`.
//! let digits = |total: u32| {
//!     PathTree::new(|_| 1..=9, move |path| path.len() == 3 && path.iter().sum::<u32>() == total)
//!         .filter_moves(|path, digit| path.len() < 3 && path.last() < Some(digit))
//! };
//! assert_eq!(DepthFirst::new().solve(&digits(23)), Outcome::Found(vec![6, 8, 9]));
//! assert_eq!(DepthFirst::new().solve(&digits(25)), Outcome::Exhausted);
//!
//! let mut budget = Budget::steps(10);
//! let outcome = DepthFirst::new().solve_within(&digits(25), &mut budget);
//! assert_eq!(outcome, Outcome::Stopped(Stop::Steps));
//! ```
//!
//! | to | see |
//! |---|---|
//! | state rules, and have them solved | `constraints` |
//! | describe a problem | closures in [`model`], or the traits [`Tree`], [`Bounded`] and [`Repair`] |
//! | search it | [`systematic`], [`local`], and `parallel` |
//! | find the cheapest solution | [`Optimizer`] and [`Optimum`] |
//! | find the cheapest route, or distances | `Graph` |
//! | improve a tour, a timetable or a roster | [`Neighborhood`] |
//! | have several searches take turns | [`Interleave`] |
//! | go through it lazily, or draw it | [`walk`] and [`dot`] |
//! | save, shard or watch a long search | [`checkpoint`] |
//! | test a model | `testing` |
//! | tile, pack or fill a grid, by exact cover | `cover` |
//! | solve the classics | [`queens`] and [`knights`] |
//!
//! The [`guide`] is the manual. Begin with [Variables and constraints](guide::constraints) or
//! [Model a problem](guide::modeling), and then [Choose a strategy](guide::strategies).
//!
//! # Features
//!
//! - `std` (default): time limits, checkpoint files, hash sets and CPU detection. Without it the
//!   crate needs only `alloc`, and a target with pointer-sized atomics.
//! - `parallel` (default): `Threads` and the module `parallel`, on rayon.
//! - `constraints` (default): the module `constraints`.
//! - `cover` (default): the module `cover`, for exact cover. It needs only `alloc`.
//! - `serde`: `Serialize` and `Deserialize` for checkpoints.
//! - `proptest`: the module `testing`.

#![no_std]
#![warn(unreachable_pub)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[macro_use]
mod support;

mod budget;
mod error;
mod optimize;
mod outcome;
mod problem;
mod race;
mod random;
mod schedule;
mod strategy;
#[cfg(feature = "parallel")]
mod threads;

pub mod dot;
pub mod local;
pub mod model;
pub mod walk;

pub mod checkpoint;
pub mod systematic;

#[cfg(feature = "std")]
pub mod graph;

#[cfg(feature = "parallel")]
pub mod parallel;

#[cfg(feature = "constraints")]
pub mod constraints;

#[cfg(feature = "cover")]
pub mod cover;

pub mod knights;
pub mod queens;

#[cfg(feature = "proptest")]
pub mod testing;

pub mod prelude;

#[cfg(any(doc, doctest))]
pub mod guide;

pub use budget::{Budget, Cancel, Meter};
pub use error::ParameterError;
#[cfg(feature = "std")]
pub use graph::Graph;
pub use optimize::{Optimization, Optimizer, Optimum};
pub use outcome::{Best, Count, Outcome, Rank, Stats, Stop};
pub use problem::{Bounded, FloatCost, Gain, Number, Problem, Repair, Status, Tree};
pub use problem::{Neighborhood, Score, SoftCost};
pub use race::Interleave;
pub use random::Random;
pub use strategy::{Search, SendStrategy, Solutions, Strategy};
#[cfg(feature = "parallel")]
pub use threads::Threads;
