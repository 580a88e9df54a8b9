//! The solver as part of a service: mending, questioning and explaining plans, beside CP-SAT.
//!
//! Each case is run once on one thread, for at most 10 s, and its time includes making the model.
//! CP-SAT runs through `cp_sat.py`, if the `python3` on the path has `ortools`.

mod packing;
mod resolver;
mod roster;
#[path = "../../support/mod.rs"]
mod support;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use backtrail::Budget;

use support::{Bench, size};

const LIMIT: Duration = Duration::from_secs(10);

/// An answer, unless the time ran out, and the seconds that it took.
type Timed = (Option<i64>, f64);

fn ours(work: impl FnOnce(&mut Budget) -> Option<i64>) -> Timed {
    let started = Instant::now();
    (
        work(&mut Budget::timeout(LIMIT)),
        started.elapsed().as_secs_f64(),
    )
}

/// Calls a function of `cp_sat.py`. Rust's `Debug` form of lists of numbers is JSON.
fn cp_sat(function: &str, arguments: &str) -> Option<Timed> {
    let mut python = Command::new("python3");
    python.args([
        concat!(env!("CARGO_MANIFEST_DIR"), "/plans/cp_sat.py"),
        function,
    ]);
    let mut child = python
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .ok()?;
    write!(child.stdin.take()?, "[{arguments}]").ok()?;
    let text = String::from_utf8(child.wait_with_output().ok()?.stdout).ok()?;
    let (answer, seconds) = text.trim().split_once(' ')?;
    Some((answer.parse().ok(), seconds.parse().ok()?))
}

fn summary(runs: &[Timed]) -> String {
    let mut times = Vec::from_iter(runs.iter().map(|run| run.1));
    times.sort_by(f64::total_cmp);
    let answered = runs.iter().filter(|run| run.0.is_some()).count();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    format!(
        "{answered} of {}, median {median:.3} s, slowest {slowest:.3} s",
        runs.len()
    )
}

/// Runs `case` for each seed. It gives our result, and the arguments of the same work for CP-SAT.
fn row(
    bench: &mut Bench,
    (function, label, target): (&str, &str, &str),
    seeds: u64,
    case: impl Fn(u64) -> (Timed, String),
) {
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'));
    if arguments.next().is_some_and(|filter| filter != function) {
        return;
    }
    let (mut own, mut peer) = (Vec::new(), Vec::new());
    for (result, arguments) in (0..size(1, seeds)).map(case) {
        own.push(result);
        if let Some(other) = size(false, true)
            .then(|| cp_sat(function, &arguments))
            .flatten()
        {
            assert!(
                result.0.zip(other.0).is_none_or(|(a, b)| a == b),
                "{label}: {result:?}, {other:?}"
            );
            peer.push(other);
        }
    }
    let beside = if peer.is_empty() {
        "not run".into()
    } else {
        summary(&peer)
    };
    bench.figure(label, format!("{}; CP-SAT {beside}", summary(&own)), target);
}

fn main() {
    let mut bench = Bench::new();
    for (count, target) in [(1, "0.3 s"), (3, "1 s")] {
        let label = format!("the fewest changes with {count} off for four days, proved");
        row(&mut bench, ("mend", &label, target), 3, |seed| {
            let plan = roster::plan(seed);
            let (sick, days) = (
                roster::busiest(&plan, count),
                Vec::from_iter(roster::SICK_DAYS),
            );
            (
                ours(|budget| roster::mend(&plan, &sick, budget)),
                format!("{plan:?}, {sick:?}, {days:?}"),
            )
        });
    }
    row(
        &mut bench,
        ("explain", "a minimal clash of nine on leave", "1 s"),
        1,
        |_| (ours(|budget| roster::explain(9, budget)), "9".into()),
    );
    for (function, label, target) in [
        (
            "resolve",
            "100 questions about 500 packages, with minimal clashes",
            "0.2 times CP-SAT's",
        ),
        (
            "resolve_bare",
            "the same, and CP-SAT without presolve or relaxation",
            "",
        ),
    ] {
        row(&mut bench, (function, label, target), 1, |_| {
            let registry = resolver::Registry::random(size(30, 500), size(3, 100));
            (
                ours(|budget| registry.answer(budget)),
                format!("{:?}, {:?}", registry.needs, registry.questions),
            )
        });
    }
    row(
        &mut bench,
        ("wish", "all-different as a wish, to 435", "1 s"),
        1,
        |_| (ours(packing::wish), String::new()),
    );
    row(
        &mut bench,
        ("pack", "60 items into the fewest bins, proved", "1 s"),
        3,
        |seed| {
            let sizes = packing::sizes(size(8, 60), seed);
            (
                ours(|budget| packing::pack(&sizes, budget)),
                format!("{sizes:?}"),
            )
        },
    );
    row(
        &mut bench,
        (
            "schedule",
            "a flexible shop of 5 jobs with setups, proved",
            "",
        ),
        3,
        |seed| {
            let shop = packing::Shop::random(size(2, 5), seed);
            (
                ours(|budget| shop.schedule(budget)),
                format!("{:?}, {:?}", shop.times, shop.setups),
            )
        },
    );
    bench.finish();
}
