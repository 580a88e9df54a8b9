//! The general walk beside a hand-written recursion: alone, on threads, and with checkpoints.

mod support;

use std::time::Duration;

use backtrail::checkpoint::{CheckpointFile, Shard};
use backtrail::prelude::*;
use backtrail::queens::Queens;
use support::{Bench, baselines::plain_queens, memory, size};

fn main() {
    let mut bench = Bench::new();
    overhead(&mut bench);
    threads(&mut bench);
    long_runs(&mut bench);
    bench.finish();
}

fn board() -> Queens {
    Queens::new(size(8, 14)).unwrap()
}

fn overhead(bench: &mut Bench) {
    let queens = board();
    let count = || DepthFirst::new().count(&queens);
    let plain = bench.time("queens", "recursion", || plain_queens(queens.n()));
    let walk = bench.time("queens", "walk", count);
    bench.ratio("14 queens, walk / recursion", walk, plain, "at most 1.10");
    if walk.is_some() {
        let allocations = memory::measure(count).allocations;
        bench.figure(
            "14 queens, allocations in all",
            allocations,
            "none per node",
        );
    }
    let events = bench.time("queens", "events", || Walk::new(&queens).events().count());
    bench.ratio("14 queens, events / recursion", events, plain, "");
}

fn threads(bench: &mut Bench) {
    let queens = board();
    let two = DepthFirst::new().on(Threads::new(2).unwrap());
    let alone = bench.time("threads", "1", || DepthFirst::new().count(&queens));
    let shared = bench.time("threads", "2", || two.count(&queens));
    bench.ratio("14 queens, one thread / two", alone, shared, "at least 1.8");
}

fn long_runs(bench: &mut Bench) {
    let queens = Queens::new(size(8, 15)).unwrap();
    let bare = bench.time("long", "bare", || {
        DepthFirst::new()
            .run(&queens)
            .count(&mut Budget::unlimited())
    });
    // Ten times as often as by default, so that a run this short saves on its way too.
    let saved = bench.time("long", "saved and watched", || {
        let folder = tempfile::tempdir().unwrap();
        let file = CheckpointFile::new(folder.path().join("queens"))
            .with_interval(Duration::from_millis(500));
        let mut run = DepthFirst::new().run(&queens);
        let progress = run.progress();
        let count = file.run("queens", &mut run, &mut Budget::unlimited());
        (count.unwrap(), progress.fraction())
    });
    bench.ratio(
        "15 queens, checkpoints and progress / neither",
        saved,
        bare,
        "at most 1.03",
    );

    if bare.is_some() {
        let steps = (0..16).map(|index| {
            let shard = Shard::new(index, 16).unwrap();
            let mut run = DepthFirst::new().run(&queens).with_shard(shard);
            assert!(run.count(&mut Budget::unlimited()).exact().is_some());
            run.stats().steps as f64
        });
        let (most, total) = steps.fold((0.0, 0.0), |(most, total), steps| {
            (steps.max(most), total + steps)
        });
        let ratio = format!("{:.3}", most / (total / 16.0));
        bench.figure(
            "15 queens in 16 shards, largest / mean steps",
            ratio,
            "at most 1.25",
        );
    }
}
