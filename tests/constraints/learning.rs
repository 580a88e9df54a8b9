//! Learning from conflicts, held to the plain tree.

use std::ops::Range;

use crate::oracle::{Claim, Generator, RULES};
use crate::support::effort;
use crate::*;

/// A model with rules of every kind, which is too large to try every assignment of, but not to walk.
/// All but the last rule hold in one planted assignment.
fn tangle(seed: u64) -> Model {
    let (mut model, mut random) = (Model::new(), Random::new(seed));
    let (mut vars, mut planted) = (Vec::new(), Vec::new());
    for _ in 0..7 {
        let (low, high) = [(-3, 3), (0, 4), (0, 6), (1, 2)][random.index(4)];
        let mut values =
            Vec::from_iter((low..=high).filter(|&value| value == 1 || random.index(6) > 0));
        values.extend([9, 70, 200, 9000].get(random.index(12)));
        planted.push(values[random.index(values.len())]);
        vars.push(model.var(values));
    }
    let flags = model.bool_vec(3);
    vars.extend(flags.iter().map(Var::from));
    planted.extend((0..3).map(|_| random.index(2) as i64));
    let mut make = Generator::new(random, vars.clone(), flags);
    for left in (0..make.between(5, 12)).rev() {
        // The kind is kept through the tries, so that the rules which seldom hold are met too.
        let (kind, depth) = (make.random.below(RULES), make.random.below(2));
        let mut tries = (0..20).map(|_| make.rule(kind, depth));
        if let Some(Claim(rule, _)) = tries.find(|claim| left == 0 || claim.1(&planted)) {
            model.require(rule);
        }
    }
    model.minimize(sum(vars.iter().map(|&var| make.between(-3, 3) * var)));
    if seed.is_multiple_of(3) {
        model.branch(&vars[..5], VarOrder::FewestValues, ValueOrder::Median);
    }
    model
}

/// One global rule over some ten variables, with a few inequalities across it.
fn global(seed: u64) -> Model {
    let (mut model, random) = (Model::new(), &mut Random::new(seed));
    let mut between = |low: i64, high: i64| low + random.index((high - low + 1) as usize) as i64;
    let (count, kind) = (7, seed % 10);
    let scale = if seed % 20 == 1 { 20 } else { 1 };
    let end = [8, 8, 8, 7, 7, 18, 11, 4, 4, 4][kind as usize];
    let mut values = || {
        Vec::from_iter(
            (0..end)
                .filter(|_| between(0, 5) > 0)
                .map(|value| value * scale),
        )
    };
    let vars = Vec::from_iter((0..count).map(|_| model.var(values())));
    let mut amounts = |model: &mut Model, most| -> Vec<Var> {
        let sizes = (0..count).map(|_| (between(0, most), between(0, 3) / 3));
        sizes
            .map(|(least, spare)| model.var(least..=least + spare))
            .collect()
    };
    let rule = match kind {
        0 => all_different(&vars),
        1 => all_different(&vars).with_consistency(Consistency::Domain),
        2 => all_different(&vars).with_consistency(Consistency::Bounds),
        3 => circuit(&vars),
        4 => inverse(&vars, model.var_vec(count, 0..7)),
        5 => no_overlap(&vars, amounts(&mut model, 4)),
        6 => cumulative(
            &vars,
            amounts(&mut model, 5),
            amounts(&mut model, 3),
            model.var(3..=4),
        ),
        7 => cardinality(&vars, (0..3).zip(amounts(&mut model, 3))),
        8 => {
            let rows = Vec::from_iter((0..40).map(|_| [(); 3].map(|()| between(0, 3))));
            all(vars.windows(3).map(|three| table(three, &rows)))
        }
        _ => {
            let ways = Vec::from_iter((0..20).map(|way| [way / 4, way % 4, between(0, 5)]));
            regular(&vars, 0, ways, [0, 1])
        }
    };
    model.require(rule);
    for _ in 0..3 {
        let terms = vars
            .iter()
            .map(|&var| between(-1, 1) * (2 * var - (end - 1) * scale));
        model.require(sum(terms).at_most(0));
    }
    model.minimize(sum(vars.iter().map(|&var| between(-3, 5) * var)));
    model
}

