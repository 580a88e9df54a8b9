//! The explicit stack under every systematic search, and lazy iterators over it.
//!
//! A [`Walk`] has two loops. [`Walk::run`] is fused, and as fast as a recursion.
//! [`Walk::next_event`] stops at every entry and exit, for animations and debugging. They share one
//! stack, so calls to them can be mixed.

mod events;
mod fused;
mod iter;
mod position;
mod replay;
mod run;
mod share;
mod slot;
#[cfg(feature = "parallel")]
mod split;
mod visit;

use alloc::vec::Vec;
use core::mem;

use crate::{Bounded, Stats, Status, Tree};

use replay::Target;
use slot::Slot;

pub use events::Event;
pub use iter::{Events, MapNodes, Node, Nodes, Solutions};
pub(crate) use position::{Next, Position};
pub(crate) use run::{Burst, Halt, REFUSALS_PER_STEP};
pub use visit::{Entered, Visit};

/// A depth-first cursor in a [`Tree`].
///
/// It takes memory in proportion to its depth, on the heap, and makes no child before it is needed.
/// It owns its problem, which may be a reference.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// // The tree has billions of solutions, but only three are looked for.
/// let first: Vec<_> = Walk::new(Queens::new(20)?).solutions().take(3).collect();
/// assert_eq!(first[0].columns()[..5], [0, 2, 4, 1, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a walk does nothing until it is moved on"]
pub struct Walk<P: Tree> {
    problem: P,
    state: Slot<P::State>,
    /// One for each ancestor of the current node, root first.
    frames: Vec<Frame<P>>,
    /// The move out of each of those ancestors.
    path: Vec<P::Move>,
    /// The fused loop's own stack. It is empty outside that loop, and kept for its capacity.
    trail: Vec<(Frame<P>, P::Move)>,
    phase: Phase<P::Moves>,
    /// The walk ends on leaving the node at this depth. What lies above is someone else's work.
    floor: usize,
    /// So are that node's children from this index on.
    end: Option<u64>,
    /// Where the walk must replay its way to before it goes on.
    target: Option<Target>,
    /// How many moves at the start of the path are as they were at the last `update_numbers`.
    unchanged: usize,
    /// Whether the state was told a cost to beat, which no `undo` takes back.
    has_cost_to_beat: bool,
    /// Whether each root is told to [keep its first order](Tree::keep_first_order).
    pub(crate) is_first_order: bool,
    steps: u64,
    /// Whether the model has lately refused over three quarters of its moves.
    refuses_most: bool,
    /// Moves refused since the last step.
    refused: u64,
}

struct Frame<P: Tree> {
    rest: Children<P::Moves>,
    undo: P::Undo,
}

/// The moves that a node has left.
struct Children<I> {
    moves: I,
    /// How many were drawn, refused ones included.
    drawn: u64,
}

impl<I> Children<I> {
    #[inline(always)]
    fn new(moves: I) -> Self {
        Self { moves, drawn: 0 }
    }
}

/// How far the walk has got with its current node.
enum Phase<I> {
    /// Not entered yet. If `alone`, its children are someone else's work.
    Before { alone: bool },
    /// Entered, with its moves not yet asked for.
    Entered,
    /// Part of the way through its children.
    Among(Children<I>),
    /// To be left next.
    Leaving,
    /// Reported as left, though the state still shows it.
    Left,
    /// The whole walk is over.
    Done,
    /// Stands in while the model's code runs, so a walk that outlives a panic claims no proof.
    Broken,
}

impl<P: Tree> Walk<P> {
    /// A walk that is about to enter the root.
    pub fn new(problem: P) -> Self {
        Self {
            state: Slot::new(problem.root()),
            problem,
            frames: Vec::new(),
            path: Vec::new(),
            trail: Vec::new(),
            phase: Phase::Before { alone: false },
            floor: 0,
            end: None,
            target: None,
            unchanged: 0,
            has_cost_to_beat: false,
            is_first_order: false,
            steps: 0,
            refuses_most: false,
            refused: 0,
        }
    }

    /// The problem being walked.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The state at the current node.
    pub fn state(&self) -> &P::State {
        &self.state
    }

    /// The moves from the root to the current node.
    pub fn path(&self) -> &[P::Move] {
        &self.path
    }

    /// How many moves the current node is from the root.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// Asks the problem what the current node is.
    pub fn status(&self) -> Status {
        self.problem.status(&self.state)
    }

    /// The solution at the current node, if it is one.
    pub fn solution(&self) -> Option<P::Solution> {
        (self.status() == Status::Solved).then(|| self.known_solution())
    }

    /// The solution at a node that the caller has seen to be solved.
    pub(crate) fn known_solution(&self) -> P::Solution {
        self.problem.solution(&self.state, &self.path)
    }

    /// As [`known_solution`](Self::known_solution), and counts it in `stats`.
    pub(crate) fn report(&self, stats: &mut Stats) -> P::Solution {
        stats.solutions += 1;
        self.known_solution()
    }

    /// `stats`, with this walk's steps.
    pub(crate) fn stats(&self, stats: Stats) -> Stats {
        let steps = self.steps;
        Stats { steps, ..stats }
    }

