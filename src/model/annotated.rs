//! The state of an adapter that keeps notes of its own.

use core::ops::Deref;

/// A tree's state `S`, to which it dereferences, with an adapter's private notes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Annotated<S, N> {
    pub(super) state: S,
    pub(super) notes: N,
}

impl<S, N> Deref for Annotated<S, N> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.state
    }
}
