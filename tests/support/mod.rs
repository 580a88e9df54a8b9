//! What the test binaries share.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod example;
pub mod trees;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A file of the public data sets, which lie beside the checkout. Only ignored tests may read one.
pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(path)
}

/// The rows of a tab-separated table there, without its header.
pub fn shared_table(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(shared(path)).expect(path);
    let cells = |line: &str| line.split('\t').map(String::from).collect();
    text.lines().skip(1).map(cells).collect()
}
