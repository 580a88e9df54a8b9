//! A place for the state that lets the hot loop keep it in registers.

use core::ops::{Deref, DerefMut};

/// A value that can be moved into a local variable for a while.
///
/// The optimizer writes through a `&mut` at every change, but keeps a local in registers. On queens
/// that is worth a fifth of the time.
pub(super) struct Slot<T>(
    /// Empty only inside `with_local`, which holds the only reference.
    Option<T>,
);

/// Puts the value back, even after a panic.
struct Loan<'a, T> {
    local: Slot<T>,
    home: &'a mut Slot<T>,
}

impl<T> Drop for Loan<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.home.0 = self.local.0.take();
    }
}

impl<T> Slot<T> {
    pub(super) fn new(value: T) -> Self {
        Self(Some(value))
    }

    #[inline(always)]
    pub(super) fn with_local<R>(&mut self, work: impl FnOnce(&mut T) -> R) -> R {
        // A larger value won't fit in registers, and might not on a small stack.
        if size_of::<T>() > 128 {
            return work(self);
        }
        let mut loan = Loan {
            local: Self(self.0.take()),
            home: self,
        };
        work(&mut loan.local)
    }
}

impl<T> Deref for Slot<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.as_ref().expect("a slot is full between loans")
    }
}

impl<T> DerefMut for Slot<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("a slot is full between loans")
    }
}
