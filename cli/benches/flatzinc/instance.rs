//! One benchmark instance: flattening it for each solver, running them, and checking an answer.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/flatzinc");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solver {
    Ours,
    Gecode,
}

impl Solver {
    fn configuration(self) -> &'static str {
        static GECODE: LazyLock<String> = LazyLock::new(|| {
            let mut tool = Command::new(format!("{ROOT}/../../shared/tools/gecode-solver"));
            let made = stdout_of(tool.arg(format!("{SCRATCH}/gecode")));
            made.expect("no configuration for Gecode").trim().into()
        });
        match self {
            Self::Ours => concat!(env!("CARGO_MANIFEST_DIR"), "/minizinc/backtrail.msc"),
            Self::Gecode => &GECODE,
        }
    }

    fn program(self) -> PathBuf {
        match self {
            Self::Ours => env!("CARGO_BIN_EXE_flatzinc").into(),
            Self::Gecode => "fzn-gecode".into(),
        }
    }
}

fn stdout_of(command: &mut Command) -> Result<String, String> {
    let output = command
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    match output.status.success() {
        true => Ok(text(&output.stdout)),
        false => Err(text(&output.stderr)),
    }
}

pub struct Run {
    /// Of the whole process.
    pub seconds: f64,
    stdout: String,
}

impl Run {
    pub fn has_solution(&self) -> bool {
        self.stdout.contains("\n----------\n")
    }

    pub fn is_complete(&self) -> bool {
        self.stdout.contains("\n==========\n") || self.stdout.contains("=====UNSATISFIABLE=====")
    }

    pub fn nodes(&self) -> &str {
        let mut lines = self.stdout.lines();
        (lines.find_map(|line| line.strip_prefix("%%%mzn-stat: nodes="))).unwrap_or("?")
    }
}

/// What a run found, in the model's own terms.
pub struct Answer {
    /// The last solution, as constraints to add to the model.
    solution: Option<String>,
    pub objective: Option<i64>,
    is_complete: bool,
}

impl Answer {
    fn read(text: &str, is_complete: bool) -> Self {
        let last = text.rsplit("----------\n").nth(1);
        let items = || {
            last.into_iter()
                .flat_map(|last| last.split_terminator(";\n"))
        };
        let objective = |item: &str| item.strip_prefix("_objective = ")?.parse().ok();
        let values = items().filter(|item| objective(item).is_none());
        let constraints = values.map(|item| format!("constraint {item};\n"));
        Self {
            solution: last.map(|_| constraints.collect()),
            objective: items().find_map(objective),
            is_complete,
        }
    }

    /// The optimum, `some` or `none`, if it was decided.
    pub fn verdict(&self) -> Option<String> {
        match (&self.solution, self.objective) {
            (None, _) => self.is_complete.then(|| "none".into()),
            (_, None) => Some("some".into()),
            (_, Some(objective)) => self.is_complete.then(|| objective.to_string()),
        }
    }
}

pub struct Instance {
    pub name: String,
    /// The model, and its data if it has any.
    pub files: Vec<PathBuf>,
}

impl Instance {
    /// `model` and `data` are paths within `folder`, and `data` may be empty.
    pub fn new(folder: &Path, model: &str, data: &str) -> Self {
        let files = Vec::from_iter([model, data].into_iter().filter(|file| !file.is_empty()));
        Self {
            name: files[files.len() - 1][..]
                .rsplit_once('.')
                .unwrap()
                .0
                .into(),
            files: files.iter().map(|file| folder.join(file)).collect(),
        }
    }

    fn scratch(&self, solver: Solver, extension: &str) -> String {
        format!(
            "{SCRATCH}/{}.{solver:?}.{extension}",
            self.name.replace('/', "-")
        )
    }

    fn minizinc(&self, solver: Solver) -> Command {
        let mut command = Command::new("minizinc");
        command
            .args(["--solver", solver.configuration()])
            .args(&self.files);
        command.args(["--output-mode", "dzn", "--output-objective"]);
        command
    }

    pub fn flatten(&self, solver: Solver) -> Result<(), String> {
        fs::create_dir_all(SCRATCH).unwrap();
        let [fzn, ozn] = ["fzn", "ozn"].map(|extension| self.scratch(solver, extension));
        stdout_of(
            self.minizinc(solver)
                .args(["-c", "--fzn", &fzn, "--ozn", &ozn]),
        )?;
        // Gecode's configuration would do this at each run, on Gecode's time.
        let text = fs::read_to_string(&fzn).unwrap();
        fs::write(&fzn, text.replace("gecode_distinct", "all_different_int")).unwrap();
        Ok(())
    }

    pub fn run(&self, solver: Solver, flags: &[&str]) -> Run {
        let mut command = Command::new(solver.program());
        command
            .arg("-s")
            .args(flags)
            .arg(self.scratch(solver, "fzn"));
        let started = Instant::now();
        let stdout = stdout_of(&mut command).unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Run {
            seconds: started.elapsed().as_secs_f64(),
            stdout: format!("\n{stdout}"),
        }
    }

    /// The peak resident memory of a run, by GNU `time`.
    pub fn megabytes(&self, solver: Solver) -> f64 {
        let mut command = Command::new("time");
        command
            .args(["-f", "%M"])
            .arg(solver.program())
            .arg(self.scratch(solver, "fzn"));
        let output = command
            .stdout(Stdio::null())
            .output()
            .expect("GNU time is needed");
        let stderr = String::from_utf8(output.stderr).unwrap();
        stderr.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
    }

    pub fn answer(&self, solver: Solver, run: &Run) -> Answer {
        if !run.has_solution() {
            return Answer::read("", run.is_complete());
        }
        let raw = self.scratch(solver, "out");
        let lines = run.stdout.lines().filter(|line| !line.starts_with('%'));
        fs::write(&raw, Vec::from_iter(lines).join("\n") + "\n").unwrap();
        let mut command = Command::new("minizinc");
        command.args(["--ozn-file", &self.scratch(solver, "ozn")]);
        let text = stdout_of(command.stdin(File::open(raw).unwrap())).unwrap();
        Answer::read(&text, run.is_complete())
    }

    /// Panics unless Gecode, held to the solution, accepts it and finds the same objective.
    pub fn check(&self, answer: &Answer) {
        let Some(solution) = &answer.solution else {
            return;
        };
        let held = self.scratch(Solver::Ours, "mzn");
        fs::write(&held, solution).unwrap();
        let text = stdout_of(self.minizinc(Solver::Gecode).arg(held));
        let checked = Answer::read(
            &text.unwrap_or_else(|error| panic!("{}: {error}", self.name)),
            true,
        );
        assert!(
            checked.solution.is_some(),
            "{}: Gecode rejects the solution",
            self.name
        );
        assert_eq!(checked.objective, answer.objective, "{}", self.name);
    }

    /// 1 if the model minimizes, and -1 if it maximizes.
    pub fn sense(&self) -> i64 {
        let text = fs::read_to_string(self.scratch(Solver::Ours, "fzn")).unwrap();
        if text.lines().last().unwrap().contains(" maximize ") {
            -1
        } else {
            1
        }
    }
}
