//! N-queens: solve a board, list its solutions, count them or watch the search.
//!
//! ```text
//! cargo run --release --bin queens -- solve 20 --place 0,3 --block 1,5
//! cargo run --release --bin queens -- count 16
//! cargo run --release --bin queens -- watch 20
//! ```

mod board;
mod count;
mod list;
mod show;
mod solve;
mod svg;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use backtrail_cli::{Flags, Result, Verdict};
use clap::{Parser, Subcommand};

use board::Board;

/// N-queens. With no arguments, a solution on the chessboard.
#[derive(Parser)]
#[command(name = "queens")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Find one solution, or prove that there is none
    Solve(solve::Arguments),
    /// Print solutions as they are found
    List {
        #[command(flatten)]
        board: Board,
        /// Stop after this many
        #[arg(long, value_name = "K")]
        limit: Option<u64>,
        /// Print one solution of each set of rotations and reflections
        #[arg(long)]
        unique: bool,
    },
    /// Count the solutions
    Count(count::Arguments),
    /// Add up the shards of a count
    Merge {
        /// The output of `count --shard I/K --json`, or a checkpoint; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Draw the search step by step
    Watch(watch::Arguments),
}

fn run(Cli { command, flags }: Cli) -> Result<Verdict> {
    match command {
        None => solve::run(&solve::Arguments::default(), &flags),
        Some(Command::Solve(arguments)) => solve::run(&arguments, &flags),
        Some(Command::List {
            board,
            limit,
            unique,
        }) => list::run(&board.queens()?, limit, unique, &flags),
        Some(Command::Count(arguments)) => count::run(&arguments, &flags),
        Some(Command::Merge { files }) => count::merge(&files, &flags),
        Some(Command::Watch(arguments)) => watch::run(&arguments, &flags),
    }
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(Cli::parse()))
}
