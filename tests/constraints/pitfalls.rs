//! Faults that users of other constraint solvers have reported.

use std::time::{Duration, Instant};

use crate::*;

const TRILLION: i64 = 1_000_000_000_000;

/// The solutions of `rule` over two variables of one domain.
fn pairs(values: impl Into<Set>, rule: impl Fn(Var, Var) -> Rule) -> Vec<Vec<i64>> {
    let mut model = Model::new();
    let [x, y] = model.vars(values);
    model.require(rule(x, y));
    sorted(listed(&model, &[x, y]))
}

#[test]
fn a_sum_beyond_32_bits_is_exact() {
    assert!(
        pairs(1..=3, |x, y| (1_000_000_000 * x - y)
            .at_least(3_000_000_000))
        .is_empty()
    );
}

#[test]
fn a_sum_beyond_64_bits_is_refused() {
    let mut model = Model::new();
    let [x, y] = model.vars(0..=2);
    model.require(((1 << 62) * x + (1 << 62) * y).at_most(0));
    assert_eq!(model.build().unwrap_err().flaw(), Flaw::Overflow);
}

#[test]
fn negative_remainders_are_kept() {
    assert_eq!(
        pairs(-6..=6, |x, y| (x % 4).equals(-1) & y.equals(0)),
        [[-5, 0], [-1, 0]]
    );
}

#[test]
fn division_rounds_towards_zero() {
    assert_eq!(pairs(-3..=3, |x, y| (x / y).equals(-1)).len(), 8);
}

#[test]
fn a_variable_cannot_differ_from_itself() {
    assert!(pairs(0..=5, |a, b| all_different([a, b, a])).is_empty());
}

#[test]
fn a_zero_coefficient_leaves_its_variable_free() {
    let mut model = Model::new();
    let [x, y, z] = model.vars(0..=2);
    model.require((2 * x + 0 * y).at_most(z));
    assert_eq!(counted(&model), 12);
}

#[test]
fn negative_values_are_kept() {
    assert_eq!(pairs(-2..=2, |x, y| (x + y).equals(1)).len(), 4);
}

#[test]
fn a_table_with_no_rows_has_no_solution() {
    assert!(pairs(0..=2, |x, y| table([x, y], [[0; 2]; 0])).is_empty());
}

#[test]
fn a_second_table_counts_too() {
    let both = |x, y| table([x, y], [[1, 5], [2, 6]]) & table([x, y], [[2, 5], [3, 6]]);
    assert!(pairs(0..=9, both).is_empty());
}

#[test]
fn an_index_out_of_range_fails_only_its_condition() {
    let mut model = Model::new();
    let (i, b) = (model.var(0..=3), model.bool());
    model.require(b.iff(element([4, 7], i - 1).equals(7)));
    assert_eq!(
        sorted(listed(&model, &[i, b.into()])),
        [[0, 0], [1, 0], [2, 1], [3, 0]]
    );
}

#[test]
fn an_empty_domain_is_a_proof_of_none() {
    let mut model = Model::new();
    #[expect(clippy::reversed_empty_ranges)]
    let x = model.var(1..=0);
    model.minimize(element([1, 2], x) / x);
    let built = model.build().unwrap();
    assert_eq!(DepthFirst::new().solve(&built), Outcome::Exhausted);
    assert_eq!(MinConflicts::new().solve(&built), Outcome::Exhausted);
    assert_eq!(Solver::new().optimize(&built), Optimum::Exhausted);
}

#[test]
fn the_first_solution_is_not_called_optimal() {
    let mut model = Model::new();
    let colors = model.var_vec(5, 1..=5);
    model.require(all(
        (0..5).map(|at| colors[at].differs(colors[(at + 1) % 5]))
    ));
    model.minimize(max(&colors));
    model.branch(&colors, VarOrder::Input, ValueOrder::Max);
    let built = model.build().unwrap();
    assert!(matches!(
        Solver::new().optimize(&built),
        Optimum::Proved(_, cost) if cost == 3
    ));
    assert!(matches!(
        BranchAndBound::new().optimize(&built),
        Optimum::Proved(_, cost) if cost == 3
    ));
}

