//! A tree from closures over whole nodes.

use alloc::vec::Vec;
use core::{iter, mem};

use crate::{Problem, Status, Tree};

/// A [`Tree`] whose state is a node, and whose solution is the nodes from the root to a solved one.
///
/// Each child is cloned once, so keep nodes small, or implement `Tree` to change one state in
/// place. If a node can be reached again from itself, search with `BreadthFirst`, `BestFirst` or
/// `Distinct`, or add `acyclic`. Where moves have costs, keep the cost so far in the node.
///
/// ```
/// use backtrail::prelude::*;
///
/// // The fewest doublings and increments that lead from 1 to 10.
/// let numbers = NodeTree::new(1, |&n| [2 * n, n + 1], |&n| n == 10);
/// assert_eq!(Deepening::new().solve(&numbers), Outcome::Found(vec![1, 2, 4, 5, 10]));
/// ```
#[derive(Clone)]
#[must_use]
pub struct NodeTree<N, C, S> {
    root: N,
    children: C,
    solved: S,
}

impl<N, I, C, S> NodeTree<N, C, S>
where
    N: Clone,
    I: IntoIterator<Item = N>,
    C: Fn(&N) -> I,
    S: Fn(&N) -> bool,
{
    /// The tree under `root`. What `children` returns cannot borrow its argument.
    pub fn new(root: N, children: C, solved: S) -> Self {
        Self {
            root,
            children,
            solved,
        }
    }
}

impl<N, C, S> Problem for NodeTree<N, C, S> {
    type Solution = Vec<N>;
}

impl<N, I, C, S> Tree for NodeTree<N, C, S>
where
    N: Clone,
    I: IntoIterator<Item = N>,
    C: Fn(&N) -> I,
    S: Fn(&N) -> bool,
{
    type State = N;
    type Move = N;
    type Moves = I::IntoIter;
    type Undo = N;

    fn root(&self) -> N {
        self.root.clone()
    }

    #[inline]
    fn status(&self, node: &N) -> Status {
        if (self.solved)(node) {
            Status::Solved
        } else {
            Status::Open
        }
    }

    #[inline]
    fn moves(&self, node: &N) -> I::IntoIter {
        (self.children)(node).into_iter()
    }

    #[inline]
    fn apply(&self, node: &mut N, child: &N) -> N {
        mem::replace(node, child.clone())
    }

    #[inline]
    fn undo(&self, node: &mut N, parent: N) {
        *node = parent;
    }

    fn solution(&self, _: &N, path: &[N]) -> Vec<N> {
        iter::once(&self.root).chain(path).cloned().collect()
    }
}

debug_as!([N: core::fmt::Debug, C, S] NodeTree<N, C, S>, |self| { root: self.root });
