//! What a visitor of the fused loop is shown, and what it answers.

use crate::{Status, Tree};

/// What [`Walk::run`](super::Walk::run) should do with the node that it has just entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visit {
    /// Go on to its children, unless it is dead.
    Descend,
    /// Go on to its next sibling.
    SkipChildren,
    /// Skip its children and its remaining siblings.
    SkipSiblings,
    /// Return with this as the current node. The next call goes on to its children.
    Pause,
}

impl Visit {
    #[inline(always)]
    pub(crate) fn pause_if_solved<P: Tree>(node: Entered<'_, P>) -> Self {
        match node.status {
            Status::Solved => Self::Pause,
            Status::Open | Status::Dead => Self::Descend,
        }
    }
}

/// The node that [`Walk::run`](super::Walk::run) has just entered.
#[non_exhaustive]
pub struct Entered<'a, P: Tree> {
    /// The problem being walked.
    pub problem: &'a P,
    /// The state at the node.
    pub state: &'a P::State,
    /// What the problem says of it.
    pub status: Status,
    /// How many moves it is from the root.
    pub depth: usize,
}

debug_as!([P: Tree] Entered<'_, P>, |self| { status: self.status, depth: self.depth });
