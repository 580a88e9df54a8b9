//! What the solver settles with little or no search.

use std::iter::zip;

use crate::*;

const WIDE: i64 = 1_000_000_000_000;

#[track_caller]
fn assert_refuted(model: &Model, most_steps: u64) {
    let outcome = Solver::new().solve_within(&model.build().unwrap(), &mut steps(most_steps));
    assert_eq!(outcome, Outcome::Exhausted);
}

#[track_caller]
fn proved(model: &Model) -> Solution {
    match Solver::new().optimize_within(&model.build().unwrap(), &mut steps(5000)) {
        Optimum::Proved(solution, _) => solution,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_limit_on_a_sum_bounds_the_same_sum_in_the_objective() {
    let mut model = Model::new();
    let digits = model.var_vec(40, 0..=9);
    model.require((2 * sum(&digits)).at_most(343));
    model.maximize(3 * sum(&digits));
    assert_eq!(proved(&model).objective(), Some(513));
}

#[test]
fn equations_fix_an_objective_that_is_their_sum() {
    let mut model = Model::new();
    let (left, right) = (model.var_vec(30, 0..=50), model.var_vec(30, 0..=50));
    model.require(all(zip(&left, &right).map(|(a, b)| (a + b).equals(50))));
    model.minimize(sum(&left) + sum(&right));
    assert_eq!(proved(&model).objective(), Some(1500));
}

#[test]
fn cycles_of_inequalities_are_refuted_at_any_width() {
    type Cycle = fn([Var; 3], Var) -> Rule;
    let cycles: [Cycle; 6] = [
        |[x, y, z], _| x.less_than(y) & (y + 2).at_most(z) & z.less_than(x + 3),
        |[x, y, z], _| (2 * x).less_than(3 * y) & (3 * y).less_than(5 * z) & (5 * z).at_most(2 * x),
        |[x, y, z], _| (x + y).at_most(WIDE) & (y + z).greater_than(WIDE) & z.at_most(x),
        |[x, y, z], length| (x + length).at_most(y) & (y + length).equals(z) & z.at_most(x + 1),
        |[x, y, z], _| max([x, y]).less_than(z) & z.at_most(x),
        |[x, y, z], _| (x + y).less_than(z) & z.at_most(x + y),
    ];
    for cycle in cycles {
        let mut model = Model::new();
        let rule = cycle(model.vars(0..=WIDE), model.var(1..=5));
        model.require(rule);
        assert_refuted(&model, 20);
    }
}

#[test]
fn a_long_cycle_is_refuted_in_linear_work_and_only_if_it_is_too_tight() {
    for spare in [-1, 0] {
        let (mut model, mut random) = (Model::new(), Random::new(1));
        let (mut ring, mut total) = (model.var_vec(5000, 0..=WIDE), 0);
        random.shuffle(&mut ring);
        for pair in ring.windows(2) {
            let gap = i64::from(random.below(21)) - 10;
            model.require((pair[0] + gap).at_most(pair[1]));
            total += gap;
        }
        model.require(ring[4999].at_most(ring[0] + total + spare));
        match spare {
            0 => assert!(Solver::new().solve(&model.build().unwrap()).is_found()),
            _ => assert_refuted(&model, 300),
        }
    }
}

#[test]
fn remainders_that_clash_are_refuted_and_those_that_agree_are_met() {
    let mut model = Model::new();
    let [x, y, z] = model.vars(0..=WIDE);
    model.require((x % 6).equals(1) & (y % 4).equals(2) & x.equals(y + 10 * z));
    assert_refuted(&model, 20);

    let mut model = Model::new();
    let x = model.var(0..=WIDE);
    model.require(all(
        [1009, 1013, 1019].map(|prime| (x % prime).equals(987_654_321 % prime))
    ));
    model.minimize(x);
    assert_eq!(proved(&model)[x], 987_654_321);
}

#[test]
fn variables_that_must_be_equal_cannot_differ() {
    let mut model = Model::new();
    let [x, y, z, other] = model.vars(0..=WIDE);
    model.require(x.equals(y + 1) & z.at_most(y) & z.at_least(y));
    model.require(all_different([x - 1, z.into(), other.into()]));
    assert_refuted(&model, 20);
}
