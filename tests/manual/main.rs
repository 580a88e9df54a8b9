//! The manual and the examples.

#[cfg(all(feature = "constraints", feature = "cover", feature = "parallel"))]
mod examples;
mod links;
#[path = "../support/mod.rs"]
mod support;
