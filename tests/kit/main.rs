//! The test kit: each check against a planted bug, the generators, and every model that we ship.

#[path = "../support/mod.rs"]
mod support;

mod agreement;
mod generators;
mod keys;
mod library;
mod limits;
mod planted_neighborhoods;
#[cfg(feature = "constraints")]
mod planted_propagators;
mod planted_repairs;
mod planted_trees;

use std::fmt::Debug;

use backtrail::testing::{Law, Violation};

/// Asserts that `law` was found broken by `sequence`, and that it is known to be a shortest.
#[track_caller]
fn assert_caught<T: Debug>(result: Result<T, Violation>, law: Law, sequence: &str) {
    let violation = result.expect_err("the bug was missed");
    let actions: Vec<_> = violation
        .actions()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        (
            violation.law(),
            actions.join(", ").as_str(),
            violation.is_shortest()
        ),
        (law, sequence, true),
        "{violation}"
    );
}
