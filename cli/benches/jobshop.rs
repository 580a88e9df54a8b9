//! The tool `jobshop` on large shops, each at two sizes that are ten times apart.
//!
//! The shops are drawn as Taillard (1993) drew his. Each time is that of the whole process.

use std::io::Write;
use std::process::Command;
use std::time::Instant;

use backtrail_cli::problems::jobshop::shop::Shop;
use serde_json::Value;

/// The makespan, and the seconds that the tool took.
fn run(shop: &Shop, flags: &str) -> (f64, f64) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(shop.to_string().as_bytes()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_jobshop"));
    command
        .arg(file.path())
        .args(["--json", "--summary"])
        .args(flags.split(' '));
    let (started, output) = (Instant::now(), command.output().unwrap());
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    (
        result["cost"].as_f64().unwrap(),
        started.elapsed().as_secs_f64(),
    )
}

fn main() {
    let is_full = std::env::args().any(|argument| argument == "--bench");
    let sizes = [
        (10, 20),
        (100, 20),
        (10, 100),
        (100, 100),
        (1, 1000),
        (1, 10_000),
        (500, 2),
        (5000, 2),
    ];
    println!(
        "targets: a schedule in 1 s; at most 0.25 s late; on 100x20, 15% above the load in 10 s"
    );
    for &(jobs, machines) in if is_full { &sizes[..] } else { &sizes[..1] } {
        let (shop, mut loads) = (Shop::random(jobs, machines, 0), vec![0; machines]);
        for operation in shop.jobs.iter().flatten() {
            loads[operation.machine] += operation.length;
        }
        let above = |makespan: f64| 100.0 * (makespan / *loads.iter().max().unwrap() as f64 - 1.0);
        let limit = match (is_full, jobs, machines) {
            (false, ..) => 0.1,
            (_, 100, 20) => 10.0,
            _ => 2.0,
        };
        let (first, soonest) = run(&shop, "--max-steps 0");
        let (last, seconds) = run(&shop, &format!("--timeout {limit}"));
        println!(
            "{jobs}x{machines}: {:.1}% above the busiest machine's load in {soonest:.3} s, \
             and {:.1}% in {seconds:.3} s under --timeout {limit}",
            above(first),
            above(last),
        );
    }
}
