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
    /// That ancestor's children from this index on are not part of the work.
    pub(crate) end: Option<u64>,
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
            end: None,
            path,
            next,
        }
    }
}

/// Moves that a replay skips between two calls to its `tick`.
const SKIP_STRIDE: u64 = 64;

impl<P: Tree> Walk<P> {
    /// The index of each move on the path.
    pub(crate) fn indices(&self) -> Vec<u64> {
        self.indices_to(self.frames.len())
    }

    pub(super) fn indices_to(&self, depth: usize) -> Vec<u64> {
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
            end: self.end,
            next,
        })
    }

    /// Replays `position` from the root, calling `tick` as it goes. Returns false if the tree has
    /// no such place. Unless it returns true, the walk is of no use until it seeks again.
    pub(crate) fn seek(
        &mut self,
        position: &Position,
        mut tick: impl FnMut() -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        self.restart();
        (self.floor, self.end) = (position.floor, position.end);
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
                None => Phase::Leaving,
            },
        };
        Ok(true)
    }

    /// As [`seek`](Self::seek), for a position that a walk of this tree has made or checked. That
    /// fails only if the tree's moves do not repeat. It heeds no budget: a search resumed in slices
    /// shorter than its replay would never get anywhere.
    pub(crate) fn go_to(&mut self, position: &Position) -> bool {
        self.seek(position, || Ok(())) == Ok(true)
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
