//! Models that are refused, and what the errors say.

use crate::*;

#[track_caller]
fn flaw(rule: impl Fn(Var, Var) -> Rule) -> Flaw {
    let flaws = [false, true].map(|negated| {
        let mut model = Model::new();
        let [x, y] = model.vars(0..=1 << 40);
        let rule = rule(x, y);
        model.require(if negated { !rule } else { rule }.named("culprit"));
        let error = model.build().unwrap_err();
        assert!(
            error
                .to_string()
                .starts_with("the rule \"culprit\" at tests"),
            "{error}"
        );
        assert_eq!(error.rule(), Some("culprit"));
        error.flaw()
    });
    assert_eq!(flaws[0], flaws[1]);
    flaws[0]
}

#[test]
fn a_rule_that_could_overflow_is_refused_by_name() {
    assert_eq!(flaw(|x, y| (x * y).at_least(1)), Flaw::Overflow);
    assert_eq!(flaw(|x, y| (x * (1 << 30)).at_least(y)), Flaw::Overflow);
    assert_eq!(flaw(|x, _| (x * i64::MAX * 2).at_least(0)), Flaw::Overflow);
    assert_eq!(flaw(|x, _| x.at_least(i64::MIN)), Flaw::Overflow);
    assert_eq!(
        flaw(|x, y| all_different([x + i64::MAX, y + 0])),
        Flaw::Overflow
    );
}

#[test]
fn values_at_the_limit_work_and_those_beyond_are_refused() {
    let mut model = Model::new();
    let [x, y] = model.vars([-Model::LIMIT, 0, Model::LIMIT]);
    model.require(all_different([x, y]) & x.is_in(i64::MIN..=i64::MAX) & !y.is_in([i64::MAX, 0]));
    model.require(count([x, y], i64::MIN).equals(0) & !table([x], [[i64::MIN]]));
    assert_eq!(counted(&model), 4);
    assert!(
        MinConflicts::new()
            .solve(&model.build().unwrap())
            .is_found()
    );

    let (line, _) = (line!(), model.var(0..=i64::MAX));
    let message = model.build().unwrap_err().to_string();
    assert!(
        message.starts_with(&format!("the variable at {}:{line}:", file!())),
        "{message}"
    );
}

#[test]
fn a_variable_of_another_model_is_refused_wherever_it_stands() {
    let mut other = Model::new();
    let (stranger, flag) = (other.var(0..=1), other.bool());
    assert_eq!(flaw(|x, _| x.equals(stranger)), Flaw::ForeignVariable);
    assert_eq!(flaw(|x, _| x.at_least(0) | flag), Flaw::ForeignVariable);
    assert_eq!(
        flaw(|x, y| all_different([x, y, stranger])),
        Flaw::ForeignVariable
    );

    let mut model = Model::new();
    let own = model.var(0..=1);
    let solution = Solver::new()
        .solve(&model.build().unwrap())
        .found()
        .unwrap();
    assert_eq!((solution.get(own), solution.get(stranger)), (Some(0), None));
    assert_eq!(solution.evaluate(own + stranger), None);
    model.minimize(stranger);
    assert!(
        model
            .build()
            .unwrap_err()
            .to_string()
            .starts_with("the objective at")
    );
    model.branch([stranger], VarOrder::Input, ValueOrder::Min);
    assert!(
        model
            .build()
            .unwrap_err()
            .to_string()
            .starts_with("the phase at")
    );
}

#[test]
fn arrays_of_unequal_lengths_are_refused() {
    let unequal = Flaw::UnequalLengths(2, 1);
    assert_eq!(flaw(|x, y| table([x, y], [vec![1, 2], vec![3]])), unequal);
    assert_eq!(flaw(|x, y| lex_less([x, y], [x])), unequal);
    assert_eq!(flaw(|x, y| inverse([x, y], [x])), unequal);
    assert_eq!(flaw(|x, y| no_overlap([x, y], [1])), unequal);
    assert_eq!(flaw(|x, y| cumulative([x, y], [1, 1], [1], 1)), unequal);
    assert_eq!(
        flaw(|x, y| optional_no_overlap([x, y], [1, 1], [true])),
        unequal
    );
    assert_eq!(
        flaw(|x, y| optional_cumulative([x, y], [1; 2], [1; 2], [true], 1)),
        unequal
    );
    assert_eq!(
        flaw(|x, y| no_overlap_with_setups([x, y], [1; 2], [true; 2], [[0, 1]])),
        unequal
    );
    assert_eq!(
        flaw(|x, y| no_overlap_with_setups([x, y], [1; 2], [true; 2], [[0], [1]])),
        unequal
    );
    assert_eq!(
        flaw(|x, y| no_overlap_2d([x, y], [y, x], [1, 1], [1])),
        unequal
    );
    assert_eq!(flaw(|x, y| bin_packing([x, y], [1], [5])), unequal);
}

