//! The tool `jobshop` beside CP-SAT, each on one thread, to a proof.

use std::fs;
use std::process::Command;
use std::time::Instant;

use backtrail_cli::problems::jobshop::reader;
use serde_json::Value;

const LIMIT: &str = "60";

/// Prints the makespan that each solver reaches, whether it is proved, and the seconds.
pub fn prove(file: &str) {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_jobshop"));
    tool.args([
        file,
        "--json",
        "--summary",
        "--threads",
        "1",
        "--timeout",
        LIMIT,
    ]);
    let (started, output) = (Instant::now(), tool.output().unwrap());
    let seconds = started.elapsed().as_secs_f64();
    let ours: Value = serde_json::from_slice(&output.stdout).unwrap();
    let proof = if ours["optimal"] == true {
        "proved"
    } else {
        "not proved"
    };

    let shop = reader::parse(&fs::read_to_string(file).unwrap()).expect(file);
    let jobs = shop
        .jobs
        .iter()
        .map(|job| Vec::from_iter(job.iter().map(|one| [one.machine as i64, one.length])));
    let mut peer = Command::new("python3");
    peer.arg(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/benches/learning/shop.py"
    ));
    let output = peer
        .args([&format!("{:?}", Vec::from_iter(jobs)), LIMIT])
        .output()
        .unwrap();
    let theirs = String::from_utf8_lossy(&output.stdout);
    println!(
        "{file}: {} {proof} in {seconds:.2} s; CP-SAT {}",
        ours["cost"],
        theirs.trim()
    );
}
