//! The error for a setting that is out of range.

use alloc::string::{String, ToString};
use core::fmt::Display;

/// A setting was out of range, or NaN.
///
/// It displays as, for example, `noise is 1.5, but must be from 0 to 1`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} is {value}, but must be {expected}")]
pub struct ParameterError {
    name: &'static str,
    value: String,
    expected: String,
}

impl ParameterError {
    /// Describes a refused setting. `expected` completes the phrase "must be".
    pub fn new(name: &'static str, value: impl Display, expected: impl Display) -> Self {
        Self {
            name,
            value: value.to_string(),
            expected: expected.to_string(),
        }
    }

    /// The name of the setting.
    pub fn name(&self) -> &'static str {
        self.name
    }
}
