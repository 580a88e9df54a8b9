//! One step, compiled once for each instruction set.
//!
//! The step is plain Rust over fixed blocks of words, which the compiler turns into vectors.

use super::Error;
use super::step::{State, Tables, Undo};
use crate::support::cpu::Kernel;

/// A kernel that this CPU is known to run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Engine(Kernel);

impl Engine {
    pub(super) fn new(kernel: Kernel) -> Result<Self, Error> {
        let engine = kernel.is_available().then_some(Self(kernel));
        engine.ok_or(Error::KernelUnavailable { kernel })
    }

    pub(super) fn kernel(self) -> Kernel {
        self.0
    }

    /// Calls [`Tables::descend`], or with multiplicities [`Tables::descend_counted`].
    #[inline(always)]
    pub(super) fn descend(self, tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
        match tables.matrix.is_counted() {
            false => self.step::<false>(tables, state, choice),
            true => self.step::<true>(tables, state, choice),
        }
    }

    #[inline(always)]
    fn step<const COUNTED: bool>(
        self,
        tables: &Tables,
        state: &mut State,
        choice: Option<u32>,
    ) -> Undo {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            #[allow(unsafe_code)]
            // SAFETY: `new` has checked that the CPU has every feature that `avx2` enables.
            Kernel::Avx512 | Kernel::Avx2 => unsafe { avx2::<COUNTED>(tables, state, choice) },
            _ => portable::<COUNTED>(tables, state, choice),
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<const COUNTED: bool>(tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
    if COUNTED {
        tables.descend_counted(state, choice)
    } else {
        tables.descend(state, choice)
    }
}

#[inline]
fn portable<const COUNTED: bool>(tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
    if COUNTED {
        tables.descend_counted(state, choice)
    } else {
        tables.descend(state, choice)
    }
}
