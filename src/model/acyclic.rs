//! A tree of the paths through a graph that never cross themselves.

use core::hash::Hash;
use std::collections::HashSet;

use super::Annotated;
use super::forward::{forward_costs, forward_hints, forward_problem};
use crate::{Bounded, Status, Tree};

/// The tree of [`TreeExt::acyclic`](super::TreeExt::acyclic).
#[derive(Clone)]
#[must_use]
pub struct Acyclic<P, F> {
    pub(super) tree: P,
    pub(super) key: F,
}

/// What [`Acyclic`] adds to a tree's state: the keys of the nodes on the current path.
#[derive(Clone, Debug)]
pub struct Ancestors<K> {
    keys: HashSet<K>,
    /// Whether the current node has the key of an ancestor. Such a node is dead and has no
    /// children, so the flag is never needed for more than one node of a path.
    repeated: bool,
}

forward_problem!(Acyclic<P, F>);

#[deny(clippy::missing_trait_methods)]
impl<P: Tree, K: Eq + Hash, F: Fn(&P::State) -> K> Tree for Acyclic<P, F> {
    type State = Annotated<P::State, Ancestors<K>>;
    type Move = P::Move;
    type Moves = P::Moves;
    type Undo = P::Undo;

    fn root(&self) -> Self::State {
        let state = self.tree.root();
        let notes = Ancestors {
            keys: HashSet::from([(self.key)(&state)]),
            repeated: false,
        };
        Annotated { state, notes }
    }

    fn status(&self, node: &Self::State) -> Status {
        if node.notes.repeated {
            Status::Dead
        } else {
            self.tree.status(node)
        }
    }

    forward! { to self.tree;
        fn moves(&self, node: &Self::State) -> P::Moves;
        fn allows(&self, node: &Self::State, choice: &P::Move) -> bool;
    }

    fn apply(&self, node: &mut Self::State, choice: &P::Move) -> P::Undo {
        let undo = self.tree.apply(&mut node.state, choice);
        node.notes.repeated = !node.notes.keys.insert((self.key)(&node.state));
        undo
    }

    fn undo(&self, node: &mut Self::State, undo: P::Undo) {
        if !core::mem::take(&mut node.notes.repeated) {
            node.notes.keys.remove(&(self.key)(&node.state));
        }
        self.tree.undo(&mut node.state, undo);
    }

    forward! { to self.tree; fn solution(&self, node: &Self::State, path: &[P::Move]) -> P::Solution; }

    forward_hints!(state);
}

#[deny(clippy::missing_trait_methods)]
impl<P: Bounded, K: Eq + Hash, F: Fn(&P::State) -> K> Bounded for Acyclic<P, F> {
    forward_costs!(state);
}
