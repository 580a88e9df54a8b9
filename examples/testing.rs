//! Property testing: holds a model to the laws of its traits, on random instances.
//!
//! A model that breaks a law gives wrong answers with no error. In your own project, add `proptest`
//! and this crate's feature of that name, and put the check in a `proptest!` test.
//!
//! ```text
//! cargo run --example testing --features proptest
//! ```

use backtrail::prelude::*;
use backtrail::testing::{TreeLaws, Violation};
use proptest::collection::vec;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Checks a model of the fewest coins that make `amount`. Its bound adds `still_needed` coins to
/// those that are taken.
fn check(coins: &[usize], amount: usize, still_needed: usize) -> Result<(), Violation> {
    let total = |taken: &[usize]| taken.iter().sum::<usize>();
    let change = PathTree::new(|_| coins.iter().copied(), |taken| total(taken) == amount)
        .filter_moves(|taken, coin| total(taken) + coin <= amount)
        .minimize(Vec::len, |taken| taken.len() + still_needed);
    TreeLaws::new(&change)
        .with_max_calls(10_000)
        .check_bounded()?;
    Ok(())
}

fn main() {
    let instances = (vec(1..6usize, 1..4), 1..8usize);
    // The second bound forgets that a finished path needs no further coin.
    for (name, still_needed) in [("a sound bound", 0), ("a bound that is too high", 1)] {
        let mut runner = TestRunner::new(Config {
            cases: 50,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        });
        match runner.run(&instances, |(coins, amount)| {
            Ok(check(&coins, amount, still_needed)?)
        }) {
            Ok(()) => println!("{name} keeps every law on 50 random instances"),
            Err(failure) => println!("{name} is caught, and the instance is shrunk:\n{failure}"),
        }
    }
}
