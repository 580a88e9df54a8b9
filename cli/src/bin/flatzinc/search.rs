//! Choosing a strategy from the flags, and running it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use backtrail::checkpoint::{CheckpointFile, FileError};
use backtrail::constraints::{BuiltModel, Cost, Solution, Solver};
use backtrail::{Optimization, Stats, prelude::*};
use backtrail_cli::problems::flatzinc::program::Program;
use backtrail_cli::{Result, advance_saving, parse_seconds};

use super::listing;
use super::output::Printer;

#[derive(clap::Args)]
pub struct Options {
    /// Print every solution, or when optimizing each better one
    #[arg(short = 'a', long = "all-solutions")]
    all: bool,
    /// When optimizing, print each better solution
    #[arg(short = 'i', long)]
    intermediate: bool,
    /// When not optimizing, print up to this many solutions, or with 0 all
    #[arg(short = 'n', long = "num-solutions", value_name = "K")]
    limit: Option<u64>,
    /// Let the solver search in its own way too, beside the model's
    #[arg(short = 'f', long = "free-search")]
    free: bool,
    /// Threads to use, or 0 for every core
    #[arg(
        short = 'p',
        long = "parallel",
        value_name = "THREADS",
        default_value_t = 1
    )]
    threads: usize,
    /// Seed for anything random
    #[arg(
        short = 'r',
        long = "random-seed",
        value_name = "SEED",
        default_value_t = 0
    )]
    #[arg(allow_negative_numbers = true)]
    pub seed: i128,
    /// Save the search to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// How often to save
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "5")]
    checkpoint_every: Duration,
}

/// How a search ended.
#[derive(Default)]
pub struct Ending {
    /// How many solutions were printed, and the objective of the last.
    pub printed: u64,
    pub objective: Option<i64>,
    /// No objective is better than this, if the search keeps such a bound.
    pub bound: Option<i64>,
    /// Whether no other solution is left, or when optimizing no better one.
    pub exhausted: bool,
    pub stats: Stats,
    /// Why the last checkpoint could not be saved, which is told after the answer.
    pub unsaved: Option<FileError>,
}

pub struct Task<'a, W> {
    pub options: &'a Options,
    pub program: &'a Program<'a>,
    pub built: &'a BuiltModel,
    pub optimizes: bool,
    pub printer: &'a mut Printer<W>,
    pub ending: Ending,
}

impl<W: Write> Task<'_, W> {
    /// `tag` makes a name for the model, which only a checkpoint needs.
    pub fn run(mut self, tag: impl FnOnce() -> String, budget: &mut Budget) -> Result<Ending> {
        let (options, built) = (self.options, self.built);
        let threads = match options.threads {
            0 => Threads::all(),
            1 => Threads::this_thread(),
            count => Threads::new(count)?,
        };
        let lists = !self.optimizes && self.limit() > 1;
        if let Some(path) = &options.checkpoint {
            if lists {
                return Err(
                    "--checkpoint keeps one solution, so it cannot go with -a or -n \
                    unless the model optimizes"
                        .into(),
                );
            }
            let file = CheckpointFile::new(path).with_interval(options.checkpoint_every);
            let search = BranchAndBound::new();
            match threads.count() {
                1 => self.resume(&file, &tag(), search.run(built), budget)?,
                _ => self.resume(&file, &tag(), search.on(threads).run(built), budget)?,
            }
            return Ok(self.ending);
        }

        // To list solutions, all of one tree must be searched anyway.
        let is_free = (options.free || self.program.phases.is_empty()) && !lists;
        let follows_hints = !self.program.hints.is_empty() && !lists;
        let splits_the_tree = threads.count() > 1 && !is_free && !follows_hints;
        let solver = (Solver::new().with_seed(options.seed as u64))
            .with_restarts(is_free)
            .with_large_neighborhoods(is_free);
        match (splits_the_tree, self.optimizes) {
            (false, true) => {
                let mut run = solver.on(threads).run(built);
                self.optimize(&mut run, budget)?;
                self.ending.bound = run.bound();
            }
            (false, false) => self.list(solver.on(threads).start(built), budget)?,
            (true, true) => {
                self.optimize(&mut BranchAndBound::new().on(threads).run(built), budget)?
            }
            (true, false) => self.list(DepthFirst::new().on(threads).run(built), budget)?,
        }
        Ok(self.ending)
    }

    fn limit(&self) -> u64 {
        match (self.options.limit, self.options.all) {
            (Some(0), _) | (None, true) => u64::MAX,
            (limit, _) => limit.unwrap_or(1),
        }
    }

    fn shows_progress(&self) -> bool {
        self.optimizes && (self.options.all || self.options.intermediate)
    }

    fn print(&mut self, solution: &Solution) -> io::Result<()> {
        self.ending.printed += 1;
        self.ending.objective = solution.objective();
        self.printer.solution(&solution.values(&self.printer.vars))
    }

    fn print_if_new(&mut self, best: Option<(Solution, Cost)>) -> io::Result<()> {
        match best {
            Some((best, _)) if self.ending.printed == 0 => self.print(&best),
            Some((best, _)) if best.objective() != self.ending.objective => self.print(&best),
            _ => Ok(()),
        }
    }

    fn list(
        &mut self,
        mut search: impl Search<Solution = Solution>,
        budget: &mut Budget,
    ) -> io::Result<()> {
        let limit = self.limit();
        self.ending = listing::list(&mut search, self.program, self.printer, limit, budget)?;
        Ok(())
    }

    fn optimize(
        &mut self,
        search: &mut dyn Optimization<Solution = Solution, Cost = Cost>,
        budget: &mut Budget,
    ) -> io::Result<()> {
        while self.shows_progress()
            && let Outcome::Found((better, _)) = search.improve(budget)
        {
            self.print(&better)?;
        }
        let optimum = search.optimize(budget);
        (self.ending.exhausted, self.ending.stats) = (optimum.stop().is_none(), search.stats());
        self.print_if_new(optimum.found())
    }

    /// Branch and bound serves a model without an objective too: nothing beats its first solution.
    fn resume(
        &mut self,
        file: &CheckpointFile,
        tag: &str,
        mut search: impl Resumable + Optimization<Solution = Solution, Cost = Cost>,
        budget: &mut Budget,
    ) -> Result<()> {
        // A run with a checkpoint reports nothing on the way, so progress is shown between slices.
        let mut steps = if self.shows_progress() {
            1 << 10
        } else {
            u64::MAX
        };
        let stop = loop {
            let started = Instant::now();
            let (count, unsaved) =
                budget.lend(steps, |slice| advance_saving(file, tag, &mut search, slice))?;
            self.ending.unsaved = unsaved;
            self.print_if_new(search.best_so_far())?;
            if count.stop() != Some(Stop::Steps) || self.ending.unsaved.is_some() {
                break count.stop();
            }
            if started.elapsed() < Duration::from_millis(500) {
                steps = steps.saturating_mul(2);
            }
        };
        let is_lost = self.ending.printed == 0 && search.best_cost().is_some();
        self.ending.exhausted =
            stop.is_none() && !is_lost && (self.optimizes || self.ending.printed == 0);
        self.ending.stats = search.stats();
        Ok(())
    }
}
