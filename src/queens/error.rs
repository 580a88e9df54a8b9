//! What can be wrong with a request about queens.

/// A board or a request that is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is past a limit.
    #[error("n = {n} is too large: {what} goes up to n = {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The size asked for.
        n: u64,
        /// The largest size allowed.
        limit: u32,
        /// What has that limit, such as "backtracking".
        what: &'static str,
    },
    /// A square is off the board.
    #[error(
        "square {},{} is off the {n}×{n} board, whose rows and columns count from 0",
        .square.0, .square.1
    )]
    #[non_exhaustive]
    OffBoard {
        /// The square.
        square: (u32, u32),
        /// The size of the board.
        n: u32,
    },
    /// No square of the board lies on a diagonal.
    #[error("no square of the {n}×{n} board has {rule} = {value}")]
    #[non_exhaustive]
    NoSuchDiagonal {
        /// "row + column" or "row - column".
        rule: &'static str,
        /// The value asked for.
        value: i64,
        /// The size of the board.
        n: u32,
    },
}

/// Refuses a size above `limit`.
pub(super) fn at_most(n: u32, limit: u32, what: &'static str) -> Result<(), Error> {
    if n > limit {
        let n = n.into();
        return Err(Error::TooLarge { n, limit, what });
    }
    Ok(())
}