/// Returns how many of the models had a solution, and how many reasons and clauses were checked.
fn hold_to_the_tree(make: fn(u64) -> Model, seeds: Range<u64>) -> (u64, u64) {
    let (mut solved, mut checked) = (0, 0);
    for seed in seeds {
        let built = make(seed).build().unwrap();
        let cost = |optimum: Optimum<Solution, Cost>| {
            optimum
                .stop()
                .is_none()
                .then(|| optimum.found().map(|best| best.1))
        };
        let solver = Solver::new().with_seed(seed);
        let solver = if seed % 6 == 0 {
            solver
        } else {
            solver.with_restarts(true)
        };
        let (first, best) = (
            DepthFirst::new().count_up_to(&built, 60),
            BranchAndBound::new().optimize(&built),
        );
        assert_eq!(
            cost(solver.optimize(&built)),
            cost(best.clone()),
            "seed {seed}"
        );
        assert_eq!(solver.count_up_to(&built, 60), first, "seed {seed}");

        let some =
            (0..8).flat_map(|order| Walk::new((&built).shuffled(order)).solutions().take(12));
        let solutions = Vec::from_iter(best.found().map(|best| best.0).into_iter().chain(some));
        checked += audit_learning(&built, &solutions, seed, 150)
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        solved += u64::from(!solutions.is_empty());
    }
    (solved, checked)
}

#[test]
fn learning_agrees_with_the_tree_and_no_reason_rules_out_a_solution() {
    for make in [tangle, global] {
        let (solved, checked) = hold_to_the_tree(make, 0..60);
        assert!(
            (24..60).contains(&solved) && checked > 8000,
            "{solved} {checked}"
        );
    }
}

#[test]
fn no_reason_from_a_stretch_of_a_long_word_rules_out_a_solution() {
    let mut checked = 0;
    for seed in 0..effort(10, 1000) {
        let (mut model, mut random) = (Model::new(), Random::new(seed));
        let word = model.var_vec(70, 0..3);
        // A way to state 5 is a dead end.
        let ways = (0..15).map(|way| [way / 3, way % 3, random.below(6).into()]);
        model.require(regular(&word, 0, Vec::from_iter(ways), [0, 1]));
        let built = model.build().unwrap();
        let some =
            (0..8).flat_map(|order| DepthFirst::new().solve(&(&built).shuffled(order)).found());
        checked += audit_learning(&built, &Vec::from_iter(some), seed, 150).unwrap();
    }
    assert!(checked > effort(1000, 100_000), "{checked}");
}

#[test]
fn tables_with_hundreds_of_values_in_a_column_lose_no_solution() {
    let make = |seed| {
        let (mut model, mut random) = (Model::new(), Random::new(seed));
        // Rows are chosen by their numbers, which for odd seeds lie far apart.
        let (scale, mut ends) = (1 + 40 * (seed % 2) as i64, Vec::new());
        for _ in 0..3 {
            let mut draw = |most| i64::from(random.below(most));
            let rows = Vec::from_iter((0..150).map(|row| [row * scale, draw(200), draw(6)]));
            let [row, start, kind] = model.vars(0..=150 * scale);
            model.require(table([row, start, kind], rows));
            ends.push((start, kind));
        }
        for pair in ends.windows(2) {
            let ((start, kind), (next, next_kind)) = (pair[0], pair[1]);
            model.require((start + 20 * kind).equals(next) & kind.differs(next_kind));
        }
        model.minimize(sum(ends.iter().map(|&(start, kind)| start - 30 * kind)));
        model
    };
    let (solved, checked) = hold_to_the_tree(make, 0..effort(2, 200));
    assert!(
        solved == effort(2, 200) && checked > 1000,
        "{solved} {checked}"
    );
}

/// Set `MODELS` to try more.
#[test]
#[ignore = "slow"]
fn learning_agrees_with_the_tree_on_thousands_of_models() {
    let models = std::env::var("MODELS").map_or(6000, |count| count.parse().unwrap());
    for (make, count) in [
        (tangle as fn(u64) -> Model, models * 4 / 5),
        (global, models / 5),
    ] {
        let (solved, checked) = hold_to_the_tree(make, 60..60 + count);
        assert!(
            solved > count / 3 && checked > 100 * count,
            "{solved} {checked}"
        );
    }
}

/// `x ≤ y`, by a propagator that reads `y` without watching it, and may give a false reason.
struct Peeking {
    x: Var,
    y: Var,
    lies: bool,
}

impl Propagator for Peeking {
    fn watches(&self, watch: &mut dyn FnMut(Var, Wake)) {
        watch(self.x, Wake::Any);
    }
    fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict> {
        domains.set_max(self.x, domains.max(self.y))?;
        Ok(Propagated::Again)
    }
    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        reason.at_least(self.x, reason.max(self.x) + 1);
        self.lies
    }
}

