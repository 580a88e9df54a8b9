//! Colors a graph so that no edge joins two vertices of one color.
//!
//! ```text
//! cargo run --release --bin coloring -- graph.col --timeout 10
//! cargo run --release --bin coloring -- graph.col --colors 28 --strategy tabu
//! ```
//!
//! The model is in `problems/coloring/model.rs`.

mod parts;
mod search;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use backtrail::Best;
use backtrail_cli::problems::coloring::dimacs;
use backtrail_cli::problems::coloring::graph::Graph;
use backtrail_cli::{Flags, Format, Report, Result, Verdict, note};
use clap::Parser;

use search::{Answer, Method, Solver, count_colors};

/// How long a search with no budget runs before it says how to end it.
const HINT_AFTER: Duration = Duration::from_secs(5);

/// Colors a graph with the fewest colors, and says whether that number is proved.
///
/// On a hard graph the proof may never come. Ctrl-C, --timeout and --max-steps all end the search
/// with the best coloring so far.
#[derive(Parser)]
#[command(name = "coloring")]
struct Arguments {
    /// A graph in DIMACS format, or - for standard input [default: a small built-in graph]
    file: Option<PathBuf>,
    /// Find any coloring with at most this many colors
    #[arg(long, value_name = "K")]
    colors: Option<u32>,
    /// How to search
    #[arg(long, value_enum, default_value_t = Method::Auto, value_name = "S", ignore_case = true)]
    strategy: Method,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<Verdict> {
    let flags = &arguments.flags;
    let threads = flags.solving_threads()?;
    let (graph, skipped_loops) = match &arguments.file {
        Some(path) => read_graph(path)?,
        None => (built_in_graph(), 0),
    };
    let (started, mut budget) = (Instant::now(), flags.budget());
    let clique = graph.greedy_clique(&mut budget);
    let mut solver = Solver {
        graph: &graph,
        clique: &clique,
        method: arguments.strategy,
        seed: flags.seed,
        threads,
        budget,
        steps: 0,
        on_progress: &mut progress_notes(arguments, clique.len(), started),
    };
    let report = match arguments.colors {
        Some(colors) => color(&mut solver, colors)?,
        None => minimize(&mut solver),
    };
    let report = report.field("skipped_loops", skipped_loops);
    Ok(report.steps(solver.steps).print(flags, started)?)
}

/// The graph, and how many self-loops were left out of it.
fn read_graph(path: &Path) -> Result<(Graph, usize)> {
    let input = backtrail_cli::read_input(path)?;
    let name = &input.name;
    let (graph, notes) = dimacs::parse(&input.text).map_err(|error| format!("{name}:{error}"))?;
    for warning in notes.warnings {
        note(format_args!("warning: {name}:{warning}"));
    }
    Ok((graph, notes.skipped_loops))
}

/// It has no triangle, and yet needs four colors.
fn built_in_graph() -> Graph {
    note("a ring of 13 vertices, each joined to those 1 and 5 places away");
    let edges = (0..13).flat_map(|vertex| [1, 5].map(|places| (vertex, (vertex + places) % 13)));
    Graph::new(13, edges)
}

fn color(solver: &mut Solver<'_>, colors: u32) -> Result<Report<'static>> {
    if solver.clique.len() > colors as usize {
        return Ok(Report::none_because(too_few_for(solver.clique, colors)));
    }
    Ok(match solver.color(colors)? {
        Answer::Colored(coloring, _) => {
            let report = Report::found().headline(plural(count_colors(&coloring), "color"));
            with_coloring(report, solver.graph, coloring)
        }
        Answer::Impossible => Report::none(),
        Answer::OddCycle(a, b) => Report::none_because(format!(
            "the edge between {} and {} is on a cycle of odd length",
            a + 1,
            b + 1
        )),
        Answer::Stopped(stop, Some(Best::Assignment { values, conflicts })) => {
            let nearest = plural(conflicts, "conflict");
            Report::stopped(stop)
                .headline(format!(
                    "stopped without an answer: {stop}; the best try has {nearest}"
                ))
                .field("conflicts", conflicts)
                .field("assignment", values)
        }
        Answer::Stopped(stop, _) => Report::stopped(stop),
    })
}

fn too_few_for(clique: &[u32], colors: u32) -> String {
    let mut vertices = clique[..=colors as usize].to_vec();
    vertices.sort_unstable();
    let names: Vec<String> = vertices
        .iter()
        .map(|vertex| (vertex + 1).to_string())
        .collect();
    match &names[..] {
        [only] => format!("vertex {only} needs a color"),
        _ => format!(
            "the {} vertices {} are all joined to each other",
            names.len(),
            names.join(", ")
        ),
    }
}

fn minimize(solver: &mut Solver<'_>) -> Report<'static> {
    let (coloring, stop) = solver.minimize();
    let colors = count_colors(&coloring);
    let at_least = stop.map_or(colors, |_| solver.clique.len() as u32);
    let colors = plural(colors, "color");
    let report = match stop {
        None => Report::found().headline(format!("{colors}, proved to be the fewest")),
        Some(stop) => Report::stopped(stop).headline(format!(
            "{colors}, not proved to be the fewest: {stop}; at least {at_least} are needed"
        )),
    };
    let report = (report.field("optimal", stop.is_none())).field("lower_bound", at_least);
    with_coloring(report, solver.graph, coloring)
}

/// Checks a coloring, and adds it to a report.
fn with_coloring(report: Report<'static>, graph: &Graph, coloring: Vec<u32>) -> Report<'static> {
    let proper = graph.conflicts(&coloring).next().is_none();
    assert!(proper, "the search gave a coloring with a conflict");
    (report.field("colors", count_colors(&coloring))).solution(move |out, format| match format {
        Format::Json => write!(out, "{}", serde_json::Value::from(coloring)),
        Format::Text => write_classes(out, &coloring),
    })
}

/// A line for each color, with its vertices numbered as in the file.
fn write_classes(out: &mut dyn Write, coloring: &[u32]) -> io::Result<()> {
    let mut classes = vec![String::new(); count_colors(coloring) as usize];
    for (vertex, &color) in (1..).zip(coloring) {
        classes[color as usize] += &format!(" {vertex}");
    }
    let mut classes = classes.iter().enumerate();
    classes.try_for_each(|(color, vertices)| writeln!(out, "color {color}:{vertices}"))
}

/// Shows each improvement on a terminal, and says once how to end a long search with no budget.
fn progress_notes(
    arguments: &Arguments,
    at_least: usize,
    started: Instant,
) -> impl FnMut(u32, u64) {
    let shows_progress = arguments.colors.is_none() && io::stderr().is_terminal();
    let flags = &arguments.flags;
    let mut owes_hint = flags.timeout.is_none() && flags.max_steps.is_none();
    let mut shown = None;
    move |trying, steps| {
        let elapsed = started.elapsed();
        if shows_progress && elapsed.as_millis() > 200 && shown.replace(trying) != Some(trying) {
            let (best, seconds) = (trying + 1, elapsed.as_secs_f64());
            note(format_args!(
                "{seconds:.1} s, {steps} steps: {best} colors will do, and {at_least} are needed"
            ));
        }
        if owes_hint && elapsed > HINT_AFTER {
            owes_hint = false;
            note("note: this search may never end; Ctrl-C or --timeout gives the best so far");
        }
    }
}

fn plural(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
