//! The laws of [`Tree`] and [`Bounded`].

mod explore;
mod keys;
mod look;
mod probe;

use alloc::boxed::Box;
use core::fmt::Debug;

use super::referee::{Referee, Settings, settings};
use super::shortest::shorten;
use super::{Coverage, Law, Violation};
use crate::{Bounded, Tree};
use look::{Costs, Observer};

/// Checks a [`Tree`] against [`Law::Undo`], [`Law::Repeatable`] and [`Law::SizeHint`], and a
/// [`Bounded`] one against [`Law::BoundNeverFalls`] and [`Law::BoundBelowCost`] too.
///
/// It moves one state up and down the tree, as a search does, and compares the *looks* of nodes. A
/// node's look is its status, moves, `allows`, solution, bound and cost. Each node must look the
/// same as on a fresh root that took only the path to it, and the same again after each child.
///
/// The state needs no traits. Moves and solutions need `PartialEq` and `Debug`. A tree too large to
/// cover is sampled in three ways: in its own order, level by level, and by random dives.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::testing::{Law, TreeLaws};
///
/// let coins = PathTree::new(|_| [4, 3, 1], |path| path.iter().sum::<u32>() == 6)
///     .prune(|path| path.iter().sum::<u32>() > 6);
/// assert!(TreeLaws::new(&coins).comparing(Vec::clone).check()?.is_complete());
///
/// // This bound forgets that a solved path needs no further coin.
/// let fewest = coins.minimize(Vec::len, |path| path.len() + 1);
/// let violation = TreeLaws::new(&fewest).check_bounded().unwrap_err();
/// assert_eq!(violation.law(), Law::BoundBelowCost);
/// assert!(violation.to_string().ends_with("a shortest sequence: apply 3, apply 3"));
/// # Ok::<(), backtrail::testing::Violation>(())
/// ```
#[must_use = "nothing is checked until `check` is called"]
pub struct TreeLaws<'p, P: Tree, K = ()> {
    tree: &'p P,
    key: Key<'p, P::State, K>,
    judge: Key<'p, P::Solution, bool>,
    settings: Settings,
    max_depth: usize,
    max_moves: usize,
}

type Key<'p, S, K> = Box<dyn Fn(&S) -> K + 'p>;

impl<'p, P: Tree> TreeLaws<'p, P> {
    /// A check of `tree` with the default limits and seed 0.
    pub fn new(tree: &'p P) -> Self {
        Self {
            tree,
            key: Box::new(|_| ()),
            judge: Box::new(|_| true),
            settings: Settings::default(),
            max_depth: 4096,
            max_moves: 1024,
        }
    }

    /// Adds `key(state)` to a node's look, which catches a bad `undo` before it has any effect.
    ///
    /// `Clone::clone` compares whole states. Leave out what may rightly differ, such as a cache.
    pub fn comparing<K>(self, key: impl Fn(&P::State) -> K + 'p) -> TreeLaws<'p, P, K> {
        TreeLaws {
            tree: self.tree,
            key: Box::new(key),
            judge: self.judge,
            settings: self.settings,
            max_depth: self.max_depth,
            max_moves: self.max_moves,
        }
    }
}

impl<'p, P: Tree, K> TreeLaws<'p, P, K> {
    /// Checks [`Law::Solved`] too: `judge` must accept every solution that the check comes to.
    ///
    /// A tree can keep all the other laws and still describe the wrong problem.
    ///
    /// ```
    /// use backtrail::prelude::*;
    /// use backtrail::testing::{Law, TreeLaws};
    ///
    /// // Two dice, with one face too many.
    /// let faces = |path: &[u32]| if path.len() < 2 { 1..8 } else { 0..0 };
    /// let eights = PathTree::new(faces, |path| path.iter().sum::<u32>() == 8);
    /// assert!(TreeLaws::new(&eights).check().is_ok());
    ///
    /// let laws = TreeLaws::new(&eights).with_judge(|dice| dice.iter().all(|&die| die <= 6));
    /// assert_eq!(laws.check().unwrap_err().law(), Law::Solved);
    /// ```
    pub fn with_judge(mut self, judge: impl Fn(&P::Solution) -> bool + 'p) -> Self {
        self.judge = Box::new(judge);
        self
    }

    /// Enters no node more than `depth` moves from the root, instead of 4,096.
    pub fn with_max_depth(mut self, depth: usize) -> Self {
        self.max_depth = depth;
        self
    }

    /// Looks at only the first so many moves of a node, instead of 1,024.
    pub fn with_max_moves(mut self, moves: usize) -> Self {
        self.max_moves = moves;
        self
    }

    settings!();
}

impl<P, K> TreeLaws<'_, P, K>
where
    P: Tree<Move: PartialEq + Debug, Solution: PartialEq + Debug>,
    K: PartialEq + Debug,
{
    /// Checks the laws of [`Tree`], and returns how much of the tree it saw.
    ///
    /// # Errors
    ///
    /// If a law is broken, or the model panics.
    pub fn check(&self) -> Result<Coverage, Violation> {
        self.run(Costs {
            bound: |_, _| (),
            cost: |_, _| (),
        })
    }

    /// As [`check`](Self::check), with the laws of [`Bounded`] as well.
    ///
    /// # Errors
    ///
    /// If a law is broken, or the model panics.
    pub fn check_bounded(&self) -> Result<Coverage, Violation>
    where
        P: Bounded<Cost: Debug>,
    {
        self.run(Costs {
            bound: P::bound,
            cost: P::cost,
        })
    }

    fn run<C: Ord + Clone + Debug>(&self, costs: Costs<P, C>) -> Result<Coverage, Violation> {
        let referee = &Referee::new(&self.settings);
        let observer = Observer {
            tree: self.tree,
            key: &*self.key,
            judge: &*self.judge,
            costs,
            referee,
            max_depth: self.max_depth,
            max_moves: self.max_moves,
        };
        match explore::explore(&observer) {
            Ok(complete) => Ok(referee.coverage(complete)),
            Err(failure) => Err(shorten(&observer, referee, failure)),
        }
    }
}

debug_as!([P: Tree, K] TreeLaws<'_, P, K>, |self| {
    settings: self.settings, max_depth: self.max_depth, max_moves: self.max_moves
});