#[test]
fn a_propagator_with_no_reason_or_an_untrue_one_loses_no_solution() {
    let mut checked = 0;
    for seed in 0..effort(10, 300) {
        let (mut model, columns) = queens(7);
        let random = &mut Random::new(seed);
        for _ in 0..2 {
            let [x, y] = [(); 2].map(|()| columns[random.index(7)]);
            let rule = satisfies([x, y], |[x, y]| x <= y);
            model.require(rule.with_propagator(Peeking {
                x,
                y,
                lies: seed % 2 == 0,
            }));
        }
        let built = model.build().unwrap();
        let solutions = Vec::from_iter(Walk::new(&built).solutions());
        assert_eq!(
            Solver::new().with_seed(seed).count(&built),
            Count::Exact(solutions.len() as u128)
        );
        checked += audit_learning(&built, &solutions, seed, 300).unwrap();
    }
    assert!(checked > 1000);
}

#[test]
fn a_cycle_of_inequalities_under_a_decision_is_cut_short() {
    let mut model = Model::new();
    let ([x, y, z], modes) = (model.vars(0..=1_000_000_000_000), model.vars::<2>(0..=2));
    model.require((2 * x).less_than(y) & max([y, z]).at_most(z));
    model.require(modes[0].equals(modes[1]).implies(z.at_most(2 * x)));
    model.branch(modes, VarOrder::Input, ValueOrder::Min);
    let solution = Solver::new()
        .solve_within(&model.build().unwrap(), &mut steps(200))
        .unwrap();
    assert_eq!(solution.values(modes), [0, 1]);
}

#[test]
fn more_places_than_free_people_are_refuted_at_once() {
    for (away, is_enough) in [(2, true), (3, false)] {
        let mut model = Model::new();
        let (shifts, leave) = (model.var_vec(20, 0..=3), model.bool());
        model.require(cardinality(&shifts, [(1, 7), (2, 6), (3, 5)]));
        model.require(leave.implies(all(shifts[..away].iter().map(|shift| shift.equals(0)))));
        let mut run = Solver::new().run(model.build().unwrap());
        run.assume([leave]).unwrap();
        assert_eq!(
            run.resume(&mut steps(50))
                .into_result()
                .map(|found| found.is_some()),
            Ok(is_enough)
        );
    }
}

#[test]
fn a_mistake_is_not_repeated_under_each_unrelated_decision() {
    let mut model = Model::new();
    let (unrelated, holes) = (model.var_vec(40, 0..=2), model.var_vec(5, 0..4));
    model.require(all_different(&holes).with_consistency(Consistency::Value));
    model.branch(unrelated, VarOrder::Input, ValueOrder::Min);
    let built = model.build().unwrap();
    assert_eq!(
        Solver::new().solve_within(&built, &mut steps(1000)),
        Outcome::Exhausted
    );
    let plain = Solver::new()
        .with_restarts(false)
        .solve_within(&built, &mut steps(1000));
    assert_eq!(plain, Outcome::Stopped(Stop::Steps));
}

#[test]
fn listing_goes_on_past_the_solutions_that_it_remembers() {
    let mut model = Model::new();
    let digits = model.var_vec(7, 0..7);
    model.require(all_different(&digits) & digits[0].less_than(digits[6]));
    let mut phased = model.clone();
    phased.branch(&digits, VarOrder::Input, ValueOrder::Min);
    for built in [model, phased].map(|model| model.build().unwrap()) {
        for solver in [
            Solver::new(),
            Solver::new()
                .with_restarts(true)
                .on(Threads::new(2).unwrap()),
        ] {
            let mut found = sorted(
                solver
                    .solutions(&built)
                    .map(|one| one.values(&digits))
                    .collect(),
            );
            assert_eq!(found.len(), 2520);
            found.dedup();
            assert_eq!(found.len(), 2520);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_proof_survives_dropping_clauses_and_slicing() {
    let built = golomb(9).build().unwrap();
    for solver in [Solver::new(), Solver::new().on(Threads::new(2).unwrap())] {
        let (mut whole, mut sliced) = (solver.run(&built), solver.run(&built));
        let optimum = whole.optimize(&mut Budget::unlimited());
        assert!(matches!(&optimum, Optimum::Proved(_, length) if *length == 44));
        let mut slices = std::iter::repeat_with(|| sliced.optimize(&mut steps(101)));
        assert_eq!(slices.find(|slice| slice.stop().is_none()), Some(optimum));
        assert!(sliced.stats() == whole.stats() && whole.stats().steps > 20_000);
    }
}
