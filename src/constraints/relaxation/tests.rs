extern crate std;

use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;

use super::rows::relax;
use super::{Finding, Relaxation};
use crate::constraints::built::Parts;
use crate::constraints::engine::{Branch, Engine, Standing, Test};
use crate::constraints::pace::{Pace, Paced};
use crate::constraints::random_models::random_model;
use crate::constraints::{BuiltModel, Model, circuit, element, sum};
use crate::prelude::*;

std::thread_local! {
    static SABOTEUR: RefCell<Option<Random>> = const { RefCell::new(None) };
}

/// Spoils some of the multipliers, if the test on this thread has asked for that.
pub(super) fn corrupt(multipliers: &mut [f64]) {
    SABOTEUR.with_borrow_mut(|saboteur| {
        let Some(random) = saboteur else { return };
        for multiplier in multipliers {
            *multiplier = match random.below(40) {
                0 => [f64::NAN, f64::INFINITY, -f64::MAX, f64::MIN_POSITIVE][random.index(4)],
                1 => -*multiplier,
                2 => 0.0,
                3 => f64::from_bits(random.bits()),
                4 | 5 => random.fraction() - 0.5,
                6..12 => *multiplier * (0.9 + 0.2 * random.fraction()),
                _ => *multiplier,
            };
        }
    });
}

/// A tour of a few towns in clusters, which the relaxation would rather serve by several cycles.
fn random_tour(seed: u64) -> Option<BuiltModel> {
    let (mut model, mut random) = (Model::new(), Random::new(seed));
    let towns = 5 + random.index(3);
    let next = model.var_vec(towns, 0..towns as i64);
    model.require(circuit(&next));
    let leg = |from: usize| {
        let length = |to: usize| i64::from(random.below(20)) + 30 * i64::from(from / 3 != to / 3);
        element((0..towns).map(length), next[from])
    };
    model.minimize(sum((0..towns).map(leg)));
    model.build().ok()
}

/// A few days' shifts, whose values have prices and are compared from day to day.
fn random_shifts(seed: u64) -> Option<BuiltModel> {
    let (mut model, mut random) = (Model::new(), Random::new(seed));
    let mut between = |low: i64, high: i64| low + i64::from(random.below((high - low + 1) as u32));
    let days = model.var_vec(4, [-1, 0, 1, 3]);
    let mut prices = Vec::new();
    for pair in days.windows(2) {
        let change = between(-2, 2) * pair[0] + between(1, 2) * pair[1];
        model.require(change.differs(between(-1, 2)) | pair[0].equals(0));
        prices.push(between(-5, 5) * change.at_most(between(-2, 3)));
        prices.push(between(-5, 5) * change.equals(between(-2, 3)));
    }
    prices.extend(days.iter().map(|day| between(-5, 5) * day.equals(1)));
    model.minimize(sum(prices));
    model.build().ok()
}

fn models(seeds: Range<u64>) -> impl Iterator<Item = (u64, BuiltModel)> {
    seeds.filter_map(|seed| {
        let model = match seed % 20 {
            0 => random_tour(seed),
            10 => random_shifts(seed),
            _ => random_model(seed),
        };
        Some((seed, model?))
    })
}

/// Adds some of the solutions below the node of `engine` to `found`, with their helpers.
fn enumerate(parts: &Parts, engine: &mut Engine, found: &mut Vec<Vec<i64>>) {
    if engine.standing != Standing::Fixpoint || found.len() == 200 {
        return;
    }
    let Some(var) = engine.vars().find(|&var| !engine.domains.is_fixed(var)) else {
        return found.push(engine.values());
    };
    let branch = Branch::new(var, Test::Equal, engine.domains.min(var));
    let is_low_first = found.len().is_multiple_of(2);
    for holds in [is_low_first, !is_low_first] {
        engine.descend(&parts.network, u64::MAX, |domains| {
            branch.post(domains, holds)
        });
        enumerate(parts, engine, found);
        engine.ascend();
    }
}

