//! What the test binaries share.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod trees;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test that tries the same cases on every run: `cases` with
/// `--release`, and otherwise the first fifth of them.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases: effort(cases.div_ceil(5), cases),
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    }
}

/// `quick` under `cargo test`, and `full` with `--release`, as `.ci/run` runs the tests again.
pub fn effort<T>(quick: T, full: T) -> T {
    if cfg!(debug_assertions) { quick } else { full }
}

/// A file of the public data sets, which lie beside the checkout. Only ignored tests may read one.
pub fn shared(path: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let checkout = folders.find(|folder| folder.join("Cargo.lock").exists());
    checkout.unwrap().join("../shared").join(path)
}

/// The rows of a tab-separated table there, without its header.
pub fn shared_table(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(shared(path)).expect(path);
    let cells = |line: &str| line.split('\t').map(String::from).collect();
    text.lines().skip(1).map(cells).collect()
}

/// The definition of a solution to queens, pair by pair. It shares nothing with the library.
pub fn is_solution(columns: &[u32]) -> bool {
    let apart = |a: usize, b: usize| columns[a].abs_diff(columns[b]) as usize;
    (0..columns.len()).all(|a| {
        (columns[a] as usize) < columns.len()
            && (0..a).all(|b| apart(a, b) != 0 && apart(a, b) != a - b)
    })
}
