//! Reading a board from text: a picture, or CSPLib's `letting` lines.

mod csplib;
mod picture;
mod text;

use core::str::FromStr;

use super::Queens;

use crate::error::ParseError;

/// Reads a board in either of two forms, told apart by content.
///
/// - A picture has a row on each line: `.` is free, `Q` placed, and `#` or `X` blocked. Cells may be
///   parted by spaces, commas, semicolons, bars or tabs. A title may stand above it.
/// - CSPLib's form is `letting n = 28`, then `letting blocks = [[1,1], …]` with squares from 1, or
///   `letting init = [[52,19], …]` with placed queens from 0. `$` starts a comment. The index ranges
///   and domains of Essence′, as in `[[1,2; int(1..2)]; int(1..1)]`, are passed over.
///
/// Line endings, a byte order mark, letter case and blank lines make no difference.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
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

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = text::numbered_lines(text);
        if lines.iter().any(|(_, line)| csplib::opens(line)) {
            csplib::parse(&lines)
        } else {
            picture::parse(&lines)
        }
    }
}
