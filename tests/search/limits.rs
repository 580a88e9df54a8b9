//! Work that takes no steps heeds the budget too: the fingerprint, the cut, replays and look-aheads.
//!
//! No test here reads a clock. A slow model cancels its own search, and counts its later calls.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use backtrail::checkpoint::{CheckpointError, CheckpointFile, FileError, Shard};

use crate::prelude::*;
use crate::{erased, pool, queens, steps};

/// Counts calls to a model. While it is set, each takes a millisecond, and the tenth cancels.
#[derive(Default)]
struct Fuse {
    calls: AtomicU64,
    cancel: Mutex<Option<Cancel>>,
}

impl Fuse {
    /// Always false, so that it fits in a closure for `prune`.
    fn burn(&self) -> bool {
        let (calls, cancel) = (
            self.calls.fetch_add(1, Relaxed),
            self.cancel.lock().unwrap().clone(),
        );
        if let Some(cancel) = cancel {
            std::thread::sleep(Duration::from_millis(1));
            if calls >= 9 {
                cancel.cancel();
            }
        }
        false
    }

    /// Runs `work`, which must see the cancel and return within a few calls of it.
    #[track_caller]
    fn cuts_short<T>(&self, work: impl FnOnce(&mut Budget) -> T) -> T {
        let cancel = Cancel::new();
        *self.cancel.lock().unwrap() = Some(cancel.clone());
        self.calls.store(0, Relaxed);
        let result = work(&mut Budget::unlimited().with_cancel(&cancel));
        *self.cancel.lock().unwrap() = None;
        let calls = self.calls.load(Relaxed);
        assert!((10..=20).contains(&calls), "{calls} calls");
        result
    }
}

const CANCELLED: Count = Count::AtLeast(0, Stop::Cancelled);

fn chain(depth: u32) -> impl Tree<State = u32> + Sync {
    struct Chain(u32);
    impl Problem for Chain {
        type Solution = ();
    }
    impl Tree for Chain {
        type State = u32;
        type Move = ();
        type Moves = std::option::IntoIter<()>;
        type Undo = ();

        fn root(&self) -> u32 {
            0
        }
        fn status(&self, _: &u32) -> Status {
            Status::Open
        }
        fn moves(&self, &depth: &u32) -> Self::Moves {
            (depth < self.0).then_some(()).into_iter()
        }
        fn apply(&self, depth: &mut u32, (): &()) {
            *depth += 1;
        }
        fn undo(&self, depth: &mut u32, (): ()) {
            *depth -= 1;
        }
        fn solution(&self, _: &u32, _: &[()]) {}
    }
    Chain(depth)
}

#[test]
fn the_cut_of_a_shard_heeds_the_budget_and_goes_on_later() {
    let fuse = Fuse::default();
    let (slow, shard) = (
        erased(queens(10).prune(|_| fuse.burn())),
        Shard::new(1, 3).unwrap(),
    );
    let expected =
        (DepthFirst::new().run(queens(10)).with_shard(shard)).advance(&mut steps(1 << 30));
    let mut alone = DepthFirst::new().run(&slow).with_shard(shard);
    assert_eq!(fuse.calls.load(Relaxed), 0, "with_shard has no budget");
    let mut shared = DepthFirst::new().on(pool(2)).run(&slow).with_shard(shard);
    for run in [&mut alone as &mut dyn Resumable, &mut shared] {
        assert_eq!(fuse.cuts_short(|budget| run.advance(budget)), CANCELLED);
        assert_eq!(run.advance(&mut Budget::unlimited()), expected);
    }
}

#[test]
fn a_run_that_stops_in_its_fingerprint_writes_no_file() {
    let (fuse, folder) = (Fuse::default(), tempfile::tempdir().unwrap());
    let mut run = DepthFirst::new().run(erased(queens(8).prune(|_| fuse.burn())));
    let file = CheckpointFile::new(folder.path().join("saved"));
    let count = fuse.cuts_short(|budget| file.run("", &mut run, budget));
    assert_eq!(count.unwrap(), CANCELLED);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    let count = file.run("", &mut run, &mut Budget::unlimited());
    assert_eq!(count.unwrap(), Count::Exact(92));
}

#[test]
fn a_bad_path_is_reported_even_with_no_time_left() {
    let folder = tempfile::tempdir().unwrap();
    let file = CheckpointFile::new(folder.path().join("missing/saved"));
    let budget = &mut Budget::unlimited().with_timeout(Duration::ZERO);
    let count = file.run("", &mut DepthFirst::new().run(queens(8)), budget);
    assert!(matches!(count, Err(FileError::Save { .. })), "{count:?}");
}

