//! A tree from closures over the path of choices so far.

use alloc::vec::Vec;

use crate::{Problem, Status, Tree};

/// A [`Tree`] whose state and solution are the items chosen so far.
///
/// What `next` returns cannot borrow the path, so `|path| (0..8).filter(…path…)` does not compile.
/// Offer a plain range and add [`filter_moves`](super::TreeExt::filter_moves), which allocates
/// nothing. Collecting into a `Vec` works too, at the cost of an allocation for each node.
///
/// ```
/// use backtrail::prelude::*;
///
/// // Three different digits, in rising order, that add up to 23.
/// let digits = PathTree::new(|_| 1..=9, |path| path.len() == 3 && path.iter().sum::<u32>() == 23)
///     .filter_moves(|path, digit| path.len() < 3 && path.last() < Some(digit));
/// assert_eq!(DepthFirst::new().solve(&digits), Outcome::Found(vec![6, 8, 9]));
/// ```
///
/// A path is extended even after it is solved, so something must end it: above, `path.len() < 3`.
#[derive(Clone)]
#[must_use]
pub struct PathTree<T, N, S> {
    start: Vec<T>,
    next: N,
    solved: S,
}

impl<T, I, N, S> PathTree<T, N, S>
where
    T: Clone,
    I: IntoIterator<Item = T>,
    N: Fn(&[T]) -> I,
    S: Fn(&[T]) -> bool,
{
    /// A tree whose root is the empty path. `next` gives the items that may extend a path, and
    /// `solved` says whether a path is a solution.
    pub fn new(next: N, solved: S) -> Self {
        Self {
            start: Vec::new(),
            next,
            solved,
        }
    }

    /// As [`new`](Self::new), but every path begins with `first`.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // Ways to count down from 3 to 0, in steps of any size.
    /// let lower = |path: &[u32]| 0..path[path.len() - 1];
    /// let down = PathTree::starting_with(3, lower, |path| path.ends_with(&[0]));
    /// assert_eq!(DepthFirst::new().solve(&down), Outcome::Found(vec![3, 0]));
    /// assert_eq!(DepthFirst::new().count(&down), Count::Exact(4));
    /// ```
    pub fn starting_with(first: T, next: N, solved: S) -> Self {
        Self {
            start: alloc::vec![first],
            next,
            solved,
        }
    }
}

impl<T, N, S> Problem for PathTree<T, N, S> {
    type Solution = Vec<T>;
}

impl<T, I, N, S> Tree for PathTree<T, N, S>
where
    T: Clone,
    I: IntoIterator<Item = T>,
    N: Fn(&[T]) -> I,
    S: Fn(&[T]) -> bool,
{
    type State = Vec<T>;
    type Move = T;
    type Moves = I::IntoIter;
    type Undo = ();

    fn root(&self) -> Vec<T> {
        self.start.clone()
    }

    #[inline]
    fn status(&self, path: &Vec<T>) -> Status {
        if (self.solved)(path) {
            Status::Solved
        } else {
            Status::Open
        }
    }

    #[inline]
    fn moves(&self, path: &Vec<T>) -> I::IntoIter {
        (self.next)(path).into_iter()
    }

    #[inline]
    fn apply(&self, path: &mut Vec<T>, item: &T) {
        path.push(item.clone());
    }

    #[inline]
    fn undo(&self, path: &mut Vec<T>, (): ()) {
        path.pop();
    }

    fn states_can_repeat(&self) -> bool {
        false
    }

    fn solution(&self, path: &Vec<T>, _: &[T]) -> Vec<T> {
        path.clone()
    }
}

debug_as!([T: core::fmt::Debug, N, S] PathTree<T, N, S>, |self| { start: self.start });
