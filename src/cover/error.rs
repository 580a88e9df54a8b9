//! What is wrong with a problem, or with its text.

use alloc::format;
use alloc::string::String;
use core::fmt::Debug;

use crate::support::cpu::Kernel;

/// A problem or a request that is refused. Names are in their `Debug` form.
///
/// ```
/// use backtrail::cover::{Builder, Error};
///
/// let error = Builder::new().primary(['a'])?.option("both", ['a', 'b']).unwrap_err();
/// assert!(matches!(error, Error::UnknownItem { .. }));
/// assert_eq!(error.to_string(), r#"option "both" has 'b', which is not one of the items"#);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two items have one name.
    #[error("there are two items named {item}")]
    #[non_exhaustive]
    DuplicateItem {
        /// The name.
        item: String,
    },
    /// The least number of times to cover an item is above the most.
    #[error("an item cannot be covered at least {least} times and at most {most}")]
    #[non_exhaustive]
    NoTimes {
        /// The least.
        least: u32,
        /// The most.
        most: u32,
    },
    /// An option has an item that was not added before it.
    #[error("option {option} has {item}, which is not one of the items")]
    #[non_exhaustive]
    UnknownItem {
        /// The option's name.
        option: String,
        /// The item's name.
        item: String,
    },
    /// An option has an item twice.
    #[error("option {option} has the item {item} twice")]
    #[non_exhaustive]
    ItemTwice {
        /// The option's name.
        option: String,
        /// The item's name.
        item: String,
    },
    /// An option gives a color to a primary item.
    #[error("option {option} colors the primary item {item}, but only secondary items take colors")]
    #[non_exhaustive]
    ColoredPrimary {
        /// The option's name.
        option: String,
        /// The item's name.
        item: String,
    },
    /// A name to give in advance belongs to no option, or to several.
    #[error("cannot give {option}: {found} options have that name, but exactly one must")]
    #[non_exhaustive]
    NotOneOption {
        /// The name.
        option: String,
        /// How many options have it.
        found: usize,
    },
    /// The items, the options and the items in the options are more than 10⁹ together.
    #[error("the items, the options and the items in them are more than the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The most that there may be.
        limit: usize,
    },
    /// The tables would not fit in memory.
    #[error("the tables need up to {needed} bytes of memory, but {}", shortfall(*.limit))]
    #[non_exhaustive]
    OutOfMemory {
        /// The most bytes that they would take.
        needed: u64,
        /// The bytes that may be used, or `None` if it was the allocator that refused.
        limit: Option<u64>,
    },
    /// This CPU lacks the instructions that a kernel needs.
    #[error("this CPU cannot run the {kernel} kernel: choose auto or portable")]
    #[non_exhaustive]
    KernelUnavailable {
        /// The kernel asked for.
        kernel: Kernel,
    },
    /// The text format cannot say this problem.
    #[error("cannot write the problem as text: {cause}")]
    #[non_exhaustive]
    Unwritable {
        /// What stands in the way.
        cause: String,
    },
}

fn shortfall(limit: Option<u64>) -> String {
    match limit {
        Some(limit) => format!("only {limit} may be used"),
        None => "the system refuses that much".into(),
    }
}

/// A name for a message. A file of another kind may have words of any length, so it is cut short.
pub(super) fn shown(name: impl Debug) -> String {
    let name = format!("{name:?}");
    match name.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    }
}
