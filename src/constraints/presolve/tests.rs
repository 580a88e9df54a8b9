use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

use crate::constraints::BuiltModel;
use crate::constraints::random_models::random_model;
use crate::prelude::*;

/// The values in each solution, in rising order.
fn solutions(model: &BuiltModel) -> Vec<Vec<i64>> {
    let mut all = Vec::from_iter(Walk::new(model).solutions().map(|solution| solution.values));
    all.sort();
    all
}

fn check_against_the_plain_tree(seeds: Range<u64>) {
    let mut rebuilt = 0;
    for (seed, model) in seeds
        .clone()
        .filter_map(|seed| Some((seed, random_model(seed)?)))
    {
        let mut presolving = super::start(&model);
        let simpler = core::iter::repeat_with(|| presolving.step())
            .flatten()
            .next()
            .unwrap();
        if !Arc::ptr_eq(&model.0, &simpler.0) {
            rebuilt += 1;
            assert_eq!(solutions(&simpler), solutions(&model), "seed {seed}");
            let least = |model| {
                BranchAndBound::new()
                    .optimize(model)
                    .found()
                    .map(|best| best.1)
            };
            assert_eq!(least(&simpler), least(&model), "seed {seed}");
        }
    }
    assert!(
        rebuilt > seeds.count() / 8,
        "only {rebuilt} were simplified"
    );
}

#[test]
fn presolve_keeps_every_solution_and_its_cost() {
    check_against_the_plain_tree(0..500);
}

#[test]
#[ignore = "slow"]
fn presolve_keeps_every_solution_of_many_models() {
    check_against_the_plain_tree(500..20_000);
}
