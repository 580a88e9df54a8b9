//! Optimizing a `Neighborhood`: the time of a step, and with `-- quality`, the costs that it reaches.

mod peers;
mod quality;
#[path = "../../support/mod.rs"]
mod support;

use backtrail::local::AutoAnnealing;
use backtrail::{Neighborhood, prelude::*};
use backtrail_cli::problems::{timetable, tsp};

use support::{Bench, size};
use tsp::{map::Map, model::Salesman};

/// Every side cools once between these temperatures, which suit cities in a square of side 10,000.
const HOT: f64 = 300.0;
const COLD: f64 = 10.0;
const STAGES: u64 = 64;

fn main() {
    let mut bench = Bench::new();
    steps(&mut bench);
    if size(true, std::env::args().any(|arg| arg == "quality")) {
        quality::measure(&mut bench);
    }
    bench.finish();
}

fn steps(bench: &mut Bench) {
    let (map, steps) = (Map::random(100, 0), STAGES * size(10, 4000));
    let salesman = &Salesman::new(&map, &mut Budget::unlimited()).unwrap();
    let by_hand = || anneal_by_hand(salesman, steps);
    assert_eq!(anneal(salesman, steps), by_hand(), "the two loops differ");

    let mut compare = |name: &str, target, anneal: fn(&Salesman, u64) -> Vec<u32>| {
        let label = format!("{steps} steps on 100 cities, {name} ÷ by hand");
        let ours = (name, || anneal(salesman, steps));
        if bench.compare(
            (&format!("step {name}"), &label, target),
            ours,
            ("by hand", by_hand),
        ) {
            let length = map.length(&anneal(salesman, steps)).unwrap();
            bench.figure(&format!("the length of the tour, {name}"), length, "");
        }
    };
    compare("backtrail", "at most 1.10", anneal);
    compare("localsearch", "", peers::with_localsearch);
    compare("argmin", "", peers::with_argmin);
}

fn anneal(salesman: &Salesman, steps: u64) -> Vec<u32> {
    let annealing = AutoAnnealing::new().with_temperatures(HOT, COLD).unwrap();
    let best = annealing.with_length(steps).unwrap().optimize(salesman);
    best.found().unwrap().0
}

/// The same draws and the same choices, with no budget, no hard rules and no way to resume.
fn anneal_by_hand(salesman: &Salesman, steps: u64) -> Vec<u32> {
    let random = &mut Random::new(0);
    let mut tour = salesman.initial(random);
    let mut length = salesman.score(&tour).soft;
    let (mut best, mut least, mut is_unsaved) = (tour.clone(), length, false);
    for stage in 0..STAGES {
        let coldness = (HOT / COLD).powf(stage as f64 / (STAGES - 1) as f64) / HOT;
        for _ in 0..steps / STAGES {
            let Some(change) = salesman.propose_change(&tour, random) else {
                continue;
            };
            let rise = salesman.score_delta(&mut tour, &change).soft;
            let exponent = rise as f64 * coldness;
            if rise <= 0 || (exponent < 14.0 && random.fraction() < (-exponent).exp()) {
                if is_unsaved && rise >= 0 {
                    best.clone_from(&tour);
                    is_unsaved = false;
                }
                salesman.apply_change(&mut tour, &change);
                length += rise;
                if length < least {
                    (least, is_unsaved) = (length, true);
                }
            }
        }
    }
    if is_unsaved { tour } else { best }.cities()
}
