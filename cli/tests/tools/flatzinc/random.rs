//! Random FlatZinc agrees with trying every assignment.

use super::generator::{Case, PREDICATES};
use super::*;

fn verdict_of(case: &Case) -> &'static str {
    match case.solutions.is_empty() {
        true => UNSATISFIABLE,
        false => COMPLETE,
    }
}

fn check_list(mut case: Case) {
    let (search, flags) = (
        case.search(),
        case.pick(&["-a", "-a", "-a -f", "-n 0 -p 2"]),
    );
    let model = format!("{}solve {search} satisfy;", case.text);
    let (mut solutions, verdict) = answers(flags, &model);
    solutions.sort();
    assert!(solutions == case.printed(), "{flags}\n{model}");
    assert_eq!(verdict, verdict_of(&case), "{flags}\n{model}");
}

fn check_optimum(mut case: Case) {
    let (goal, sign) = case.pick(&[("minimize", 1), ("maximize", -1)]);
    let (search, flags) = (
        case.search(),
        case.pick(&["", "-a", "-i -f", "-a -p 2", "-f -p 2"]),
    );
    let model = format!("{}solve {search} {goal} v0;", case.text);
    let ((solutions, verdict), allowed) = (answers(flags, &model), case.printed());
    let costs = Vec::from_iter(solutions.iter().map(|values| sign * values[0]));
    let least = allowed.iter().map(|values| sign * values[0]).min();
    let is_right = solutions.iter().all(|values| allowed.contains(values))
        && costs.is_sorted_by(|a, b| a > b)
        && costs.last().copied() == least
        && verdict == verdict_of(&case);
    assert!(is_right, "{flags}\n{model}\n{solutions:?} {verdict}");
}

fn predicates_match(cases: u64) {
    for (predicate, (name, ..)) in PREDICATES.iter().enumerate() {
        let mut narrowed = 0;
        for seed in 0..cases {
            let mut case = Case::new(1000 * seed + predicate as u64, seed % 2 == 0);
            let all = case.solutions.len();
            (0..3).for_each(|_| case.constrain(predicate));
            narrowed += u64::from((1..all).contains(&case.solutions.len()));
            check_list(case);
        }
        assert!(narrowed > 0, "{name} never rules out just some values");
    }
}

fn mixtures_match(cases: u64) {
    for seed in 0..cases {
        let mut case = Case::new(seed, seed % 3 == 0);
        (0..2 + seed % 9).for_each(|_| case.constrain_somehow());
        match seed % 2 {
            0 => check_list(case),
            _ => check_optimum(case),
        }
    }
}

#[test]
fn every_predicate_matches_trying_every_assignment() {
    predicates_match(8);
}

#[test]
fn mixed_models_match_trying_every_assignment() {
    mixtures_match(100);
}

#[test]
#[ignore = "slow"]
fn many_more_models_match_trying_every_assignment() {
    predicates_match(20);
    mixtures_match(1500);
}

#[test]
fn a_long_chain_of_definitions_needs_no_deep_recursion() {
    let links = 20_000;
    let mut model = String::from("var bool: b0 :: output_var;\n");
    model.extend((1..=links).map(|link| format!("var bool: b{link};\n")));
    // Each is defined by the next twice, so that written out the first would be huge.
    let link = |at| format!("constraint bool_and(b{0}, b{0}, b{at});\n", at + 1);
    model.extend((0..links).map(link));
    model += &format!("constraint bool_clause([b{links}], []);\nsolve satisfy;");
    assert_eq!(answers("-a", &model), (vec![vec![1]], COMPLETE.into()));
}
