//! A run of the solver: assumptions, clashes, bounds and gaps, against trying every assignment.

use std::iter;

use backtrail::SendStrategy;

use crate::cases::Case;
use crate::support::effort;
use crate::*;

/// A random assumption, and the values of its variable that it allows.
fn assumption(case: &mut Case, name: usize) -> (Rule, usize, Box<dyn Fn(i64) -> bool>) {
    let place = case.make.random.index(case.vars.len());
    let (var, value) = (case.vars[place], case.make.between(-1, 3));
    let (rule, allows): (Rule, Box<dyn Fn(i64) -> bool>) = match case.make.random.index(7) {
        0 => (var.equals(value), Box::new(move |x| x == value)),
        1 => (var.differs(value), Box::new(move |x| x != value)),
        2 => (var.at_most(value), Box::new(move |x| x <= value)),
        3 => (
            !(1 - 2 * var).at_least(value),
            Box::new(move |x| 1 - 2 * x < value),
        ),
        4 => (
            !var.is_in([value, value + 2]),
            Box::new(move |x| x != value && x != value + 2),
        ),
        5 if place >= 4 => (case.make.flags[place - 4].into(), Box::new(|x| x == 1)),
        _ => (
            (var + 1).is_in([value, 1, 71]),
            Box::new(move |x| [value, 1, 71].contains(&(x + 1))),
        ),
    };
    (rule.named(format!("{name}")), place, allows)
}

#[test]
fn each_question_gets_its_own_answer_whatever_was_asked_before() {
    let (budget, mut clashes) = (&mut Budget::unlimited(), 0);
    for seed in 0..effort(25, 3000) {
        let mut case = Case::mixed(seed, false);
        let weights = [0, 1, 2].map(|_| [0; 6].map(|_| case.make.between(-2, 2)));
        let levels = &weights[..1 + seed as usize % 3];
        let cost = |values: &Vec<i64>| {
            Vec::from_iter(
                levels
                    .iter()
                    .map(|level| iter::zip(level, values).map(|(a, b)| a * b).sum::<i64>()),
            )
        };
        let exprs = levels
            .iter()
            .map(|level| sum(iter::zip(level, &case.vars).map(|(a, b)| a * b)));
        case.model.minimize_in_order(exprs);
        let solver = match seed % 5 {
            0 => Solver::new().on(Threads::new(2).unwrap()),
            1 => Solver::new().with_restarts(false),
            _ => Solver::new().with_seed(seed),
        };
        let mut run = solver.run(case.model.build().unwrap());
        for question in 0..8 {
            let count = case.make.random.index(5);
            let asked = Vec::from_iter((0..count).map(|name| assumption(&mut case, name)));
            // A question that is given up midway leaves nothing behind.
            let given_up = (0..3).map(|name| assumption(&mut case, name).0);
            run.assume(Vec::from_iter(given_up)).unwrap();
            let patience = case.make.random.index(6) as u64;
            let _ = run.resume(&mut steps(patience));
            let _ = run.optimize(&mut steps(patience));
            let under = |names: &[usize]| {
                let obeys = |values: &&Vec<i64>| {
                    names
                        .iter()
                        .all(|&name| asked[name].2(values[asked[name].1]))
                };
                Vec::from_iter(case.solutions.iter().filter(obeys).cloned())
            };
            let solutions = under(&Vec::from_iter(0..count));
            run.assume(asked.iter().map(|one| one.0.clone())).unwrap();
            if let Some(clash) = run.clash(budget).unwrap() {
                let names = Vec::from_iter(clash.names().iter().map(|name| name.parse().unwrap()));
                assert!(
                    under(&names).is_empty() && clash.stop().is_none(),
                    "seed {seed}"
                );
                for dropped in 0..names.len() {
                    assert!(
                        !under(&[&names[..dropped], &names[dropped + 1..]].concat()).is_empty()
                    );
                }
                clashes += usize::from(names.len() > 1);
            } else {
                assert!(!solutions.is_empty(), "seed {seed}");
            }
            if question % 2 == 0 {
                let found =
                    iter::from_fn(|| run.resume(budget).found()).map(|one| one.values(&case.vars));
                assert_eq!(sorted(found.collect()), solutions, "seed {seed}");
            }
            let (optimum, least) = (run.optimize(budget), solutions.iter().map(cost).min());
            assert_eq!(
                (optimum.stop(), run.bound()),
                (None, least.as_ref().map(|least| least[0]))
            );
            let best = optimum
                .found()
                .map(|(best, cost)| (best.values(&case.vars), cost));
            assert_eq!(
                best.as_ref().map(|best| best.1.levels().to_vec()),
                least,
                "seed {seed}"
            );
            assert!(
                best.is_none_or(|best| solutions.contains(&best.0)),
                "seed {seed}"
            );
        }
    }
    assert!(clashes > effort(2, 500), "{clashes}");
}

