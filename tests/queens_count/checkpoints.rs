//! Saving, sharding and progress.

use backtrail::checkpoint::{Checkpoint, CheckpointError, Resumable, Shard, merge};
use backtrail::prelude::*;
use backtrail::queens::Queens;
use proptest::prelude::*;

use crate::support::seeded;
use crate::{SOLUTIONS, builder, counter, kernels};

const TAG: &str = "queens";

fn steps(steps: u64) -> Budget {
    Budget::unlimited().with_steps(steps)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_shards_slices_kernels_and_threads_give_the_exact_total(
        n in 0..=11_u32,
        shards in 1..7_u32,
        slices in prop::collection::vec((1..60_u64, 1..4_usize, any::<prop::sample::Index>()), 1..5),
    ) {
        let (kernels, mut parts) = (kernels().collect::<Vec<_>>(), Vec::new());
        for index in 0..shards {
            let shard = Shard::new(index, shards).unwrap();
            let mut saved = counter(n, 1).with_shard(shard).checkpoint(TAG);
            for (slice, threads, kernel) in slices.iter().cycle() {
                let builder = builder(n, *threads).with_kernel(*kernel.get(&kernels));
                let mut counter = builder.build().unwrap().with_shard(shard);
                counter.restore(TAG, &saved, &mut Budget::unlimited()).unwrap();
                let count = counter.advance(&mut steps(*slice));
                saved = counter.checkpoint(TAG).to_string().parse().unwrap();
                prop_assert_eq!(saved.is_finished(), count.exact().is_some());
                if saved.is_finished() {
                    break;
                }
            }
            parts.push((index, saved));
        }
        let (merged, mut whole) = (merge(parts).unwrap(), counter(n, 1));
        whole.restore(TAG, &merged, &mut Budget::unlimited()).unwrap();
        prop_assert_eq!(whole.advance(&mut steps(0)), Count::Exact(SOLUTIONS[n as usize]));
        prop_assert_eq!(whole.stats().steps, whole.units());
    }
}

#[test]
fn a_shard_with_no_units_is_finished_at_once() {
    let mut counter = counter(6, 2).with_shard(Shard::new(999_999, 1_000_000).unwrap());
    assert_eq!(counter.progress().fraction(), Some(1.0));
    assert_eq!(counter.advance(&mut steps(0)), Count::Exact(0));
}

#[test]
fn shards_hold_about_equal_shares_of_the_solutions() {
    for (n, shards) in [(13, 4), (14, 4)] {
        for index in 0..shards {
            let mut counter = counter(n, 1).with_shard(Shard::new(index, shards).unwrap());
            let found = counter.advance(&mut Budget::unlimited()).so_far();
            let share = found as f64 * f64::from(shards) / SOLUTIONS[n as usize] as f64;
            assert!(
                (0.75..1.25).contains(&share),
                "n = {n}, shard {index}: {share}"
            );
        }
    }
}

#[test]
fn progress_rises_with_the_units_and_survives_a_restore() {
    let mut first = counter(12, 2);
    let (progress, units) = (first.progress(), first.units() as f64);
    assert_eq!(progress.fraction(), Some(0.0));
    while first.advance(&mut steps(50)).exact().is_none() {
        let fraction = progress.fraction().unwrap();
        assert!((fraction - first.stats().steps as f64 / units).abs() < 1e-6 && fraction < 1.0);
        let mut second = counter(12, 1);
        let restored = second.progress();
        second
            .restore(TAG, &first.checkpoint(TAG), &mut steps(0))
            .unwrap();
        assert_eq!(restored.fraction(), Some(fraction));
    }
    assert_eq!(progress.fraction(), Some(1.0));
}

#[test]
fn a_checkpoint_of_anything_else_is_refused_and_changes_nothing() {
    let mut other_size = counter(9, 1);
    let _ = other_size.advance(&mut Budget::unlimited());
    let foreign = [
        counter(10, 1).checkpoint("knights"),
        counter(10, 1)
            .with_shard(Shard::new(0, 2).unwrap())
            .checkpoint(TAG),
        other_size.checkpoint(TAG),
        DepthFirst::new()
            .run(Queens::new(10).unwrap())
            .checkpoint(TAG),
    ];
    let mut counter = counter(10, 1);
    let _ = counter.advance(&mut steps(5));
    for saved in foreign {
        assert!(
            counter
                .restore(TAG, &saved, &mut Budget::unlimited())
                .is_err(),
            "{saved}"
        );
        assert_eq!(counter.stats().steps, 5);
    }
    assert_eq!(counter.advance(&mut Budget::unlimited()), Count::Exact(724));
}

#[test]
fn unfinished_units_that_cannot_be_are_refused() {
    let with = |lines: &str| -> Checkpoint {
        let body = format!(
            "backtrail checkpoint 1\ntag \"{TAG}\"\nmethod halves\nfingerprint 0000000a\n\
             shard 0/1\npieces 5/71\nsolutions 0\nsteps 0\n{lines}\n"
        );
        let checksum = body.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        format!("{body}checksum {checksum:016x}\n").parse().unwrap()
    };
    let restore = |lines| counter(10, 1).restore(TAG, &with(lines), &mut Budget::unlimited());
    assert_eq!(restore("todo 1 all node path 4"), Ok(()));
    for lines in [
        "todo 1 all node path 5",
        "todo 1 all node path 4\ntodo 1 all node path 4",
        "todo 2 all node path 4 0",
        "todo 0 all node path",
        "best 1",
    ] {
        assert_eq!(restore(lines), Err(CheckpointError::DoesNotFit), "{lines}");
    }
}

/// These files pin the numbering of the units, on a board of each remainder by 4.
#[test]
fn checkpoints_of_format_1_still_resume() {
    let files = [
        (11, include_str!("format-1/11.checkpoint")),
        (12, include_str!("format-1/12.checkpoint")),
        (13, include_str!("format-1/13.checkpoint")),
        (14, include_str!("format-1/14.checkpoint")),
    ];
    for (n, text) in files {
        // Each file is shard 1 of 2, with one unit unfinished.
        let [mut first, mut second] =
            [0, 1].map(|index| counter(n, 2).with_shard(Shard::new(index, 2).unwrap()));
        let mut budget = Budget::unlimited();
        second
            .restore(TAG, &text.parse().unwrap(), &mut budget)
            .unwrap();
        assert!(second.stats().solutions > 0 && text.contains("todo"));
        let total = first.advance(&mut budget).so_far() + second.advance(&mut budget).so_far();
        assert_eq!(total, SOLUTIONS[n as usize], "n = {n}");
    }
}

#[test]
#[cfg(feature = "std")]
fn a_file_saved_every_millisecond_ends_with_the_exact_count() {
    let folder = tempfile::tempdir().unwrap();
    let file = backtrail::checkpoint::CheckpointFile::new(folder.path().join("count"))
        .with_interval(std::time::Duration::from_millis(1));
    let mut threads = [1, 3, 2].into_iter().cycle();
    let mut run = || {
        file.run(
            TAG,
            &mut counter(14, threads.next().unwrap()),
            &mut steps(300),
        )
        .unwrap()
    };
    assert_eq!([run().stop(), run().stop()], [Some(Stop::Steps); 2]);
    assert_eq!([run(), run()], [Count::Exact(SOLUTIONS[14]); 2]);
}