fn check_rows(seeds: Range<u64>) {
    let mut checked = 0;
    for (seed, model) in
        models(seeds.clone()).filter(|(_, model)| model.0.root.standing == Standing::Fixpoint)
    {
        let mut solutions = Vec::new();
        enumerate(&model.0, &mut model.0.root.clone(), &mut solutions);
        let mut relaxing = Paced::new(async move {
            let Parts {
                records,
                root,
                levels,
                ..
            } = &*model.0;
            relax(records, root, levels.first().copied(), &mut Pace::default()).await
        });
        let (program, rows) = core::iter::repeat_with(|| relaxing.step())
            .flatten()
            .next()
            .unwrap();
        for (row, solution) in rows
            .iter()
            .flat_map(|row| solutions.iter().map(move |solution| (row, solution)))
        {
            let term = |&(column, weight): &(u32, i64)| {
                weight * program.columns[column as usize].value(solution)
            };
            let total: i64 = row.terms.iter().map(term).sum();
            assert!((row.min..=row.max).contains(&total), "seed {seed}: {row:?}");
            checked += 1;
        }
    }
    assert!(checked > 100 * seeds.count());
}

/// The relaxation alone must give only true solutions and bounds, and prove the tree's optimum.
fn check_searches(seeds: Range<u64>) {
    let (mut proved, mut raised) = (0, 0);
    for (seed, model) in models(seeds.clone()) {
        let cost = model.0.levels.first().copied();
        let optimum = BranchAndBound::new().optimize(&model).found();
        let optimum = optimum.map(|(_, cost)| cost.keys().next().unwrap_or(0));
        let mut relaxation = Relaxation::new(&model, cost, Vec::new(), seed);
        let (mut to_beat, mut best) = (None, Vec::new());
        loop {
            match relaxation.step(to_beat, i64::MIN, &best) {
                Finding::Nothing => assert!(relaxation.work < 1 << 30, "seed {seed} is stuck"),
                Finding::Bound(bound) => {
                    assert!(optimum.is_none_or(|least| bound <= least), "seed {seed}")
                }
                Finding::Solution(values) => {
                    let mut rules = model.0.model.requirements.iter().map(|it| &it.rule);
                    assert!(
                        rules.all(|rule| rule.violations(&|var| values[var.index()]) == 0),
                        "seed {seed}"
                    );
                    let own = cost.map_or(0, |cost| values[cost.index()]);
                    assert!(to_beat.is_none_or(|to_beat| own < to_beat), "seed {seed}");
                    (to_beat, best) = (Some(own), values);
                }
                Finding::Exhausted => {
                    assert_eq!(to_beat, optimum, "seed {seed}");
                    proved += 1;
                    break;
                }
                Finding::Useless => break,
            }
        }
        raised += usize::from(relaxation.root_bound > relaxation.first_bound);
    }
    let count = seeds.count();
    assert!(
        proved > count / 2 && raised > count / 50,
        "{proved} proved, {raised} raised"
    );
}

fn check_corrupted_searches(seeds: Range<u64>) {
    SABOTEUR.set(Some(Random::new(seeds.start)));
    check_searches(seeds);
    SABOTEUR.set(None);
}

#[test]
fn every_row_holds_in_every_solution() {
    check_rows(0..500);
}

#[test]
fn bounds_and_proofs_agree_with_the_plain_tree() {
    check_searches(0..500);
}

#[test]
fn corrupted_multipliers_give_no_wrong_result() {
    check_corrupted_searches(500..1000);
}

#[test]
#[ignore = "slow"]
fn all_that_holds_for_many_more_models() {
    let seeds = 1000..21_000;
    assert!(models(seeds.clone()).count() > 10_000);
    check_rows(seeds.clone());
    check_searches(seeds.clone());
    check_corrupted_searches(seeds);
}
