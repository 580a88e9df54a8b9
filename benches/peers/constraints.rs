//! Variables and rules: job shops, sudokus, queens by repair, and a very large model.
//!
//! A job shop is run once, for at most 10 s. Public shops are read from `../shared/data` if that
//! lies beside the checkout.

mod puzzles;
#[path = "../support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use backtrail::constraints::*;
use backtrail::prelude::*;
use backtrail_cli::problems::jobshop::{dispatch, model, reader, shop};

use puzzles::sudoku::{self, model::Grid};
use shop::Shop;
use support::{Bench, memory, size};

fn main() {
    let mut bench = Bench::new();
    sudokus(&mut bench);
    queens(&mut bench);
    scale(&mut bench);
    // These are not under criterion, so they heed its filter themselves.
    let filter = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    if filter.is_none_or(|filter| "jobshop".contains(&filter)) {
        public_shops(&mut bench);
        random_shops(&mut bench);
    }
    bench.finish();
}

fn sudoku_by_rules(grid: &Grid) -> Option<Grid> {
    let mut model = Model::new();
    let cells = grid.map(|digit| match digit.into() {
        0 => model.var(1..=9),
        given => model.var(given..=given),
    });
    for house in 0..9 {
        let corner = house / 3 * 27 + house % 3 * 3;
        model.require(all_different((0..9).map(|at| cells[9 * house + at])));
        model.require(all_different((0..9).map(|at| cells[house + 9 * at])));
        model.require(all_different(
            (0..9).map(|at| cells[corner + at / 3 * 9 + at % 3]),
        ));
    }
    let solution = Solver::new().solve(&model.build().unwrap()).found()?;
    Some(cells.map(|cell| solution[cell] as u8))
}

fn sudokus(bench: &mut Bench) {
    let (name, grids) = sudoku::puzzles();
    let rules = || Vec::from_iter(grids.iter().map(sudoku_by_rules));
    let tool = || Vec::from_iter(grids.iter().map(|grid| sudoku::by_library(grid).0));
    assert_eq!(rules(), tool());
    let label = format!("sudoku, {name}, building included, rules / the tool's tree");
    bench.compare(
        ("sudoku", &label, "at most 10"),
        ("rules", rules),
        ("tool", tool),
    );
}

fn queens(bench: &mut Bench) {
    let (n, mut seed) = (size(20, 1000), 0);
    let seconds = bench.time("queens", "min-conflicts", || {
        let mut model = Model::new();
        let columns = model.var_vec(n as usize, 0..n);
        for slope in [-1, 0, 1] {
            model.require(all_different(
                (0..)
                    .zip(&columns)
                    .map(|(row, column)| column + slope * row),
            ));
        }
        seed += 1;
        let solution = MinConflicts::new()
            .with_seed(seed)
            .solve(&model.build().unwrap());
        let columns = solution.found().unwrap().values(columns).into_iter();
        backtrail::queens::check(columns.map(|column| column as u32)).unwrap();
    });
    if let Some(seconds) = seconds {
        let label = format!("{n} queens by min-conflicts, building included");
        bench.figure(&label, format!("{seconds:.4} s"), "at most 1 s");
    }
}

/// A row of digits, with two small rules for each.
fn solve_chain(length: usize) {
    let mut model = Model::new();
    let digits = model.var_vec(length, 0..=9);
    for three in digits.windows(3) {
        model.require(three[0].differs(three[1]));
        model.require((three[0] + three[1] + three[2]).at_least(10));
    }
    let solution = Solver::new()
        .solve(&model.build().unwrap())
        .found()
        .unwrap();
    let obeys = |three: &[i64]| three[0] != three[1] && three.iter().sum::<i64>() >= 10;
    assert!(solution.values(digits).windows(3).all(obeys));
}

fn scale(bench: &mut Bench) {
    let (small, large) = (size(100, 100_000), size(1000, 1_000_000));
    let [a, b] = [large, small]
        .map(|length| bench.time("scale", &length.to_string(), || solve_chain(length)));
    if a.and(b).is_some() {
        let label = format!("{large} variables / {small}, to build and solve");
        bench.ratio(&format!("{label}, time"), a, b, "at most 15");
        let [a, b] =
            [large, small].map(|length| memory::measure(|| solve_chain(length)).peak_bytes);
        let figure = format!(
            "{:.2}, and {} bytes a variable",
            a as f64 / b as f64,
            a / large as u64
        );
        bench.figure(&format!("{label}, peak memory"), figure, "at most 15");
    }
}

/// The best makespan within `seconds`, and the time that it took if it was proved.
fn schedule(shop: &Shop, seconds: u64) -> (i64, Option<f64>) {
    let started = Instant::now();
    let mut budget = Budget::unlimited().with_timeout(Duration::from_secs(seconds));
    let (built, starts) = model::build(shop, &dispatch::first_schedule(shop).0).unwrap();
    let optimum = Solver::new().optimize_within(&built, &mut budget);
    let proved_in = optimum
        .stop()
        .is_none()
        .then(|| started.elapsed().as_secs_f64());
    let (solution, cost) = optimum.found().unwrap();
    let makespan = cost.value();
    let schedule = starts.iter().map(|job| solution.values(job)).collect();
    assert_eq!(shop.makespan(&schedule), Some(makespan));
    (makespan, proved_in)
}

fn public_shops(bench: &mut Bench) {
    let shops = [
        ("ft06", 55, "proved within 1 s"),
        ("la01", 666, "proved within 1 s"),
        ("ft10", 930, "within 3% in 10 s"),
        ("la21", 1046, "within 6% in 10 s"),
    ];
    for (name, optimum, target) in size(&shops[..1], &shops) {
        let path = format!(
            "{}/../../../shared/data/jobshop/{name}.txt",
            env!("CARGO_MANIFEST_DIR")
        );
        let Ok(text) = std::fs::read_to_string(path) else {
            continue;
        };
        let figure = match schedule(&reader::parse(&text).unwrap(), 10) {
            (makespan, Some(seconds)) => {
                assert_eq!(makespan, *optimum);
                format!("proved in {seconds:.3} s")
            }
            (makespan, None) => format!(
                "{:.1}% above the optimum",
                100.0 * (makespan - optimum) as f64 / *optimum as f64
            ),
        };
        bench.figure(&format!("job shop {name}"), figure, target);
    }
}

/// A proof is the only way to know the optimum of these, so each figure counts the proofs.
fn random_shops(bench: &mut Bench) {
    let kinds = [
        (5, 20, 5, "all proved within 5 s"),
        (10, 8, 10, "within 6% in 10 s"),
    ];
    for (machines, count, seconds, target) in kinds {
        let (jobs, count) = size((3, 1), (10, count));
        let shops = (0..count).map(|seed| Shop::random(jobs, machines, seed));
        let times: Vec<_> = shops
            .filter_map(|shop| schedule(&shop, seconds).1)
            .collect();
        let slowest = times.iter().copied().fold(0.0, f64::max);
        let figure = format!(
            "{} of {count} proved optimal, the slowest in {slowest:.3} s",
            times.len()
        );
        bench.figure(
            &format!("random {jobs}x{machines} job shops"),
            figure,
            target,
        );
    }
}
