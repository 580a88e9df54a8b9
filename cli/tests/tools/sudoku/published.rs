//! The public collections of puzzles.

use std::fs;

use serde_json::Value;

use super::{assert_solves, grid};
use crate::support::shared;
use crate::tool::run_with_input;

/// Each line of a collection, with its result.
fn results(name: &str, flags: &str) -> Vec<(String, Value)> {
    let text = fs::read_to_string(shared(&format!("data/sudoku/{name}.txt"))).unwrap();
    let results = run_with_input(&format!("sudoku - --json {flags}"), &text).json_lines();
    assert_eq!(results.len(), text.lines().count());
    text.lines().map(String::from).zip(results).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn every_strategy_solves_and_counts_every_published_puzzle() {
    for strategy in super::command::STRATEGIES {
        for name in ["top95", "hardest", "counted"] {
            let flags = format!("--strategy {strategy}");
            let counts = results(name, &format!("{flags} --count"));
            for ((line, result), (_, counted)) in results(name, &flags).into_iter().zip(counts) {
                let fields = Vec::from_iter(line.trim().split(':'));
                let count: u64 = fields.get(1).map_or(1, |count| count.parse().unwrap());
                assert_eq!(counted["count"], count, "{strategy}: {line}");
                if count == 0 {
                    assert_eq!(result["outcome"], "none", "{strategy}: {line}");
                } else {
                    assert_solves(
                        &grid(fields[0]),
                        &grid(result["solution"].as_str().unwrap()),
                    );
                }
            }
        }
    }
}
