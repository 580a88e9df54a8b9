//! The driver: slices, the best assignment, and looking at a run.

use std::cell::Cell;
use std::collections::BTreeSet;

use backtrail::local::Run;
use backtrail::prelude::*;
use backtrail::queens::Queens;
use proptest::prelude::*;

use crate::oracle::assert_counts_agree;
use crate::support::seeded;
use crate::{all_different, best, each_run, steps};

/// The defaults, and the same strategies restarting all the time.
fn calm_and_restless<P: Repair>(problem: &P, seed: u64) -> impl Iterator<Item = Run<&P>> {
    let noisy = MinConflicts::new().with_seed(seed).with_noise(0.2).unwrap();
    each_run(problem, seed).into_iter().chain([
        noisy.with_patience(2).unwrap().run(problem),
        Tabu::new()
            .with_seed(seed)
            .with_patience(2)
            .unwrap()
            .run(problem),
        Annealing::new()
            .with_seed(seed)
            .with_patience(2)
            .unwrap()
            .run(problem),
    ])
}

fn equal_pairs(values: &[u32]) -> u64 {
    let earlier = |(at, value): (usize, &u32)| values[..at].iter().filter(|&v| v == value).count();
    values.iter().enumerate().map(earlier).sum::<usize>() as u64
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn resuming_in_slices_gives_the_unbroken_run(
        n in 2..20u32, seed: u64, slices in prop::collection::vec(0..40u64, 1..30),
    ) {
        let queens = Queens::new(n).unwrap();
        let history = |mut run: Run<&Queens>, slices: &[u64]| {
            let mut found = Vec::new();
            for mut budget in slices.iter().copied().map(steps) {
                while let Outcome::Found(solution) = run.resume(&mut budget) {
                    found.push((solution, run.stats()));
                }
            }
            (found, run.stats(), run.best(), run.values().collect::<Vec<_>>())
        };
        let whole = [slices.iter().sum()];
        for (a, b) in calm_and_restless(&queens, seed).zip(calm_and_restless(&queens, seed)) {
            let sliced = history(a, &slices);
            prop_assert_eq!(sliced.1.steps, whole[0]);
            prop_assert_eq!(sliced, history(b, &whole));
        }
    }

    #[test]
    fn the_best_is_as_good_as_any_assignment_seen(n in 3..40usize, seed: u64) {
        let problem = all_different(vec![n as u32 - 1; n]);
        for mut run in calm_and_restless(&problem, seed) {
            let mut fewest = u64::MAX;
            for _ in 0..60 {
                prop_assert_eq!(run.step(), Outcome::Stopped(Stop::Steps));
                fewest = fewest.min(equal_pairs(&run.values().collect::<Vec<_>>()));
                let (values, conflicts) = best(&run).unwrap();
                prop_assert!(conflicts == equal_pairs(&values) && conflicts <= fewest);
            }
        }
    }

    #[test]
    fn a_closure_model_agrees_with_a_recount(
        start in prop::collection::vec(0..5u32, 6),
        changes in prop::collection::vec((0..6u32, 0..5u32), 0..20),
    ) {
        assert_counts_agree(&all_different(vec![5; 6]), |a, b| a.1 == b.1, &start, changes);
    }
}

#[test]
fn replaying_the_changes_gives_the_values() {
    for run in each_run(&all_different(vec![7; 8]), 3) {
        let mut values = vec![0; 8];
        let mut run = run.starting_from(values.clone()).unwrap();
        for _ in 0..50 {
            let _ = run.step();
            if let Some(change) = run.last_change() {
                let old = std::mem::replace(&mut values[change.variable as usize], change.to);
                assert!(old == change.from && old != change.to);
            }
            assert!(run.values().eq(values.iter().copied()));
            assert_eq!(run.conflicts(), Some(equal_pairs(&values)));
            let shared =
                |&at: &u32| values.iter().filter(|&&v| v == values[at as usize]).count() > 1;
            assert_eq!(run.conflicted(), (0..8).filter(shared).collect::<Vec<_>>());
        }
    }
}

