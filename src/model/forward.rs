//! Macros for the trait items that an adapter passes on to the tree in its field `tree`, whose
//! type must be called `P`.

/// The provided methods of `Tree` that no adapter changes, which are all but `allows`.
///
/// The adapter's state must be `P`'s, or dereference to it. An adapter with a `Moves` of its own
/// says `but_numbers`, and passes on the numbers of the moves itself.
macro_rules! forward_hints {
    () => {
        #[inline(always)]
        fn first_move_number(&self, moves: &P::Moves) -> u64 {
            self.tree.first_move_number(moves)
        }
        #[inline]
        fn numbered_moves(&self, state: &Self::State, number: u64) -> Option<P::Moves> {
            self.tree.numbered_moves(state, number)
        }

        $crate::model::forward::forward_hints!(but_numbers);
    };
    (but_numbers) => {
        #[inline(always)]
        fn is_fast_path(&self, state: &Self::State) -> bool {
            self.tree.is_fast_path(state)
        }
    };
}

/// All of `Tree` except `status` and `allows`, for an adapter with `P`'s own state and moves.
macro_rules! forward_moves {
    () => {
        type State = P::State;
        type Move = P::Move;
        type Moves = P::Moves;
        type Undo = P::Undo;

        fn root(&self) -> P::State {
            self.tree.root()
        }
        #[inline]
        fn moves(&self, state: &P::State) -> P::Moves {
            self.tree.moves(state)
        }
        #[inline]
        fn apply(&self, state: &mut P::State, choice: &P::Move) -> P::Undo {
            self.tree.apply(state, choice)
        }
        #[inline]
        fn undo(&self, state: &mut P::State, undo: P::Undo) {
            self.tree.undo(state, undo);
        }
        fn solution(&self, state: &P::State, path: &[P::Move]) -> P::Solution {
            self.tree.solution(state, path)
        }

        $crate::model::forward::forward_hints!();
    };
}

/// All of `Tree`, for an adapter that adds only costs.
macro_rules! forward_tree {
    () => {
        $crate::model::forward::forward_moves!();

        #[inline]
        fn status(&self, state: &P::State) -> Status {
            self.tree.status(state)
        }
        #[inline]
        fn allows(&self, state: &P::State, choice: &P::Move) -> bool {
            self.tree.allows(state, choice)
        }
    };
}

/// All of `Bounded`. The adapter's state must be `P`'s, or dereference to it and have it in `field`.
macro_rules! forward_costs {
    ($($field:ident)?) => {
        type Cost = P::Cost;

        #[inline]
        fn cost(&self, state: &Self::State) -> P::Cost {
            self.tree.cost(state)
        }
        #[inline]
        fn bound(&self, state: &Self::State) -> P::Cost {
            self.tree.bound(state)
        }
        #[inline]
        fn note_cost_to_beat(&self, state: &mut Self::State, cost: &P::Cost) {
            self.tree.note_cost_to_beat(&mut (*state)$(.$field)?, cost);
        }
    };
}

/// Implements `Problem` with `P`'s solutions, and a `Debug` that leaves out the closures.
macro_rules! forward_problem {
    ($adapter:ident<P $(, $closure:ident)*>) => {
        impl<P: $crate::Problem $(, $closure)*> $crate::Problem for $adapter<P $(, $closure)*> {
            type Solution = P::Solution;
        }

        impl<P: core::fmt::Debug $(, $closure)*> core::fmt::Debug for $adapter<P $(, $closure)*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($adapter))
                    .field("tree", &self.tree)
                    .finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use {forward_costs, forward_hints, forward_moves, forward_problem, forward_tree};
