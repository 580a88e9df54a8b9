//! Exact cover with colors: choose options so that every item is covered just as it should be.
//!
//! An *option* is a set of *items*. A solution is a set of options that has each *primary* item
//! exactly once, or as often as its *multiplicity* allows. It has each *secondary* item at most
//! once, or any number of times in one *color*.
//! Tilings, packings, Latin squares and crosswords are all problems of this kind (Knuth, *The Art
//! of Computer Programming*, 7.2.2.1).
//!
//! A [`Builder`] takes the items and options, or reads them from Knuth's text format. It builds a
//! [`Cover`], which is a [`Tree`](crate::Tree), so every strategy for trees can search it, on
//! threads, through checkpoints and in shards. The manual's page
//! [Exact cover](crate::guide::exact_cover) has longer examples, and the speed.
//!
//! ```
//! use backtrail::cover::Builder;
//! use backtrail::prelude::*;
//!
//! // Every day needs one person on duty, and Ada works at most one shift.
//! let mut rota = Builder::new();
//! rota.primary(["Fri", "Sat", "Sun"])?.secondary(["Ada"])?;
//! rota.option("Ada on Friday", ["Ada", "Fri"])?
//!     .option("Ada at the weekend", ["Ada", "Sat", "Sun"])?
//!     .option("Bo until Saturday", ["Fri", "Sat"])?
//!     .option("Cy on Sunday", ["Sun"])?;
//!
//! let solutions: Vec<_> = Walk::new(rota.build()?).solutions().collect();
//! assert_eq!(solutions, [["Bo until Saturday", "Cy on Sunday"]]);
//! # Ok::<(), backtrail::cover::Error>(())
//! ```

// The larger functions in this folder are generic or `#[inline]`, so that only the programs that
// call them compile them.

mod bits;
mod builder;
mod counted;
mod dense;
mod error;
mod kernel;
mod matrix;
mod memory;
mod names;
mod sparse;
mod statement;
mod step;
mod text;
mod tree;
mod word;

pub use crate::error::ParseError;
pub use crate::support::cpu::Kernel;
pub use builder::Builder;
pub use error::Error;
pub use step::{State, Undo};
pub use tree::Cover;
