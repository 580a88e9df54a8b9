//! The knapsack tool: its model and its command line.

use backtrail::Gain;
use backtrail::prelude::*;
use backtrail_cli::problems::knapsack::instance;
use proptest::prelude::*;
use serde_json::Value;

use crate::tool::run;
use backtrail_cli::problems::knapsack::instance::Item;
use backtrail_cli::problems::knapsack::model::Knapsack;

fn most_by_dynamic_programming(items: &[Item], capacity: u32) -> u64 {
    let mut most = vec![0; capacity as usize + 1];
    for item in items {
        for room in (item.weight as usize..most.len()).rev() {
            most[room] = most[room].max(most[room - item.weight as usize] + u64::from(item.value));
        }
    }
    most[capacity as usize]
}

#[track_caller]
fn checked_value(items: &[Item], capacity: u32, taken: &[usize]) -> u64 {
    assert!(taken.is_sorted_by(|a, b| a < b), "{taken:?}");
    let taken = || taken.iter().map(|&place| items[place]);
    assert!(taken().map(|item| item.weight).sum::<u32>() <= capacity);
    taken().map(|item| u64::from(item.value)).sum()
}

#[track_caller]
fn checked_result(count: u32, seed: u64, result: &Value) -> u64 {
    let (items, capacity) = instance::generate(count, seed);
    let taken: Vec<usize> = serde_json::from_value(result["solution"].clone()).unwrap();
    let value = checked_value(&items, capacity, &taken);
    assert_eq!(result["value"], value);
    value
}

fn items_of(pairs: impl IntoIterator<Item = (u32, u32)>) -> Vec<Item> {
    let item = |(weight, value)| Item { weight, value };
    pairs.into_iter().map(item).collect()
}

/// The most value, which must be proved within `steps`.
#[track_caller]
fn proved_value(items: &[Item], capacity: u32, steps: u64) -> u64 {
    let knapsack = Knapsack::new(items, capacity.into());
    let mut budget = Budget::unlimited().with_steps(steps);
    let outcome = BranchAndBound::new().solve_within(&knapsack, &mut budget);
    checked_value(items, capacity, &outcome.found().unwrap())
}

#[test]
fn an_item_of_no_weight_and_no_value_does_not_hide_the_best() {
    let items = items_of([(2, 2), (2, 1), (0, 0), (2, 5)]);
    assert_eq!(proved_value(&items, 2, 99), 5);
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let items = items_of([(u32::MAX, u32::MAX), (u32::MAX - 1, u32::MAX), (0, 1)]);
    let taken = |capacity| BranchAndBound::new().solve(&Knapsack::new(&items, capacity));
    assert_eq!(taken(u64::MAX), Outcome::Found(vec![0, 1, 2]));
    assert_eq!(taken(u32::MAX.into()), Outcome::Found(vec![1, 2]));
}

#[test]
fn items_that_are_alike_are_not_tried_in_every_combination() {
    assert_eq!(proved_value(&items_of([(10, 10); 32]), 165, 99), 160);
    let two_kinds = items_of([(10, 10), (17, 17)].repeat(500));
    assert_eq!(proved_value(&two_kinds, 143, 999), 142);
    let even = items_of((1..=60).map(|half| (2 * half, 2 * half)));
    assert_eq!(proved_value(&even, 1001, 9999), 1000);
    let weightless = (1..=100).map(|value| (0, value));
    let items = items_of(weightless.chain([(5, 5000), (7, 7000)]));
    assert_eq!(proved_value(&items, 11, 99), 12_050);
}

proptest! {
    #![proptest_config(crate::support::seeded(500))]

    #[test]
    fn optima_match_dynamic_programming(
        items in prop_oneof![
            prop::collection::vec((0..40u32, prop_oneof![9 => 0..40u32, 1 => any::<u32>()]), 0..18),
            // Many are equal, or have no weight or no value.
            prop::collection::vec(((0..4u32).prop_map(|weight| weight * 14), 0..4u32), 0..18),
        ],
        capacity in 0..250u32,
    ) {
        let items = items_of(items);
        let most = most_by_dynamic_programming(&items, capacity);
        let knapsack = Knapsack::new(&items, capacity.into());
        let alone = BranchAndBound::new().solve(&knapsack);
        let shared = BranchAndBound::new().on(Threads::new(2).unwrap()).solve(&knapsack);
        for outcome in [alone, shared] {
            prop_assert_eq!(checked_value(&items, capacity, &outcome.found().unwrap()), most);
        }
        let better = BranchAndBound::new().with_bound(Gain(most)).solve(&knapsack);
        prop_assert_eq!(better, Outcome::Exhausted);
    }
}

#[test]
fn the_command_proves_the_optimum_of_each_size() {
    let cases = [
        ("", 30, 0),
        ("--items 0", 0, 0),
        ("--items 1", 1, 0),
        ("--items 100 --seed 1", 100, 1),
        ("--items 100 --seed 4 --threads 2", 100, 4),
    ];
    for (flags, count, seed) in cases {
        let output = run(&format!("knapsack --json {flags}"));
        let (result, (items, capacity)) = (output.json(), instance::generate(count, seed));
        assert_eq!((output.code, &result["optimal"]), (0, &true.into()));
        assert_eq!(
            checked_result(count, seed, &result),
            most_by_dynamic_programming(&items, capacity)
        );
    }
}

#[test]
fn a_stopped_run_gives_its_best_so_far() {
    let values = [0, 600, 20_000].map(|steps| {
        let output = run(&format!("knapsack --items 800 --json --max-steps {steps}"));
        let result = output.json();
        assert_eq!((output.code, &result["optimal"]), (3, &false.into()));
        checked_result(800, 0, &result)
    });
    assert!(values.is_sorted_by(|a, b| a < b), "{values:?}");
}

#[test]
fn a_summary_gives_the_value_without_the_items() {
    let (full, summary) = (run("knapsack").stdout, run("knapsack --summary").stdout);
    assert!(summary.contains("proved to be the most"));
    assert!(full.starts_with(&summary) && full.len() > summary.len());
}

#[test]
fn items_past_the_limit_are_refused() {
    run("knapsack --items 1000001").assert_refused("1000000");
    assert_eq!(run("knapsack --items 1000000 --max-steps 9").code, 3);
}

/// A bound that scanned the items would take hours over this.
#[test]
#[ignore = "slow"]
fn a_million_items_are_packed() {
    let result = run("knapsack --items 1000000 --max-steps 3000000 --json").json();
    checked_result(1_000_000, 0, &result);
    let [weight, capacity] = ["weight", "capacity"].map(|name| result[name].as_u64().unwrap());
    assert!(capacity - weight < 1000);
}
