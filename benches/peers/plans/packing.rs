//! Bins, a flexible job shop with setups, and a global rule as a wish.

use backtrail::constraints::*;
use backtrail::prelude::*;

fn proved(model: &Model, budget: &mut Budget) -> Option<i64> {
    match Solver::new().optimize_within(&model.build().unwrap(), budget) {
        Optimum::Proved(_, cost) => Some(cost.value()),
        _ => None,
    }
}

fn numbers(random: &mut Random, count: usize, low: i64, high: i64) -> Vec<i64> {
    (0..count)
        .map(|_| low + i64::from(random.below((high - low + 1) as u32)))
        .collect()
}

pub fn sizes(count: usize, seed: u64) -> Vec<i64> {
    numbers(&mut Random::new(seed), count, 20, 100)
}

/// The fewest bins of 150 that hold the items.
pub fn pack(sizes: &[i64], budget: &mut Budget) -> Option<i64> {
    let mut model = Model::new();
    let bins = model.var_vec(sizes.len(), 0..sizes.len() as i64);
    model.require(bin_packing(&bins, sizes, vec![150; sizes.len()]));
    model.minimize(max(&bins) + 1);
    proved(&model, budget)
}

/// Each job is three operations in a row, and any of three machines can do each.
#[derive(Debug)]
pub struct Shop {
    /// For each operation, its time on each machine.
    pub times: Vec<Vec<i64>>,
    pub setups: Vec<Vec<i64>>,
}

impl Shop {
    pub fn random(jobs: usize, seed: u64) -> Self {
        let random = &mut Random::new(seed);
        Self {
            times: (0..3 * jobs).map(|_| numbers(random, 3, 3, 20)).collect(),
            setups: (0..3 * jobs)
                .map(|_| numbers(random, 3 * jobs, 1, 4))
                .collect(),
        }
    }

    pub fn schedule(&self, budget: &mut Budget) -> Option<i64> {
        let (mut model, count) = (Model::new(), self.times.len());
        let (starts, machines) = (model.var_vec(count, 0..=500), model.var_vec(count, 0..3));
        let end = |at: usize| starts[at] + element(&self.times[at], machines[at]);
        let ends = Vec::from_iter((0..count).map(end));
        model.require(all((0..count)
            .filter(|at| at % 3 < 2)
            .map(|at| ends[at].at_most(starts[at + 1]))));
        for machine in 0..3 {
            let lengths = self.times.iter().map(|times| times[machine]);
            let here = machines.iter().map(|chosen| chosen.equals(machine as i64));
            model.require(no_overlap_with_setups(&starts, lengths, here, &self.setups));
        }
        model.minimize(max(&ends));
        proved(&model, budget)
    }
}

/// Searches until the wish is met with the least sum, and returns that.
pub fn wish(budget: &mut Budget) -> Option<i64> {
    let mut model = Model::new();
    let vars = model.var_vec(30, 0..30);
    model.prefer(all_different(&vars), 1000);
    model.minimize(sum(&vars));
    let mut run = Solver::new().run(model.build().unwrap());
    std::iter::from_fn(|| run.improve(budget).found())
        .map(|(_, cost)| cost.value())
        .find(|&cost| cost <= 435)
}
