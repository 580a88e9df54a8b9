//! The stepping loop: one entry or exit a call.

use core::mem;

use super::{Phase, Walk};
use crate::Tree;

/// What a [`Walk`] just did with its current node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// It came to the node from its parent.
    Enter,
    /// It has finished with the node and all below it.
    Leave,
}

impl<P: Tree> Walk<P> {
    /// Moves on by one event, or returns `None` at the end. After either kind of event,
    /// [`state`](Self::state) and [`path`](Self::path) show the node that it is about.
    ///
    /// ```
    /// use backtrail::prelude::*;
    /// use backtrail::walk::Event::{Enter, Leave};
    ///
    /// let mut walk = Walk::new(NodeTree::new(1, |&n| 0..n, |_| false));
    /// let mut seen = Vec::new();
    /// while let Some(event) = walk.next_event() {
    ///     seen.push((event, *walk.state()));
    /// }
    /// assert_eq!(seen, [(Enter, 1), (Enter, 0), (Leave, 0), (Leave, 1)]);
    /// ```
    pub fn next_event(&mut self) -> Option<Event> {
        loop {
            match mem::replace(&mut self.phase, Phase::Broken) {
                Phase::Before { alone } => {
                    self.enter(alone);
                    return Some(Event::Enter);
                }
                Phase::Entered => self.phase = Phase::Among(self.children()),
                Phase::Among(rest) => {
                    self.draw(rest);
                }
                Phase::Leaving => {
                    self.phase = Phase::Left;
                    return Some(Event::Leave);
                }
                Phase::Left => self.ascend(),
                over @ (Phase::Done | Phase::Broken) => {
                    self.phase = over;
                    return None;
                }
            }
        }
    }
}
