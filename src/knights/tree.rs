//! Tours as a [`Tree`], for listing, counting and watching.

use alloc::vec::Vec;

use super::existence::Survey;
use super::{Error, Knights, Moves, Obstacle, Square, State, Tour, Undo};
use crate::{Problem, Status, Tree};

impl Knights {
    /// The tours as a tree, for any strategy or walk. It takes linear time to make.
    ///
    /// # Errors
    ///
    /// If the board has more than [`MAX_SEARCHED_SQUARES`](Self::MAX_SEARCHED_SQUARES) squares.
    #[inline]
    pub fn tree(&self) -> Result<Warnsdorff, Error> {
        self.at_most(Self::MAX_SEARCHED_SQUARES, "backtracking")?;
        Ok(Warnsdorff::new(self))
    }
}

/// The tours that a [`Knights`] asks for, as a [`Tree`] in the order of Warnsdorff (1823).
///
/// The root is the empty board, and a move is the square that the knight goes to. So a walk's
/// [`path`](crate::walk::Walk::path) is the tour so far. Squares with the fewest onward moves come
/// first, and a move that strands a square is pruned. If there is an [`Obstacle`], the root is dead.
///
/// Open tours are directed, and come from every start unless one is fixed. A closed tour is met once,
/// as an undirected cycle. Unless both its ends are fixed, its path begins on a square with the
/// fewest moves, and the solution is turned to begin or end where it was asked to.
///
/// ```
/// use backtrail::knights::Knights;
/// use backtrail::prelude::*;
///
/// let mut knights = Knights::new(5, 6)?;
/// knights.start_at((2, 1))?;
/// assert_eq!(Walk::new(knights.tree()?).solutions().count(), 16);
/// assert_eq!(Walk::new(knights.close().tree()?).solutions().count(), 8);
/// # Ok::<(), backtrail::knights::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Warnsdorff {
    knights: Knights,
    survey: Result<Survey, Obstacle>,
    root: State,
    /// Where every path begins, unless any start will do.
    first: Option<Square>,
    /// When cycles are searched, the neighbors of `first`, in order. A cycle leaves by one of these
    /// *gates* and returns by another. To meet it in one direction only, the search must return by
    /// a later gate than it left by.
    gates: Vec<Square>,
}

impl Warnsdorff {
    #[inline]
    pub(super) fn new(knights: &Knights) -> Self {
        let (survey, mut root) = (Survey::of(knights), State::new(knights));
        let (mut first, mut gates) = (knights.start(), Vec::new());
        let mut exits = Vec::from_iter(knights.end());
        if survey.is_ok() && knights.is_cycle() {
            first = knights.squares().min_by_key(|&square| root.ways(square));
            gates.extend(first.into_iter().flat_map(|first| knights.neighbors(first)));
            exits.clone_from(&gates);
        }
        let starts = match (&survey, first) {
            (Err(_), _) => ((0, 0), 0),
            (Ok(_), Some(first)) => (first, 1),
            (Ok(_), None) => ((0, 0), knights.area() as u32),
        };
        root.begin(starts, knights.columns(), &exits);
        Self {
            knights: knights.clone(),
            survey,
            root,
            first,
            gates,
        }
    }

    /// The request that this tree answers.
    pub fn knights(&self) -> &Knights {
        &self.knights
    }

    /// Whether an [`Obstacle`] has shown that there is no tour.
    #[inline]
    pub(super) fn has_obstacle(&self) -> bool {
        self.survey.is_err()
    }

    #[cold]
    #[inline]
    fn may_start(&self, square: Square) -> bool {
        let admits = |survey: &Survey| survey.admits(&self.knights, Some(square)).is_ok();
        self.first.is_some() || self.survey.as_ref().is_ok_and(admits)
    }

    /// The gates that come before the one by which a cycle leaves. It may not return by them.
    #[inline]
    fn gates_before(&self, second: Square) -> impl Iterator<Item = Square> {
        let gates = self.gates.iter().copied();
        gates.take_while(move |&gate| gate != second)
    }

    /// Prepares one of the first two moves, which settle where the tour may end.
    // It runs rarely, but is inlined all the same. A call would take the state's address, and the
    // walk could then not keep the state in registers.
    #[inline(always)]
    fn open(&self, state: &mut State, square: Square) {
        if state.visited() == 0 {
            if self.leaves_a_dead_end(square) {
                state.reserve_end();
            }
        } else if !state.is_plain() {
            for gate in self.gates_before(square) {
                state.set_exit(gate, false);
            }
        }
    }

    #[cold]
    #[inline]
    fn leaves_a_dead_end(&self, start: Square) -> bool {
        let mut dead_ends = self.survey.iter().flat_map(|survey| &survey.dead_ends);
        dead_ends.any(|&dead_end| dead_end != start)
    }

    /// Takes back what the second move did to the gates.
    #[inline(always)]
    fn reopen_gates(&self, state: &mut State) {
        for gate in state
            .knight()
            .into_iter()
            .flat_map(|second| self.gates_before(second))
        {
            state.set_exit(gate, true);
        }
    }
}

impl Problem for Warnsdorff {
    type Solution = Tour;
}

impl Tree for Warnsdorff {
    type State = State;
    type Move = (u32, u32);
    type Moves = Moves;
    type Undo = Undo;

    #[inline]
    fn root(&self) -> State {
        self.root.clone()
    }

    #[inline(always)]
    fn status(&self, state: &State) -> Status {
        if state.has_moves() {
            Status::Open
        } else if state.unvisited() == 0 && state.visited() > 0 {
            Status::Solved
        } else {
            Status::Dead
        }
    }

    #[inline(always)]
    fn moves(&self, state: &State) -> Moves {
        state.moves()
    }

    #[inline(always)]
    fn allows(&self, state: &State, &square: &(u32, u32)) -> bool {
        state.visited() > 0 || self.may_start(square)
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, &square: &(u32, u32)) -> Undo {
        let undo = state.save();
        if state.visited() < 2 {
            self.open(state, square);
        }
        state.visit(square);
        if !state.is_plain()
            && state.visited() == 1
            && let Some(&last) = self.gates.last()
        {
            state.forbid(last);
        }
        undo
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, undo: Undo) {
        if !state.is_plain() && state.visited() == 2 {
            self.reopen_gates(state);
        }
        state.leave(undo);
    }

    #[inline(always)]
    fn is_fast_path(&self, state: &State) -> bool {
        state.is_plain()
    }

    #[inline]
    fn digest(&self) -> Option<u64> {
        Some(self.knights.digest())
    }

    #[inline]
    fn solution(&self, _: &State, path: &[(u32, u32)]) -> Tour {
        Tour::turned(&self.knights, path)
    }
}
