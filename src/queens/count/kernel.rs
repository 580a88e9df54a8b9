//! The choice of instruction set.

use alloc::string::ToString;
use core::str::FromStr;

use super::simd::Portable;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::simd::{Avx2, Avx512};
use crate::queens::Error;
pub use crate::support::cpu::Kernel;

impl Kernel {
    pub(super) fn engine(self) -> Option<Engine> {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512 => Avx512::detect().map(Engine::Avx512),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2 => Avx2::detect().map(|avx2| match avx2.has_fast_pext() {
                true => Engine::Avx2(avx2),
                false => Engine::Avx2WithoutPext(avx2.without_pext()),
            }),
            #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
            Self::Avx512 | Self::Avx2 => None,
            Self::Portable => Some(Engine::Portable(Portable)),
        }
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim();
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        let mut kernels = Self::ALL.iter().copied();
        (kernels.find(|kernel| name.eq_ignore_ascii_case(kernel.name()))).ok_or_else(|| {
            let name = name.to_string();
            Error::NoSuchKernel { name }
        })
    }
}

/// A kernel that this CPU is known to run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Engine {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(Avx512),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(Avx2<true>),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2WithoutPext(Avx2<false>),
    Portable(Portable),
}

/// Evaluates `$work` with `$simd` bound to the engine's [`Simd`](super::simd::Simd).
macro_rules! with_simd {
    ($engine:expr, |$simd:ident| $work:expr) => {
        match $engine {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Engine::Avx512($simd) => $work,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Engine::Avx2($simd) => $work,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Engine::Avx2WithoutPext($simd) => $work,
            Engine::Portable($simd) => $work,
        }
    };
}
pub(super) use with_simd;