/// `pigeons` in as many holes, and a Boolean that closes the last hole.
fn pigeons(pigeons: i64) -> (BuiltModel, Bool) {
    let mut model = Model::new();
    let (holes, closed) = (model.var_vec(pigeons as usize, 0..pigeons), model.bool());
    model.require(all_different(&holes).with_consistency(Consistency::Value));
    model.require(closed.implies(all(holes.iter().map(|hole| hole.differs(pigeons - 1)))));
    (model.build().unwrap(), closed)
}

#[test]
fn what_was_learned_answers_the_same_question_at_once() {
    let ((built, closed), budget) = (pigeons(5), &mut Budget::unlimited());
    let mut run = Solver::new().run(built);
    let mut ask = |rule: Rule| {
        let before = run.stats().steps;
        run.assume([rule]).unwrap();
        (run.resume(budget).is_found(), run.stats().steps - before)
    };
    let (first, other, again) = (ask(closed.into()), ask(!closed), ask(closed.into()));
    assert_eq!((first.0, other.0, again.0), (false, true, false));
    assert!(first.1 > 20 && again.1 <= 3, "{first:?} {again:?}");
}

#[test]
fn a_bad_assumption_is_named_and_leaves_the_run_as_it_was() {
    let mut model = Model::new();
    let ([x, y], foreign) = (model.vars(0..=1_000_000), Model::new().var(0..=1));
    let mut run = Solver::new().run(model.build().unwrap());
    run.assume([x.equals(7)]).unwrap();
    for (rule, flaw) in [
        (x.less_than(y), Flaw::NotAnAssumption),
        (x.equals(1) | x.equals(2), Flaw::NotAnAssumption),
        (foreign.equals(0), Flaw::ForeignVariable),
        (x.is_in([0, 100_000]), Flaw::TooManyHoles),
    ] {
        let error = run.assume([x.equals(8), rule.clone()]).unwrap_err();
        assert!(
            error.flaw() == flaw && error.to_string().starts_with("assumption 1 "),
            "{error}"
        );
        assert_eq!(
            run.assume([rule.named("bad")]).unwrap_err().rule(),
            Some("bad")
        );
    }
    assert_eq!(run.resume(&mut Budget::unlimited()).unwrap()[x], 7);
}

#[test]
fn the_bound_holds_at_every_stop_and_a_gap_ends_the_search_early() {
    let built = golomb(7).build().unwrap();
    let mut run = Solver::new().run(&built);
    while run.optimize(&mut steps(50)).stop().is_some() {
        assert!(run.bound().is_some_and(|bound| bound <= 25));
    }
    assert_eq!(run.bound(), Some(25));

    let (mut rough, mut reports) = (Solver::new().with_gap(0.5).run(&built), Vec::new());
    let optimum = rough.optimize_with_bound(&mut Budget::unlimited(), &mut |_, cost, bound| {
        reports.push((cost.value(), bound));
    });
    let Optimum::BestSoFar(_, cost, Stop::GoodEnough) = optimum else {
        panic!("{optimum:?}")
    };
    assert!(cost.value() <= 2 * rough.bound().unwrap() && rough.stats().steps < run.stats().steps);
    assert!(
        !reports.is_empty()
            && reports
                .iter()
                .all(|&(cost, bound)| bound <= 25 && 25 <= cost)
    );
}

#[test]
fn the_bound_of_a_maximum_is_above_it() {
    let mut model = Model::new();
    let [x, y] = model.vars(0..=9);
    model.require((x * y).at_most(20));
    model.maximize(x + y);
    let mut run = Solver::new().run(model.build().unwrap());
    assert_eq!(run.bound(), Some(18));
    let optimum = std::thread::spawn(move || (run.optimize(&mut Budget::unlimited()), run.bound()));
    assert!(matches!(optimum.join().unwrap(), (Optimum::Proved(_, cost), Some(11)) if cost == 11));
}

#[test]
fn a_gap_that_is_no_share_is_named() {
    for gap in [-0.1, f64::NAN] {
        let mut run = Solver::new().with_gap(gap).run(golomb(4).build().unwrap());
        assert_eq!(
            run.optimize(&mut Budget::unlimited()),
            Optimum::Stopped(Stop::NegativeGap)
        );
        assert!(run.resume(&mut Budget::unlimited()).is_found());
    }
}

#[test]
fn a_cost_known_elsewhere_is_heeded() {
    let mut model = Model::new();
    let x = model.var(5..=9);
    model.minimize(x);
    let built = model.build().unwrap();
    let [three, five, six] = [3, 5, 6].map(|value| built.cost_of(value));
    let longer = five.clone().then(0);
    for (told, optimum) in [
        (three, None),
        (five, None),
        (six, Some(5)),
        (longer, Some(5)),
    ] {
        for has_begun in [false, true] {
            let mut run = Solver::new().start_optimizing(&built);
            if has_begun {
                assert_eq!(run.optimize(&mut steps(1)), Optimum::Stopped(Stop::Steps));
            }
            run.tighten(&told);
            let result = run.optimize(&mut Budget::unlimited());
            assert_eq!(
                (result.stop(), result.found().map(|best| best.1.value())),
                (None, optimum)
            );
        }
    }
}