    /// How many nodes have been entered, the root included, over all restarts.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Enters no more children of the current node: the one that [`state`](Self::state) shows.
    pub fn skip_children(&mut self) {
        match &mut self.phase {
            Phase::Before { alone } => *alone = true,
            Phase::Entered | Phase::Among(_) => self.phase = Phase::Leaving,
            Phase::Leaving | Phase::Left | Phase::Done | Phase::Broken => {}
        }
    }

    /// Goes back to just before the root. The count of steps goes on.
    pub fn restart(&mut self) {
        // A walk that has not moved has the root's state already, which may be dear to make.
        let has_moved = !self.frames.is_empty() || !matches!(self.phase, Phase::Before { .. });
        if has_moved || self.has_cost_to_beat {
            *self.state = self.problem.root();
            self.has_cost_to_beat = false;
            if self.is_first_order {
                self.problem.keep_first_order(&mut self.state);
            }
        }
        self.frames.clear();
        self.path.clear();
        self.phase = Phase::Before { alone: false };
        (self.floor, self.end, self.target, self.unchanged) = (0, None, None, 0);
    }

    /// Chooses the order of moves. If that is a change, the walk begins again.
    pub(crate) fn set_first_order(&mut self, is_first_order: bool) {
        if mem::replace(&mut self.is_first_order, is_first_order) != is_first_order {
            self.restart_with(|_| {});
        }
    }

    /// A new walk, in the order of format 1 if that is asked for.
    pub(crate) fn in_order(problem: P, is_first_order: bool) -> Self {
        let mut walk = Self::new(problem);
        walk.set_first_order(is_first_order);
        walk
    }

    /// Changes the problem, and goes back to just before its new root.
    pub(crate) fn restart_with(&mut self, change: impl FnOnce(&mut P)) {
        change(&mut self.problem);
        self.phase = Phase::Done;
        self.restart();
    }

    /// Enters a node that the state already shows, and returns its status.
    fn enter(&mut self, alone: bool) -> Status {
        let status = self.status();
        self.steps += 1;
        self.phase = if alone || status == Status::Dead {
            Phase::Leaving
        } else {
            Phase::Entered
        };
        status
    }

    fn children(&self) -> Children<P::Moves> {
        Children::new(self.problem.moves(&self.state))
    }

    /// Makes a move that was drawn from `rest`.
    fn descend(&mut self, rest: Children<P::Moves>, choice: P::Move) {
        let undo = self.problem.apply(&mut self.state, &choice);
        self.frames.push(Frame { rest, undo });
        self.path.push(choice);
    }

    /// Draws one move from `rest` and makes it, without entering the child yet. Returns whether the
    /// move was refused instead.
    fn draw(&mut self, mut rest: Children<P::Moves>) -> bool {
        let ours = self.end_at(self.depth()).is_none_or(|end| rest.drawn < end);
        let Some(choice) = ours.then(|| rest.moves.next()).flatten() else {
            self.phase = Phase::Leaving;
            return false;
        };
        rest.drawn += 1;
        let refused = !self.problem.allows(&self.state, &choice);
        self.phase = if refused {
            Phase::Among(rest)
        } else {
            self.descend(rest, choice);
            Phase::Before { alone: false }
        };
        refused
    }

    /// Draws the current node's next move without making it, and says whether it is allowed.
    /// `None` means that the node has no more.
    pub(crate) fn probe_move(&mut self) -> Option<bool> {
        let mut rest = match mem::replace(&mut self.phase, Phase::Broken) {
            Phase::Entered => self.children(),
            Phase::Among(rest) => rest,
            other => {
                self.phase = other;
                return None;
            }
        };
        let choice = rest.moves.next();
        let allowed = choice.map(|choice| self.problem.allows(&self.state, &choice));
        rest.drawn += 1;
        self.phase = allowed.map_or(Phase::Leaving, |_| Phase::Among(rest));
        allowed
    }

    /// Where this walk's part of the children of its node at `depth` ends, if not with the last.
    fn end_at(&self, depth: usize) -> Option<u64> {
        self.end.filter(|_| depth == self.floor)
    }

    /// Backs up to the parent, or ends the walk at its floor.
    fn ascend(&mut self) {
        self.phase = if self.frames.len() > self.floor
            && let Some(Frame { rest, undo }) = self.frames.pop()
        {
            self.path.pop();
            self.unchanged = self.unchanged.min(self.depth());
            self.problem.undo(&mut self.state, undo);
            Phase::Among(rest)
        } else {
            Phase::Done
        };
    }
}

/// Gives a run the methods `state` and `path`, from the walk that the expression reaches.
macro_rules! shows_walk {
    ([$($generics:tt)*] $run:ty, |$this:ident| $walk:expr) => {
        impl<$($generics)*> $run {
            /// The state at the node where the search stands, for drawing it between calls.
            pub fn state(&$this) -> &P::State {
                $walk.state()
            }

            /// The moves from the root to that node.
            pub fn path(&$this) -> &[P::Move] {
                $walk.path()
            }
        }
    };
}

pub(crate) use shows_walk;

impl<P: Bounded> Walk<P> {
    /// Passes `cost` on to [`Bounded::note_cost_to_beat`]. It holds until the next restart.
    pub(crate) fn note_cost_to_beat(&mut self, cost: &P::Cost) {
        self.has_cost_to_beat = true;
        self.problem.note_cost_to_beat(&mut self.state, cost);
    }
}

debug_as!([P: Tree] Walk<P>, |self| { depth: self.depth(), steps: self.steps });
