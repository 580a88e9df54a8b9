//! The traveling salesman.

pub mod kd_tree;
pub mod map;
pub mod model;
pub mod places;
pub mod reader;
pub mod survey;
mod table;
pub mod tour;
