//! Local search on the same rules.

use crate::cases::Case;
use crate::support::effort;
use crate::*;

#[test]
fn conflicts_are_zero_just_for_solutions_and_add_up_as_the_trait_says() {
    for seed in 0..effort(60, 300) {
        let mut case = Case::mixed(seed, false);
        case.optimize();
        let (built, mut random) = (case.model.build().unwrap(), Random::new(seed));
        if built.is_impossible() {
            assert!(case.solutions.is_empty());
            continue;
        }
        let mut assignment = built.blank();
        for step in 0..60 {
            let variable = if step < 6 { step } else { random.below(6) };
            let mut draws = std::iter::repeat_with(|| random.below(built.domain(variable)));
            let number = draws
                .find(|&number| built.permits(variable, number))
                .unwrap();
            if step < 6 {
                built.initialize(&mut assignment, variable, number);
                continue;
            }
            let expected =
                built.conflicts(&assignment) as i64 + built.delta(&assignment, variable, number);
            built.assign(&mut assignment, variable, number);
            assert_eq!(built.conflicts(&assignment) as i64, expected);

            let now = |variable| built.value(&assignment, variable);
            let blamed = (0..6)
                .filter(|&variable| built.conflicts_of(&assignment, variable, now(variable)) > 0);
            assert_eq!(
                sorted(built.conflicted(&assignment).to_vec()),
                Vec::from_iter(blamed)
            );
            let value = |&var: &Var| built.value_numbered(var, now(var.index() as u32)).unwrap();
            let is_solution = case
                .solutions
                .contains(&case.vars.iter().map(value).collect());
            assert_eq!(expected == 0, is_solution, "seed {seed}");
        }
    }
}

#[test]
fn local_search_finds_only_solutions_and_usually_one() {
    let (mut solvable, mut solved) = (0, 0);
    for seed in 0..150 {
        let case = Case::mixed(seed, false);
        let built = case.model.build().unwrap();
        let strategies: [&dyn backtrail::Strategy<BuiltModel>; 2] =
            [&MinConflicts::new(), &Tabu::new()];
        for strategy in strategies {
            let outcome = strategy.solve_within(&built, &mut steps(300));
            assert!(outcome != Outcome::Exhausted || case.solutions.is_empty());
            solvable += usize::from(!case.solutions.is_empty());
            if let Outcome::Found(solution) = outcome {
                assert!(case.solutions.contains(&solution.values(&case.vars)));
                solved += 1;
            }
        }
    }
    assert!(solved * 10 > solvable * 9, "{solved} of {solvable}");
}

#[test]
fn min_conflicts_solves_many_queens() {
    let (model, columns) = queens(300);
    let outcome = MinConflicts::new().solve_within(&model.build().unwrap(), &mut steps(10_000));
    let columns = outcome.found().unwrap().values(columns);
    let columns: Vec<_> = columns.into_iter().map(|column| column as u32).collect();
    assert_eq!(backtrail::queens::check(&columns), Ok(()));
}

#[test]
fn values_far_apart_are_all_within_reach() {
    let mut model = Model::new();
    let vars: [Var; 4] = model.vars([-(1 << 50), -7, 5, 6, 1 << 40]);
    model.require(all_different(vars) & all(vars.map(|var| var.at_least(-7))));
    let solution = Tabu::new()
        .solve_within(&model.build().unwrap(), &mut steps(1000))
        .found()
        .unwrap();
    assert_eq!(sorted(solution.values(vars)), [-7, 5, 6, 1 << 40]);
}

#[test]
fn local_search_reaches_every_value_of_a_wide_domain() {
    for total in [1_000_000, 3_000_000_000, 1 << 33, 1 << 59] {
        let mut model = Model::new();
        let [x, y] = model.vars(0..=total);
        model.require((x + y).equals(total) & x.differs(5));
        let built = model.build().unwrap();
        let strategies: [(&dyn backtrail::Strategy<BuiltModel>, u64); 3] = [
            (&MinConflicts::new(), 100),
            (&Tabu::new(), 100),
            (&Annealing::new(), 1_000_000),
        ];
        for (strategy, most) in strategies {
            let solution = strategy.solve_within(&built, &mut steps(most)).found();
            assert_eq!(solution.unwrap().evaluate(x + y), Some(total));
        }
    }
}

#[test]
fn a_rule_that_gives_no_direction_is_met_beyond_the_least_values() {
    let mut model = Model::new();
    let x = model.var(0..=300_000);
    model.require(satisfies([x], |[x]| x == 299_999));
    let outcome = MinConflicts::new().solve_within(&model.build().unwrap(), &mut steps(200));
    assert_eq!(outcome.found().unwrap()[x], 299_999);
}

#[test]
fn a_vast_variable_is_numbered_in_two_parts() {
    let mut model = Model::new();
    let (x, y) = (model.var(10..=1 << 40), model.var(-1..=1));
    let built = model.build().unwrap();
    assert_eq!(
        built.values_numbered(&[5, 2, 1]),
        Some(vec![15 + (1 << 31), 1])
    );
    assert_eq!(
        built
            .values_numbered(&[5, 3, 1])
            .or(built.values_numbered(&[5, 2])),
        None
    );
    assert_eq!(
        [x, y].map(|var| built.value_numbered(var, 2)),
        [None, Some(1)]
    );
}
