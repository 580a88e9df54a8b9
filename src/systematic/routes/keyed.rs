//! What the strategies that tell states apart by a key have in common.

use core::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::{Stop, Tree};

/// A state that is its own key, or that of a [`Graph`](crate::Graph), whose key is its node.
#[diagnostic::on_unimplemented(
    message = "states of type `{Self}` cannot be compared whole",
    note = "derive `Clone`, `PartialEq`, `Eq` and `Hash` for the state, or use `by_key` in place of `new`"
)]
pub trait Keyed {
    /// What equal states share.
    type Key: Eq + Hash;
    /// What tells the cheaper of two states with one key.
    type SoFar: Ord + Clone;
    /// The hash that suits the keys.
    type Hashing: BuildHasher + Default + Send;

    fn key(&self) -> Self::Key;

    fn so_far(&self) -> Self::SoFar;

    fn from_parts(key: Self::Key, so_far: Self::SoFar) -> Self;
}

impl<S: Clone + Eq + Hash> Keyed for S {
    type Key = S;
    type SoFar = ();
    type Hashing = RandomState;

    #[inline]
    fn key(&self) -> S {
        self.clone()
    }

    fn so_far(&self) {}

    #[inline]
    fn from_parts(state: S, (): ()) -> S {
        state
    }
}

/// How many states a search may keep, and why it stops if it needs more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub(super) states: usize,
    pub(super) stop: Stop,
}

impl Room {
    /// States are numbered in 32 bits, which keeps the tables small. This leaves numbers to spare.
    const MOST_STATES: usize = 4_000_000_000;

    /// For a search of whole states that is likely to be a slip if they cannot repeat.
    pub(super) const FOR_REPEATS: Self = Self {
        states: 1 << 16,
        stop: Stop::NoRepeats,
    };
    pub(super) const MOST: Self = Self::new(usize::MAX);

    pub(super) const fn new(states: usize) -> Self {
        Self {
            states: if states < Self::MOST_STATES {
                states
            } else {
                Self::MOST_STATES
            },
            stop: Stop::States,
        }
    }

    pub(super) fn in_tree(self, tree: &impl Tree) -> Self {
        match self.stop == Stop::NoRepeats && tree.states_can_repeat() {
            true => Self::MOST,
            false => self,
        }
    }
}

/// Implements the limit on states of a strategy with the field `room`.
macro_rules! room_setting {
    ($strategy:ident) => {
        impl<F> $strategy<F> {
            /// Gives up, with [`Stop::States`](crate::Stop::States), on needing more states than
            /// this. The default, and the most, is 4,000,000,000, so memory usually ends first.
            pub fn with_max_states(mut self, states: usize) -> Self {
                self.room = Room::new(states);
                self
            }
        }

        debug_as!([F] $strategy<F>, |self| { room: self.room });
    };
}

/// Implements the settings of a strategy with the fields `key` and `room`. `$room` is that of `new`.
macro_rules! keyed_settings {
    ($strategy:ident, $room:expr) => {
        impl<S: super::keyed::Keyed> $strategy<fn(&S) -> S::Key> {
            /// Compares whole states, or the nodes of a [`Graph`](crate::Graph).
            pub fn new() -> Self {
                Self {
                    key: S::key,
                    room: $room,
                }
            }
        }

        impl<S: super::keyed::Keyed> Default for $strategy<fn(&S) -> S::Key> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<F> $strategy<F> {
            /// Compares what `key` makes of states, such as the place that a route has reached.
            ///
            /// Write the type of the closure's argument. To be a [`Strategy`](crate::Strategy) the
            /// closure must own what it captures; [`run`](Self::run) takes any.
            pub fn by_key<S, K>(key: F) -> Self
            where
                F: Fn(&S) -> K,
            {
                Self {
                    key,
                    room: Room::MOST,
                }
            }
        }

        super::keyed::room_setting!($strategy);
    };
}

pub(super) use {keyed_settings, room_setting};