#[test]
fn helper_variables_repeat_no_solution() {
    assert_eq!(
        pairs(0..=2, |x, y| x.less_than(2) | y.less_than(2)).len(),
        8
    );
}

#[test]
fn a_huge_domain_is_not_walked_value_by_value() {
    let mut model = Model::new();
    let [x, y] = model.vars(0..=TRILLION);
    model.require((x + y).equals(TRILLION) & (x - y).equals(2));
    let built = model.build().unwrap();
    assert_eq!(
        DepthFirst::new().count_within(&built, &mut steps(1000)),
        Count::Exact(1)
    );
    let solution = Solver::new()
        .solve_within(&built, &mut steps(1000))
        .found()
        .unwrap();
    assert_eq!(
        solution.values([x, y]),
        [TRILLION / 2 + 1, TRILLION / 2 - 1]
    );
}

#[test]
fn limits_hold_inside_propagation() {
    let mut model = Model::new();
    let [x, y] = model.vars(0..=TRILLION);
    // The bounds creep through a product, which no sum of inequalities cuts short.
    let factor = model.var(1..=2);
    model.require(x.less_than(y) & (y * factor).less_than(x));
    let built = model.build().unwrap();
    let strategies: [&dyn backtrail::Strategy<BuiltModel>; 2] =
        [&DepthFirst::new(), &Solver::new()];
    for strategy in strategies {
        assert_eq!(
            strategy.solve_within(&built, &mut steps(10)),
            Outcome::Stopped(Stop::Steps)
        );
        let (started, limit) = (Instant::now(), Duration::from_millis(100));
        let outcome = strategy.solve_within(&built, &mut Budget::unlimited().with_timeout(limit));
        assert_eq!(outcome, Outcome::Stopped(Stop::Deadline));
        assert!(started.elapsed() < 50 * limit);
    }
}

#[test]
fn a_task_of_no_length_takes_no_room() {
    assert_eq!(
        pairs(0..=3, |x, y| cumulative([x, y], [2, 0], [5, 5], 5)).len(),
        16
    );
    assert_eq!(pairs(0..=3, |x, y| no_overlap([x, y], [2, 0])).len(), 16);
}

#[test]
fn only_the_chosen_entry_of_an_element_needs_a_value() {
    let or_zero = |a: Var, b: Var| element([a / b, 0.into()], b.equals(0));
    assert_eq!(
        pairs(0..=1, |a, b| or_zero(a, b).equals(0)),
        [[0, 0], [0, 1], [1, 0]]
    );
    let ragged = |i, j| element([element([7], j), element([8, 7, 7], j)], i);
    assert_eq!(
        pairs(0..=3, |i, j| ragged(i, j).equals(7)),
        [[0, 0], [1, 1], [1, 2]]
    );
    let matrix = |i, j| element([element([7, 8], j), element([8, 7], j)], i);
    assert_eq!(
        pairs(0..=3, |i, j| matrix(i, j).equals(7)),
        [[0, 0], [1, 1]]
    );
}

#[test]
fn a_remainder_does_not_creep_through_a_wide_dividend() {
    for (dividends, divisors, rest) in [
        (0..=TRILLION, 1..=3, 2),
        (-TRILLION..=0, -3..=-1, -2),
        (-TRILLION..=TRILLION, 7..=7, 5),
        (0..=TRILLION, 1..=200, 150),
    ] {
        let mut model = Model::new();
        let (x, y) = (model.var(dividends), model.var(divisors));
        model.require((x % y).equals(rest));
        let built = model.build().unwrap();
        for outcome in [
            DepthFirst::new().solve_within(&built, &mut steps(2000)),
            Solver::new().solve_within(&built, &mut steps(2000)),
        ] {
            let solution = outcome.unwrap();
            assert_eq!(solution[x] % solution[y], rest);
        }
    }
}
