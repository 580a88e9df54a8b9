//! Knight's tours: find one, list them, count them or watch the search.
//!
//! ```text
//! cargo run --release --bin knights -- tour 8 --start b1 --closed
//! cargo run --release --bin knights -- count 5 6
//! cargo run --release --bin knights -- watch 8
//! ```

mod count;
mod list;
mod show;
mod svg;
mod tour;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use backtrail::knights::Knights;
use backtrail_cli::watch::Watch;
use backtrail_cli::{Flags, LongRun, Result, Verdict};
use clap::{Args, Parser, Subcommand};

/// Knight's tours. With no arguments, a tour of the chessboard.
#[derive(Parser)]
#[command(name = "knights")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Find one tour, or the reason that there is none
    Tour {
        #[command(flatten)]
        board: Board,
        /// How to find it
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        strategy: tour::Method,
        /// Also draw the tour into this file
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// Print tours as they are found, each closed one once
    List {
        #[command(flatten)]
        board: Board,
        /// Stop after this many
        #[arg(long, value_name = "K")]
        limit: Option<u64>,
    },
    /// Count directed tours or, with --closed, undirected cycles
    Count {
        #[command(flatten)]
        board: Board,
        #[command(flatten)]
        long_run: LongRun,
    },
    /// Add up the shards of a count
    Merge {
        /// Each shard's checkpoint, or what it printed with --json
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Draw the path as it grows and retreats
    Watch {
        #[command(flatten)]
        board: Board,
        #[command(flatten)]
        watch: Watch,
    },
}

/// A square is row,column counted from 0 at the top left, or a chess name such as b1.
#[derive(Args)]
struct Board {
    /// The number of rows
    rows: u32,
    /// The number of columns [default: ROWS]
    #[arg(value_name = "COLS")]
    columns: Option<u32>,
    /// The first square: row,column from 0, or a chess name such as b1 [default: any]
    #[arg(long, value_name = "R,C")]
    start: Option<String>,
    /// The last square [default: any]
    #[arg(long, value_name = "R,C")]
    end: Option<String>,
    /// A square to leave out; may be repeated
    #[arg(long = "hole", value_name = "R,C")]
    holes: Vec<String>,
    /// End a knight's move from the start
    #[arg(long)]
    closed: bool,
}

impl Board {
    fn knights(&self) -> Result<Knights> {
        let mut knights = Knights::new(self.rows, self.columns.unwrap_or(self.rows))?;
        if let Some(text) = &self.start {
            knights.start_at(square(&knights, "--start", text)?)?;
        }
        if let Some(text) = &self.end {
            knights.end_at(square(&knights, "--end", text)?)?;
        }
        for text in &self.holes {
            knights.remove(square(&knights, "--hole", text)?)?;
        }
        if self.closed {
            knights.close();
        }
        Ok(knights)
    }
}

fn square(knights: &Knights, flag: &str, text: &str) -> Result<(u32, u32)> {
    if text.trim_start().starts_with(char::is_alphabetic) {
        let square = knights.square_named(text);
        return Ok(square.map_err(|error| format!("{flag}: {error}"))?);
    }
    let square = backtrail_cli::parse_square(text);
    Ok(square.map_err(|error| format!("{flag} {text:?}: {error}, or a chess name such as b1"))?)
}

fn run(Cli { command, flags }: Cli) -> Result<Verdict> {
    match command {
        None => tour::run(&Knights::new(8, 8)?, tour::Method::Auto, None, &flags),
        Some(Command::Tour {
            board,
            strategy,
            svg,
        }) => tour::run(&board.knights()?, strategy, svg, &flags),
        Some(Command::List { board, limit }) => list::run(&board.knights()?, limit, &flags),
        Some(Command::Count { board, long_run }) => {
            count::run(&board.knights()?, &long_run, &flags)
        }
        Some(Command::Merge { files }) => count::merge(&files, &flags),
        Some(Command::Watch { board, watch }) => watch::run(&board.knights()?, &watch, &flags),
    }
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(Cli::parse()))
}
