//! The strategy that chooses for itself.

use crate::cases::Case;
use crate::support::effort;
use crate::*;

fn solvers(seed: u64) -> [Solver; 4] {
    let solver = Solver::new().with_seed(seed);
    [
        solver.clone().with_restarts(true),
        solver
            .clone()
            .with_restarts(false)
            .with_large_neighborhoods(false),
        solver.clone().on(Threads::new(3).unwrap()),
        solver,
    ]
}

#[test]
fn every_setting_lists_each_solution_once_and_proves_the_optimum() {
    for seed in 0..effort(12, 120) {
        let mut case = Case::mixed(seed, false);
        if seed % 2 == 0 {
            case.branch();
        }
        let least = case.optimize();
        let built = case.model.build().unwrap();
        for solver in solvers(seed) {
            let mut search = solver.start(&built);
            let found = std::iter::from_fn(|| search.resume(&mut Budget::unlimited()).found());
            assert_eq!(
                sorted(found.map(|solution| solution.values(&case.vars)).collect()),
                case.solutions
            );
            match solver.optimize(&built) {
                Optimum::Proved(solution, cost) => {
                    assert_eq!((Some(cost.value()), solution.objective()), (least, least));
                    assert!(case.solutions.contains(&solution.values(&case.vars)));
                }
                other => assert_eq!((other, least), (Optimum::Exhausted, None)),
            }
        }
    }
}

#[test]
fn restarts_lose_and_repeat_no_solution() {
    let built = queens(9).0.build().unwrap();
    for solver in solvers(1) {
        assert_eq!(solver.count(&built), Count::Exact(352));
    }
}

#[test]
fn slices_give_the_result_of_one_run() {
    let built = golomb(7).build().unwrap();
    for solver in solvers(2) {
        let whole = solver.optimize(&built);
        assert!(matches!(&whole, Optimum::Proved(_, cost) if *cost == 25));
        let mut run = solver.start_optimizing(&built);
        let mut slices = std::iter::repeat_with(|| run.optimize(&mut steps(37)));
        assert_eq!(slices.find(|optimum| optimum.stop().is_none()), Some(whole));
    }
}

#[test]
fn each_improvement_is_reported_and_a_stop_keeps_the_last() {
    let (built, mut costs) = (golomb(11).build().unwrap(), Vec::new());
    let mut run = Solver::new().start_optimizing(&built);
    let optimum = run.optimize_with(&mut steps(5000), &mut |_, cost| costs.push(cost.clone()));
    assert!(
        costs.len() > 1 && costs.is_sorted_by(|a, b| a > b),
        "{costs:?}"
    );
    assert!(
        matches!(optimum, Optimum::BestSoFar(_, cost, Stop::Steps) if Some(&cost) == costs.last())
    );
}

#[test]
fn resuming_an_optimization_finds_the_optimum_and_then_no_more() {
    let built = golomb(5).build().unwrap();
    let mut run = Solver::new().start_optimizing(&built);
    assert_eq!(
        run.resume(&mut Budget::unlimited())
            .found()
            .unwrap()
            .objective(),
        Some(11)
    );
    assert_eq!(run.resume(&mut Budget::unlimited()), Outcome::Exhausted);
}

#[test]
fn a_model_without_an_objective_costs_nothing() {
    let built = queens(20).0.build().unwrap();
    assert!(matches!(
        Solver::new().optimize(&built),
        Optimum::Proved(_, cost) if cost == 0
    ));
    assert!(matches!(
        BranchAndBound::new().optimize(&built),
        Optimum::Proved(_, cost) if cost == 0
    ));
    assert_eq!(
        Solver::new().count(&Model::new().build().unwrap()),
        Count::Exact(1)
    );
}

#[test]
fn a_wide_objective_is_not_climbed_one_by_one() {
    let mut model = Model::new();
    let [x, y, total] = model.vars(0..=1_000_000_000);
    model.require(total.equals(x + y) & (2 * x + y).at_most(900_000_000));
    model.maximize(total);
    let optimum = Solver::new().optimize_within(&model.build().unwrap(), &mut steps(200_000));
    assert!(
        matches!(&optimum, Optimum::Proved(_, cost) if *cost == 900_000_000),
        "{optimum:?}"
    );
}

#[test]
fn propagation_that_takes_many_steps_gives_the_same_answers() {
    // Where `flag` is true, the bounds creep for some 100,000 rounds before they cross.
    let mut model = Model::new();
    let ([x, y], flag) = (model.vars(0..=200_000), model.bool());
    model.require(x.less_than(y) & flag.implies(y.less_than(x)) & (flag | y.at_most(2)));
    model.branch([flag], VarOrder::Input, ValueOrder::Max);
    let built = model.build().unwrap();
    let mut run = DepthFirst::new().run(&built);
    assert_eq!(run.count(&mut Budget::unlimited()), Count::Exact(3));
    assert!(run.stats().steps > 20);
    assert_eq!(Solver::new().count(&built), Count::Exact(3));
}

#[test]
fn a_model_that_needs_no_search_takes_a_step_a_variable() {
    let mut model = Model::new();
    let digits = model.var_vec(3000, 0..=9);
    for three in digits.windows(3) {
        model.require(three[0].differs(three[1]) & sum(three).at_least(10));
    }
    let found = Solver::new().solve_within(&model.build().unwrap(), &mut steps(3001));
    let obeys = |three: &[i64]| three[0] != three[1] && three.iter().sum::<i64>() >= 10;
    assert!(found.unwrap().values(digits).windows(3).all(obeys));
}

#[test]
fn what_the_first_plain_search_found_counts_for_later_questions() {
    let budget = &mut Budget::unlimited();
    let (model, columns) = queens(6);
    let mut run = Solver::new().run(model.build().unwrap());
    let first = run.resume(budget).unwrap();
    assert!(matches!(run.clash(&mut steps(0)), Outcome::Found(None)));
    let rest = Vec::from_iter(std::iter::from_fn(|| run.resume(budget).found()));
    assert!(rest.len() == 3 && !rest.contains(&first));

    let mut run = Solver::new().run(model.build().unwrap());
    assert_eq!(run.resume(budget).unwrap(), first);
    run.assume([columns[0].equals(first[columns[0]])]).unwrap();
    assert_eq!(run.resume(budget), Outcome::Found(first));

    let (mut model, columns) = queens(3);
    model.minimize(columns[0]);
    let mut run = Solver::new().run(model.build().unwrap());
    assert_eq!(run.resume(budget), Outcome::Exhausted);
    assert_eq!(
        (run.resume(&mut steps(0)), run.bound()),
        (Outcome::Exhausted, None)
    );
    assert!(run.clash(budget).unwrap().is_some());
}
