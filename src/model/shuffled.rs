//! A tree with its moves in a seeded order.

use alloc::vec::Vec;
use core::iter::Fuse;

use super::Annotated;
use super::forward::{forward_costs, forward_problem};
use crate::support::digest::{digest, mix};
use crate::{Bounded, ParameterError, Random, Status, Tree};

/// What SplitMix64 adds to its key for each number.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The tree of [`TreeExt::shuffled`](super::TreeExt::shuffled).
///
/// A node's order depends only on the seed and the path to it, so threads and checkpoints work.
#[derive(Clone)]
#[must_use]
pub struct Shuffled<P> {
    tree: P,
    root_key: u64,
    window: Window,
}

/// How many moves are drawn ahead and shuffled together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Window(usize);

impl Window {
    const MAX: usize = 1 << 20;

    pub(crate) fn new(moves: usize) -> Result<Self, ParameterError> {
        if !(1..=Self::MAX).contains(&moves) {
            let expected = format_args!("from 1 to {}", Self::MAX);
            return Err(ParameterError::new("the window", moves, expected));
        }
        Ok(Self(moves))
    }
}

impl Default for Window {
    fn default() -> Self {
        Self(1024)
    }
}

impl<P> Shuffled<P> {
    pub(crate) fn new(tree: P, seed: u64, window: Window) -> Self {
        let root_key = Random::new(seed).bits();
        Self {
            tree,
            root_key,
            window,
        }
    }

    /// Shuffles this many moves at a time, instead of 1,024. A small window stays close to the
    /// problem's own order, and a window of 1 keeps it.
    ///
    /// # Errors
    ///
    /// If `moves` is 0 or above 2²⁰.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // The root has endless children, and all are solutions. The first is from the first window.
    /// let numbers = NodeTree::new(0u32, |_| 1.., |&n| n > 0).shuffled(7).with_window(10)?;
    /// let path = DepthFirst::new().solve(&numbers).found().unwrap();
    /// assert!((1..=10).contains(&path[1]));
    /// # Ok::<(), backtrail::ParameterError>(())
    /// ```
    pub fn with_window(self, moves: usize) -> Result<Self, ParameterError> {
        let window = Window::new(moves)?;
        Ok(Self { window, ..self })
    }

    /// Changes to another order. Its key is drawn from the present key, so the seed decides it too.
    pub(crate) fn reshuffle(&mut self) {
        self.root_key = Random::new(self.root_key).bits();
    }
}

/// A move of a [`Shuffled`] tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShuffledMove<M> {
    choice: M,
    /// The seed for the order of the child's moves.
    child_key: u64,
}

impl<M> ShuffledMove<M> {
    /// The move of the tree that was shuffled.
    pub fn get(&self) -> &M {
        &self.choice
    }
}

/// The moves of a node of a [`Shuffled`] tree.
#[derive(Clone, Debug)]
pub struct ShuffledMoves<I, M> {
    moves: Fuse<I>,
    /// What is left of the current window.
    drawn: Vec<M>,
    window: Window,
    key: u64,
    first_number: u64,
}

impl<I, M> ShuffledMoves<I, M> {
    /// The next number from SplitMix64 (Steele, Lea and Flood, 2014). Each node has a generator of
    /// its own, and seeding a [`Random`] at every node would be too slow.
    fn random(&mut self) -> u64 {
        self.key = self.key.wrapping_add(GAMMA);
        mix(self.key)
    }
}

impl<I: Iterator<Item = M>, M> Iterator for ShuffledMoves<I, M> {
    type Item = ShuffledMove<M>;

    fn next(&mut self) -> Option<ShuffledMove<M>> {
        if self.drawn.is_empty() {
            self.drawn.extend(self.moves.by_ref().take(self.window.0));
        }
        let index = self.random().checked_rem(self.drawn.len() as u64)?;
        Some(ShuffledMove {
            choice: self.drawn.swap_remove(index as usize),
            child_key: self.random(),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((at_least, at_most), drawn) = (self.moves.size_hint(), self.drawn.len());
        let at_most = at_most.and_then(|left| left.checked_add(drawn));
        (at_least.saturating_add(drawn), at_most)
    }
}

impl<P: Tree> Shuffled<P> {
    /// The number that picks the first move of a node with this key.
    fn first_draw(&self, key: u64) -> Option<u64> {
        (self.window.0 > 1).then(|| mix(key.wrapping_add(GAMMA)))
    }

    fn shuffle(&self, moves: P::Moves, key: u64) -> ShuffledMoves<P::Moves, P::Move> {
        ShuffledMoves {
            first_number: self.tree.first_move_number(&moves),
            moves: moves.fuse(),
            drawn: Vec::new(),
            window: self.window,
            key,
        }
    }
}

forward_problem!(Shuffled<P>);

#[deny(clippy::missing_trait_methods)]
impl<P: Tree> Tree for Shuffled<P> {
    type State = Annotated<P::State, u64>;
    type Move = ShuffledMove<P::Move>;
    type Moves = ShuffledMoves<P::Moves, P::Move>;
    type Undo = (P::Undo, u64);

    fn root(&self) -> Self::State {
        Annotated {
            state: self.tree.root(),
            notes: self.root_key,
        }
    }

    fn status(&self, node: &Self::State) -> Status {
        self.tree.status(node)
    }

    fn moves(&self, node: &Self::State) -> Self::Moves {
        let drawn =
            (self.first_draw(node.notes)).and_then(|seed| self.tree.drawn_moves(node, seed));
        self.shuffle(drawn.unwrap_or_else(|| self.tree.moves(node)), node.notes)
    }

    fn allows(&self, node: &Self::State, shuffled: &Self::Move) -> bool {
        self.tree.allows(node, &shuffled.choice)
    }

    fn apply(&self, node: &mut Self::State, shuffled: &Self::Move) -> Self::Undo {
        let key = core::mem::replace(&mut node.notes, shuffled.child_key);
        (self.tree.apply(&mut node.state, &shuffled.choice), key)
    }

    fn undo(&self, node: &mut Self::State, (undo, key): Self::Undo) {
        node.notes = key;
        self.tree.undo(&mut node.state, undo);
    }

    fn solution(&self, node: &Self::State, path: &[Self::Move]) -> P::Solution {
        let path: Vec<_> = path.iter().map(|shuffled| shuffled.get().clone()).collect();
        self.tree.solution(node, &path)
    }

    fn first_move_number(&self, moves: &Self::Moves) -> u64 {
        moves.first_number
    }

    fn numbered_moves(&self, node: &Self::State, number: u64) -> Option<Self::Moves> {
        Some(self.shuffle(self.tree.numbered_moves(node, number)?, node.notes))
    }

    fn digest(&self) -> Option<u64> {
        Some(digest([
            self.tree.digest()?,
            self.root_key,
            self.window.0 as u64,
        ]))
    }

    fn drawn_moves(&self, node: &Self::State, seed: u64) -> Option<Self::Moves> {
        // If this shuffle swaps the two moves, the tree below must lead with the other one.
        let swap = self.first_draw(node.notes).unwrap_or(0) % 2;
        Some(self.shuffle(self.tree.drawn_moves(node, seed ^ swap)?, node.notes))
    }

    fn keep_first_order(&self, root: &mut Self::State) -> bool {
        self.tree.keep_first_order(&mut root.state);
        true
    }

    forward! { to self.tree;
        fn is_fast_path(&self, node: &Self::State) -> bool;
        fn states_can_repeat(&self) -> bool;
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Bounded> Bounded for Shuffled<P> {
    forward_costs!(state);
}
