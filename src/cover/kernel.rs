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

    /// Makes a move, or none to reach the root, in the way that suits the tables.
    #[inline(always)]
    pub(super) fn descend(self, tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
        if !tables.matrix.is_counted() {
            self.step::<PLAIN>(tables, state, choice)
        } else if tables.word.is_some() {
            self.step::<WORD>(tables, state, choice)
        } else {
            self.step::<COUNTED>(tables, state, choice)
        }
    }

    #[inline(always)]
    fn step<const WAY: u8>(self, tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            #[allow(unsafe_code)]
            // SAFETY: `new` has checked that the CPU has every feature that `avx2` enables.
            Kernel::Avx512 | Kernel::Avx2 => unsafe { avx2::<WAY>(tables, state, choice) },
            _ => portable::<WAY>(tables, state, choice),
        }
    }
}

// Each way gets a function of its own, so that it has the registers to itself.
const PLAIN: u8 = 0;
const COUNTED: u8 = 1;
const WORD: u8 = 2;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<const WAY: u8>(tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
    step::<WAY>(tables, state, choice)
}

#[inline]
fn portable<const WAY: u8>(tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
    step::<WAY>(tables, state, choice)
}

#[inline(always)]
fn step<const WAY: u8>(tables: &Tables, state: &mut State, choice: Option<u32>) -> Undo {
    match (WAY, &tables.word) {
        (PLAIN, _) => tables.descend(state, choice),
        (WORD, Some(word)) => {
            word.descend(&mut state.nodes, choice);
            Undo::NONE
        }
        _ => tables.descend_counted(state, choice),
    }
}
