//! What the solver proves by adding rules together.

use std::iter::zip;

use crate::*;

fn numbers(random: &mut Random, count: usize, most: u32) -> Vec<i64> {
    (0..count)
        .map(|_| 1 + i64::from(random.below(most)))
        .collect()
}

fn weighted(weights: &[i64], flags: &[Bool]) -> Expr {
    sum(zip(weights, flags).map(|(weight, flag)| weight * flag))
}

/// A knapsack, and its greatest profit by dynamic programming.
fn knapsack(seed: u64, items: usize) -> (BuiltModel, i64) {
    let (mut model, mut random) = (Model::new(), Random::new(seed));
    let [weights, profits] = [(); 2].map(|()| numbers(&mut random, items, 1000));
    let (packed, capacity) = (model.bool_vec(items), 150 * items);
    model.require(weighted(&weights, &packed).at_most(capacity as i64));
    model.maximize(weighted(&profits, &packed));
    let mut best = vec![0; capacity + 1];
    for (weight, profit) in zip(weights, profits) {
        for room in (weight as usize..=capacity).rev() {
            best[room] = best[room].max(best[room - weight as usize] + profit);
        }
    }
    (model.build().unwrap(), best[capacity])
}

#[test]
fn people_with_too_few_shifts_cannot_fill_a_week() {
    for people in [8, 100] {
        let mut model = Model::new();
        let works = Vec::from_iter((0..people).map(|_| model.bool_vec(7)));
        model.require(all(works.iter().map(|week| sum(week).at_most(4))));
        let staffed =
            |day: usize| sum(works.iter().map(|week| week[day])).at_least(4 * people / 7 + 1);
        model.require(all((0..7).map(staffed)));
        let outcome = Solver::new().solve_within(&model.build().unwrap(), &mut steps(100_000));
        assert_eq!(outcome, Outcome::Exhausted);
    }
}

#[test]
fn the_bound_of_a_knapsack_is_true_at_every_stop_and_meets_the_optimum() {
    for seed in 0..3 {
        let (built, optimum) = knapsack(seed, 100);
        let (mut run, mut bounds) = (Solver::new().with_seed(seed).run(&built), Vec::new());
        let sliced = (0..3000).find_map(|_| {
            let result = run.optimize(&mut steps(97));
            bounds.extend(run.bound());
            result.stop().is_none().then_some(result)
        });
        assert!(
            matches!(&sliced, Some(Optimum::Proved(_, cost)) if *cost == optimum),
            "{sliced:?}"
        );
        assert!(bounds.is_sorted_by(|a, b| a >= b) && bounds.last() == Some(&optimum));
        assert_eq!(sliced, Some(Solver::new().with_seed(seed).optimize(&built)));
    }
}

#[test]
fn a_planted_assignment_is_proved_cheapest() {
    // Each cost is a price for its row plus one for its column, and more off the diagonal.
    let (mut model, mut random) = (Model::new(), Random::new(0));
    let [row_prices, column_prices] = [(); 2].map(|()| numbers(&mut random, 30, 100));
    let places = model.var_vec(30, 0..30);
    model.require(all_different(&places));
    let cost = |row: usize| {
        let extras = numbers(&mut random, 30, 50);
        let entry = |column| {
            row_prices[row] + column_prices[column] + extras[column] * i64::from(column != row)
        };
        element((0..30).map(entry), places[row])
    };
    model.minimize(sum((0..30).map(cost)));
    let least: i64 = row_prices.iter().chain(&column_prices).sum();
    let optimum = Solver::new().optimize_within(&model.build().unwrap(), &mut steps(100_000));
    assert!(
        matches!(&optimum, Optimum::Proved(_, cost) if *cost == least),
        "{optimum:?}"
    );
}

#[test]
fn a_tour_of_clusters_on_a_line_is_proved_shortest() {
    let places = Vec::from_iter((0..30_i64).map(|town| town % 5 * 1000 + town / 5 * 7));
    let mut model = Model::new();
    let next = model.var_vec(30, 0..30);
    model.require(circuit(&next));
    let leg = |(from, next): (&i64, &Var)| element(places.iter().map(|to| (to - from).abs()), next);
    model.minimize(sum(zip(&places, &next).map(leg)));
    let optimum = Solver::new().optimize_within(&model.build().unwrap(), &mut steps(300_000));
    assert!(
        matches!(&optimum, Optimum::Proved(_, cost) if *cost == 2 * 4035),
        "{optimum:?}"
    );
}

#[test]
fn a_spread_is_never_bounded_below_zero() {
    let mut model = Model::new();
    let loads = model.var_vec(20, 0..=1000);
    model.require(sum(&loads).equals(10_010));
    model.minimize(max(&loads) - min(&loads));
    let mut run = Solver::new().run(model.build().unwrap());
    assert!(run.optimize(&mut steps(200_000)).found().is_some());
    assert!(matches!(run.bound(), Some(0..=1)), "{:?}", run.bound());
}
