//! `cover solve`, `cover list` and `cover count`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use backtrail::cover::Cover;
use backtrail::prelude::*;
use backtrail_cli::estimate::Estimation;
use backtrail_cli::{Flags, Format, LongRun, Report, Result, Verdict};

/// What the commands need to know of a problem besides its tree.
pub trait Subject: Sync {
    /// The name of an option.
    type Option: Clone + Send + Sync;

    /// Tells this problem's checkpoints from those of any other.
    fn tag(&self) -> Result<String>;

    /// The number of an option, from 0.
    fn number(&self, option: &Self::Option) -> usize;

    /// Checks a solution against the rules, with no help from the search.
    fn is_solution(&self, options: &[Self::Option]) -> bool;

    /// Writes a solution for people.
    fn show(&self, options: &[Self::Option], out: &mut dyn Write) -> io::Result<()>;
}

#[derive(clap::Subcommand)]
pub enum Task {
    /// Find one solution, or prove that there is none
    Solve(Source),
    /// Print solutions as they are found
    List {
        #[command(flatten)]
        source: Source,
        /// Stop after this many
        #[arg(long, value_name = "K")]
        limit: Option<u64>,
    },
    /// Count the solutions
    Count {
        #[command(flatten)]
        source: Source,
        /// Stop at this many; 2 tells whether a solution is unique
        #[arg(long, value_name = "K", conflicts_with_all = ["shard", "checkpoint"])]
        limit: Option<u64>,
        #[command(flatten)]
        long_run: LongRun,
    },
}

#[derive(Default, clap::Args)]
pub struct Source {
    /// A problem in Knuth's DLX format; - is standard input [default: 6x10 pentominoes]
    file: Option<PathBuf>,
}

impl Task {
    pub fn file(&self) -> Option<&Path> {
        let (Self::Solve(source) | Self::List { source, .. } | Self::Count { source, .. }) = self;
        source.file.as_deref()
    }

    pub fn run<S: Subject>(
        &self,
        cover: &Cover<S::Option>,
        subject: &S,
        flags: &Flags,
    ) -> Result<Verdict> {
        let (started, mut budget) = (Instant::now(), flags.budget());
        let print = |options: Vec<S::Option>, report: Report<'static>| {
            assert!(subject.is_solution(&options), "the solution is wrong");
            let numbers = Vec::from_iter(options.iter().map(|option| subject.number(option)));
            let report = report.solution(move |out, format| match format {
                Format::Json => Ok(serde_json::to_writer(out, &numbers)?),
                Format::Text => subject.show(&options, out),
            });
            report.print(flags, started)
        };
        let report = match self {
            Self::Solve(_) => {
                let mut search = match flags.solving_threads()? {
                    Some(threads) => DepthFirst::new().on(threads).start(cover),
                    None => DepthFirst::new().start(cover),
                };
                let (outcome, steps) = (search.resume(&mut budget), search.stats().steps);
                match outcome {
                    Outcome::Found(found) => {
                        return Ok(print(found, Report::found().steps(steps))?);
                    }
                    Outcome::Exhausted => Report::none().steps(steps),
                    Outcome::Stopped(stop) => Report::stopped(stop).steps(steps),
                }
            }
            Self::List { limit, .. } => {
                let print = |options, report| Some(print(options, report));
                return backtrail_cli::list(cover, *limit, flags, print);
            }
            Self::Count {
                limit, long_run, ..
            } if long_run.estimate => {
                let run = DepthFirst::new().on(flags.counting_threads()?).run(cover);
                let mut estimation = Estimation::new(long_run, flags, started).with_limit(*limit);
                let attempt = estimation.tree(&subject.tag()?, run, cover)?;
                estimation.report(attempt)
            }
            Self::Count {
                limit: Some(limit), ..
            } => {
                let mut run = DepthFirst::new().on(flags.counting_threads()?).run(cover);
                let count = run.count_up_to((*limit).into(), &mut budget);
                Report::count(count).steps(run.stats().steps)
            }
            Self::Count { long_run, .. } => {
                let run = DepthFirst::new().on(flags.counting_threads()?).run(cover);
                long_run.count(&subject.tag()?, run, &mut budget)?.report()
            }
        };
        Ok(report.print(flags, started)?)
    }
}
