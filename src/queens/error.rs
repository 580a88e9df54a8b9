//! What can be wrong with a request about queens.

use alloc::string::String;
use core::fmt;

use crate::support::cpu::Kernel;

/// A board or a request that is refused.
///
/// ```
/// use backtrail::queens::{Error, Queens};
///
/// let error = Queens::new(8)?.place((8, 0)).unwrap_err();
/// assert!(matches!(error, Error::OffBoard { square: (8, 0), n: 8, .. }));
/// # Ok::<(), Error>(())
/// ```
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
    /// This version has no counting kernel of that name.
    #[error("this version has no kernel named {name:?}: choose auto, avx512, avx2 or portable")]
    #[non_exhaustive]
    NoSuchKernel {
        /// The name asked for.
        name: String,
    },
    /// This CPU lacks the instructions that a counting kernel needs.
    #[error("this CPU cannot run the {kernel} kernel: choose auto or portable")]
    #[non_exhaustive]
    KernelUnavailable {
        /// The kernel asked for.
        kernel: Kernel,
    },
    /// The work would not fit in memory.
    #[error("n = {n} needs up to {} of memory{}", Bytes(*.needed), Shortfall(*.threads, *.limit))]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the board.
        n: u32,
        /// The most bytes that all threads together would take.
        needed: u64,
        /// How many threads would share the work. Each takes an equal part of those bytes.
        threads: usize,
        /// The bytes that may be used, or `None` if it was the allocator that refused.
        limit: Option<u64>,
    },
    /// A number that was given as the count of all solutions cannot be that.
    #[error("{total} is not the number of solutions for n = {n}: it does not fit their symmetries")]
    #[non_exhaustive]
    WrongTotal {
        /// The size of the board.
        n: u32,
        /// The number given.
        total: u128,
    },
}

/// Displays in the largest decimal unit that suits.
struct Bytes(u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
        let bytes = self.0 as f64;
        match units.into_iter().find(|&(size, _)| bytes >= size) {
            Some((size, unit)) => write!(f, "{:.1} {unit}", bytes / size),
            None => write!(f, "{bytes} bytes"),
        }
    }
}

/// The end of the message of [`Error::OutOfMemory`], from its threads and its limit.
struct Shortfall(usize, Option<u64>);

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 > 1 {
            write!(f, " on {} threads", self.0)?;
        }
        match self.1 {
            Some(limit) => write!(f, ", but only {} may be used", Bytes(limit)),
            None => f.write_str(", and the system refused it"),
        }
    }
}

/// Refuses a size above `limit`.
pub(super) fn at_most(n: u32, limit: u32, what: &'static str) -> Result<(), Error> {
    if n > limit {
        let n = n.into();
        return Err(Error::TooLarge { n, limit, what });
    }
    Ok(())
}
