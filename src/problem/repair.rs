//! Problems that are solved by changing one variable at a time.

use super::Problem;

/// A problem that is solved by changing one variable at a time in a complete assignment.
pub trait Repair: Problem {}
