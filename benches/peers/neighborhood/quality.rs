//! The costs that the strategies reach with no settings, as means of five seeds.
//!
//! It reads the folders that `TSPLIB` and `ITC2007` name, or else those in `../shared/data`, and
//! passes over the files that are not there.

use std::path::PathBuf;

use backtrail::local::{AutoAnnealing, LateAcceptance};
use backtrail::{Neighborhood, Optimizer, prelude::*};

use crate::support::{Bench, size};
use crate::{timetable, tsp};

const MILLION: u64 = 1_000_000;

/// Each file, its millions of steps, its published optimum, and the target in percent above that.
const TOURS: [(&str, u64, f64, &str); 14] = [
    ("gr24", 3, 1272.0, "0"),
    ("bays29", 3, 2020.0, "0"),
    ("att48", 3, 10_628.0, "0"),
    ("berlin52", 3, 7542.0, "0"),
    ("brazil58", 3, 25_395.0, "0"),
    ("gr96", 1, 55_209.0, "at most 1"),
    ("kroA100", 1, 21_282.0, "at most 0.5"),
    ("kroB100", 1, 22_141.0, "at most 1"),
    ("rd100", 1, 7910.0, "at most 1"),
    ("rd400", 10, 15_281.0, "at most 2"),
    ("fl417", 10, 11_861.0, "at most 2"),
    ("pcb442", 10, 50_778.0, "at most 2"),
    ("rat783", 10, 8806.0, "at most 3"),
    ("pr1002", 10, 259_045.0, "at most 2.2"),
];

/// Each file, its millions of steps, and the target.
const TIMETABLES: [(&str, u64, &str); 6] = [
    ("comp01", 20, "at most 7"),
    ("comp03", 5, "at most 200"),
    ("comp05", 5, "at most 650"),
    ("comp07", 5, ""),
    ("comp11", 20, "at most 3"),
    ("comp12", 5, "at most 550"),
];

pub fn measure(bench: &mut Bench) {
    for (name, millions, optimum, target) in TOURS {
        if let Some(text) = read("TSPLIB", "tsplib", &format!("{name}.tsp")) {
            let map = tsp::reader::parse(&text).unwrap();
            let problem = tsp::model::Salesman::new(&map, &mut Budget::unlimited()).unwrap();
            let excess =
                |tour: Vec<u32>| 100.0 * (map.length(&tour).unwrap() as f64 / optimum - 1.0);
            let label = format!("{name} in {millions} million steps, % above the optimum");
            bench.figure(&label, means(&problem, millions, excess), target);
        }
    }
    for (name, millions, target) in TIMETABLES {
        if let Some(text) = read("ITC2007", "timetables", &format!("{name}.ctt")) {
            let school = timetable::reader::parse(&text).unwrap();
            let problem = timetable::model::Timetabling::new(&school).unwrap();
            let penalty = |lectures: Vec<_>| match school.penalties(&lectures) {
                (0, soft) => soft as f64,
                _ => panic!("a solution breaks a hard rule"),
            };
            let label = format!("{name} in {millions} million steps, penalty");
            bench.figure(&label, means(&problem, millions, penalty), target);
        }
    }
}

fn read(variable: &str, shared: &str, file: &str) -> Option<String> {
    let usual = || {
        [env!("CARGO_MANIFEST_DIR"), "../../../shared/data", shared]
            .iter()
            .collect()
    };
    let folder = std::env::var_os(variable).map_or_else(usual, PathBuf::from);
    std::fs::read_to_string(folder.join(file)).ok()
}

/// A seed that finds no solution makes its mean infinite.
fn means<P: Neighborhood<Soft = i64>>(
    problem: &P,
    millions: u64,
    judge: impl Fn(P::Solution) -> f64,
) -> String {
    let (steps, seeds) = (size(100, millions * MILLION), size(1, 5));
    let mean = |strategy: &dyn Fn(u64) -> Box<dyn Optimizer<P, Cost = i64>>| {
        let costs = (0..seeds).map(|seed| {
            let best =
                strategy(seed).optimize_within(problem, &mut Budget::unlimited().with_steps(steps));
            best.found()
                .map_or(f64::INFINITY, |(solution, _)| judge(solution))
        });
        costs.sum::<f64>() / seeds as f64
    };
    let annealing = |seed| AutoAnnealing::new().with_seed(seed);
    format!(
        "annealing {:.2}, told the length {:.2}, late acceptance {:.2}",
        mean(&|seed| Box::new(annealing(seed))),
        mean(&|seed| Box::new(annealing(seed).with_length(steps).unwrap())),
        mean(&|seed| Box::new(LateAcceptance::new().with_seed(seed))),
    )
}