#[test]
fn a_valid_hint_is_the_first_solution_on_any_threads() {
    let (mut model, columns) = queens(12);
    let hinted = Walk::new(model.build().unwrap())
        .solutions()
        .nth(9)
        .unwrap()
        .values(&columns);
    iter::zip(&columns, &hinted).for_each(|(&column, &value)| model.hint(column, value));
    // Wishes that the hint breaks do not come before it.
    (0..12).for_each(|value| model.prefer(columns[0].equals(value), 1 + value));
    let built = model.build().unwrap();
    for solver in [
        Solver::new(),
        Solver::new().with_restarts(false),
        Solver::new().on(Threads::new(3).unwrap()),
    ] {
        assert_eq!(
            solver
                .start_send(&built)
                .resume(&mut Budget::unlimited())
                .unwrap()
                .values(&columns),
            hinted
        );
    }
}

#[test]
fn each_seed_draws_a_random_value_with_equal_chance() {
    let mut model = Model::new();
    let x = model.var(0..10);
    model.branch([x], VarOrder::Input, ValueOrder::Random(0));
    let (built, mut counts) = (model.build().unwrap(), [0; 10]);
    (0..1000).for_each(|seed| {
        counts[Solver::new().with_seed(seed).solve(&built).unwrap()[x] as usize] += 1
    });
    assert!(
        counts.iter().all(|count| (65..135).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn a_question_that_is_given_up_at_its_conflict_does_not_harm_the_next() {
    let mut model = Model::new();
    let holes = model.var_vec(5, 0..4);
    model.require(all_different(&holes).with_consistency(Consistency::Value));
    let built = model.build().unwrap();
    for patience in 0..6 {
        let mut run = Solver::new().run(&built);
        run.assume([holes[0].equals(1), holes[0].equals(2)])
            .unwrap();
        let _ = run.resume(&mut steps(patience));
        run.assume(Vec::<Rule>::new()).unwrap();
        assert_eq!(run.resume(&mut Budget::unlimited()), Outcome::Exhausted);
    }
}

#[test]
fn a_clash_is_made_minimal_in_slices_of_any_size() {
    let mut model = Model::new();
    let ([x, y], _) = (model.vars(0..=9), model.var_vec(300, 0..3));
    model.require(x.less_than(y));
    let mut run = Solver::new().run(model.build().unwrap());
    run.assume([x.equals(5).named("a"), y.equals(2).named("b")])
        .unwrap();
    let clashes = (0..100).filter_map(|_| run.clash(&mut steps(20)).found()?);
    let clash = { clashes }.find(|clash| clash.stop().is_none());
    assert_eq!(clash.unwrap().names(), ["a", "b"]);
}

#[test]
fn a_constant_can_be_assumed_and_a_refuted_question_has_no_bound() {
    let mut model = Model::new();
    let x = model.var(0..=9);
    model.minimize(x);
    let (mut run, budget) = (Solver::new().run(model.build().unwrap()), &mut steps(1000));
    run.assume([Rule::from(true), !Rule::from(false).named("no")])
        .unwrap();
    assert!(run.resume(budget).is_found() && run.bound() == Some(0));
    run.assume([true, false]).unwrap();
    assert_eq!(
        (run.resume(budget), run.bound()),
        (Outcome::Exhausted, None)
    );
    assert_eq!(
        run.clash(budget).unwrap().unwrap().names(),
        ["assumption 1"]
    );
}

#[test]
fn an_optimizing_run_counts_only_what_it_has_proved() {
    let mut model = Model::new();
    let x = model.var(5..=9);
    model.minimize(x);
    let (built, budget) = (model.build().unwrap(), &mut Budget::unlimited());
    let mut run = Solver::new().start_optimizing(&built);
    run.tighten(&built.cost_of(3));
    assert_eq!(run.count(budget), Count::AtLeast(0, Stop::Incomplete));

    model.require((x * x).equals(50));
    let built = model.build().unwrap();
    let mut run = Solver::new().start_optimizing(&built);
    assert_eq!(run.resume(budget), Outcome::Exhausted);
    assert_eq!(run.count(budget), Count::Exact(0));
}

#[test]
fn a_gap_on_threads_ends_alike_in_slices() {
    for seed in 0..effort(2, 20) {
        let (mut model, mut random) = (Model::new(), backtrail::Random::new(seed));
        let items = model.bool_vec(25);
        let mut total = || {
            sum(items
                .iter()
                .map(|item| i64::from(random.below(90) + 10) * item))
        };
        (0..3).for_each(|_| model.require(total().at_most(600)));
        model.maximize(total());
        let built = model.build().unwrap();
        let [whole, sliced] = [u64::MAX, 7].map(|slice| {
            let solver = Solver::new().with_gap(0.3).on(Threads::new(2).unwrap());
            let mut run = solver.run(&built);
            while run.optimize(&mut steps(slice)).stop() == Some(Stop::Steps) {}
            (run.best_so_far(), run.bound(), run.stats().steps)
        });
        assert_eq!(whole, sliced, "seed {seed}");
    }
}
