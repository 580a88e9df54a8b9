//! What long runs promise: limits that hold, no quadratic time, and progress that follows the work.

mod puzzles;
#[path = "../support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use backtrail::checkpoint::{CheckpointFile, Shard};
use backtrail::constraints::{Model, ValueOrder, VarOrder, circuit};
use backtrail::knights::Knights;
use backtrail::prelude::*;
use backtrail::queens::Queens;
use backtrail_cli::problems::coloring::{graph, model};

use graph::Graph;
use model::Coloring;
use puzzles::sudoku::{self, model::Sudoku};
use support::{Bench, size};

fn main() {
    let mut bench = Bench::new();
    overruns(&mut bench);
    growth(&mut bench);
    progress(&mut bench);
    bench.finish();
}

fn overruns(bench: &mut Bench) {
    let mut time = |label: &str, work: &dyn Fn(&mut Budget) -> Option<Stop>| {
        let (limit, started) = (Duration::from_millis(size(20, 100)), Instant::now());
        let stop = work(&mut Budget::unlimited().with_timeout(limit));
        assert_eq!(stop, Some(Stop::Deadline));
        let late = (started.elapsed() - limit).as_secs_f64();
        bench.figure(
            &format!("time past the limit, {label}"),
            format!("{late:.4} s"),
            "at most 0.25 s",
        );
    };
    let dawdle = || {
        std::thread::sleep(Duration::from_millis(10));
        false
    };
    let slow = Queens::new(20).unwrap().prune(|_| dawdle());
    let shard = Shard::new(0, 1000).unwrap();
    time("10 ms a node, with a file", &|budget| {
        let folder = tempfile::tempdir().unwrap();
        let file = CheckpointFile::new(folder.path().join("saved"));
        file.run("", &mut DepthFirst::new().run(&slow), budget)
            .unwrap()
            .stop()
    });
    time("10 ms a node, with a shard", &|budget| {
        DepthFirst::new()
            .run(&slow)
            .with_shard(shard)
            .advance(budget)
            .stop()
    });
    time("10 ms a refusal, under a depth limit", &|budget| {
        let barren = PathTree::new(|_| 0.., |_| false).filter_moves(|_, _: &u64| dawdle());
        DepthLimit::new(0).count_within(&barren, budget).stop()
    });
    time("10 ms a node, after a million cheap ones", &|budget| {
        let nodes = std::cell::Cell::new(0);
        let is_slow = || nodes.replace(nodes.get() + 1) >= size(10_000, 1_000_000);
        let tree = Queens::new(20).unwrap().prune(|_| is_slow() && dawdle());
        DepthFirst::new().count_within(&tree, budget).stop()
    });
    let mut model = Model::new();
    let flags = model.bool_vec(size(300, 30_000));
    model.branch(flags, VarOrder::Input, ValueOrder::Min);
    let nodes = size(100, 1700);
    let next = model.var_vec(nodes, 0..nodes as i64);
    model.require(circuit(&next));
    let built = model.build().unwrap();
    time("30,000 Booleans and then a circuit of 1,700", &|budget| {
        DepthFirst::new().count_within(&built, budget).stop()
    });
    time("a shard of 200 queens", &|budget| {
        let tree = Queens::new(200).unwrap().fewest_first().unwrap();
        DepthFirst::new()
            .run(tree)
            .with_shard(shard)
            .advance(budget)
            .stop()
    });
}

