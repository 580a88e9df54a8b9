//! Each rule and operation lists exactly what trying every assignment gives.

use std::rc::Rc;

use crate::cases::Case;
use crate::oracle::{Claim, OPERATIONS, RULES};
use crate::support::effort;
use crate::*;

/// Requires `claim` outright, negated, or as true as a Boolean.
fn check(mut case: Case, Claim(rule, holds): Claim, seed: u64) -> usize {
    let flag = case.make.flags[0];
    case.require(match seed % 4 {
        0 => Claim(!rule, Rc::new(move |values| !holds(values))),
        1 => Claim(
            flag.iff(rule),
            Rc::new(move |values| (values[4] == 1) == holds(values)),
        ),
        _ => Claim(rule, holds),
    });
    if !seed.is_multiple_of(5) {
        case.branch();
    }
    let found = sorted(listed(&case.model, &case.vars));
    assert!(
        found == case.solutions,
        "seed {seed}: {} for {}: {:?}",
        found.len(),
        case.solutions.len(),
        case.model
    );
    found.len()
}

fn rules_match(cases: u64) {
    for kind in 0..RULES {
        let mut solvable = 0;
        for seed in 0..cases {
            let mut case = Case::new(1000 * seed + u64::from(kind), seed % 3 == 0);
            let claim = case.make.rule(kind, 0);
            solvable += u64::from(check(case, claim, seed) > 0 && seed % 4 > 1);
        }
        assert!(solvable > cases / 16, "rule {kind} seldom has solutions");
    }
}

fn operations_match(cases: u64) {
    for kind in 0..OPERATIONS {
        for seed in 0..cases {
            // Products of the farthest values would be refused.
            let mut case = Case::new(1000 * seed + u64::from(kind), seed % 3 == 0 && kind != 1);
            let pair = vec![case.make.operation(kind, 0), case.make.term(0)];
            let relation = case.make.random.below(12).saturating_sub(5);
            let claim = case.make.compare(relation, pair);
            check(case, claim, seed);
        }
    }
}

fn nests_match(cases: u64) {
    for seed in 0..cases {
        let mut case = Case::mixed(seed, false);
        let claim = case.make.claim(3);
        check(case, claim, seed);
    }
}

#[test]
fn every_rule_matches_trying_every_assignment() {
    rules_match(effort(8, 32));
}

#[test]
fn every_operation_matches_trying_every_assignment() {
    operations_match(effort(8, 40));
}

#[test]
fn nested_and_shared_parts_match_trying_every_assignment() {
    nests_match(effort(80, 250));
}

#[test]
#[ignore = "slow"]
fn many_more_cases_match_trying_every_assignment() {
    rules_match(800);
    operations_match(1500);
    nests_match(8000);
}

#[test]
fn a_solution_evaluates_expressions_as_they_are_meant() {
    for seed in 0..effort(40, 200) {
        let mut case = Case::new(seed, false);
        let term = case.make.term(3);
        for solution in Walk::new(case.model.build().unwrap())
            .solutions()
            .step_by(37)
        {
            assert_eq!(
                solution.evaluate(&term.0),
                term.1(&solution.values(&case.vars))
            );
        }
    }
}

#[test]
fn long_chains_of_operators_stay_flat() {
    let mut model = Model::new();
    let flags = model.bool_vec(20_000);
    model.require(
        flags
            .iter()
            .fold(Rule::constant(false), |rule, flag| rule | flag),
    );
    model.require(
        flags[1..]
            .iter()
            .fold(Rule::constant(true), |rule, flag| !flag & rule),
    );
    model.require(
        flags
            .iter()
            .fold(Expr::from(0), |total, flag| flag + total)
            .equals(1),
    );
    assert_eq!(counted(&model), 1);
}

#[test]
fn many_tasks_do_not_overlap_without_an_order_for_each_pair() {
    let mut model = Model::new();
    let starts = model.var_vec(130, 0..=258);
    model.require(no_overlap(&starts, [2; 130]));
    model.branch(&starts, VarOrder::SmallestMin, ValueOrder::Min);
    let solution = Solver::new()
        .solve(&model.build().unwrap())
        .found()
        .unwrap();
    assert_eq!(
        sorted(solution.values(&starts)),
        Vec::from_iter((0..260).step_by(2))
    );
}
