//! Macros for the trait items that an adapter passes on to the tree in its field `tree`, whose
//! type must be called `P`.

/// The provided methods of `Tree` that no adapter changes, which are all but `allows`.
///
/// The adapter's state must be `P`'s, or dereference to it and have it in `field`.
macro_rules! forward_hints {
    ($($field:ident)?) => {
        forward! { to self.tree;
            fn is_fast_path(&self, state: &Self::State) -> bool;
            fn first_move_number(&self, moves: &P::Moves) -> u64;
            fn numbered_moves(&self, state: &Self::State, number: u64) -> Option<P::Moves>;
            fn digest(&self) -> Option<u64>;
            fn states_can_repeat(&self) -> bool;
            fn drawn_moves(&self, state: &Self::State, seed: u64) -> Option<P::Moves>;
        }
        fn keep_first_order(&self, root: &mut Self::State) -> bool {
            self.tree.keep_first_order(&mut (*root)$(.$field)?)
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

        forward! { to self.tree;
            fn root(&self) -> P::State;
            fn moves(&self, state: &P::State) -> P::Moves;
            fn apply(&self, state: &mut P::State, choice: &P::Move) -> P::Undo;
            fn undo(&self, state: &mut P::State, undo: P::Undo);
            fn solution(&self, state: &P::State, path: &[P::Move]) -> P::Solution;
        }

        $crate::model::forward::forward_hints!();
    };
}

/// All of `Tree`, for an adapter that adds only costs.
macro_rules! forward_tree {
    () => {
        $crate::model::forward::forward_moves!();

        forward! { to self.tree;
            fn status(&self, state: &P::State) -> Status;
            fn allows(&self, state: &P::State, choice: &P::Move) -> bool;
        }
    };
}

/// All of `Bounded`. The adapter's state must be `P`'s, or dereference to it and have it in `field`.
macro_rules! forward_costs {
    ($($field:ident)?) => {
        type Cost = P::Cost;

        forward! { to self.tree;
            fn cost(&self, state: &Self::State) -> P::Cost;
            fn bound(&self, state: &Self::State) -> P::Cost;
            fn has_sound_costs(&self) -> bool;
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

        debug_as!([P: core::fmt::Debug $(, $closure)*] $adapter<P $(, $closure)*>, |self| {
            tree: self.tree
        });
    };
}

pub(crate) use {forward_costs, forward_hints, forward_moves, forward_problem, forward_tree};
