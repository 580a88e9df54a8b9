//! The kernel for x86-64 with AVX-512F and VPOPCNTDQ.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::compress::{self, Compress};
use super::operations::Simd;
use crate::support::cpu::Kernel;

/// Proof that the CPU has the instructions.
#[derive(Clone, Copy, Debug)]
pub(in crate::queens::count) struct Avx512(());

impl Avx512 {
    pub(in crate::queens::count) fn detect() -> Option<Self> {
        Kernel::Avx512.is_available().then_some(Self(()))
    }
}

impl Simd for Avx512 {
    type Vector = __m512i;
    const LANES: usize = 8;
    const SQUEEZES: bool = true;
    const COUNTS_ONES: bool = true;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512vpopcntdq,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves all five features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi64(word as i64) }
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and the slice has the eight words.
        unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i, words: &mut [u64]) {
        // SAFETY: `self` proves AVX-512, and the slice has the eight words.
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn add_ones(self, totals: __m512i, vector: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 with VPOPCNTDQ.
        unsafe { _mm512_add_epi64(totals, _mm512_popcnt_epi64(vector)) }
    }

    #[inline(always)]
    fn squeeze(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(word, mask) }
    }

    #[inline(always)]
    fn unions(self, xs: &[u64], ys: &[u64], flip: u64, out: &mut [u64]) -> usize {
        compress::unions(self, xs, ys, flip, out)
    }

    #[inline(always)]
    fn partition(self, words: &mut [u64], avoid: u64) -> usize {
        compress::partition::<Self, 64>(self, words, avoid)
    }
}

// SAFETY: a vector is eight words, and a mask has eight bits.
unsafe impl Compress for Avx512 {
    #[inline(always)]
    fn load_tail(self, words: &[u64]) -> __m512i {
        let present = !u8::MAX.unbounded_shl(words.len() as u32);
        // SAFETY: `self` proves AVX-512, and the masked load reads only words of the slice.
        unsafe { _mm512_maskz_loadu_epi64(present, words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn clear_lanes(self, words: __m512i, avoid: __m512i) -> usize {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_testn_epi64_mask(words, avoid).into() }
    }

    #[inline(always)]
    fn sort(self, words: __m512i, set: usize) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let backwards = _mm512_setr_epi64(7, 6, 5, 4, 3, 2, 1, 0);
            let others = _mm512_permutexvar_epi64(backwards, self.pick(words, !set));
            _mm512_mask_compress_epi64(others, set as u8, words)
        }
    }

    /// Compresses in a register, as compressing into memory is very slow on Zen 4.
    #[inline(always)]
    fn pick(self, words: __m512i, set: usize) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_compress_epi64(words, set as u8, words) }
    }
}
