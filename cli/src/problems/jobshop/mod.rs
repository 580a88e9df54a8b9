//! Job shop scheduling.

pub mod dispatch;
mod job;
pub mod model;
pub mod reader;
pub mod shop;
