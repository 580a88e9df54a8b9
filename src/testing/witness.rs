//! Finding the path to a solution, as evidence against a strategy that said there is none.

use alloc::{format, vec::Vec};
use core::fmt::Debug;
use core::iter::Enumerate;

use super::Action;
use crate::systematic::{Deepening, DepthFirst, Discrepancy};
use crate::{Budget, Problem, Status, Strategy, Tree};

/// A path to a solution and whether it is a shortest, if one is found in so many steps.
pub(super) fn path_to_solution<P: Tree<Move: Debug>>(
    tree: &P,
    steps: u64,
) -> Option<(Vec<Action>, bool)> {
    let paths = Paths { tree };
    let search = |strategy: &dyn Strategy<_>| {
        let budget = &mut Budget::steps(steps);
        strategy.solve_within(&paths, budget).found()
    };
    let shortest = search(&Deepening::new()).map(|path| (path, true));
    shortest.or_else(|| {
        let any = search(&DepthFirst::new()).or_else(|| search(&Discrepancy::new()));
        any.map(|path| (path, false))
    })
}

/// A tree whose solutions are the paths to those of another.
struct Paths<'p, P> {
    tree: &'p P,
}

impl<P> Problem for Paths<'_, P> {
    type Solution = Vec<Action>;
}

// It is only walked from the root, so it needs none of the methods for replays.
impl<P: Tree<Move: Debug>> Tree for Paths<'_, P> {
    type State = P::State;
    type Move = (usize, P::Move);
    type Moves = Enumerate<P::Moves>;
    type Undo = P::Undo;

    forward! { to self.tree;
        fn root(&self) -> P::State;
        fn status(&self, state: &P::State) -> Status;
    }

    fn moves(&self, state: &P::State) -> Self::Moves {
        self.tree.moves(state).enumerate()
    }
    fn allows(&self, state: &P::State, (_, choice): &Self::Move) -> bool {
        self.tree.allows(state, choice)
    }
    fn apply(&self, state: &mut P::State, (_, choice): &Self::Move) -> P::Undo {
        self.tree.apply(state, choice)
    }
    forward! { to self.tree; fn undo(&self, state: &mut P::State, undo: P::Undo); }

    fn solution(&self, _: &P::State, path: &[Self::Move]) -> Vec<Action> {
        let describe = |(index, choice): &Self::Move| Action::Apply {
            index: *index,
            choice: format!("{choice:?}"),
        };
        path.iter().map(describe).collect()
    }
}
