//! Knight's tours: existence, construction and the tree.

#[path = "../support/mod.rs"]
mod support;

mod construction;
mod holes;
mod oracle;
mod requests;
mod tours;
mod tree;
mod truth;
