//! The tool `flatzinc` beside Gecode, on the MiniZinc benchmarks.
//!
//! ```text
//! MINIZINC_BENCHMARKS=FOLDER cargo bench --bench flatzinc -- [suite|memory|hard|families] [NAME...]
//! ```
//!
//! `FOLDER` is a copy of github.com/MiniZinc/minizinc-benchmarks; without one, nothing is run. Each
//! `NAME` is the start of the names of instances to run. It needs `minizinc`, `fzn-gecode` and GNU
//! `time`, and reads the list of instances from `../shared/truth/minizinc.tsv`.

mod instance;

use std::path::{Path, PathBuf};
use std::{env, fs};

use instance::Solver::{Gecode, Ours};
use instance::{Instance, Run};

/// Each time is the median of this many runs, taken in turn with the peer's.
const RUNS: usize = 3;

struct Selection {
    folder: PathBuf,
    names: Vec<String>,
}

fn main() {
    let Some(folder) = env::var_os("MINIZINC_BENCHMARKS").filter(|_| !cfg!(debug_assertions))
    else {
        return println!(
            "set MINIZINC_BENCHMARKS to a copy of the benchmarks, and use `cargo bench`"
        );
    };
    type Part = (&'static str, fn(&Selection));
    let parts: [Part; 4] = [
        ("suite", suite),
        ("memory", memory),
        ("hard", hard),
        ("families", families),
    ];
    let words = env::args().skip(1).filter(|word| !word.starts_with('-'));
    let (chosen, names): (Vec<_>, _) =
        words.partition(|word| parts.iter().any(|part| part.0 == word));
    let folder = folder.into();
    let selection = Selection { folder, names };
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part(&selection);
        }
    }
}

impl Selection {
    fn has(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|start| name.starts_with(start))
    }

    /// The instances of a set, flattened for both solvers, each with its answer if one is known.
    fn rows(&self, set: &str) -> Vec<(Instance, String)> {
        let path = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../shared/truth/minizinc.tsv"
        );
        let mut rows = Vec::new();
        for line in fs::read_to_string(path).expect(path).lines() {
            let cells = Vec::from_iter(line.split('\t'));
            if cells[0] == set && self.has(cells[1]) {
                let instance = Instance::new(&self.folder, cells[1], cells[2]);
                instance
                    .flatten(Ours)
                    .and(instance.flatten(Gecode))
                    .unwrap();
                rows.push((instance, cells[3].into()));
            }
        }
        rows
    }
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

fn suite(selection: &Selection) {
    println!(
        "| instance | nodes | Gecode's | seconds | Gecode's | ratio | speed-up on 2 threads |"
    );
    let (mut ratios, mut gains) = (Vec::new(), Vec::new());
    for (instance, truth) in selection.rows("suite") {
        let kinds = [(Ours, "1"), (Gecode, "1"), (Ours, "2")];
        let mut runs: [Vec<Run>; 3] = Default::default();
        for _ in 0..RUNS {
            for (runs, (solver, threads)) in runs.iter_mut().zip(kinds) {
                runs.push(instance.run(solver, &["-p", threads]));
            }
        }
        let medians = runs.map(|mut runs| {
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            runs.swap_remove(RUNS / 2)
        });
        for (run, (solver, _)) in medians.iter().zip(kinds) {
            let answer = instance.answer(solver, run);
            assert_eq!(answer.verdict().as_ref(), Some(&truth), "{}", instance.name);
            if solver == Ours {
                instance.check(&answer);
            }
        }
        let [ours, theirs, threaded] = &medians;
        let (ratio, gain) = (
            ours.seconds / theirs.seconds,
            ours.seconds / threaded.seconds,
        );
        println!(
            "| {} | {} | {} | {:.3} | {:.3} | {ratio:.2} | {gain:.2} |",
            instance.name,
            ours.nodes(),
            theirs.nodes(),
            ours.seconds,
            theirs.seconds
        );
        ratios.push(ratio.max(0.1));
        gains.push(gain);
    }
    let (mean, worst) = (
        geometric_mean(&ratios),
        ratios.iter().copied().fold(0.0, f64::max),
    );
    println!("geometric mean, with no ratio below 0.1: {mean:.2} (target: at most 0.55)");
    println!("worst ratio: {worst:.2} (target: at most 1.5)");
    println!(
        "speed-up on 2 threads, geometric mean: {:.2}\n",
        geometric_mean(&gains)
    );
}

