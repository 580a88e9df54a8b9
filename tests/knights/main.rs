//! Knight's tours: existence, construction, the tree and the example.

#[path = "../support/mod.rs"]
mod support;

mod construction;
#[cfg(feature = "parallel")]
mod example;
mod holes;
#[cfg(feature = "parallel")]
mod long_runs;
mod oracle;
mod requests;
mod tours;
mod tree;
mod truth;
