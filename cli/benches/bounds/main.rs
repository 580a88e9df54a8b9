//! Proofs that need presolve or the relaxation: the tool `flatzinc` beside CP-SAT, on one core.
//!
//! ```text
//! MZN_CHALLENGE=GIT_DIR cargo bench --bench bounds -- [NAME...]
//! ```
//!
//! Each `NAME` is the start of the names of instances to run. It needs `minizinc`, and `ortools` for the
//! `python3` on the path, and reads the small models from `../shared/cases`. `GIT_DIR` is the git
//! directory of github.com/MiniZinc/mzn-challenge; without one, its instances are left out.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared");
const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bounds");

const MILLISECONDS: &str = "5000";
/// Our time is the median over these seeds.
const SEEDS: [&str; 5] = ["0", "1", "2", "3", "4"];

/// A model in `../shared/cases`, and its parameters.
const CASES: [(&str, &str); 11] = [
    ("same-sum", ""),
    ("equal-pairs", ""),
    ("wide-cycle", ""),
    ("parity", ""),
    ("linear/grid", "n=8"),
    ("linear/grid", "n=100"),
    ("linear/assignment", ""),
    ("linear/cover", ""),
    ("linear/packing", "tie=0"),
    ("linear/packing", "tie=1"),
    ("linear/tour", "n=60"),
];

const CHALLENGE: [&str; 7] = [
    "nfc",
    "roster-sickness",
    "java-auto-gen",
    "wmsmc-int",
    "jp-encoding",
    "on-call-rostering",
    "prize-collecting",
];

/// A name, and the arguments that give the instance to `minizinc`.
type Instance = (String, Vec<String>);

fn main() {
    if !env::args().any(|word| word == "--bench") {
        return println!("use `cargo bench`");
    }
    let names = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    let peer = format!("{SHARED}/tools/cp-sat-solver");
    let peer_configuration = output(&peer, &["--install", &format!("{SCRATCH}/cp-sat")]);
    println!(
        "{:26}{:>10}{:>11}{:>11}{:>11}",
        "seconds to a proof", "answer", "ours", "CP-SAT 1", "CP-SAT 2"
    );
    for (name, arguments) in cases().chain(challenge()) {
        if !names.is_empty() && !names.iter().any(|start| name.starts_with(start)) {
            continue;
        }
        let flat = flatten(&format!("{ROOT}/minizinc/backtrail.msc"), &arguments);
        let mut ours = SEEDS.map(|seed| {
            let (started, flags) = (
                Instant::now(),
                ["-f", "-s", "-r", seed, "-t", MILLISECONDS, &flat],
            );
            let text = output(env!("CARGO_BIN_EXE_flatzinc"), &flags);
            answer(&text).map(|answer| (started.elapsed().as_secs_f64(), answer))
        });
        ours.sort_by_key(|run| run.as_ref().map_or(u64::MAX, |run| run.0.to_bits()));
        let flat = flatten(peer_configuration.trim(), &arguments);
        let theirs = ["1", "2"].map(|level| {
            let text = output(
                &peer,
                &["--linearization", level, "-t", MILLISECONDS, &flat],
            );
            Some((statistic(&text, "solveTime")?.parse().ok()?, answer(&text)?))
        });
        let mut answers = ours.iter().chain(&theirs).flatten().map(|run| &run.1);
        let first = answers.next().map_or("?", String::as_str);
        assert!(
            answers.all(|other| other == first),
            "{name}: the answers differ"
        );
        let [ours, level_1, level_2] =
            [&ours[SEEDS.len() / 2], &theirs[0], &theirs[1]].map(|run| {
                run.as_ref()
                    .map_or("not proved".into(), |run| format!("{:.3}", run.0))
            });
        println!("{name:26}{first:>10}{ours:>11}{level_1:>11}{level_2:>11}");
    }
}

fn cases() -> impl Iterator<Item = Instance> {
    let shared = CASES.into_iter().map(|(model, parameters)| {
        let name = format!("{} {parameters}", model.trim_start_matches("linear/"));
        let mut arguments = vec![format!("{SHARED}/cases/{model}.mzn")];
        if !parameters.is_empty() {
            arguments.extend(["-D".into(), parameters.into()]);
        }
        (name, arguments)
    });
    shared.chain([(
        "roster of 15".into(),
        vec![format!("{ROOT}/benches/bounds/roster.mzn")],
    )])
}

/// Copies the files of the instances out of the repository.
fn challenge() -> Vec<Instance> {
    let Ok(git) = env::var("MZN_CHALLENGE") else {
        return Vec::new();
    };
    let copy = |path: &&str| {
        let copy = format!("{SCRATCH}/{}", path.replace('/', "-"));
        fs::write(
            &copy,
            output("git", &["--git-dir", &git, "show", &format!("HEAD:{path}")]),
        )
        .unwrap();
        copy
    };
    let list = fs::read_to_string(format!("{SHARED}/truth/challenge.tsv")).unwrap();
    let rows = list.lines().map(|line| Vec::from_iter(line.split('\t')));
    (rows.filter(|row| CHALLENGE.contains(&row[0])))
        .map(|row| {
            (
                row[0].into(),
                row[1..3]
                    .iter()
                    .filter(|path| !path.is_empty())
                    .map(copy)
                    .collect(),
            )
        })
        .collect()
}

fn flatten(configuration: &str, arguments: &[String]) -> String {
    let flat = format!("{SCRATCH}/flat.fzn");
    let mut line = vec![
        "--solver",
        configuration,
        "-c",
        "--no-output-ozn",
        "--fzn",
        &flat,
    ];
    line.extend(arguments.iter().map(String::as_str));
    output("minizinc", &line);
    flat
}

fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program)
        .args(arguments)
        .output()
        .expect(program);
    assert!(
        output.status.success(),
        "{program}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into()
}

fn statistic<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let start = format!("%%%mzn-stat: {name}=");
    text.lines()
        .rev()
        .find_map(|line| line.strip_prefix(&start))
}

/// The optimum, or `none`, if the run has proved it.
fn answer(text: &str) -> Option<String> {
    match text.contains("=====UNSATISFIABLE=====") {
        true => Some("none".into()),
        false => Some(
            statistic(text, "objective")
                .filter(|_| text.contains("=========="))?
                .into(),
        ),
    }
}