fn memory(selection: &Selection) {
    println!("| instance | peak MiB | Gecode's |");
    for (instance, _) in selection.rows("suite") {
        let [ours, theirs] = [Ours, Gecode].map(|solver| instance.megabytes(solver));
        println!("| {} | {ours:.1} | {theirs:.1} |", instance.name);
    }
}

fn hard(selection: &Selection) {
    println!("| instance | answer with -f | seconds |");
    let (rows, mut finished) = (selection.rows("hard"), 0);
    for (instance, truth) in &rows {
        let run = instance.run(Ours, &["-f", "-t", "5000"]);
        let answer = instance.answer(Ours, &run);
        instance.check(&answer);
        let verdict = answer.verdict().inspect(|verdict| {
            assert!(truth.is_empty() || verdict == truth, "{}", instance.name);
            finished += 1;
        });
        let verdict = verdict.unwrap_or("unfinished".into());
        println!("| {} | {verdict} | {:.2} |", instance.name, run.seconds);
    }
    println!(
        "finished in 5 s: {finished} of {} (target: at least 9 of 15)\n",
        rows.len()
    );
}

/// The files with this extension in `family` and below it, as paths within `folder`, smallest first.
fn files_of(folder: &Path, family: &str, extension: &str) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder.join(family)).into_iter().flatten() {
        let path = format!("{family}/{}", entry.unwrap().file_name().display());
        match path.ends_with(extension) {
            true => files.push(path),
            false => files.extend(files_of(folder, &path, extension)),
        }
    }
    files.sort_by_cached_key(|file| (fs::metadata(folder.join(file)).unwrap().len(), file.clone()));
    files
}

/// The smallest model of a family with its smallest data, or the next that MiniZinc can flatten.
fn smallest(folder: &Path, family: &str) -> Option<Instance> {
    let (models, mut data) = (
        files_of(folder, family, ".mzn"),
        files_of(folder, family, ".dzn"),
    );
    data.push(String::new());
    let mut instances = (models.iter())
        .flat_map(|model| data.iter().map(|data| Instance::new(folder, model, data)));
    instances.find(|instance| instance.flatten(Ours).and(instance.flatten(Gecode)).is_ok())
}

fn families(selection: &Selection) {
    println!("| instance | answer | seconds | Gecode's in 3 s | seconds |");
    let entries = fs::read_dir(&selection.folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.retain(|name| selection.has(name));
    names.sort();
    let (mut ran, mut by_gecode, mut by_both, mut by_us) = (0, 0, 0, 0);
    for instance in names
        .iter()
        .filter_map(|name| smallest(&selection.folder, name))
    {
        let peer = instance.run(Gecode, &["-time", "3000"]);
        let theirs = instance.answer(Gecode, &peer);
        // Where Gecode is undecided, a second is enough to get a solution to check.
        let limit = if theirs.verdict().is_some() {
            "10000"
        } else {
            "1000"
        };
        let run = instance.run(Ours, &["-t", limit]);
        let ours = instance.answer(Ours, &run);
        instance.check(&ours);
        for (proof, other) in [(&ours, &theirs), (&theirs, &ours)] {
            let holds = match (
                proof.verdict().as_deref(),
                proof.objective.zip(other.objective),
            ) {
                (Some("none"), _) => {
                    other.objective.is_none() && other.verdict().is_none_or(|it| it == "none")
                }
                (Some(_), Some((best, other))) => instance.sense() * (other - best) >= 0,
                _ => true,
            };
            assert!(
                holds,
                "{}: the solvers contradict each other",
                instance.name
            );
        }
        let [own, peers] = [ours.verdict(), theirs.verdict()];
        ran += 1;
        by_us += usize::from(own.is_some());
        by_gecode += usize::from(peers.is_some());
        by_both += usize::from(own.is_some() && peers.is_some());
        let [own, peers] = [own, peers].map(|verdict| verdict.unwrap_or("undecided".into()));
        println!(
            "| {} | {own} | {:.2} | {peers} | {:.2} |",
            instance.name, run.seconds, peer.seconds
        );
    }
    println!("{ran} families ran, and Gecode accepts every solution. We decide {by_us}.");
    println!("of the {by_gecode} that Gecode decides, we decide {by_both} (target: 95%)");
}
