//! Explaining why there is no solution.

use std::rc::Rc;

use crate::cases::Case;
use crate::oracle::Claim;
use crate::*;

#[test]
fn a_clash_has_no_solution_but_has_one_without_any_of_its_names() {
    let mut sizes = [0; 13];
    for seed in 0..150 {
        let mut case = Case::new(seed, false);
        let mut claims = Vec::new();
        while claims.len() < 12 {
            let claim = case.make.claim(1);
            if case.solutions.iter().any(|values| claim.1(values)) {
                // Rules share names in pairs.
                let name = format!("group {}", claims.len() % 6);
                let Claim(rule, holds) = claim;
                let Claim(condition, applies) = match seed % 3 {
                    0 => case.make.claim(0),
                    _ => Claim(true.into(), Rc::new(|_| true)),
                };
                let rule = rule.named(&name);
                case.model.require(if seed % 3 == 1 {
                    rule
                } else {
                    condition.implies(rule)
                });
                claims.push((name, move |values: &[i64]| {
                    !applies(values) || holds(values)
                }));
            }
        }
        let solvable = |names: &[String]| {
            let kept: Vec<_> = claims
                .iter()
                .filter(|claim| names.contains(&claim.0))
                .collect();
            case.solutions
                .iter()
                .any(|values| kept.iter().all(|claim| claim.1(values)))
        };
        let names = match case.model.clash(&mut Budget::unlimited()).unwrap() {
            Outcome::Found(Some(clash)) if clash.stop().is_none() => clash.names().to_vec(),
            outcome => {
                assert_eq!(outcome, Outcome::Found(None));
                assert!(solvable(&Vec::from_iter(
                    claims.iter().map(|claim| claim.0.clone())
                )));
                continue;
            }
        };
        assert!(!solvable(&names));
        for dropped in 0..names.len() {
            assert!(solvable(
                &[&names[..dropped], &names[dropped + 1..]].concat()
            ));
        }
        sizes[names.len()] += 1;
    }
    assert!(sizes[1..4].iter().all(|&count| count > 0), "{sizes:?}");
}

#[test]
fn rules_without_a_name_always_hold() {
    let mut model = Model::new();
    let x = model.var(0..=9);
    model.require(x.at_least(5) & x.at_most(3).named("small") & x.differs(0).named("not zero"));
    let clash = |model: &Model| {
        model
            .clash(&mut Budget::unlimited())
            .unwrap()
            .found()
            .flatten()
            .unwrap()
    };
    assert_eq!(clash(&model).to_string(), "small");
    model.require(x.equals(4));
    assert!(clash(&model).names().is_empty());
}

#[test]
fn a_budget_that_ends_gives_the_smallest_clash_so_far() {
    // Seven pigeons do not fit in six holes, whatever the other rules say.
    let mut model = Model::new();
    let (pigeons, others) = (model.var_vec(7, 0..6), model.var_vec(20, 0..6));
    for (at, pigeon) in pigeons.iter().enumerate().skip(1) {
        model.require(
            all(pigeons[..at].iter().map(|other| other.differs(pigeon)))
                .named(format!("pigeon {at}")),
        );
    }
    for (at, other) in others.iter().enumerate() {
        model.require(other.at_least(1).named(format!("other {at}")));
    }
    assert_eq!(
        model.clash(&mut steps(10)),
        Ok(Outcome::Stopped(Stop::Steps))
    );
    let clashes =
        (8..22).filter_map(|power| model.clash(&mut steps(1 << power)).unwrap().found()?);
    let sizes: Vec<_> = clashes
        .map(|clash| (clash.names().len(), clash.stop()))
        .collect();
    assert!(sizes.is_sorted_by(|a, b| a.0 >= b.0), "{sizes:?}");
    assert_eq!(
        (sizes[0].1, sizes[sizes.len() - 1]),
        (Some(Stop::Steps), (6, None))
    );
}

fn names(model: &Model) -> (String, Option<Stop>) {
    let clash = model
        .clash(&mut Budget::unlimited())
        .unwrap()
        .unwrap()
        .unwrap();
    (clash.to_string(), clash.stop())
}

#[test]
fn a_name_counts_wherever_it_stands() {
    let mut template = Model::new();
    let (x, on) = (template.var(0..=9), template.bool());
    template.require(on & x.at_least(5).named("large"));
    let (small, odd) = (x.at_most(3).named("small"), (x % 2).equals(1).named("odd"));
    for rule in [
        on.implies(&odd & &small),
        !(on & !&small),
        on.iff(&small),
        (&small + on).equals(2),
        (!on | &small).with_consistency(Consistency::Value),
    ] {
        let mut model = template.clone();
        model.require(rule);
        assert_eq!(names(&model), ("large, small".into(), None));
    }
}

#[test]
fn a_rule_that_only_another_keeps_from_overflowing_can_be_judged() {
    let mut template = Model::new();
    let [x, y, z] = template.vars(0..=1 << 40);
    template.require((x.at_most(10) & y.at_most(10)).named("small"));
    let mut model = template.clone();
    model.require((x * y).at_least(200).named("area"));
    assert_eq!(names(&model), ("small, area".into(), None));

    template.require((x * y).at_least(20));
    template.require(z.at_most(3).named("low") & z.at_least(5).named("high"));
    assert_eq!(names(&template), ("low, high".into(), None));
}
