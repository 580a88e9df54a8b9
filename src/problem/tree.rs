//! Problems that are solved by making moves and taking them back.

use super::Problem;

/// What a node of a [`Tree`] is.
///
/// ```
/// use backtrail::prelude::*;
///
/// let tree = NodeTree::new(0, |&n| [n + 1], |&n| n == 1).prune(|&n| n == 2);
/// let statuses: Vec<_> = Walk::new(tree).nodes().map(|node| node.status).collect();
/// assert_eq!(statuses, [Status::Open, Status::Solved, Status::Dead]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Not a solution, but there may be one below.
    Open,
    /// A solution. Its children, if it has any, are searched too.
    Solved,
    /// No solution here or below. Its moves are never asked for.
    Dead,
}

/// A problem that is solved by making moves on one state and taking them back.
///
/// A walk keeps a single state, so nothing here asks it for `Clone`, `Eq` or `Hash`. Two laws make
/// threads, checkpoints and restarts work: `undo` restores what `apply` changed, and the same path
/// from the root always gives the same moves in the same order.
///
/// ```
/// use backtrail::prelude::*;
///
/// /// Ways to climb so many stairs, one or two at a time.
/// struct Stairs(u32);
///
/// impl Problem for Stairs {
///     type Solution = Vec<u32>;
/// }
///
/// impl Tree for Stairs {
///     type State = u32; // stairs left
///     type Move = u32;
///     type Moves = std::ops::RangeInclusive<u32>;
///     type Undo = u32;
///
///     fn root(&self) -> u32 {
///         self.0
///     }
///     fn status(&self, &left: &u32) -> Status {
///         if left == 0 { Status::Solved } else { Status::Open }
///     }
///     fn moves(&self, &left: &u32) -> Self::Moves {
///         1..=left.min(2)
///     }
///     fn apply(&self, left: &mut u32, &stride: &u32) -> u32 {
///         *left -= stride;
///         stride
///     }
///     fn undo(&self, left: &mut u32, stride: u32) {
///         *left += stride;
///     }
///     fn solution(&self, _: &u32, path: &[u32]) -> Vec<u32> {
///         path.to_vec()
///     }
/// }
///
/// assert_eq!(DepthFirst::new().solve(&Stairs(3)), Outcome::Found(vec![1, 1, 1]));
/// assert_eq!(DepthFirst::new().count(&Stairs(10)), Count::Exact(89));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Tree`, which systematic search needs",
    note = "make one from closures with `PathTree` or `NodeTree`, or implement `Tree`"
)]
pub trait Tree: Problem {
    /// The one value that moves change.
    type State;
    /// A way from a node to one of its children.
    type Move: Clone;
    /// A node's moves, drawn one at a time as they are needed. It borrows neither the problem nor
    /// the state, and may be endless. An exact `size_hint` lets a search report its progress.
    type Moves: Iterator<Item = Self::Move>;
    /// What it takes to take a move back.
    type Undo;

    /// The state before any move. It may itself be a solution.
    fn root(&self) -> Self::State;

    /// Whether this node is a solution, a dead end or neither.
    fn status(&self, state: &Self::State) -> Status;

    /// The moves from this node, in the order to try them.
    fn moves(&self, state: &Self::State) -> Self::Moves;

    /// Refuses a move before it is made. `Moves` cannot look at the state, but this can, so offer a
    /// plain range there and filter it here.
    #[inline]
    fn allows(&self, state: &Self::State, choice: &Self::Move) -> bool {
        let _ = (state, choice);
        true
    }

    /// Makes a move.
    fn apply(&self, state: &mut Self::State, choice: &Self::Move) -> Self::Undo;

    /// Takes back the latest move.
    fn undo(&self, state: &mut Self::State, undo: Self::Undo);

    /// Builds the solution at a solved node, which `path` leads to. Counting never calls it.
    fn solution(&self, state: &Self::State, path: &[Self::Move]) -> Self::Solution;

    /// A hint for speed, which changes no result. If the other methods all begin with one test of
    /// the state that never changes, such as "does the board fit in a word?", make that test here
    /// too. The walk is then compiled once for each answer, with the test taken out of its loop.
    #[inline(always)]
    fn is_fast_path(&self, state: &Self::State) -> bool {
        let _ = state;
        false
    }

    /// The number of a node's first move. The others follow on from it. Most trees leave it at 0.
    ///
    /// Threads and checkpoints keep a path as the numbers of its moves, and replay it later. A tree
    /// that takes [note of the cost to beat](crate::Bounded::note_cost_to_beat) may offer other
    /// moves by then. So it spells out each node's decision in this number, which is then never 0
    /// and stays the same as moves are drawn, and reads it back in
    /// [`numbered_moves`](Self::numbered_moves).
    #[inline(always)]
    fn first_move_number(&self, moves: &Self::Moves) -> u64 {
        let _ = moves;
        0
    }

    /// All of a node's moves, from the first, given the number of one of them or the number after
    /// the last. It is `None` if the tree gives out no such number. A replay calls this in place of
    /// [`moves`](Self::moves), except for the number 0.
    #[inline]
    fn numbered_moves(&self, state: &Self::State, number: u64) -> Option<Self::Moves> {
        let _ = number;
        Some(self.moves(state))
    }

    /// A hash of all that the problem states, if it can tell. A checkpoint stores it, and a tree
    /// with another refuses that checkpoint. It must be the same in every process.
    fn digest(&self) -> Option<u64> {
        None
    }

    /// Whether two paths can lead to equal states. If not, remembering whole states is in vain.
    fn states_can_repeat(&self) -> bool {
        true
    }

    /// Lets `shuffled` draw a value fairly where a node's two moves split the values unevenly. It
    /// will try the move at index `seed % 2` first. This is not part of the API.
    #[doc(hidden)]
    #[inline]
    fn drawn_moves(&self, state: &Self::State, seed: u64) -> Option<Self::Moves> {
        let _ = (state, seed);
        None
    }

    /// Turns `drawn_moves` off for this root, as checkpoints of format 1 were made without it.
    /// Returns whether the tree is shuffled. This is not part of the API.
    #[doc(hidden)]
    fn keep_first_order(&self, root: &mut Self::State) -> bool {
        let _ = root;
        false
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Tree + ?Sized> Tree for &P {
    type State = P::State;
    type Move = P::Move;
    type Moves = P::Moves;
    type Undo = P::Undo;

    forward! { to **self;
        fn root(&self) -> P::State;
        fn status(&self, state: &P::State) -> Status;
        fn moves(&self, state: &P::State) -> P::Moves;
        fn allows(&self, state: &P::State, choice: &P::Move) -> bool;
        fn apply(&self, state: &mut P::State, choice: &P::Move) -> P::Undo;
        fn undo(&self, state: &mut P::State, undo: P::Undo);
        fn solution(&self, state: &P::State, path: &[P::Move]) -> P::Solution;
        fn is_fast_path(&self, state: &P::State) -> bool;
        fn first_move_number(&self, moves: &P::Moves) -> u64;
        fn numbered_moves(&self, state: &P::State, number: u64) -> Option<P::Moves>;
        fn digest(&self) -> Option<u64>;
        fn states_can_repeat(&self) -> bool;
        fn drawn_moves(&self, state: &P::State, seed: u64) -> Option<P::Moves>;
        fn keep_first_order(&self, root: &mut P::State) -> bool;
    }
}