fn growth(bench: &mut Bench) {
    let mut compare = |name: &str, large: usize, work: &dyn Fn(usize)| {
        let large = size(100, large);
        let [a, b] =
            [large, large / 10].map(|size| bench.time(name, &size.to_string(), || work(size)));
        bench.ratio(
            &format!("{name}, size {large} / a tenth of it"),
            a,
            b,
            "at most 25",
        );
    };
    compare("a shard of one wide node", 1_000_000, &|width| {
        let moves = |path: &[usize]| {
            (0..if path.is_empty() { width } else { 0 })
                .filter(|&n| std::hint::black_box(n) < width)
        };
        let tree = PathTree::new(moves, |path| !path.is_empty());
        let mut run = DepthFirst::new()
            .run(tree)
            .with_shard(Shard::new(1, 2).unwrap());
        assert!(run.advance(&mut Budget::unlimited()).exact() > Some(0));
    });
    let chain = |depth| PathTree::new(move |path: &[u8]| 0..u8::from(path.len() < depth), |_| true);
    compare("a chain that improves at each level", 100_000, &|depth| {
        let tree = chain(depth).minimize(|path| depth - path.len(), |_| 0);
        assert_eq!(BranchAndBound::new().optimize(&tree).found().unwrap().1, 0);
    });
    compare("a chain in slices, with progress", 1_000_000, &|depth| {
        let mut run = DepthFirst::new().run(chain(depth));
        let progress = run.progress();
        while run
            .advance(&mut Budget::unlimited().with_steps(10))
            .stop()
            .is_some()
        {}
        assert_eq!(progress.fraction(), Some(1.0));
    });
}

/// The largest gap between the fraction and the share of steps, in points, at the three quartiles.
fn error(tree: impl Tree) -> f64 {
    let mut whole = DepthFirst::new().run(&tree);
    let _ = whole.advance(&mut Budget::unlimited());
    let (steps, mut run) = (whole.stats().steps, DepthFirst::new().run(&tree));
    let progress = run.progress();
    let gaps = (0..3).map(|_| {
        let _ = run.advance(&mut Budget::unlimited().with_steps(steps / 4));
        (progress.fraction().unwrap() - run.stats().steps as f64 / steps as f64).abs()
    });
    100.0 * gaps.fold(0.0, f64::max)
}

fn progress(bench: &mut Bench) {
    let mut report = |name: &str, mut errors: Vec<f64>, target| {
        errors.sort_by(f64::total_cmp);
        let (count, median, worst) = (
            errors.len(),
            errors[errors.len() / 2],
            errors[errors.len() - 1],
        );
        let figure = format!("median {median:.0} points, worst {worst:.0}, of {count} trees");
        bench.figure(&format!("error of progress, {name}"), figure, target);
    };

    let n = size(8, 14);
    let forced = (0..n - 4).flat_map(|first| {
        let fits = move |above: &[usize], column: usize| {
            let mut others = (1..).zip(above.iter().rev());
            (above.len() >= 3 || column == first + 2 * above.len())
                && others.all(|(rows, &other)| other != column && other.abs_diff(column) != rows)
        };
        let rows = || {
            PathTree::new(
                |path: &[usize]| 0..if path.len() < n { n } else { 0 },
                |path| path.len() == n,
            )
        };
        let is_dead = |path: &Vec<usize>| {
            path.split_last()
                .is_some_and(|(&last, above)| !fits(above, last))
        };
        [
            error(rows().filter_moves(|above, &column| fits(above, column))),
            error(rows().prune(is_dead)),
        ]
    });
    report(
        "queens with three rows forced",
        forced.collect(),
        "at most 15",
    );

    // With a clue erased, a puzzle has many solutions to count.
    let grids = sudoku::puzzles()
        .1
        .into_iter()
        .take(size(1, 20))
        .map(|mut grid| {
            *grid.iter_mut().find(|digit| **digit > 0).unwrap() = 0;
            error(Sudoku::new(&grid).unwrap())
        });
    report("sudoku", grids.collect(), "");

    let graphs = (0..size(1, 20)).map(|seed| {
        let (vertices, mut random) = (size(12, 70), Random::new(seed));
        let pairs = (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b)));
        let graph = Graph::new(vertices, pairs.filter(|_| random.below(2) == 0));
        let clique = graph.greedy_clique(&mut Budget::unlimited());
        error(Coloring::new(&graph, &clique, size(5, 11)).unwrap())
    });
    report("coloring", graphs.collect(), "");

    let boards = [(5, 5), (4, 7), (3, 10), (4, 8), (5, 6)]
        .into_iter()
        .take(size(1, 5));
    let tours =
        boards.map(|(rows, columns)| error(Knights::new(rows, columns).unwrap().tree().unwrap()));
    report("knights", tours.collect(), "");
}
