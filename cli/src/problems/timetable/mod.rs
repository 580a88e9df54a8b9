//! Course timetables.

pub mod model;
pub mod reader;
pub mod school;
pub mod table;
