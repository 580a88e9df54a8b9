//! The kernel for x86-64 with AVX2, BMI1, BMI2 and POPCNT.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::compress::{self, Compress};
use super::operations::Simd;
use crate::support::cpu::Kernel;

/// Proof that the CPU has the instructions. `PEXT` says whether to use the one of that name.
#[derive(Clone, Copy, Debug)]
pub(in crate::queens::count) struct Avx2<const PEXT: bool>(());

impl Avx2<true> {
    pub(in crate::queens::count) fn detect() -> Option<Self> {
        Kernel::Avx2.is_available().then_some(Self(()))
    }

    /// AMD's designs before Zen 3 run `pext` in microcode, slower than the rest of a probe.
    pub(in crate::queens::count) fn has_fast_pext(self) -> bool {
        const ZEN_3: u32 = 0x19;
        #[allow(
            unused_unsafe,
            reason = "`__cpuid` is unsafe in Rust 1.89, and safe later"
        )]
        // SAFETY: every x86-64 CPU has leaves 0 and 1 of `cpuid`.
        let (vendor, version) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
        let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
        !matches!(&vendor.to_le_bytes(), b"Auth" | b"Hygo") || family >= ZEN_3
    }

    pub(in crate::queens::count) fn without_pext(self) -> Avx2<false> {
        Avx2(())
    }
}

/// For each set of four lanes, the shuffle that puts those lanes first and the others last.
static SHUFFLES: Shuffles = {
    let mut shuffles = [[0; 4]; 16];
    let mut set = 0;
    while set < 16 {
        let (mut first, mut last) = (0, (set as u32).count_ones() as usize);
        let mut lane = 0;
        while lane < 4 {
            let place = if set >> lane & 1 == 1 {
                &mut first
            } else {
                &mut last
            };
            shuffles[set][*place] = (2 * lane) | (2 * lane + 1) << 32;
            *place += 1;
            lane += 1;
        }
        set += 1;
    }
    Shuffles(shuffles)
};

#[repr(align(32))]
struct Shuffles([[u64; 4]; 16]);

impl<const PEXT: bool> Simd for Avx2<PEXT> {
    type Vector = __m256i;
    const LANES: usize = 4;
    const SQUEEZES: bool = PEXT;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves all four features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi64x(word as i64) }
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the slice has the four words.
        unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i, words: &mut [u64]) {
        // SAFETY: `self` proves AVX2, and the slice has the four words.
        unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn add_ones(self, totals: __m256i, vector: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let ones_in_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let nibble = _mm256_set1_epi8(15);
            let low = _mm256_and_si256(vector, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(vector), nibble);
            let bytes = _mm256_add_epi8(
                _mm256_shuffle_epi8(ones_in_nibble, low),
                _mm256_shuffle_epi8(ones_in_nibble, high),
            );
            _mm256_add_epi64(totals, _mm256_sad_epu8(bytes, _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn squeeze(self, word: u64, mask: u64) -> u64 {
        if !PEXT {
            return word;
        }
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(word, mask) }
    }

    #[inline(always)]
    fn unions(self, xs: &[u64], ys: &[u64], flip: u64, out: &mut [u64]) -> usize {
        compress::unions(self, xs, ys, flip, out)
    }

    #[inline(always)]
    fn partition(self, words: &mut [u64], avoid: u64) -> usize {
        compress::partition::<Self, 32>(self, words, avoid)
    }
}

// SAFETY: a vector is four words, and `movemask` gives one bit for each.
unsafe impl<const PEXT: bool> Compress for Avx2<PEXT> {
    #[inline(always)]
    fn load_tail(self, words: &[u64]) -> __m256i {
        let (len, lanes) = (self.splat(words.len() as u64), self.load(&[0, 1, 2, 3]));
        // SAFETY: `self` proves AVX2, and the masked load reads only words of the slice.
        unsafe { _mm256_maskload_epi64(words.as_ptr().cast(), _mm256_cmpgt_epi64(len, lanes)) }
    }

    #[inline(always)]
    fn clear_lanes(self, words: __m256i, avoid: __m256i) -> usize {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let clear = _mm256_cmpeq_epi64(self.and(words, avoid), self.splat(0));
            _mm256_movemask_pd(_mm256_castsi256_pd(clear)) as usize
        }
    }

    #[inline(always)]
    fn sort(self, words: __m256i, set: usize) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permutevar8x32_epi32(words, self.load(&SHUFFLES.0[set & 15])) }
    }
}
