//! One tree shared among threads.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use backtrail::prelude::*;
use proptest::prelude::*;

use crate::support::seeded;
use crate::support::trees::{sorted, tables};
use crate::{drain, erased, pool, queens, steps};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn threads_agree_with_recursion(table in tables(300), threads in 1..=8usize, slices in prop::collection::vec(1..60u64, 1..5)) {
        let (strategy, expected) = (DepthFirst::new().on(pool(threads)), sorted(table.solutions()));
        let mut run = strategy.run(&table);
        let (all, count) = run.collect(&mut Budget::unlimited());
        prop_assert_eq!((&sorted(all), count), (&expected, Count::Exact(expected.len() as u128)));
        prop_assert_eq!(run.stats().steps, table.reached().len() as u64);
        prop_assert_eq!(strategy.count(&table), count);

        let mut run = strategy.run(&table);
        let (all, stop) = drain(&mut run, &slices);
        prop_assert_eq!((sorted(all), stop), (expected, None));
        prop_assert_eq!(run.stats().steps, table.reached().len() as u64);
    }
}

#[test]
fn no_number_of_threads_loses_or_repeats_a_solution() {
    let alone: Vec<_> = Walk::new(queens(10)).solutions().collect();
    assert_eq!(alone.len(), 724);
    for threads in [1, 2, 8] {
        let (all, _) = DepthFirst::new()
            .on(pool(threads))
            .run(queens(10))
            .collect(&mut Budget::unlimited());
        assert_eq!(sorted(all), alone);
    }
}

#[test]
fn a_limit_on_the_count_is_exact_and_a_break_loses_nothing() {
    let mut run = DepthFirst::new().on(pool(4)).run(queens(10));
    assert_eq!(
        run.count_up_to(100, &mut Budget::unlimited()),
        Count::AtLeast(100, Stop::Limit)
    );
    let seen = AtomicU64::new(0);
    let hand_over = |_| {
        seen.fetch_add(1, Relaxed);
        ControlFlow::Break(())
    };
    while run.for_each(&mut Budget::unlimited(), hand_over).stop() == Some(Stop::Limit) {}
    assert_eq!((seen.into_inner(), run.stats().solutions), (624, 724));
}

#[test]
fn one_budget_governs_all_workers() {
    let (mut run, mut budget) = (
        DepthFirst::new().on(pool(4)).run(queens(20)),
        steps(100_000),
    );
    assert_eq!(run.count(&mut budget).stop(), Some(Stop::Steps));
    assert_eq!((run.stats().steps, budget.steps_left()), (100_000, Some(0)));
}

#[test]
fn all_workers_stop_at_the_first_solution() {
    let board = queens(24);
    let solution = DepthFirst::new().on(pool(4)).solve(&board).found().unwrap();
    assert_eq!(board.check(solution.columns()), Ok(()));
}

#[test]
fn a_panic_stops_all_workers_and_leaves_no_false_proof() {
    let nodes = AtomicU64::new(0);
    let faulty = erased(queens(24).prune(|_| {
        assert_ne!(nodes.fetch_add(1, Relaxed) % 100_000_000, 50_000, "planted");
        false
    }));
    for strategy in [
        &DepthFirst::new().on(pool(4)) as &dyn backtrail::Strategy<_>,
        &DepthFirst::new(),
        &Deepening::new(),
    ] {
        nodes.store(0, Relaxed);
        let mut search = strategy.start(&faulty);
        let panic = catch_unwind(AssertUnwindSafe(|| search.count(&mut Budget::unlimited())));
        assert!(
            panic
                .unwrap_err()
                .downcast_ref::<String>()
                .unwrap()
                .contains("planted")
        );
        assert_eq!(
            search.resume(&mut Budget::unlimited()),
            Outcome::Stopped(Stop::Incomplete)
        );
    }
}

/// How many of four threads enter a slow leaf of `tree`.
fn threads_used(
    tree: impl Tree<State = Vec<u32>, Solution: Send> + Sync,
    leaf_depth: usize,
) -> usize {
    let used = Mutex::new(HashSet::new());
    let slow = erased(tree.prune(|path| {
        if path.len() == leaf_depth {
            used.lock().unwrap().insert(std::thread::current().id());
            std::thread::sleep(Duration::from_millis(1));
        }
        path.len() == leaf_depth
    }));
    assert_eq!(DepthFirst::new().on(pool(4)).count(&slow), Count::Exact(0));
    used.into_inner().unwrap().len()
}

#[test]
fn a_lopsided_or_flat_tree_uses_every_thread() {
    let stalk_then_bush = PathTree::new(
        |path: &[u32]| 0..if path.len() < 100 { 1 } else { 2 },
        |_| false,
    );
    assert_eq!(threads_used(stalk_then_bush, 110), 4);
    assert_eq!(threads_used(PathTree::new(|_| 0..1000, |_| false), 1), 4);
    assert_eq!(
        threads_used(
            PathTree::new(|_| (0..2000).filter(|n| n % 2 == 0), |_| false),
            1
        ),
        4
    );
}

#[test]
fn a_very_wide_node_is_not_replayed_over_and_over() {
    let drawn = AtomicU64::new(0);
    let wide = |path: &[u32]| {
        (0..if path.is_empty() { 200_000 } else { 0 })
            .filter(|_| drawn.fetch_add(1, Relaxed) < u64::MAX)
    };
    assert_eq!(
        DepthFirst::new()
            .on(pool(2))
            .count(&PathTree::new(wide, |_| true)),
        Count::Exact(200_001)
    );
    assert!(drawn.load(Relaxed) < 200_000 * 60, "{drawn:?}");
}

#[test]
fn moves_that_do_not_repeat_give_no_proof() {
    let calls = AtomicU64::new(0);
    let fickle = erased(PathTree::new(
        |_| 0..u32::from(calls.fetch_add(1, Relaxed) < 5),
        |_| false,
    ));
    let mut run = DepthFirst::new().on(pool(1)).run(fickle);
    assert_eq!(run.resume(&mut steps(4)), Outcome::Stopped(Stop::Steps));
    assert_eq!(
        run.resume(&mut Budget::unlimited()),
        Outcome::Stopped(Stop::Incomplete)
    );
}

#[test]
fn half_of_a_vast_node_is_not_skipped_to_share_it() {
    let vast = |path: &[u64]| 0..if path.is_empty() { 1 << 44 } else { 0 };
    let tree = PathTree::new(vast, |path| path == [100_000]);
    assert_eq!(
        DepthFirst::new().on(pool(2)).solve(&tree),
        Outcome::Found(vec![100_000])
    );
}

#[test]
fn time_slices_shorter_than_a_replay_still_finish() {
    let chain = NodeTree::new(0u32, |&n| (n < 100_000).then_some(n + 1), |_| false);
    let mut run = DepthFirst::new().on(pool(2)).run(&chain);
    let _ = run.count(&mut steps(50_000));
    let slice = || Budget::unlimited().with_timeout(Duration::from_micros(200));
    assert!((0..5000).any(|_| run.count(&mut slice()) == Count::Exact(0)));
}

#[test]
fn this_thread_alone_starts_no_other() {
    let caller = std::thread::current().id();
    let tree = erased(PathTree::new(
        |path| 0..if path.len() < 12 { 2_u32 } else { 0 },
        |path| path.len() == 12 && std::thread::current().id() == caller,
    ));
    let alone = DepthFirst::new().on(Threads::this_thread());
    assert_eq!(alone.count(&tree), Count::Exact(4096));
}
