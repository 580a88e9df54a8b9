//! Solves the 8-puzzle and the 15-puzzle in the fewest moves.
//!
//! ```text
//! cargo run --release --bin sliding -- 1 4 2 3 7 5 6 0 8 --strategy breadth-first
//! cargo run --release --bin sliding -- 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15
//! ```
//!
//! The model is in `problems/sliding.rs`.

mod board;

use std::process::ExitCode;
use std::time::Instant;

use backtrail::systematic::{BestFirst, BreadthFirst, IdaStar};
use backtrail::{Strategy, prelude::*};
use backtrail_cli::problems::sliding::{Position, Puzzle};
use backtrail_cli::{Flags, Format, Report, Result, Verdict};
use clap::{Parser, ValueEnum};

use board::{Board, Goal};

/// No 8-puzzle takes more moves than this one.
const BUILT_IN: &str = "8 0 6 / 5 4 7 / 2 3 1";

/// Solves the 8-puzzle and the 15-puzzle in the fewest moves.
#[derive(Parser)]
#[command(name = "sliding")]
struct Arguments {
    /// The tiles, row by row, with 0 for the gap. [default: a hardest 8-puzzle]
    #[arg(value_name = "TILE", allow_negative_numbers = true)]
    tiles: Vec<String>,
    /// Where the gap is in the end
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    goal: Goal,
    /// How to search
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    strategy: Method,
    /// Stop once best-first or breadth-first search needs more positions, of about 50 bytes each
    #[arg(long, value_name = "K", default_value_t = 20_000_000)]
    max_states: usize,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Method {
    /// IDA*, which keeps only its path
    #[default]
    Ida,
    /// A*, which keeps every position that it meets
    BestFirst,
    /// Every position in order of distance, which suits only short solutions on the 15-puzzle
    BreadthFirst,
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<Verdict> {
    let goal = arguments.goal;
    let board = match &arguments.tiles[..] {
        [] => Board::parse(BUILT_IN)?.with_the_gap_first(goal),
        tiles => Board::parse(&tiles.join(" "))?,
    };
    let (flags, started) = (&arguments.flags, Instant::now());
    if flags.solving_threads()?.is_some() {
        backtrail_cli::note(format_args!("note: these searches use one thread"));
    }
    if !board.is_solvable(goal) {
        return Ok(Report::none_because(why_unsolvable(&board, goal)).print(flags, started)?);
    }

    let (key, states) = (|position: &Position| position.tiles, arguments.max_states);
    let strategy: &dyn Strategy<Puzzle> = match arguments.strategy {
        Method::Ida => &IdaStar::new(),
        Method::BestFirst => {
            &BestFirst::by_key(key, |it: &Position| it.moves).with_max_states(states)
        }
        Method::BreadthFirst => &BreadthFirst::by_key(key).with_max_states(states),
    };
    let puzzle = Puzzle::new(board.with_the_gap_first(goal).tiles());
    let mut search = strategy.start(&puzzle);
    let report = match search.resume(&mut flags.budget()) {
        Outcome::Found(slides) => found(&board, &slides, goal),
        Outcome::Exhausted => Report::none(),
        Outcome::Stopped(Stop::States) => Report::stopped(Stop::States).headline(format!(
            "stopped without an answer: it needs more than {states} positions; \
             raise --max-states, or use --strategy ida"
        )),
        Outcome::Stopped(stop) => Report::stopped(stop),
    };
    Ok(report.steps(search.stats().steps).print(flags, started)?)
}

fn why_unsolvable(board: &Board, goal: Goal) -> String {
    let (wanted, other, flag) = match goal {
        Goal::GapFirst => ("0 1 2 …, with the gap first", Goal::GapLast, "gap-last"),
        Goal::GapLast => ("1 2 3 …, with the gap last", Goal::GapFirst, "gap-first"),
    };
    let cure = match board.is_solvable(other) {
        true => format!(", and so would --goal {flag}"),
        false => String::new(),
    };
    format!(
        "no moves lead from these tiles to {wanted}; swapping any two tiles would make them solvable{cure}"
    )
}

fn found<'a>(board: &'a Board, slides: &[u8], goal: Goal) -> Report<'a> {
    let slides = Vec::from_iter(slides.iter().map(|&tile| board.renumbered(tile, goal)));
    assert!(board.is_solved_by(&slides, goal), "the solution is wrong");
    Report::found()
        .headline(format!("fewest moves: {}", slides.len()))
        .field("cost", slides.len())
        .field("optimal", true)
        .solution(move |out, format| match format {
            Format::Json => Ok(serde_json::to_writer(out, &slides)?),
            Format::Text if slides.is_empty() => write!(out, "{board}"),
            Format::Text => {
                let slides = Vec::from_iter(slides.iter().map(u8::to_string));
                writeln!(out, "{board}slide {}", slides.join(" "))
            }
        })
}
