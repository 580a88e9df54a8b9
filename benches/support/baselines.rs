//! What an expert would write by hand. Nothing here uses the library.

use std::hint::black_box;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// Counts n queens by the usual bit-mask recursion, with no symmetry. `n` is from 1 to 32.
pub fn plain_queens(n: u32) -> u64 {
    fn count(all: u32, columns: u32, left: u32, right: u32) -> u64 {
        if columns == all {
            return 1;
        }
        let (mut free, mut total) = (all & !(columns | left | right), 0);
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            total += count(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        total
    }
    count(u32::MAX >> (32 - black_box(n)), 0, 0, 0)
}

/// Shuffles `0..n`, then makes one checking pass: the least that a random solution could cost.
/// Returns how many queens met an occupied diagonal.
pub fn shuffle_and_check(n: u32) -> usize {
    let mut columns: Vec<u32> = (0..n).collect();
    columns.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    let n = n as usize;
    let (mut sums, mut differences) = (vec![0u64; n / 32 + 1], vec![0u64; n / 32 + 1]);
    let occupy = |lines: &mut [u64], line: usize| {
        let before = lines[line / 64];
        lines[line / 64] |= 1 << (line % 64);
        before == lines[line / 64]
    };
    let queens = columns.iter().map(|&column| column as usize).enumerate();
    queens
        .filter(|&(row, column)| {
            occupy(&mut sums, row + column) | occupy(&mut differences, n + row - column)
        })
        .count()
}
