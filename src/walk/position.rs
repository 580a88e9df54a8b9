//! A walk's remaining work as plain numbers: the unit of checkpoints, shards and stolen work.

use alloc::vec::Vec;

use super::{Children, Phase, Walk};
use crate::{Status, Stop, Tree};

/// Work that is still to be done. It names no state, so it can cross threads and processes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The index of the move taken at each depth, refused moves counted.
    pub(crate) path: Vec<u64>,
    /// The work ends on leaving the ancestor at this depth, which is at most `path.len()`.
    pub(crate) floor: usize,
    pub(crate) next: Next,
}

/// Where the work begins, at the node that a [`Position`]'s path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Next {
    /// With entering it.
    Node,
    /// With entering it, but its children are not part of the work.
    NodeAlone,
    /// With its move of this index, if it has that many. The node itself was reported.
    Child(u64),
}

impl Position {
    /// The node at `path`, and nothing beside or above it.
    pub(crate) fn only(path: Vec<u64>, next: Next) -> Self {
        Self {
            floor: path.len(),
            path,
            next,
        }
    }
}

/// A part of the tree, where each node shares its part equally among its children. `None` stands
/// for a part that is unknown, because a node does not know its number of moves.
pub(crate) type Share = Option<u64>;

/// The share of the root.
const WHOLE: u64 = 1 << 62;

/// Moves that a replay skips between two calls to its `tick`.
const SKIP_STRIDE: u64 = 64;

impl<I: Iterator> Children<I> {
    fn may_have_more(&self) -> bool {
        self.moves.size_hint().1 != Some(0)
    }

    /// The share of each child, and of all that remain, given their parent's.
    fn shares(&self, parent: u64) -> Option<(u64, u64)> {
        let (left, at_most) = self.moves.size_hint();
        let left = (at_most == Some(left)).then_some(left as u64)?;
        let each = parent / self.drawn.saturating_add(left).max(1);
        Some((each, each * left))
    }
}

impl<P: Tree> Walk<P> {
    /// The index of each move on the path.
    pub(crate) fn indices(&self) -> Vec<u64> {
        self.indices_to(self.frames.len())
    }

    fn indices_to(&self, depth: usize) -> Vec<u64> {
        let ancestors = self.frames.iter().take(depth);
        ancestors.map(|frame| frame.rest.drawn - 1).collect()
    }

    /// All that this walk has left to do.
    pub(crate) fn position(&self) -> Option<Position> {
        let mut path = self.indices();
        let next = match &self.phase {
            Phase::Before { alone: false } => Next::Node,
            Phase::Before { alone: true } => Next::NodeAlone,
            Phase::Entered => Next::Child(0),
            Phase::Among(rest) => Next::Child(rest.drawn),
            Phase::Leaving | Phase::Left if path.len() > self.floor => Next::Child(path.pop()? + 1),
            Phase::Leaving | Phase::Left | Phase::Done | Phase::Broken => return None,
        };
        Some(Position {
            path,
            floor: self.floor,
            next,
        })
    }

    /// The share of the tree that this walk has left to do.
    pub(crate) fn share_left(&self) -> Share {
        if self.is_done() {
            return Some(0);
        }
        let (mut node, mut total) = (WHOLE, 0);
        for (depth, frame) in self.frames.iter().enumerate() {
            if node == 0 {
                return Some(total);
            }
            let (each, rest) = frame.rest.shares(node)?;
            node = each;
            if depth >= self.floor {
                total += rest;
            }
        }
        Some(match &self.phase {
            Phase::Before { alone: false } | Phase::Entered => total + node,
            Phase::Among(rest) => total + rest.shares(node)?.1,
            _ => total,
        })
    }

    /// The share of the current node.
    pub(crate) fn share_here(&self) -> Share {
        let mut ancestors = self.frames.iter();
        ancestors.try_fold(WHOLE, |node, frame| Some(frame.rest.shares(node)?.0))
    }

    /// Gives up the remaining siblings of the shallowest ancestor that may have any: likely the
    /// largest piece of work there is.
    #[cfg(feature = "parallel")]
    pub(crate) fn split(&mut self) -> Option<Position> {
        let depth = (self.floor..self.frames.len())
            .find(|&depth| self.frames[depth].rest.may_have_more())?;
        self.floor = depth + 1;
        let next = Next::Child(self.frames[depth].rest.drawn);
        Some(Position::only(self.indices_to(depth), next))
    }

    /// Moves down to the next child without entering it, so that even a walk among nothing but
    /// leaves has siblings to [`split`](Self::split) off.
    #[cfg(feature = "parallel")]
    pub(crate) fn approach_child(&mut self) {
        self.phase = match core::mem::replace(&mut self.phase, Phase::Broken) {
            Phase::Among(mut rest) => match rest.moves.next() {
                Some(choice) => {
                    rest.drawn += 1;
                    if self.problem.allows(&self.state, &choice) {
                        self.descend(rest, choice);
                        Phase::Before { alone: false }
                    } else {
                        Phase::Among(rest)
                    }
                }
                None => Phase::Leaving,
            },
            phase => phase,
        };
    }

    /// Makes the current node unreported again.
    #[cfg(feature = "parallel")]
    pub(crate) fn unenter(&mut self) {
        let alone = !matches!(self.phase, Phase::Entered);
        self.phase = Phase::Before { alone };
        self.steps -= 1;
    }

    /// Replays `position` from the root, calling `tick` as it goes. Returns false if the tree has
    /// no such place. Unless it returns true, the walk is of no use until it seeks again.
    pub(crate) fn seek(
        &mut self,
        position: &Position,
        mut tick: impl FnMut() -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        self.restart();
        self.floor = position.floor;
        self.phase = Phase::Broken;
        for &index in &position.path {
            let Some(mut rest) = self.children_from(index, &mut tick)? else {
                return Ok(false);
            };
            let allowed = |choice: &P::Move| self.problem.allows(&self.state, choice);
            let Some(choice) = rest.moves.next().filter(allowed) else {
                return Ok(false);
            };
            rest.drawn += 1;
            self.descend(rest, choice);
        }
        self.phase = match position.next {
            Next::Node => Phase::Before { alone: false },
            Next::NodeAlone => Phase::Before { alone: true },
            Next::Child(index) => match self.children_from(index, &mut tick)? {
                Some(rest) => Phase::Among(rest),
                None => return Ok(false),
            },
        };
        Ok(true)
    }

    /// The current node's moves from `index` on, if it has at least `index`.
    fn children_from(
        &self,
        index: u64,
        tick: &mut impl FnMut() -> Result<(), Stop>,
    ) -> Result<Option<Children<P::Moves>>, Stop> {
        tick()?;
        if self.status() == Status::Dead {
            return Ok(None);
        }
        let mut rest = self.children();
        while rest.drawn < index {
            tick()?;
            let stride = SKIP_STRIDE.min(index - rest.drawn);
            if rest.moves.nth(stride as usize - 1).is_none() {
                return Ok(None);
            }
            rest.drawn += stride;
        }
        Ok(Some(rest))
    }

    /// Ends the walk where it stands.
    pub(crate) fn abandon(&mut self) {
        self.phase = Phase::Done;
    }
}
