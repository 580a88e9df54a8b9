//! The MiniZinc solver: its reader, its answers and its command line.

mod errors;
mod generator;
mod long_runs;
mod minizinc;
mod protocol;
mod random;
mod unbounded;

use crate::tool::{Output, run_with_input};
use backtrail_cli::problems::flatzinc::{cut, program, reader};

const COMPLETE: &str = "==========\n";
const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====\n";
const UNKNOWN: &str = "=====UNKNOWN=====\n";

fn solve(flags: &str, model: &str) -> Output {
    run_with_input(&format!("flatzinc {flags} -"), model)
}

/// The text of each solution, and what follows the last.
fn split(stdout: &str) -> (Vec<&str>, &str) {
    let mut parts = Vec::from_iter(stdout.split("----------\n"));
    let verdict = parts.pop().unwrap();
    (parts, verdict)
}

/// The values of each solution, and what follows the last. No array may be printed.
#[track_caller]
fn answers(flags: &str, model: &str) -> (Vec<Vec<i64>>, String) {
    let output = solve(flags, model);
    assert_eq!(output.code, 0, "{output:?}\n{model}");
    let value = |line: &str| match line.split_once(" = ").unwrap().1.trim_end_matches(';') {
        "true" => 1,
        "false" => 0,
        number => number.parse().unwrap(),
    };
    let (solutions, verdict) = split(&output.stdout);
    let values = |solution: &&str| solution.lines().map(value).collect();
    (solutions.iter().map(values).collect(), verdict.into())
}

/// A ruler whose proof takes a second or so, and its least length.
pub const MARKS: usize = if cfg!(debug_assertions) { 9 } else { 10 };
pub const LENGTH: i64 = if cfg!(debug_assertions) { 44 } else { 55 };

/// The shortest ruler whose marks are all different distances apart. It prints only the length.
pub fn ruler(marks: usize) -> String {
    let (most, last) = (marks * marks, marks - 1);
    let (mut text, mut rules, mut gaps) = (String::from("var 0..0: m0;\n"), String::new(), vec![]);
    for far in 1..marks {
        let shown = if far == last { ":: output_var" } else { "" };
        text += &format!("var 1..{most}: m{far} {shown};\n");
        for near in 0..far {
            text += &format!("var 1..{most}: d{near}_{far};\n");
            rules += &format!("constraint int_plus(m{near}, d{near}_{far}, m{far});\n");
            gaps.push(format!("d{near}_{far}"));
        }
    }
    let order = Vec::from_iter((0..marks).map(|mark| format!("m{mark}"))).join(", ");
    let gaps = gaps.join(", ");
    format!(
        "{text}{rules}constraint backtrail_all_different([{gaps}]);\n\
         solve :: int_search([{order}], input_order, indomain_min, complete) minimize m{last};\n"
    )
}
