//! Learning from conflicts, beside other solvers.
//!
//! ```text
//! cargo bench --bench learning -- race [PEER=MSC...] [FLAG...]
//! cargo bench --bench learning -- audit
//! cargo bench --bench learning -- shops FILE...
//! ```
//!
//! `race` and `audit` run the instances of `../shared/truth/challenge.tsv`. They need `minizinc`, and in
//! `MZN_CHALLENGE` the git directory of github.com/MiniZinc/mzn-challenge. `race` always has CP-SAT as a
//! peer, and passes its other words on to `../shared/tools/challenge`. `shops` proves job shops. CP-SAT is
//! the `ortools` of the `python3` on the path.

mod audit;
mod shops;

use std::env;
use std::process::Command;

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared");
const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/challenge");
const OURS: &str = concat!(
    "ours=",
    env!("CARGO_MANIFEST_DIR"),
    "/minizinc/backtrail.msc -f"
);

fn run(command: &mut Command) {
    let status = command
        .status()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{command:?} failed");
}

/// Runs the solvers among `words` on the Challenge's instances, and keeps what it compiles in `folder`.
fn challenge(folder: &str, words: &[String]) {
    let models = env::var("MZN_CHALLENGE").expect("set MZN_CHALLENGE");
    let mut tool = Command::new(format!("{SHARED}/tools/challenge"));
    tool.args(["--models", &models, "--work", folder]);
    run(tool
        .arg(format!("{SHARED}/truth/challenge.tsv"))
        .args(words));
}

fn main() {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    match words.split_first().map(|(part, rest)| (&part[..], rest)) {
        Some(("race", rest)) => {
            let folder = format!("{SCRATCH}/cp-sat");
            run(Command::new(format!("{SHARED}/tools/cp-sat-solver")).args(["--install", &folder]));
            let solvers = [OURS.into(), format!("cp-sat={folder}/cp-sat.msc")];
            challenge(&format!("{SCRATCH}/race"), &[&solvers, rest].concat());
        }
        Some(("audit", _)) => {
            let folder = format!("{SCRATCH}/audit");
            challenge(&folder, &[OURS, "--seconds", "0"].map(String::from));
            audit::all_in(&format!("{folder}/compiled"));
        }
        Some(("shops", files)) => files.iter().for_each(|file| shops::prove(file)),
        _ => println!("name a part to run: race, audit or shops"),
    }
}
