//! Private helpers that know nothing of search.

#[macro_use]
mod macros;

pub(crate) mod cpu;
pub(crate) mod digest;
pub(crate) mod least;
#[cfg(any(feature = "constraints", feature = "cover"))]
pub(crate) mod lists;
pub(crate) mod memory;
pub(crate) mod set_bits;
