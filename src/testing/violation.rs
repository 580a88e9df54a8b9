//! What a failed check reports.

use alloc::{string::String, vec::Vec};
use core::fmt;

use super::Law;

/// One call that changes a state, an assignment or a candidate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A move was made in a tree.
    #[non_exhaustive]
    Apply {
        /// Its place among the node's moves, from 0, with refused moves counted.
        index: usize,
        /// The move, as `Debug` shows it.
        choice: String,
    },
    /// The latest move was taken back.
    Undo,
    /// A blank assignment was initialized.
    #[non_exhaustive]
    Start {
        /// The first value of each variable.
        values: Vec<u32>,
        /// Whether [`initial_value`](crate::Repair::initial_value) was called before each, with
        /// one `Random` made from the check's seed.
        asked: bool,
    },
    /// A variable was given a value.
    #[non_exhaustive]
    Assign {
        /// The variable.
        variable: u32,
        /// Its new value.
        value: u32,
    },
    /// A neighborhood made its [`initial`](crate::Neighborhood::initial) candidate.
    #[non_exhaustive]
    Initial {
        /// The seed of the `Random` that it was given.
        seed: u64,
    },
    /// A change to a candidate was priced.
    #[non_exhaustive]
    Change {
        /// The change, as `Debug` shows it.
        change: String,
        /// Whether it was also applied.
        applied: bool,
    },
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Apply { choice, .. } => write!(f, "apply {choice}"),
            Self::Undo => f.write_str("undo"),
            Self::Start { values, asked } => {
                let note = if *asked { " (with initial_value)" } else { "" };
                write!(f, "start from {values:?}{note}")
            }
            Self::Assign { variable, value } => write!(f, "assign {value} to variable {variable}"),
            Self::Initial { seed } => write!(f, "start from seed {seed}"),
            Self::Change { change, applied } => {
                write!(f, "{} {change}", if *applied { "apply" } else { "price" })
            }
        }
    }
}

/// A broken [`Law`], with the calls that show it.
///
/// `Debug` prints the same text as `Display`, so that `unwrap` and `?` in a test are readable:
///
/// ```text
/// broken law: undo restores the state
///   the status is Solved, but was Open before the move
///   a shortest sequence: apply 1, apply 2, undo
/// ```
///
/// Its parts can also be read as values:
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::testing::{Action, Law, TreeLaws};
///
/// // The bound is 5 everywhere, but the solution "b" costs 1.
/// let letters = PathTree::new(|_| ['a', 'b'], |path| path == ['b'])
///     .filter_moves(|path, _| path.is_empty())
///     .minimize(Vec::len, |_| 5);
/// let violation = TreeLaws::new(&letters).check_bounded().unwrap_err();
/// assert_eq!(violation.law(), Law::BoundBelowCost);
/// assert!(matches!(violation.actions(), [Action::Apply { index: 1, .. }]));
/// assert!(violation.is_shortest());
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Violation {
    pub(super) law: Law,
    pub(super) detail: String,
    pub(super) actions: Vec<Action>,
    pub(super) shortest: bool,
}

impl Violation {
    /// One that no sequence of actions shows.
    pub(super) fn new(law: Law, detail: String) -> Self {
        Self {
            law,
            detail,
            actions: Vec::new(),
            shortest: false,
        }
    }

    /// The law that was broken.
    pub fn law(&self) -> Law {
        self.law
    }

    /// What to do, from a fresh root or a blank assignment, to see it broken. For
    /// [`Law::Agreement`] it is the path to a solution, or empty if none is known.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Whether every shorter sequence is known to keep the law. If not, the limits ended the search
    /// for one, and this is only the shortest of those examined.
    ///
    /// Each shorter sequence is tried once, so one on which the model fails only by chance may be
    /// missed.
    pub fn is_shortest(&self) -> bool {
        self.shortest
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "broken law: {}\n  {}", self.law, self.detail)?;
        match (self.actions.split_first(), self.shortest) {
            (None, true) => f.write_str("\n  before any move"),
            (None, false) => Ok(()),
            (Some((first, rest)), shortest) => {
                let title = match shortest {
                    true => "a shortest sequence",
                    false => "the shortest sequence among those examined",
                };
                write!(f, "\n  {title}: {first}")?;
                rest.iter().try_for_each(|action| write!(f, ", {action}"))
            }
        }
    }
}

impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Violation {}
