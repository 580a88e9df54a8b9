//! Exact cover with colors: solve, list or count a problem in Knuth's text format.
//!
//! ```text
//! cargo run --release --bin cover
//! cargo run --release --bin cover -- solve problem.dlx
//! cargo run --release --bin cover -- count problem.dlx --checkpoint saved
//! ```

mod file;
mod search;
mod tiling;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use backtrail::cover::{Builder, Kernel};
use backtrail_cli::problems::pentominoes;
use backtrail_cli::{Flags, Result, Verdict};
use clap::{Parser, Subcommand};

use search::Task;

/// Exact cover with colors. With no arguments, the twelve pentominoes on a 6x10 board.
#[derive(Parser)]
#[command(name = "cover")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Search(Task),
    /// Add up the shards of a count
    Merge {
        /// The output of `count --shard I/K --json`, or a checkpoint; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Machine {
    /// The instructions to search with: auto, avx512, avx2 or portable
    #[arg(long, global = true, default_value = "auto")]
    kernel: Kernel,
    /// The most memory for the tables, such as 512M or 4GB [default: what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = backtrail_cli::parse_bytes)]
    memory_limit: Option<u64>,
}

impl Machine {
    fn apply<I, O, C>(&self, problem: Builder<I, O, C>) -> Builder<I, O, C> {
        let problem = problem.with_kernel(self.kernel);
        match self.memory_limit {
            Some(bytes) => problem.with_memory_limit(bytes),
            None => problem,
        }
    }
}

fn run(cli: Cli) -> Result<Verdict> {
    let task = match cli.command {
        None => Task::Solve(search::Source::default()),
        Some(Command::Search(task)) => task,
        Some(Command::Merge { files }) => {
            let (started, merged) = (Instant::now(), backtrail_cli::merge("cover ", &files)?);
            return Ok(merged.report().print(&cli.flags, started)?);
        }
    };
    match task.file() {
        Some(path) => {
            let problem = cli.machine.apply(file::read(path)?);
            task.run(&problem.build()?, &file::File(problem), &cli.flags)
        }
        None => {
            let puzzle = pentominoes::puzzle(tiling::ROWS, tiling::COLUMNS)?;
            let cover = cli.machine.apply(puzzle).build()?;
            task.run(&cover, &tiling::Tiling::new(), &cli.flags)
        }
    }
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(Cli::parse()))
}
