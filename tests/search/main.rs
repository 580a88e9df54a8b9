//! The general strategies, held to a plain recursion.

#[path = "../support/mod.rs"]
mod support;
