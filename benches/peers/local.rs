//! Local search through the general trait: min-conflicts on queens, and tabu search on coloring.

#[path = "../support/mod.rs"]
mod support;

use std::hint::black_box;
use std::path::Path;

use backtrail::prelude::*;
use backtrail::queens::Queens;
use backtrail_cli::problems::coloring::{dimacs, graph, model};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use graph::Graph;
use model::Coloring;
use support::{Bench, baselines, memory, size};

fn main() {
    let mut bench = Bench::new();
    min_conflicts(&mut bench);
    tabu(&mut bench);
    bench.finish();
}

/// Returns the number of repairs.
fn solve_queens(n: u32, seed: u64) -> u64 {
    let mut run = MinConflicts::new()
        .with_seed(seed)
        .run(Queens::new(n).unwrap());
    black_box(run.resume(&mut Budget::unlimited()).found().unwrap());
    run.stats().steps
}

fn min_conflicts(bench: &mut Bench) {
    let (n, mut seeds) = (size(1000, 10_000_000), 0..);
    let baseline = bench.time("min-conflicts", "shuffle and check", || {
        baselines::shuffle_and_check(n)
    });
    let library = bench.time("min-conflicts", "library", || {
        solve_queens(n, seeds.next().unwrap())
    });
    let label = format!("min-conflicts on {n} queens ÷ shuffle and check");
    bench.ratio(&label, library, baseline, "at most 20");
    if library.is_none() {
        return;
    }

    let bytes = memory::measure(|| solve_queens(n, 0)).peak_bytes as f64 / f64::from(n);
    bench.figure("bytes a queen", format!("{bytes:.2}"), "at most 12");
    let (n, seeds) = (n / 10, 30);
    let repairs = (0..seeds).map(|seed| solve_queens(n, seed)).sum::<u64>() as f64 / seeds as f64;
    let label = format!("repairs on {n} queens, mean of {seeds} seeds");
    bench.figure(&label, format!("{repairs:.1}"), "under 100");
}

fn tabu(bench: &mut Bench) {
    let (name, graph) = tabu_graph();
    // The best known number is 28, which takes millions of steps to reach.
    let (colors, steps, seeds) = (28, size(100, 50_000), 0..4);
    let by_hand = || {
        for seed in seeds.clone() {
            let best = black_box(tabu_by_hand(
                &graph,
                black_box(colors as usize),
                steps,
                seed,
            ));
            assert!(best.0 > 0, "it ended early");
        }
    };
    let model = Coloring::new(&graph, &[], colors).unwrap();
    let library = || {
        for seed in seeds.clone() {
            let mut run = Tabu::new().with_seed(seed).run(&model);
            let outcome = run.resume(&mut Budget::unlimited().with_steps(steps));
            assert_eq!(outcome, Outcome::Stopped(Stop::Steps));
            black_box(run.best());
        }
    };
    let label = format!("{} tabu steps on {name} ÷ by hand", steps * seeds.end);
    let row = ("tabu", label.as_str(), "at most 1.25");
    bench.compare(row, ("library", library), ("by hand", by_hand));
}

/// DSJC250.5 if the public data sets lie beside the checkout, or else a graph of its kind.
fn tabu_graph() -> (&'static str, Graph) {
    let file =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/coloring/DSJC250.5.col");
    if let Ok(text) = std::fs::read_to_string(file) {
        return ("DSJC250.5", dimacs::parse(&text).unwrap().0);
    }
    let mut random = Random::new(0);
    let pairs = (0..250).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges = pairs.filter(|_| random.below(2) == 0);
    ("a random graph", Graph::new(250, edges))
}

/// TabuCol with the library's start, tenure and aspiration. Returns the best coloring it saw.
fn tabu_by_hand(graph: &Graph, k: usize, steps: u64, seed: u64) -> (i32, Vec<usize>) {
    let n = graph.vertices() as usize;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut colors, mut seen, mut conflicts) = (vec![0; n], vec![0i32; n * k], 0);
    for vertex in 0..n {
        let free = (0..k).find(|color| seen[vertex * k + color] == 0);
        let color = free.unwrap_or_else(|| random.random_range(0..k));
        colors[vertex] = color;
        conflicts += seen[vertex * k + color];
        for &other in graph.neighbors(vertex as u32) {
            seen[other as usize * k + color] += 1;
        }
    }
    let mut conflicted: Vec<usize> = (0..n).filter(|&v| seen[v * k + colors[v]] > 0).collect();
    let (mut banned_until, mut ties) = (vec![0u32; n * k], Vec::new());
    let mut best = (conflicts, colors.clone());
    for step in 1..=steps as u32 {
        let mut least = i32::MAX;
        ties.clear();
        for &vertex in &conflicted {
            let (row, bans) = (&seen[vertex * k..][..k], &banned_until[vertex * k..][..k]);
            let (present, now) = (colors[vertex], row[colors[vertex]]);
            for (color, (&then, &until)) in row.iter().zip(bans).enumerate() {
                let delta = then - now;
                if delta <= least
                    && color != present
                    && (until < step || conflicts + delta < best.0)
                {
                    if delta < least {
                        least = delta;
                        ties.clear();
                    }
                    ties.push((vertex, color));
                }
            }
        }
        if ties.is_empty() {
            continue;
        }
        let (vertex, color) = ties[random.random_range(0..ties.len())];
        let old = std::mem::replace(&mut colors[vertex], color);
        banned_until[vertex * k + old] =
            step + random.random_range(1..=10) + conflicted.len() as u32 * 3 / 5;
        for &other in graph.neighbors(vertex as u32) {
            let other = other as usize;
            seen[other * k + old] -= 1;
            seen[other * k + color] += 1;
            if colors[other] == color && seen[other * k + color] == 1 {
                conflicted.push(other);
            }
        }
        conflicted.retain(|&v| seen[v * k + colors[v]] > 0);
        conflicts += least;
        if conflicts < best.0 {
            best.0 = conflicts;
            best.1.copy_from_slice(&colors);
        }
    }
    best
}
