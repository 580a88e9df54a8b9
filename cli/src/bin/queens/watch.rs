//! `queens watch`: the search, drawn step by step.

use backtrail_cli::stage::{Backtracking, Repairing};
use backtrail_cli::watch::{Watch, check_size};
use backtrail_cli::{Flags, Result, Verdict};
use clap::ValueEnum;

use crate::board::Board;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    board: Board,
    /// How to search
    #[arg(
        long,
        value_enum,
        default_value_t,
        value_name = "S",
        ignore_case = true
    )]
    strategy: Method,
    #[command(flatten)]
    watch: Watch,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Method {
    /// Backtracking through every solution, row by row in column order
    #[default]
    #[value(alias = "auto")]
    Dfs,
    /// Repairs, up to the first solution
    MinConflicts,
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<Verdict> {
    let (queens, watch) = (arguments.board.queens()?, &arguments.watch);
    let n = queens.n();
    check_size(n, n)?;
    match arguments.strategy {
        Method::Dfs => {
            let title = format!("{n} queens, backtracking");
            watch.run(&title, &mut Backtracking::new(queens), flags)
        }
        Method::MinConflicts => {
            let title = format!("{n} queens, min-conflicts, seed {}", flags.seed);
            watch.run(&title, &mut Repairing::new(queens, flags.seed), flags)
        }
    }
}
