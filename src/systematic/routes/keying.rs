//! The ways in which best-first search tells states apart, and the cheaper of two that are alike.

use core::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use super::keyed::Keyed;

/// How best-first search treats states of type `S` with costs of type `C`.
pub trait Keying<S, C>: Clone {
    /// States with one key have the same futures.
    type Key: Eq + Hash;
    /// Of those, the one with the least of this is the cheapest.
    type SoFar: Ord;
    /// A state while it waits.
    type Packed;
    /// The hash that suits the keys.
    type Hashing: BuildHasher + Default + Send;

    fn key(&self, state: &S) -> (Self::Key, Self::SoFar);

    fn pack(state: &S) -> Self::Packed;

    fn unpack(packed: Self::Packed) -> S;

    /// The cost so far of a state that waits.
    fn so_far(&self, packed: &Self::Packed) -> Self::SoFar;

    /// What to order a state by in place of its bound, until there is a solution that is good enough.
    #[inline]
    fn hasty_bound(&self, _state: &S, _bound: &C) -> Option<C> {
        None
    }
}

/// The setting of [`BestFirst::new`](crate::systematic::BestFirst::new).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Whole;

impl<S: Keyed, C> Keying<S, C> for Whole {
    type Key = S::Key;
    type SoFar = S::SoFar;
    type Hashing = S::Hashing;
    type Packed = (S::Key, S::SoFar);

    #[inline]
    fn key(&self, state: &S) -> Self::Packed {
        (state.key(), state.so_far())
    }

    #[inline]
    fn pack(state: &S) -> Self::Packed {
        (state.key(), state.so_far())
    }

    #[inline]
    fn unpack((key, so_far): Self::Packed) -> S {
        S::from_parts(key, so_far)
    }

    #[inline]
    fn so_far(&self, packed: &Self::Packed) -> S::SoFar {
        packed.1.clone()
    }
}

/// The setting of [`BestFirst::by_key`](crate::systematic::BestFirst::by_key).
#[derive(Clone, Copy, Debug)]
pub struct ByKey<F, G>(pub(super) F, pub(super) G);

impl<S: Clone, C, K: Eq + Hash, T: Ord, F, G> Keying<S, C> for ByKey<F, G>
where
    F: Fn(&S) -> K + Clone,
    G: Fn(&S) -> T + Clone,
{
    type Key = K;
    type SoFar = T;
    type Packed = S;
    type Hashing = RandomState;

    #[inline]
    fn key(&self, state: &S) -> (K, T) {
        ((self.0)(state), (self.1)(state))
    }

    #[inline]
    fn pack(state: &S) -> S {
        state.clone()
    }

    #[inline]
    fn unpack(state: S) -> S {
        state
    }

    #[inline]
    fn so_far(&self, state: &S) -> T {
        (self.1)(state)
    }
}
