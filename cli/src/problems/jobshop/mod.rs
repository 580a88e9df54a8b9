//! Job shop scheduling.

pub mod dispatch;
pub mod model;
pub mod reader;
pub mod shop;
