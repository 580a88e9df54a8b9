//! The moves of a model's tree, and their names.
//!
//! A checkpoint, or work that a thread hands over, is a path of numbers. Were those the indexes of
//! moves, a replay would have to choose each variable again, and under another cost to beat would
//! choose another. So each number spells out its decision:
//!
//! ```text
//! 63        32 31        5 4    2 1     0
//! |  value    | variable  | kind | child |
//! ```
//!
//! A value that needs more bits has them in the state's *page*, which a move of its own sets first.
//! Stored checkpoints depend on this layout.

use crate::constraints::Var;
use crate::constraints::engine::{Branch, Test};

/// What the children of a node do. Only `Branch` has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Branch(Branch),
    /// Goes on with propagation that paused.
    Propagate,
    /// Likewise, but first runs the rules that cut short a creep of bounds.
    Shortcut,
    Page(i32),
    /// Fixes the cost, as the last move to a solution. The cost to beat may have fixed variables on
    /// the way, and with this move a replay that does not know it fixes them too.
    Close(i64),
}

/// A move in the tree of a [`BuiltModel`](crate::constraints::BuiltModel).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decision {
    pub(crate) choice: Choice,
    /// Whether it is the first child.
    pub(crate) holds: bool,
}

/// The moves of a node in the tree of a [`BuiltModel`](crate::constraints::BuiltModel).
#[derive(Clone, Debug)]
pub struct Decisions {
    choice: Choice,
    drawn: u8,
    count: u8,
}

impl Decisions {
    pub(crate) const NONE: Self = Self {
        choice: Choice::Propagate,
        drawn: 0,
        count: 0,
    };

    /// The moves of `choice`, or the move to its value's page if the state is on another.
    #[inline]
    pub(crate) fn new(choice: Choice, page: i32) -> Self {
        let needed = match choice {
            Choice::Branch(Branch { value, .. }) | Choice::Close(value) => {
                (value.wrapping_sub((value as i32).into()) >> 32) as i32
            }
            Choice::Propagate | Choice::Shortcut | Choice::Page(_) => page,
        };
        let choice = if needed == page {
            choice
        } else {
            Choice::Page(needed)
        };
        let count = 1 + u8::from(matches!(choice, Choice::Branch(_)));
        Self {
            choice,
            drawn: 0,
            count,
        }
    }

    pub(crate) fn name(&self) -> u64 {
        let (kind, var, value) = match self.choice {
            _ if self.count == 0 => return 0,
            Choice::Branch(Branch { var, test, value }) => (test as u32, var.number, value as i32),
            Choice::Propagate => (4, 0, 0),
            Choice::Shortcut => (4, 0, 1),
            Choice::Page(page) => (5, 0, page),
            Choice::Close(cost) => (6, 0, cost as i32),
        };
        u64::from(value as u32) << 32 | u64::from(var << 5 | kind << 2)
    }

    /// The moves whose name, plus the index of a child, is `entry`. `var` looks up a variable.
    pub(crate) fn named(
        entry: u64,
        page: i32,
        var: impl FnOnce(u32) -> Option<Var>,
    ) -> Option<Self> {
        let low = (entry >> 32) as i32;
        let value = (i64::from(page) << 32).wrapping_add(low.into());
        let branch =
            |test| var(entry as u32 >> 5).map(|var| Choice::Branch(Branch { var, test, value }));
        let choice = match entry >> 2 & 7 {
            1 => branch(Test::Equal)?,
            2 => branch(Test::AtMost)?,
            3 => branch(Test::AtLeast)?,
            4 if low == 1 => Choice::Shortcut,
            4 => Choice::Propagate,
            5 => Choice::Page(low),
            6 => Choice::Close(value),
            7 => branch(Test::Differs)?,
            _ => return None,
        };
        Some(Self::new(choice, page))
    }
}

impl Iterator for Decisions {
    type Item = Decision;

    #[inline]
    fn next(&mut self) -> Option<Decision> {
        (self.drawn < self.count).then(|| {
            self.drawn += 1;
            Decision {
                choice: self.choice,
                holds: self.drawn == 1,
            }
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::from(self.count - self.drawn);
        (left, Some(left))
    }
}
