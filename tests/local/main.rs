//! Local search: the driver, the three strategies, and the models that the library ships.

#[path = "../support/mod.rs"]
mod support;

mod budgets;
mod edges;
mod golden;
mod neighborhoods;
mod oracle;
mod pitfalls;
mod queens;
mod runs;
mod strategies;
mod value_repair;

use backtrail::local::Run;
use backtrail::prelude::*;

/// A run of each strategy, with its defaults.
fn each_run<P: Repair>(problem: &P, seed: u64) -> [Run<&P>; 3] {
    [
        MinConflicts::new().with_seed(seed).run(problem),
        Tabu::new().with_seed(seed).run(problem),
        Annealing::new().with_seed(seed).run(problem),
    ]
}

fn steps(steps: u64) -> Budget {
    Budget::unlimited().with_steps(steps)
}

/// Every variable must differ from every other.
fn all_different(domains: Vec<u32>) -> impl Repair<Solution = Vec<u32>> {
    ValueRepair::new(domains, |values, variable, value| {
        let same = |&other: &usize| other != variable && values[other] == value;
        (0..values.len()).filter(same).count()
    })
    .with_arity(2)
}

fn best<P: Repair>(run: &Run<P>) -> Option<(Vec<u32>, u64)> {
    match run.best()? {
        Best::Assignment { values, conflicts } => Some((values, conflicts)),
        _ => panic!("a local search holds no unproved solution"),
    }
}
