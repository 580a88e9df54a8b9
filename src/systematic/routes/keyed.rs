//! What the strategies that tell states apart by a key have in common.

/// A table by key. No search iterates over one, so no result depends on the hash.
pub(super) type Table<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;

/// States are numbered in 32 bits, which keeps the tables small. This leaves numbers to spare.
pub(super) const MOST_STATES: usize = 4_000_000_000;

/// Implements the settings of a strategy with the fields `key` and `max_states`.
macro_rules! keyed_settings {
    ($strategy:ident) => {
        impl<S: Clone> $strategy<fn(&S) -> S> {
            /// Compares whole states.
            pub fn new() -> Self {
                Self::by_key(S::clone)
            }
        }

        impl<S: Clone> Default for $strategy<fn(&S) -> S> {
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
                let max_states = super::keyed::MOST_STATES;
                Self { key, max_states }
            }

            /// Gives up, with [`Stop::States`](crate::Stop::States), on needing more states than
            /// this. The default, and the most, is 4,000,000,000, so memory usually ends first.
            pub fn with_max_states(mut self, states: usize) -> Self {
                self.max_states = states.min(super::keyed::MOST_STATES);
                self
            }
        }

        debug_as!([F] $strategy<F>, |self| { max_states: self.max_states });
    };
}

pub(super) use keyed_settings;
