//! Lazy iterators over a walk.

use core::iter::FusedIterator;

use super::{Event, Visit, Walk};
use crate::{Budget, Status, Tree};

/// A node, as the iterators hand it out. For its state or its whole path, use
/// [`Walk::map_nodes`], or ask the iterator for its walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Node<M> {
    /// How many moves it is from the root.
    pub depth: usize,
    /// What the problem says of it.
    pub status: Status,
    /// The move that led to it. The root has none.
    pub last_move: Option<M>,
}

impl<P: Tree> Walk<P> {
    /// Every solution, in depth-first order, each found only when it is asked for.
    pub fn solutions(self) -> Solutions<P> {
        Solutions { walk: self }
    }

    /// Every node, parents before children, each made only when it is asked for.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // An endless binary tree, pruned from outside.
    /// let mut nodes = Walk::new(NodeTree::new(1, |&n| [2 * n, 2 * n + 1], |_| false)).nodes();
    /// let mut seen = Vec::new();
    /// while let Some(node) = nodes.next() {
    ///     seen.push(*nodes.walk().state());
    ///     if node.depth == 2 {
    ///         nodes.skip_children();
    ///     }
    /// }
    /// assert_eq!(seen, [1, 2, 4, 5, 3, 6, 7]);
    /// ```
    pub fn nodes(self) -> Nodes<P> {
        Nodes { walk: self }
    }

    /// What `look` makes of the walk at every node. It may also prune, with
    /// [`skip_children`](Self::skip_children).
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// let words = PathTree::new(|_| ['a', 'b'], |_| false);
    /// let first: Vec<String> = Walk::new(words)
    ///     .map_nodes(|walk| walk.path().iter().collect())
    ///     .take(3)
    ///     .collect();
    /// assert_eq!(first, ["", "a", "aa"]);
    /// ```
    pub fn map_nodes<T, F: FnMut(&mut Self) -> T>(self, look: F) -> MapNodes<P, F> {
        MapNodes { walk: self, look }
    }

    /// Every node twice: on entering it and on leaving it.
    pub fn events(self) -> Events<P> {
        Events { walk: self }
    }

    /// Walks on until it has entered a node whose status is `wanted`.
    fn pause_at(&mut self, wanted: impl Fn(Status) -> bool) -> Option<Status> {
        let mut last = Status::Open;
        let outcome = self.run(&mut Budget::unlimited(), |node| {
            if !wanted(node.status) {
                return Visit::Descend;
            }
            last = node.status;
            Visit::Pause
        });
        outcome.found().map(|()| last)
    }

    fn node(&self, status: Status) -> Node<P::Move> {
        Node {
            depth: self.depth(),
            status,
            last_move: self.path.last().cloned(),
        }
    }
}

macro_rules! walk_iterator {
    ($(#[$doc:meta])* $name:ident, $item:ty, |$walk:ident| $next:expr) => {
        $(#[$doc])*
        #[derive(Debug)]
        #[must_use = "iterators are lazy"]
        pub struct $name<P: Tree> {
            walk: Walk<P>,
        }

        impl<P: Tree> $name<P> {
            /// The walk, standing at the node of the latest item.
            pub fn walk(&self) -> &Walk<P> {
                &self.walk
            }

            /// Skips what remains below the node of the latest item.
            pub fn skip_children(&mut self) {
                self.walk.skip_children();
            }
        }

        impl<P: Tree> Iterator for $name<P> {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                let $walk = &mut self.walk;
                $next
            }
        }

        impl<P: Tree> FusedIterator for $name<P> {}
    };
}

walk_iterator!(
    /// The iterator of [`Walk::solutions`].
    Solutions,
    P::Solution,
    |walk| walk
        .pause_at(|status| status == Status::Solved)
        .map(|_| walk.known_solution())
);

walk_iterator!(
    /// The iterator of [`Walk::nodes`].
    Nodes,
    Node<P::Move>,
    |walk| walk.pause_at(|_| true).map(|status| walk.node(status))
);

walk_iterator!(
    /// The iterator of [`Walk::events`].
    Events,
    (Event, Node<P::Move>),
    |walk| walk
        .next_event()
        .map(|event| (event, walk.node(walk.status())))
);

/// The iterator of [`Walk::map_nodes`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct MapNodes<P: Tree, F> {
    walk: Walk<P>,
    look: F,
}

impl<P: Tree, T, F: FnMut(&mut Walk<P>) -> T> Iterator for MapNodes<P, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.walk.pause_at(|_| true)?;
        Some((self.look)(&mut self.walk))
    }
}
