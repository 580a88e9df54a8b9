//! Counts the disjoint pairs between two lists, a little at a time.
//!
//! If a bit is common in both lists, then sorting them by it sets aside all the pairs in which both
//! have it. That is repeated until one list is a [`BLOCK`].

use alloc::{collections::TryReserveError, vec::Vec};
use core::ops::Range;

use super::block::{BLOCK, Rows};
use super::simd::Simd;

/// Pairs that are still to be counted.
#[derive(Clone, Debug)]
struct Part {
    /// A stretch of each list.
    ranges: [Range<usize>; 2],
    /// The bits that the two stretches may still share.
    live: u64,
}

/// A count in progress. It reorders its lists, which must otherwise stay as they are until it ends.
#[derive(Debug)]
pub(super) struct Join {
    /// A part reorders only within its ranges, and never across the end of a range below it.
    parts: Vec<Part>,
    rows: Rows,
}

/// What one call did.
pub(super) struct Joined {
    pub(super) pairs: u64,
    /// About how many words were read.
    pub(super) work: usize,
}

impl Join {
    /// Building a block's rows costs more than trying this many pairs.
    const FEW_PAIRS: usize = 2048;
    /// The most probes in one call.
    const MOST_PROBES: usize = 1 << 18;

    pub(super) fn new() -> Result<Self, TryReserveError> {
        let (parts, rows) = (Vec::new(), Rows::new()?);
        Ok(Self { parts, rows })
    }

    pub(super) fn start(&mut self, simd: impl Simd, lists: [&[u64]; 2]) {
        let live = simd.enable(
            #[inline(always)]
            || union(lists[0]) & union(lists[1]),
        );
        self.parts.clear();
        self.push(lists.map(|list| 0..list.len()), live);
    }

    pub(super) fn abandon(&mut self) {
        self.parts.clear();
    }

    /// Counts or splits one part. `None` means that all are done.
    pub(super) fn advance(
        &mut self,
        simd: impl Simd,
        mut lists: [&mut [u64]; 2],
    ) -> Option<Joined> {
        let Part { mut ranges, live } = self.parts.pop()?;
        let short = usize::from(ranges[1].len() < ranges[0].len());
        let long = 1 - short;
        if ranges[short].len() > BLOCK {
            let work = ranges[0].len() + ranges[1].len();
            self.split(simd, &mut lists, Part { ranges, live }, short);
            return Some(Joined { pairs: 0, work });
        }
        if ranges[long].len() > Self::MOST_PROBES {
            let mut rest = ranges.clone();
            rest[long].start += Self::MOST_PROBES;
            ranges[long].end = rest[long].start;
            self.push(rest, live);
        }
        let [block, probes] = [short, long].map(|side| &lists[side][ranges[side].clone()]);
        let pairs = if block.len() * probes.len() <= Self::FEW_PAIRS {
            simd.enable(
                #[inline(always)]
                || try_all(block, probes),
            )
        } else {
            self.rows.count(simd, block, probes, live)
        };
        Some(Joined {
            pairs,
            work: BLOCK + probes.len(),
        })
    }

    /// Cuts one list in two. The words with the chosen bit need only meet those without it.
    fn split(
        &mut self,
        simd: impl Simd,
        lists: &mut [&mut [u64]; 2],
        Part { ranges, live }: Part,
        short: usize,
    ) {
        let long = 1 - short;
        let cut = if ranges[long].len() > 4 * ranges[short].len() {
            long
        } else {
            short
        };
        let kept = 1 - cut;
        let (bit, clear) = simd.enable(
            #[inline(always)]
            || {
                let bit = best_bit(
                    &lists[0][ranges[0].clone()],
                    &lists[1][ranges[1].clone()],
                    live,
                );
                let mut clear = [0; 2];
                for side in 0..2 {
                    clear[side] = simd.partition(&mut lists[side][ranges[side].clone()], bit);
                }
                (bit, clear)
            },
        );
        let (mut without, mut with) = (ranges.clone(), ranges.clone());
        if bit == 0 {
            // No pair can clash, so any cut will do.
            without[short].end = ranges[short].start + ranges[short].len() / 2;
            with[short].start = without[short].end;
            self.push(without, live);
            self.push(with, live);
            return;
        }
        without[cut].end = ranges[cut].start + clear[cut];
        with[cut].start = without[cut].end;
        with[kept].end = ranges[kept].start + clear[kept];
        self.push(without, live ^ bit);
        self.push(with, live ^ bit);
    }

    fn push(&mut self, ranges: [Range<usize>; 2], live: u64) {
        if !ranges.iter().any(Range::is_empty) {
            self.parts.push(Part { ranges, live });
        }
    }
}

#[inline(always)]
fn union(words: &[u64]) -> u64 {
    words.iter().fold(0, |all, word| all | word)
}

#[inline(always)]
fn try_all(short: &[u64], long: &[u64]) -> u64 {
    let mut pairs = 0;
    for a in short {
        for b in long {
            pairs += u64::from(a & b == 0);
        }
    }
    pairs
}

/// The live bit that the most pairs seem to share, or 0 if no bit is live.
#[inline(always)]
fn best_bit(a: &[u64], b: &[u64], live: u64) -> u64 {
    let (a, b) = (frequencies(a), frequencies(b));
    let mut best = 0;
    for bit in 0..64 {
        let score = u32::from(a[bit]) * u32::from(b[bit]) + 1;
        best = best.max((score << 6 | bit as u32) * (live >> bit & 1) as u32);
    }
    live & 1 << (best % 64)
}

/// How often each bit is set in a sample of the words.
#[inline(always)]
fn frequencies(words: &[u64]) -> [u8; 64] {
    // Each byte of `sums[i]` counts bit i of that byte.
    let mut sums = [0_u64; 8];
    let samples = (words.len() / 16).clamp(32, 255);
    let stride = words.len() / samples;
    for sample in 0..samples {
        let word = words[sample * stride];
        for (bit, sum) in sums.iter_mut().enumerate() {
            *sum += word >> bit & 0x0101_0101_0101_0101;
        }
    }
    let mut counts = [0; 64];
    for (bit, count) in counts.iter_mut().enumerate() {
        *count = sums[bit % 8].to_le_bytes()[bit / 8];
    }
    counts
}
