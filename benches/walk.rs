//! The general walk beside a hand-written recursion: alone, on threads, and with checkpoints.

mod support;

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
    let plain = || plain_queens(queens.n());
    let row = ("queens", "14 queens, walk / recursion", "at most 1.10");
    if bench.compare(row, ("walk", count), ("recursion", plain)) {
        let allocations = memory::measure(count).allocations;
        bench.figure(
            "14 queens, allocations in all",
            allocations,
            "none per node",
        );
    }
    let timed = || {
        let budget = &mut Budget::timeout(std::time::Duration::from_secs(3600));
        DepthFirst::new().count_within(&queens, budget)
    };
    let row = (
        "timed",
        "14 queens, with a time limit / without",
        "at most 1.01",
    );
    bench.compare(row, ("timed", timed), ("untimed", count));
    let events = || Walk::new(&queens).events().count();
    let row = ("events", "14 queens, events / recursion", "");
    bench.compare(row, ("events", events), ("recursion", plain));
}

fn threads(bench: &mut Bench) {
    let queens = board();
    let two = DepthFirst::new().on(Threads::new(2).unwrap());
    let row = ("threads", "14 queens, one thread / two", "at least 1.8");
    bench.compare(
        row,
        ("1", || DepthFirst::new().count(&queens)),
        ("2", || two.count(&queens)),
    );
}

fn long_runs(bench: &mut Bench) {
    let queens = Queens::new(size(8, 15)).unwrap();
    let bare = || {
        DepthFirst::new()
            .run(&queens)
            .count(&mut Budget::unlimited())
    };
    // It saves at its start and its end, which in so short a run is far more often than by default.
    let saved = || {
        let folder = tempfile::tempdir().unwrap();
        let file = CheckpointFile::new(folder.path().join("queens"));
        let mut run = DepthFirst::new().run(&queens);
        let progress = run.progress();
        let count = file.run("queens", &mut run, &mut Budget::unlimited());
        (count.unwrap(), progress.fraction())
    };
    let row = (
        "long",
        "15 queens, checkpoints and progress / neither",
        "at most 1.03",
    );
    if bench.compare(row, ("saved and watched", saved), ("bare", bare)) {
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