#[test]
fn replaying_a_deep_path_heeds_the_budget() {
    let fuse = Fuse::default();
    let slow = chain(2000).prune(|_| fuse.burn());
    let mut first = DepthFirst::new().run(&slow);
    let _ = first.advance(&mut steps(1500));
    let saved = first.checkpoint("");

    let (mut alone, mut shared) = (
        DepthFirst::new().run(&slow),
        DepthFirst::new().on(pool(2)).run(&slow),
    );
    for run in [&mut alone as &mut dyn Resumable, &mut shared] {
        // With the fingerprint done, the budget is all for the replays.
        let _ = run.checkpoint("");
        let restored = fuse.cuts_short(|budget| run.restore("", &saved, budget));
        assert_eq!(restored, Err(CheckpointError::Stopped(Stop::Cancelled)));
        run.restore("", &saved, &mut Budget::unlimited()).unwrap();
        assert_eq!(fuse.cuts_short(|budget| run.advance(budget)), CANCELLED);
        assert_eq!(run.advance(&mut Budget::unlimited()), Count::Exact(0));
        assert_eq!(run.checkpoint("").stats().steps, 2001);
    }
}

#[test]
fn the_look_ahead_of_a_depth_limit_heeds_the_budget() {
    let fuse = Fuse::default();
    let barren = PathTree::new(|_| 0..1000, |_| false).filter_moves(|_, _| fuse.burn());
    let mut run = DepthLimit::new(0).run(&barren);
    let outcome = fuse.cuts_short(|budget| run.resume(budget));
    assert_eq!(outcome, Outcome::Stopped(Stop::Cancelled));
    assert_eq!(run.resume(&mut Budget::unlimited()), Outcome::Exhausted);
}

#[test]
fn the_scout_for_progress_heeds_the_budget() {
    let fuse = Fuse::default();
    let mut run = DepthFirst::new().run(erased(queens(30).prune(|_| fuse.burn())));
    let _ = run.advance(&mut steps(5000));
    let _progress = run.progress();
    assert_eq!(fuse.cuts_short(|budget| run.advance(budget)), CANCELLED);
}

/// Without the alarm, the rest of a stride of 8,192 steps would follow the cancel.
#[test]
fn steps_that_turn_slow_after_many_cheap_ones_heed_the_budget() {
    type Work = fn(&(dyn Fn() -> bool + Sync), &mut Budget) -> Option<Stop>;
    fn endless(
        is_dead: &(dyn Fn() -> bool + Sync),
    ) -> impl Bounded<State = u64, Move: Send, Solution: Send> + Sync {
        let tree = NodeTree::new(0, |&n| (n + 1..).take(1), |_| false);
        tree.prune(move |_| is_dead()).minimize(|&n| n, |&n| n)
    }
    let searches: [Work; 6] = [
        |slow, budget| {
            DepthFirst::new()
                .count_within(&endless(slow), budget)
                .stop()
        },
        |slow, budget| {
            DepthFirst::new()
                .on(pool(2))
                .count_within(&endless(slow), budget)
                .stop()
        },
        |slow, budget| {
            BestFirst::new()
                .optimize_within(&endless(slow), budget)
                .stop()
        },
        |slow, budget| {
            let barren = PathTree::new(|_| 0..u64::MAX, |_| false).filter_moves(|_, _| slow());
            DepthFirst::new().count_within(&barren, budget).stop()
        },
        |slow, budget| {
            let hopeless = ValueRepair::new([2], |_, _, _| 1 + usize::from(slow()));
            MinConflicts::new().count_within(&hopeless, budget).stop()
        },
        |slow, budget| {
            let flat = CopyNeighborhood::new(0, |_, _| {}, |_| u8::from(slow()));
            AutoAnnealing::new().optimize_within(&flat, budget).stop()
        },
    ];
    for (number, search) in searches.into_iter().enumerate() {
        let (calls, cancel) = (AtomicU64::new(0), Cancel::new());
        let slow = || {
            if calls.fetch_add(1, Relaxed) >= 50_000 {
                cancel.cancel();
                std::thread::sleep(Duration::from_millis(5));
            }
            false
        };
        let stop = search(&slow, &mut Budget::unlimited().with_cancel(&cancel));
        let late = calls.into_inner() - 50_000;
        assert!(
            stop == Some(Stop::Cancelled) && late < 200,
            "{late} calls in search {number}"
        );
    }
}

#[test]
fn restarts_do_not_cut_off_a_deep_path_with_no_dead_end() {
    let deep = erased(chain(50_000));
    let mut run = Restarts::new().run(deep);
    assert_eq!(run.count(&mut Budget::unlimited()), Count::Exact(0));
    assert_eq!((run.stats().steps, run.stats().restarts), (50_001, 0));
}
