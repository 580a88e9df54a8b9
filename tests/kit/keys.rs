//! Keys that merge states which differ.

use backtrail::prelude::*;
use backtrail::testing::{Law, TreeLaws};

/// Coins that make the total, of which there may be five.
fn change(total: u32) -> impl Bounded<State = Vec<u32>, Move = u32, Cost = u32> {
    PathTree::new(|_| [1, 2, 5], move |coins| sum(coins) == total)
        .filter_moves(move |coins, coin| coins.len() < 5 && sum(coins) + coin <= total)
        .minimize(|coins| weight(coins), |_| 0)
}

fn sum(coins: &[u32]) -> u32 {
    coins.iter().sum()
}

fn weight(coins: &[u32]) -> u32 {
    coins.iter().map(|coin| coin * coin).sum()
}

#[test]
fn a_key_that_forgets_part_of_the_state_is_caught() {
    let tree = change(12);
    let laws = TreeLaws::new(&tree);
    assert!(
        laws.check_key(|coins| (sum(coins), coins.len()))
            .unwrap()
            .is_complete()
    );
    assert_eq!(
        laws.check_key(|coins| sum(coins)).unwrap_err().to_string(),
        "broken law: two states with one key have the same futures
  with the key 2, 4 moves on, there are 0 solutions, but 12 after apply 2
  the shortest sequence among those examined: apply 1, apply 1"
    );
}

#[test]
fn a_cost_so_far_that_does_not_tell_the_cheaper_state_is_caught() {
    let tree = change(13);
    let (laws, key) = (TreeLaws::new(&tree), |coins: &Vec<u32>| {
        (sum(coins), coins.len())
    });
    assert!(laws.check_key_and_cost(key, |coins| weight(coins)).is_ok());
    let violation = laws.check_key_and_cost(key, |_| 0).unwrap_err();
    assert_eq!(violation.law(), Law::CheaperSoFar);
}

#[test]
fn an_endless_tree_is_checked_as_far_as_the_limit_allows() {
    let clock = NodeTree::new(0_u64, |&n| [n + 4, n + 7], |&n| n % 12 == 5);
    let laws = TreeLaws::new(&clock).with_max_calls(20_000);
    assert!(!laws.check_key(|n| n % 12).unwrap().is_complete());
    assert_eq!(
        laws.check_key(|n| n % 6).unwrap_err().law(),
        Law::SameFutures
    );
}