#[test]
fn resuming_after_a_solution_reaches_the_others() {
    for mut run in each_run(&Queens::new(6).unwrap(), 0) {
        let found = (0..60).map(|_| run.resume(&mut Budget::unlimited()).found().unwrap());
        assert_eq!(found.collect::<BTreeSet<_>>().len(), 4);
        assert_eq!(
            (run.stats().solutions, run.best(), run.values().count()),
            (60, None, 0)
        );
    }
}

#[test]
fn a_closure_may_count_constraints_on_one_variable_or_on_three() {
    let triple = ValueRepair::new([20; 3], |values, variable, value| {
        let mut sides: [u32; 3] = values.try_into().unwrap();
        sides[variable] = value;
        usize::from(value == 0) + usize::from(sides[0] + sides[1] != sides[2])
    });
    for mut run in (0..20).flat_map(|seed| each_run(&triple, seed)) {
        let found = run.resume(&mut steps(100_000)).found().unwrap();
        assert!(found[0] + found[1] == found[2] && !found.contains(&0));
    }
}

/// Neighbors in a row must differ. It sets a flag once so many values have been initialized.
struct Interrupting {
    left: Cell<u32>,
    cancel: Cancel,
}

impl Problem for Interrupting {
    type Solution = Vec<u32>;
}

impl Repair for Interrupting {
    type Assignment = Vec<u32>;

    fn variables(&self) -> u32 {
        5000
    }
    fn domain(&self, _: u32) -> u32 {
        500
    }
    fn blank(&self) -> Vec<u32> {
        Vec::new()
    }
    /// Often out of range, which the search must put right.
    fn initial_value(&self, _: &mut Vec<u32>, _: u32, random: &mut Random) -> u32 {
        random.below(510)
    }
    fn initialize(&self, values: &mut Vec<u32>, variable: u32, value: u32) {
        assert!(variable as usize == values.len() && value < 500);
        values.push(value);
        if self.left.replace(self.left.get().wrapping_sub(1)) == 0 {
            self.cancel.cancel();
        }
    }
    fn value(&self, values: &Vec<u32>, variable: u32) -> u32 {
        values[variable as usize]
    }
    fn assign(&self, values: &mut Vec<u32>, variable: u32, value: u32) {
        values[variable as usize] = value;
    }
    fn conflicts(&self, values: &Vec<u32>) -> u64 {
        values.windows(2).filter(|pair| pair[0] == pair[1]).count() as u64
    }
    fn conflicts_of(&self, values: &Vec<u32>, variable: u32, value: u32) -> u64 {
        let has_it = |at: u32| u64::from(values.get(at as usize) == Some(&value));
        has_it(variable.wrapping_sub(1)) + has_it(variable + 1)
    }
    fn finish(&self, values: Vec<u32>) -> Vec<u32> {
        values
    }
}

#[test]
fn building_an_assignment_stops_on_a_cancel_and_resumes() {
    let after = |values| Interrupting {
        left: Cell::new(values),
        cancel: Cancel::new(),
    };
    let problem = after(2000);
    let mut run = MinConflicts::new().run(&problem);
    let outcome = run.resume(&mut Budget::unlimited().with_cancel(&problem.cancel));
    assert_eq!(outcome, Outcome::Stopped(Stop::Cancelled));
    assert_eq!(
        (run.stats().steps, run.conflicts(), run.best()),
        (0, None, None)
    );

    let unbroken = MinConflicts::new().solve(&after(u32::MAX)).found().unwrap();
    assert_eq!(
        run.resume(&mut Budget::unlimited()),
        Outcome::Found(unbroken)
    );
}

#[test]
#[cfg(feature = "std")]
fn a_deadline_stops_a_search_that_cannot_end() {
    for mut run in each_run(&Queens::new(3).unwrap(), 0) {
        let mut budget = Budget::unlimited().with_timeout(std::time::Duration::from_millis(5));
        assert_eq!(run.resume(&mut budget), Outcome::Stopped(Stop::Deadline));
    }
}
