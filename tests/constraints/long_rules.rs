//! Rules over hundreds of terms, which keep their totals up to date, and long chains.

use std::iter::zip;

use crate::support::effort;
use crate::*;

const TERMS: usize = 330;
const FREE: usize = 3;

/// Two flags each pin a half of the terms to one of two rows of values, which leaves the first `FREE`.
/// Returns how many solutions there are.
fn check(seed: u64) -> usize {
    let (mut model, random) = (Model::new(), &mut Random::new(seed));
    let (vars, flags) = (model.var_vec(TERMS, -1..=4), model.bools::<2>());
    let (total, truth) = (model.var(-9999..=9999), model.bool());
    let mut numbers =
        |low: i64, count| Vec::from_iter((0..TERMS).map(|_| low + random.index(count) as i64));
    let (rows, weights) = ([numbers(0, 4), numbers(0, 4)], numbers(-2, 6));
    for (place, var) in vars.iter().enumerate().skip(FREE) {
        let flag = flags[place % 2];
        model.require(
            (!flag).implies(var.equals(rows[0][place])) & flag.implies(var.equals(rows[1][place])),
        );
    }
    let value = |values: &[i64]| match seed % 4 {
        0 => values.iter().copied().max().unwrap(),
        1 => values.iter().copied().min().unwrap(),
        2 => values.iter().filter(|&&value| value == 2).count() as i64,
        _ => zip(&weights, values)
            .map(|(weight, value)| weight * value)
            .sum(),
    };
    let expr = match seed % 4 {
        0 => max(&vars),
        1 => min(&vars),
        2 => count(&vars, 2),
        _ => sum(zip(&weights, &vars).map(|(weight, var)| weight * var)),
    };
    let limit = value(&rows[0]) + random.index(3) as i64 - 1;
    let (rule, holds): (Rule, fn(i64, i64) -> bool) = match random.index(4) {
        0 => (expr.at_most(limit), |value, limit| value <= limit),
        1 => (expr.at_least(limit), |value, limit| value >= limit),
        2 => (expr.equals(limit), |value, limit| value == limit),
        _ => (expr.differs(limit), |value, limit| value != limit),
    };
    let is_required = random.index(2) == 0;
    model.require(
        total.equals(expr) & truth.iff(&rule) & if is_required { rule } else { true.into() },
    );
    let mut order = [
        flags[0].into(),
        flags[1].into(),
        truth.into(),
        vars[0],
        vars[1],
        vars[2],
    ];
    random.shuffle(&mut order);
    model.branch(order, VarOrder::Input, ValueOrder::LowerHalf);

    let mut expected = Vec::new();
    for choice in 0..4 * 216 {
        let mut values =
            Vec::from_iter((0..TERMS).map(|place| rows[choice >> (place % 2) & 1][place]));
        (0..FREE)
            .for_each(|place| values[place] = (choice as i64 / 4) / 6i64.pow(place as u32) % 6 - 1);
        let (value, mut row) = (value(&values), values);
        row.extend([value, holds(value, limit).into()]);
        expected.extend((!is_required || holds(value, limit)).then_some(row));
    }
    let (built, shown) = (
        model.build().unwrap(),
        [&vars[..], &[total, truth.into()]].concat(),
    );
    let solutions = Vec::from_iter(Walk::new(&built).solutions());
    assert!(
        sorted(solutions.iter().map(|one| one.values(&shown)).collect()) == sorted(expected),
        "seed {seed}"
    );
    assert_eq!(
        Solver::new().count_up_to(&built, 20).so_far(),
        solutions.len().min(20) as u128
    );
    audit_learning(&built, &solutions[..solutions.len().min(4)], seed, 10).unwrap();
    solutions.len()
}

#[test]
fn long_sums_counts_and_extremes_have_just_their_solutions() {
    let counts = Vec::from_iter((0..effort(6, 400)).map(check));
    assert!(
        counts.iter().any(|count| (1..4 * 216).contains(count)),
        "{counts:?}"
    );
}

#[test]
#[ignore = "slow unoptimized"]
fn a_chain_settles_in_steps_that_grow_with_its_length() {
    let (mut model, length) = (Model::new(), 10_000);
    let mut links = model.var_vec(length, 0..=10 * length as i64);
    Random::new(1).shuffle(&mut links);
    let mut pairs = Vec::from_iter(links.windows(2));
    Random::new(2).shuffle(&mut pairs);
    pairs
        .iter()
        .for_each(|pair| model.require((pair[0] + 3).at_most(pair[1])));
    let built = model.build().unwrap();
    let first = Solver::new()
        .solve_within(&built, &mut steps(3 * length as u64))
        .unwrap();
    assert!(
        links
            .windows(2)
            .all(|pair| first[pair[0]] + 3 <= first[pair[1]])
    );
    // With no room to spare, the tree has only to propagate.
    model.branch(&links, VarOrder::Input, ValueOrder::Max);
    model.require(links[0].at_least(7 * length as i64 + 3));
    assert!(
        DepthFirst::new()
            .solve_within(&model.build().unwrap(), &mut steps(400))
            .is_found()
    );
}
