//! The state of an adapter that keeps notes of its own.

use core::hash::{Hash, Hasher};
use core::ops::Deref;

/// A tree's state `S`, to which it dereferences, with an adapter's private notes.
///
/// It compares and hashes as that state alone, as the notes depend on the path to it.
#[derive(Clone, Debug)]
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

impl<S: PartialEq, N> PartialEq for Annotated<S, N> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<S: Eq, N> Eq for Annotated<S, N> {}

impl<S: Hash, N> Hash for Annotated<S, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}
