//! Rules so large that full pruning, or a full scan of a variable's values, would outlast a budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::*;

const N: usize = 2100;

fn solved(model: &Model) -> Option<Solution> {
    let outcome = Solver::new().solve_within(&model.build().unwrap(), &mut steps(100_000));
    outcome.into_result().unwrap()
}

#[test]
#[ignore = "slow unoptimized"]
fn a_large_circuit_is_still_one_cycle() {
    let mut model = Model::new();
    let next = model.var_vec(N, 0..N as i64);
    model.require(circuit(&next) & next[7].equals(9));
    let successors = solved(&model).unwrap().values(&next);
    let onward =
        std::iter::successors(Some(successors[0]), |&node| Some(successors[node as usize]));
    assert_eq!(onward.take(N).position(|node| node == 0), Some(N - 1));
    model.require(next[9].equals(7));
    assert_eq!(solved(&model), None);
}

#[test]
#[ignore = "slow unoptimized"]
fn a_large_inverse_still_holds() {
    let mut model = Model::new();
    let [forward, backward] = [(); 2].map(|()| model.var_vec(N, 0..N as i64));
    model.require(inverse(&forward, &backward) & backward[0].differs(0) & forward[5].equals(8));
    let solution = solved(&model).unwrap();
    let back = |place: usize| solution[backward[solution[forward[place]] as usize]];
    assert!((0..N).all(|place| back(place) == place as i64));
    assert_ne!(solution[forward[0]], 0);
}

#[test]
fn a_vast_cardinality_is_refused() {
    let mut model = Model::new();
    let bins = model.var_vec(10_000, 0..10_000);
    model.require(cardinality(&bins, (0..10_000).map(|bin| (bin, 1))));
    assert_eq!(model.build().unwrap_err().flaw(), Flaw::TooManyCounts);
}

#[test]
fn a_step_of_local_search_samples_values_that_are_slow_to_judge() {
    let (mut model, calls) = (Model::new(), Arc::new(AtomicU64::new(0)));
    let (vars, counter) = (model.var_vec(N, 0..60_000), calls.clone());
    model.require(satisfies_slice(&vars, move |_| {
        counter.fetch_add(1, Relaxed);
        false
    }));
    let outcome = MinConflicts::new().solve_within(&model.build().unwrap(), &mut steps(3));
    assert_eq!(outcome, Outcome::Stopped(Stop::Steps));
    assert!((100..3000).contains(&calls.load(Relaxed)), "{calls:?}");
}

#[test]
fn a_negated_table_of_many_rows_is_searched_and_not_scanned() {
    let mut model = Model::new();
    let (x, y) = (model.var(7..=7), model.var(0..4096));
    let rows = (0..100_000).map(|at| [at / 4096, at % 4096]);
    model.require(!table([x, y], rows.filter(|&row| row != [7, 4000])));
    assert_eq!(solved(&model).unwrap()[y], 4000);
}

#[test]
#[ignore = "slow unoptimized"]
fn a_slow_test_of_the_last_variable_is_spread_over_steps() {
    let (mut model, calls) = (Model::new(), Arc::new(AtomicU64::new(0)));
    let (last, counter) = (model.var(-1500..1500), calls.clone());
    let terms = (0..1 << 15).map(Expr::from).chain([last.into()]);
    model.require(!satisfies_slice(terms, move |values| {
        counter.fetch_add(1, Relaxed);
        values[1 << 15] % 1400 != 0
    }));
    let built = model.build().unwrap();
    assert!(calls.swap(0, Relaxed) <= 1024);
    let _ = Solver::new().solve_within(&built, &mut steps(5));
    assert!(calls.load(Relaxed) <= 1024 + 5);
    let found = Walk::new(&built).solutions().map(|solution| solution[last]);
    assert_eq!(Vec::from_iter(found), [-1400, 0, 1400]);
    assert_eq!(Solver::new().count(&built), Count::Exact(3));
}
