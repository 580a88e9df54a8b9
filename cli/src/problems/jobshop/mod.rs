//! Job shop scheduling.

pub mod model;
pub mod reader;
pub mod shop;
