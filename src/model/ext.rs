//! The methods that make adapters.

use super::{FilterMoves, Maximize, Minimize, Prune, Shuffled, Window};
use crate::{Number, Tree};

/// Adapters for any [`Tree`]. Each result is a tree too, fit for every strategy.
///
/// They take the tree by value. To keep it, adapt a reference: `(&tree).prune(…)`.
pub trait TreeExt: Tree + Sized {
    /// Makes only the moves for which `allowed(state, move)` is true.
    ///
    /// A refused move is never applied, and costs no step.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// let orders = PathTree::new(|_| 0..3, |path| path.len() == 3)
    ///     .filter_moves(|path, item| !path.contains(item));
    /// assert_eq!(DepthFirst::new().count(&orders), Count::Exact(6));
    /// ```
    fn filter_moves<F>(self, allowed: F) -> FilterMoves<Self, F>
    where
        F: Fn(&Self::State, &Self::Move) -> bool,
    {
        FilterMoves {
            tree: self,
            allowed,
        }
    }

    /// Treats each node for which `dead(state)` is true as a dead end, even if it is solved.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// let coins = PathTree::new(|_| [5, 2], |path| path.iter().sum::<u32>() == 9)
    ///     .prune(|path| path.iter().sum::<u32>() > 9);
    /// assert_eq!(DepthFirst::new().count(&coins), Count::Exact(3));
    /// ```
    fn prune<F: Fn(&Self::State) -> bool>(self, dead: F) -> Prune<Self, F> {
        Prune { tree: self, dead }
    }

    /// Makes the tree [`Bounded`](crate::Bounded), for branch and bound, best-first search or IDA*
    /// to find its cheapest solution.
    ///
    /// `cost(state)` is the cost of a solved node. `bound(state)` must be at most the cost of every
    /// solution at or below that node. The higher it is, the more is pruned.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // The fewest coins that make 6. A path already costs its length.
    /// let change = PathTree::new(|_| [4, 3, 1], |path| path.iter().sum::<u32>() == 6)
    ///     .prune(|path| path.iter().sum::<u32>() > 6)
    ///     .minimize(Vec::len, Vec::len);
    /// assert_eq!(BranchAndBound::new().optimize(&change), Optimum::Proved(vec![3, 3], 2));
    /// ```
    fn minimize<C, F, G>(self, cost: F, bound: G) -> Minimize<Self, F, G>
    where
        C: Ord + Clone + 'static,
        F: Fn(&Self::State) -> C,
        G: Fn(&Self::State) -> C,
    {
        Minimize {
            tree: self,
            cost,
            bound,
        }
    }

    /// Makes the tree [`Bounded`](crate::Bounded), for branch and bound to find its most valuable
    /// solution. The cost is a [`Gain`](crate::Gain), in which NaN is worse than every number.
    ///
    /// `value(state)` is the value of a solved node, as any primitive integer or float.
    /// `bound(state)` must be at least the value of every solution at or below that node, so it may
    /// be NaN only if all of those are. The lower it is, the more is pruned.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // Split 8 into parts of 2, 3 or 4 with the largest product.
    /// let sum = |parts: &[u32]| parts.iter().sum::<u32>();
    /// let product = |parts: &Vec<u32>| parts.iter().product::<u32>();
    /// let splits = PathTree::new(|_| 2..=4, |parts| sum(parts) == 8)
    ///     .prune(|parts| sum(parts) > 8)
    ///     // Each unit that is left can at most double the product.
    ///     .maximize(product, |parts| product(parts) << (8 - sum(parts)));
    /// assert_eq!(BranchAndBound::new().optimize(&splits), Optimum::Proved(vec![2, 3, 3], Gain(18)));
    /// ```
    fn maximize<N, F, G>(self, value: F, bound: G) -> Maximize<Self, F, G>
    where
        N: Number,
        F: Fn(&Self::State) -> N,
        G: Fn(&Self::State) -> N,
    {
        Maximize {
            tree: self,
            value,
            bound,
        }
    }

    /// Treats a node as a dead end if its `key` is that of one of its ancestors.
    ///
    /// This makes a graph with cycles a finite tree, of all the paths that don't cross themselves.
    /// There may be very many. To reach each state just once, search with
    /// [`Distinct`](crate::systematic::Distinct) or
    /// [`BreadthFirst`](crate::systematic::BreadthFirst) instead.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// let ring = NodeTree::new(0, |&n| [(n + 1) % 5, (n + 4) % 5], |&n| n == 2).acyclic(|&n| n);
    /// let routes: Vec<_> = Walk::new(ring).solutions().collect();
    /// assert_eq!(routes, [vec![0, 1, 2], vec![0, 4, 3, 2]]);
    /// ```
    #[cfg(feature = "std")]
    fn acyclic<K, F>(self, key: F) -> super::Acyclic<Self, F>
    where
        K: Eq + core::hash::Hash,
        F: Fn(&Self::State) -> K,
    {
        super::Acyclic { tree: self, key }
    }

    /// Tries each node's moves in an order that `seed` decides, so that the first solution is a
    /// random one. On a model of constraints, each value of the variable that a node decides has
    /// the same chance, or the weight that the model gives it.
    ///
    /// **The solutions are not equally likely:** one with few others near it comes up more often.
    ///
    /// It draws up to 1,024 moves at a time and shuffles those, so endless moves work too. A budget
    /// cannot interrupt that draw. If moves are slow to make, set a smaller
    /// [window](Shuffled::with_window).
    ///
    /// ```
    /// use backtrail::{prelude::*, queens::Queens};
    ///
    /// let queens = Queens::new(12)?;
    /// let solve = |seed| DepthFirst::new().solve(&(&queens).shuffled(seed));
    /// assert_eq!(solve(1), solve(1));
    /// assert_ne!(solve(1), solve(2));
    /// # Ok::<(), backtrail::queens::Error>(())
    /// ```
    fn shuffled(self, seed: u64) -> Shuffled<Self> {
        Shuffled::new(self, seed, Window::default())
    }
}

impl<P: Tree> TreeExt for P {}
