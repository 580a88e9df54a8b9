//! Each strategy makes the choice that it promises.

use std::collections::HashMap;

use backtrail::local::Run;
use backtrail::prelude::*;

use crate::all_different;

/// A variable, a value and its delta.
type Candidate = (u32, u32, i64);

/// Every change to a conflicted variable.
fn candidates<P: Repair>(run: &Run<P>) -> Vec<Candidate> {
    let (assignment, mut all) = (run.assignment().unwrap(), Vec::new());
    for &variable in run.conflicted().iter() {
        let offer = |value, delta| all.push((variable, value, delta));
        run.problem().changes(assignment, variable, offer);
    }
    all
}

/// Takes a step, and returns the candidates there were and the one that was chosen.
fn watch<P: Repair>(run: &mut Run<P>) -> (Vec<Candidate>, Candidate) {
    let _ = run.resume(&mut crate::steps(0));
    let all = candidates(run);
    let _ = run.step();
    let change = run.last_change().unwrap();
    let chosen = *(all
        .iter()
        .find(|c| (c.0, c.1) == (change.variable, change.to)))
    .unwrap();
    (all, chosen)
}

/// Unsolvable, with uneven weights. Only the first 12 variables are constrained, and they have 4
/// values. The others have `values`.
fn rugged(variables: usize, values: u32) -> impl Repair {
    let domains = (0..variables).map(move |variable| if variable < 12 { 4 } else { values });
    ValueRepair::new(domains, |values, variable, value| {
        let same = |&other: &usize| variable < 12 && other != variable && values[other] == value;
        (0..12)
            .filter(same)
            .map(|other| (other + 3) * (variable + 3) * (value as usize + 5) % 23)
            .sum()
    })
    .with_arity(2)
}

#[test]
fn min_conflicts_takes_a_best_value_except_for_its_noise() {
    for (noise, expected) in [(0.0, 0..1), (0.3, 120..260), (1.0, 450..700)] {
        let strategy = MinConflicts::new().with_noise(noise).unwrap();
        let mut run = strategy.with_patience(u64::MAX).unwrap().run(rugged(12, 4));
        let missed = (0..1000).filter(|_| {
            let (all, chosen) = watch(&mut run);
            all.iter()
                .any(|other| other.0 == chosen.0 && other.2 < chosen.2)
        });
        let missed = missed.count();
        assert!(expected.contains(&missed), "{noise}: {missed}");
    }
}

#[test]
fn tabu_takes_the_best_change_that_is_not_banned_or_sets_a_record() {
    // The second problem is too large for a table of bans.
    for (variables, values) in [(12, 4), (300, 4000)] {
        let mut aspirations = 0;
        for seed in 0..200 {
            let tabu = Tabu::new().with_seed(seed).with_tenure(1, 1.0).unwrap();
            let mut run = tabu.run(rugged(variables, values));
            let _ = run.resume(&mut crate::steps(0));
            let (mut banned_until, mut fewest) = (HashMap::new(), i64::MAX);
            for step in 0..30 {
                let (conflicts, tenure) =
                    (run.conflicts().unwrap() as i64, 1 + run.conflicted().len());
                fewest = fewest.min(conflicts);
                let (all, chosen) = watch(&mut run);
                let banned = |c: &Candidate| banned_until.get(&(c.0, c.1)) >= Some(&step);
                let allowed = |c: &&Candidate| !banned(c) || conflicts + c.2 < fewest;
                if let Some(least) = all.iter().filter(allowed).map(|c| c.2).min() {
                    assert!(allowed(&&chosen) && chosen.2 == least);
                    aspirations += u32::from(banned(&chosen));
                }
                banned_until.insert((chosen.0, run.last_change().unwrap().from), step + tenure);
            }
        }
        assert!(aspirations > 0);
    }
}

#[test]
fn annealing_accepts_a_worse_change_at_the_boltzmann_rate() {
    // One variable, whose second value costs one conflict more than its first.
    let problem = ValueRepair::new([2, 1], |values, variable, value| {
        1 + if variable == 0 { value } else { values[0] } as usize
    });
    for temperature in [0.5, 2.0] {
        let annealing = Annealing::new().with_temperatures(temperature, temperature);
        let mut run = annealing.unwrap().run(&problem);
        let mut visits = [0.0; 2];
        for _ in 0..100_000 {
            let _ = run.step();
            visits[run.values().next().unwrap() as usize] += 1.0;
        }
        let expected = f64::exp(-1.0 / temperature);
        assert!(
            (visits[1] / visits[0] / expected - 1.0).abs() < 0.05,
            "{visits:?}"
        );
    }
}

#[test]
fn patience_sets_how_soon_a_search_restarts() {
    let problem = all_different(vec![2; 3]);
    let restarts = |patience| {
        let mut run = Tabu::new().with_patience(patience).unwrap().run(&problem);
        let _ = run.resume(&mut crate::steps(1000));
        run.stats().restarts
    };
    assert_eq!((restarts(400), restarts(u64::MAX)), (2, 0));
}
