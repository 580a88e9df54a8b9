//! Holds each kernel to naive loops, and the units and sizes to what they promise.

use std::collections::BTreeSet;
use std::{eprintln, vec, vec::Vec};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Kernel;
use super::geometry::Geometry;
use super::join::Join;
use super::kernel::{Engine, with_simd};
use super::plan::plan;
use super::simd::{SLACK, Simd};
use super::sizes::Sizes;
use super::units::{Unit, Units};
use super::worker::Worker;
use crate::Random;

/// Every engine that this CPU can run, even one that it would not be given.
fn engines() -> Vec<Engine> {
    let mut engines = Vec::new();
    for kernel in Kernel::ALL {
        match kernel.engine() {
            None => eprintln!("skipped the {kernel} kernel, which this CPU lacks"),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Some(Engine::Avx2(_) | Engine::Avx2WithoutPext(_)) => {
                let avx2 = super::simd::Avx2::detect().unwrap();
                engines.extend([
                    Engine::Avx2(avx2),
                    Engine::Avx2WithoutPext(avx2.without_pext()),
                ]);
            }
            Some(engine) => engines.push(engine),
        }
    }
    engines
}

/// Words within `mask`, where each bit is set once in 2^`sparseness`.
fn words(random: &mut Random, len: usize, mask: u64, sparseness: u32) -> Vec<u64> {
    let mut word = || (0..sparseness).fold(mask, |word, _| word & random.bits());
    (0..len).map(|_| word()).collect()
}

fn sorted(words: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut words: Vec<u64> = words.into_iter().collect();
    words.sort_unstable();
    words
}

fn assert_joins_agree(a: &[u64], b: &[u64]) {
    let naive: usize = a
        .iter()
        .map(|a| b.iter().filter(|&b| a & b == 0).count())
        .sum();
    for engine in engines() {
        let (mut a, mut b, mut join) = (a.to_vec(), b.to_vec(), Join::new().unwrap());
        let mut pairs = 0;
        with_simd!(engine, |simd| {
            join.start(simd, [&a, &b]);
            while let Some(joined) = join.advance(simd, [&mut a, &mut b]) {
                pairs += joined.pairs;
            }
        });
        assert_eq!(
            pairs,
            naive as u128,
            "{engine:?}, {} by {}",
            a.len(),
            b.len()
        );
    }
}

/// Lengths on both sides of a vector, a group of probes, a narrow and a wide block, and a split.
fn length() -> impl Strategy<Value = usize> {
    let edges = [1_usize, 4, 8, 45, 64, 256, 512, 768, 1024, 1200, 1536, 3000];
    prop_oneof![
        (prop::sample::select(edges.to_vec()), 0..3_usize).prop_map(|(edge, by)| edge + by - 1),
        0..2000_usize
    ]
}

fn mask() -> impl Strategy<Value = u64> {
    prop_oneof![
        Just(u64::MAX),
        any::<u64>(),
        (0..=64_u32).prop_map(|bits| u64::MAX.unbounded_shl(bits))
    ]
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    #[ignore = "slow unoptimized"]
    fn every_kernel_joins_as_a_double_loop_does(
        seed: u64, lengths in [length(), length()], mask in mask(), sparseness in [0..5_u32, 1..5_u32],
    ) {
        let mut random = Random::new(seed);
        let [a, b] = [0, 1].map(|side| words(&mut random, lengths[side], mask, sparseness[side]));
        assert_joins_agree(&a, &b);
    }

    #[test]
    fn every_kernel_makes_the_unions_of_the_disjoint_pairs(
        seed: u64, lengths in [0..14_usize, 0..26_usize], flip: u64,
    ) {
        let mut random = Random::new(seed);
        let [xs, ys] = lengths.map(|len| words(&mut random, len, u64::MAX, 3));
        let pairs = xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y)));
        let naive = sorted(pairs.filter(|&(x, y)| x & y == 0).map(|(x, y)| (x | y) ^ flip));
        for engine in engines() {
            let mut out = vec![0; xs.len() * ys.len() + SLACK];
            let kept = with_simd!(engine, |simd| simd.unions(&xs, &ys, flip, &mut out));
            prop_assert_eq!(&sorted(out[..kept].iter().copied()), &naive, "{:?}", engine);
        }
    }
}

#[test]
fn every_kernel_joins_at_every_pair_of_block_boundaries() {
    let lengths = [
        0, 1, 255, 256, 257, 511, 512, 513, 1023, 1024, 1025, 1200, 1201,
    ];
    let mut random = Random::new(1);
    for (index, &short) in lengths.iter().enumerate() {
        for &long in &lengths[index..] {
            let [a, b] = [short, long].map(|len| words(&mut random, len, u64::MAX, 3));
            assert_joins_agree(&a, &b);
        }
    }
}

#[test]
fn every_kernel_joins_signatures_of_every_width() {
    let mut random = Random::new(2);
    for unused in 0..=64 {
        for mask in [
            u64::MAX.unbounded_shr(unused),
            u64::MAX.unbounded_shl(unused),
        ] {
            for short in [100, 300] {
                let [a, b] = [short, 303].map(|len| words(&mut random, len, mask, 2));
                assert_joins_agree(&a, &b);
            }
        }
    }
}

