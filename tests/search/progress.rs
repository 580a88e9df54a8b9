//! How far a search has got.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use backtrail::checkpoint::{Progress, Shard};
use proptest::prelude::*;

use crate::prelude::*;
use crate::support::{seeded, trees::tables};
use crate::{erased, pool, queens, steps};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn progress_never_falls_and_is_one_only_at_the_end(table in tables(150), threads in 1..5usize, shards in 1..4u32, slice in 1..20u64) {
        let shard = Shard::new(0, shards).unwrap();
        let mut alone = DepthFirst::new().run(&table).with_shard(shard);
        let mut shared = DepthFirst::new().on(pool(threads)).run(&table).with_shard(shard);
        for run in [&mut alone as &mut dyn Resumable, &mut shared] {
            let (progress, mut last) = (run.progress(), 0.0);
            prop_assert_eq!(progress.fraction(), Some(0.0));
            while run.advance(&mut steps(slice)).exact().is_none() {
                let now = progress.fraction().unwrap();
                prop_assert!((last..1.0).contains(&now));
                last = now;
            }
            prop_assert_eq!(progress.fraction(), Some(1.0));
        }
    }
}

#[test]
fn in_an_even_tree_progress_is_the_share_of_steps_even_after_a_restore() {
    let even = erased(PathTree::new(
        |path: &[u32]| 0..if path.len() < 9 { 3 } else { 0 },
        |_| false,
    ));
    let mut first = DepthFirst::new().on(pool(4)).run(&even);
    let _ = first.advance(&mut steps(29_524 / 4));
    let mut second = DepthFirst::new().run(&even);
    second
        .restore("", &first.checkpoint(""), &mut Budget::unlimited())
        .unwrap();
    for progress in [first.progress(), second.progress()] {
        assert!(
            (progress.fraction().unwrap() - 0.25).abs() < 0.01,
            "{progress:?}"
        );
    }
}

#[test]
fn progress_moves_while_a_call_is_under_way() {
    let (handle, seen_midway) = (OnceLock::<Progress>::new(), AtomicBool::new(false));
    let spy = erased(queens(12).prune(|_| {
        let fraction = handle.get().unwrap().fraction().unwrap();
        seen_midway.fetch_or((0.2..0.8).contains(&fraction), Relaxed);
        false
    }));
    let mut run = DepthFirst::new().on(pool(2)).run(&spy);
    handle.set(run.progress()).unwrap();
    assert_eq!(run.advance(&mut Budget::unlimited()), Count::Exact(14_200));
    assert!(seen_midway.into_inner());
}

#[test]
fn unknown_move_counts_give_no_guess() {
    let vague = PathTree::new(
        |path: &[u8]| (0..if path.len() < 9 { 4 } else { 0 }).filter(|n| n % 2 == 0),
        |_| false,
    );
    let mut run = DepthFirst::new().run(vague);
    let progress = run.progress();
    let _ = run.advance(&mut steps(100));
    assert_eq!(progress.fraction(), None);
    let _ = run.advance(&mut Budget::unlimited());
    assert_eq!(progress.fraction(), Some(1.0));
}

#[test]
fn an_empty_shard_is_finished_in_no_steps() {
    let mut run = DepthFirst::new().on(pool(2)).run(queens(1));
    let progress = run.progress();
    let mut run = run.with_shard(Shard::new(5, 9).unwrap());
    assert_eq!(run.advance(&mut steps(0)), Count::Exact(0));
    assert_eq!(progress.fraction(), Some(1.0));
}

/// The fraction at a quarter, a half and three quarters of the steps is within 15 points.
#[track_caller]
fn assert_follows_the_steps(tree: impl Tree + Sync) {
    let mut whole = DepthFirst::new().run(&tree);
    assert!(whole.advance(&mut Budget::unlimited()).exact() > Some(0));
    let mut alone = DepthFirst::new().run(&tree);
    let mut shared = DepthFirst::new().on(pool(2)).run(&tree);
    for run in [&mut alone as &mut dyn Resumable, &mut shared] {
        let progress = run.progress();
        for share in [0.25, 0.5, 0.75] {
            let _ = run.advance(&mut steps(whole.stats().steps / 4));
            let fraction = progress.fraction().unwrap();
            assert!((fraction - share).abs() <= 0.15, "{fraction} at {share}");
        }
    }
}

#[test]
fn refused_moves_and_dead_ends_have_no_weight() {
    let rows = || {
        PathTree::new(
            |path: &[u32]| 0..if path.len() < 14 { 14 } else { 0 },
            |path| path.len() == 14,
        )
    };
    for forced in [[13, 11, 9], [0, 2, 4], [6, 0, 13]] {
        let fits = move |above: &[u32], column: u32| {
            let mut others = (1..).zip(above.iter().rev());
            forced
                .get(above.len())
                .is_none_or(|&forced| forced == column)
                && others.all(|(rows, &other)| other != column && other.abs_diff(column) != rows)
        };
        assert_follows_the_steps(erased(
            rows().filter_moves(move |above, &column| fits(above, column)),
        ));
        assert_follows_the_steps(erased(rows().prune(move |path| {
            path.split_last()
                .is_some_and(|(&column, above)| !fits(above, column))
        })));
    }
}

#[test]
fn asking_for_the_handle_calls_no_model_code() {
    let is_forbidden = AtomicBool::new(false);
    let tree = erased(queens(9).prune(|_| {
        is_forbidden
            .load(Relaxed)
            .then(|| panic!("called"))
            .is_some()
    }));
    for taken in [0, 1, 3000] {
        let mut alone = DepthFirst::new().run(&tree);
        let mut shared = DepthFirst::new().on(pool(2)).run(&tree);
        for run in [&mut alone as &mut dyn Resumable, &mut shared] {
            let _ = run.advance(&mut steps(taken));
            is_forbidden.store(true, Relaxed);
            let fraction = run.progress().fraction().unwrap();
            is_forbidden.store(false, Relaxed);
            assert_eq!(fraction > 0.0, taken > 1, "{fraction} after {taken} steps");
        }
    }
}
