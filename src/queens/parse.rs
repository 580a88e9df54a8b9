//! Reading a board from text: a picture, or CSPLib's `letting` lines.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::str::FromStr;

use super::{Queens, letting, picture};

/// Text that is not a board. It displays as `line 4: this row has 7 cells, but the first has 8`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: String,
}

impl ParseError {
    pub(super) fn new(line: usize, cause: impl Display) -> Self {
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

/// A line that is not blank, with its number.
pub(super) type Line<'a> = (usize, &'a str);

/// Reads a board in either of two forms, told apart by content.
///
/// - A picture has a row on each line: `.` is free, `Q` placed, and `#` or `X` blocked. Cells may be
///   parted by spaces, commas, semicolons, bars or tabs. A title may stand above it.
/// - CSPLib's form is `letting n = 28`, then `letting blocks = [[1,1], …]` with squares from 1, or
///   `letting init = [[52,19], …]` with placed queens from 0. `$` starts a comment.
///
/// Line endings, a byte order mark, letter case and blank lines make no difference.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::Queens;
///
/// let queens: Queens = ".#..\n....\n....\n....".parse()?;
/// assert_eq!(DepthFirst::new().count(&queens), Count::Exact(1));
///
/// let error = "...\n..\n...".parse::<Queens>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: this row has 2 cells, but the first has 3");
/// # Ok::<(), backtrail::queens::ParseError>(())
/// ```
impl FromStr for Queens {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let lines: Vec<Line<'_>> = (1..)
            .zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
            .filter(|(_, line)| !line.trim().is_empty())
            .collect();
        if lines.iter().any(|(_, line)| letting::opens(line)) {
            letting::parse(&lines)
        } else {
            picture::parse(&lines)
        }
    }
}