#[test]
fn every_kernel_joins_more_probes_than_one_call_takes() {
    let mut random = Random::new(3);
    for long in [1 << 17, (1 << 17) + 1] {
        let [a, b] = [20, long].map(|len| words(&mut random, len, u64::MAX, 3));
        assert_joins_agree(&a, &b);
    }
}

#[test]
#[ignore = "slow unoptimized"]
fn every_kernel_partitions_within_its_slice_and_loses_no_word() {
    const GUARD: [u64; 8] = [0x5555; 8];
    let mut random = Random::new(4);
    for engine in engines() {
        for (len, sparseness) in
            (0..530).flat_map(|len| [0, 1, 4, 40].map(|sparseness| (len, sparseness)))
        {
            // The low bits make each word unlike the others.
            let high = words(&mut random, len, 1 << 63, sparseness);
            let before: Vec<u64> = (0..).zip(high).map(|(index, word)| word | index).collect();
            let mut all = [&GUARD, &before[..], &GUARD].concat();
            let after = &mut all[8..8 + len];
            let clear = with_simd!(engine, |simd| simd.partition(after, 1 << 63));
            assert!((0..len).all(|index| (after[index] >> 63 == 0) == (index < clear)));
            assert_eq!(sorted(after.iter().copied()), sorted(before));
            assert_eq!([&all[..8], &all[8 + len..]], [GUARD; 2]);
        }
    }
}

#[test]
fn the_units_and_their_images_hold_each_choice_of_columns_once() {
    for n in 0..=19 {
        let board = Geometry::new(n);
        let units = Units::new(&board);
        let mut seen = BTreeSet::new();
        for number in 0..units.len() {
            let Unit {
                left,
                right,
                off_center,
            } = units.get(&board, number);
            assert_eq!(
                left.count_ones() + right.count_ones() + u32::from(off_center),
                board.h
            );
            let (other_left, other_right) = (board.others(left), board.others(right));
            let images = [
                (left, right),
                (right, left),
                (other_left, other_right),
                (other_right, other_left),
            ];
            let images: BTreeSet<_> = images
                .into_iter()
                .take(if off_center { 1 } else { 4 })
                .collect();
            assert!(
                images.into_iter().all(|image| seen.insert(image)),
                "n = {n}"
            );
        }
        let wanted = |size| size == board.h || board.is_odd() && size + 1 == board.h;
        let choices = (0..1_u32 << (2 * board.h)).filter(|set| wanted(set.count_ones()));
        assert_eq!(seen.len(), choices.count(), "n = {n}");
    }
}

#[test]
fn the_largest_boards_have_units_and_plans_within_their_estimates() {
    for n in 0..=32 {
        let board = Geometry::new(n);
        let (units, mut tasks) = (Units::new(&board), Vec::new());
        for number in (0..units.len()).step_by(units.len().div_ceil(20) as usize) {
            plan(&board, units.get(&board, number), &mut tasks);
            assert!(tasks.len() as u64 <= Sizes::new(&board).tasks, "n = {n}");
        }
    }
}

/// Runs the units, and checks that no buffer outgrew its estimate.
fn assert_within_estimates(board: &Geometry, units: impl Iterator<Item = Unit>) {
    let (sizes, engine) = (Sizes::new(board), Kernel::best().engine().unwrap());
    let mut worker = Worker::new(board, sizes).unwrap();
    for unit in units {
        worker.begin(board, unit);
        with_simd!(engine, |simd| worker.advance(simd, board, usize::MAX))
            .unwrap()
            .unwrap();
    }
    let [half, quadrant] = worker.peaks().map(|words| words as u64);
    assert!(
        half <= sizes.half && quadrant <= sizes.quadrant,
        "n = {}: {half} and {quadrant} in {sizes:?}",
        board.n
    );
}

fn assert_all_within_estimates(n: u32) {
    let board = Geometry::new(n);
    let units = Units::new(&board);
    assert_within_estimates(
        &board,
        (0..units.len()).map(|number| units.get(&board, number)),
    );
}

#[test]
fn no_list_outgrows_its_estimate() {
    (0..=14).for_each(assert_all_within_estimates);
}

#[test]
#[ignore = "slow"]
fn no_list_outgrows_its_estimate_on_larger_boards() {
    (15..=18).for_each(assert_all_within_estimates);
    // The units with the longest lists and tables that hill climbing found.
    let heavy = [
        (20, 0b01_1000_0111, 0b00_0110_0111),
        (20, 0b11_1000_1111, 0b10_0000_0011),
        (22, 0b010_0001_1011, 0b100_0011_0111),
        (22, 0b111_1000_1111, 0b100_0000_0011),
        (24, 0b1000_0011_0111, 0b1000_0011_0111),
        (24, 0b1111_0001_1111, 0b1000_0000_0011),
    ];
    for (n, left, right) in heavy {
        // Counted from the other end too, as the order of classes decides how much is listed.
        let even = Geometry::new(n);
        for [left, right] in [[left, right], [left, right].map(|set| even.reversed(set))] {
            let unit = Unit {
                left,
                right,
                off_center: false,
            };
            assert_within_estimates(&even, [unit].into_iter());
            let unit = Unit {
                left: left & (left - 1),
                right,
                off_center: true,
            };
            assert_within_estimates(&Geometry::new(n + 1), [unit].into_iter());
        }
    }
}
