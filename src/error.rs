//! The errors that several modules share: a setting out of range, and text that cannot be read.

use alloc::string::{String, ToString};
use core::fmt::Display;

/// A setting was out of range or NaN, or more than the system allows.
///
/// It displays as, for example, `noise is 1.5, but must be from 0 to 1`.
///
/// ```
/// use backtrail::prelude::*;
///
/// let error = MinConflicts::new().with_noise(1.5).unwrap_err();
/// assert!(error.to_string().contains("1.5"));
/// ```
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

/// Refuses a setting of 0.
pub(crate) fn at_least_one(name: &'static str, value: u64) -> Result<u64, ParameterError> {
    if value == 0 {
        return Err(ParameterError::new(name, value, "at least 1"));
    }
    Ok(value)
}

/// Text that does not state a problem. It displays as, for example,
/// `line 4: this row has 7 cells, but the first has 8`.
///
/// ```
/// use backtrail::queens::Queens;
///
/// let error = "Q..\n.?.\n...".parse::<Queens>().unwrap_err();
/// assert_eq!(error.line(), 2);
/// assert_eq!(error.cause(), "cell 2 is '?', but must be one of . Q # X");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: String,
}

impl ParseError {
    pub(crate) fn new(line: usize, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { line, cause }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}