#[test]
fn an_automaton_with_a_choice_is_refused() {
    assert_eq!(
        flaw(|x, _| regular([x], 0, [[0, 7, 1], [0, 7, 2]], [1])),
        Flaw::TwoTransitions(0, 7)
    );
}

#[test]
fn no_nesting_overflows_the_stack_or_takes_exponential_time() {
    let deep = |x: Var, depth| (0..depth).fold(Expr::from(x), |expr, _| max([expr, x.into()]));
    assert_eq!(flaw(|x, _| deep(x, 100_000).equals(1)), Flaw::TooComplex);
    let names = |x: Var, _| (0..100_000).fold(x.equals(1), |rule, _| rule.named("inner"));
    assert_eq!(flaw(names), Flaw::TooComplex);
    let doubled = |x: Var, _| (0..60).fold(x.equals(1), |rule, _| all([&rule, &rule]));
    assert_eq!(flaw(doubled), Flaw::TooComplex);

    let mut model = Model::new();
    let x = model.var(0..=3);
    model.require(deep(x, 120).equals(1));
    assert_eq!(listed(&model, &[x]), [[1]]);
}

#[test]
fn too_many_variables_are_refused_before_any_is_made() {
    let mut model = Model::new();
    assert!(model.bool_vec(usize::MAX).is_empty());
    let error = model.build().unwrap_err();
    assert_eq!(error.flaw(), Flaw::TooManyVariables);
    assert!(error.to_string().starts_with("the variable at tests"));
}

#[test]
fn what_can_never_have_a_value_is_refused_and_not_called_unsolvable() {
    let none: [Var; 0] = [];
    assert_eq!(flaw(|x, _| max(none).at_most(x)), Flaw::NoValue);
    assert_eq!(
        flaw(|x, _| min(none).equals(1) | x.equals(1)),
        Flaw::NoValue
    );
    let mut model = Model::new();
    let x = model.var(0..=3);
    for objective in [
        max(none),
        x + min(none),
        element(none, x),
        (x / 0).abs(),
        x % 0,
    ] {
        model.minimize(objective);
        let error = model.build().unwrap_err();
        assert_eq!(error.flaw(), Flaw::NoValue);
        assert!(error.to_string().starts_with("the objective at"));
    }
    model.minimize(element([x / 0, x + 1], x));
    assert_eq!(listed(&model, &[x]), [[1]]);
}

#[test]
fn a_sum_that_is_added_to_itself_is_exact_until_it_is_refused() {
    let doubled = |start: Expr, times| (0..times).fold(start, |sum, _| &sum + &sum);
    assert_eq!(
        flaw(|x, _| doubled(x.into(), 40).equals(0)),
        Flaw::TooComplex
    );

    let mut model = Model::new();
    let [x, y] = model.vars(0..=3);
    let small = x.at_most(1);
    model.require(doubled(x * y + 4 * &small + !&small - y, 19).equals(3 << 19));
    assert_eq!(sorted(listed(&model, &[x, y])), [[0, 1], [2, 2], [3, 1]]);
}

#[test]
fn a_bad_wish_hint_or_setup_is_refused_with_its_place() {
    let (mut template, stranger) = (Model::new(), Model::new().var(0..=1));
    let x = template.var(0..=1);
    let refusal = |change: &dyn Fn(&mut Model)| {
        let mut model = template.clone();
        change(&mut model);
        let error = model.build().unwrap_err();
        (
            error.flaw(),
            error
                .to_string()
                .split(" at tests")
                .next()
                .unwrap()
                .to_owned(),
        )
    };
    let wish = |var: Var| var.equals(1).named("one");
    assert_eq!(
        refusal(&|model| model.prefer(wish(x), -2)),
        (Flaw::Negative(-2), "the wish \"one\"".into())
    );
    assert_eq!(
        refusal(&|model| model.prefer(wish(stranger), 2)),
        (Flaw::ForeignVariable, "the wish \"one\"".into())
    );
    assert_eq!(
        refusal(&|model| model.prefer(wish(x), i64::MAX)),
        (Flaw::Overflow, "the objective".into())
    );
    assert_eq!(
        refusal(&|model| model.hint(stranger, 0)),
        (Flaw::ForeignVariable, "the hint".into())
    );
    assert_eq!(
        refusal(&|model| model.require(x.equals(0).implies(wish(stranger)))),
        (Flaw::ForeignVariable, "the rule \"one\"".into())
    );

    assert_eq!(
        flaw(|x, _| no_overlap_with_setups([x], [1], [true], [[-3]])),
        Flaw::Negative(-3)
    );
    assert_eq!(
        flaw(|x, y| no_overlap_2d([x; 1025], [y; 1025], [1; 1025], [1; 1025])),
        Flaw::TooManyPairs
    );
}
