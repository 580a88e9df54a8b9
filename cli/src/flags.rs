//! The flags that every tool takes.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use backtrail::{Budget, Cancel, ParameterError, Threads};
use signal_hook::consts::{SIGINT, SIGTERM};

#[derive(Clone, Debug, clap::Args)]
pub struct Flags {
    /// Seed for anything random
    #[arg(long, global = true, default_value_t = 0, value_name = "S")]
    pub seed: u64,
    /// Stop after this many steps
    #[arg(long, global = true, value_name = "K")]
    pub max_steps: Option<u64>,
    /// Stop after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// Threads to use [default: every core for counting, one for solving]
    #[arg(long, global = true, value_name = "T")]
    pub threads: Option<usize>,
    /// Print each result as a line of JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Check the solution, but leave it out of the output
    #[arg(long, global = true)]
    pub summary: bool,
}

impl Flags {
    /// The budget, whose time starts now. From here on Ctrl-C and SIGTERM end it.
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::unlimited().with_cancel(interrupt());
        if let Some(steps) = self.max_steps {
            budget = budget.with_steps(steps);
        }
        if let Some(timeout) = self.timeout {
            budget = budget.with_timeout(timeout);
        }
        budget
    }

    /// Runs work that keeps no statistics under the budget, and returns the steps that it took.
    pub fn metered<T>(&self, budget: &mut Budget, work: impl FnOnce(&mut Budget) -> T) -> (T, u64) {
        let allowed = self.max_steps.unwrap_or(u64::MAX);
        budget.lend(allowed, |loan| {
            (work(loan), allowed - loan.steps_left().unwrap_or(allowed))
        })
    }

    pub fn counting_threads(&self) -> Result<Threads, ParameterError> {
        self.threads.map_or(Ok(Threads::all()), Threads::new)
    }

    /// `None` means one thread, on which runs repeat exactly.
    pub fn solving_threads(&self) -> Result<Option<Threads>, ParameterError> {
        let several = self.threads.filter(|&count| count != 1);
        several.map(Threads::new).transpose()
    }
}

/// The flag that Ctrl-C and SIGTERM set, from the first call on.
pub fn interrupt() -> &'static Cancel {
    static INTERRUPT: LazyLock<Cancel> = LazyLock::new(|| {
        let flag = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            if let Err(error) = signal_hook::flag::register(signal, Arc::clone(&flag)) {
                crate::note(format_args!(
                    "warning: cannot catch signal {signal}: {error}"
                ));
            }
        }
        flag.into()
    });
    &INTERRUPT
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}

pub fn parse_square(text: &str) -> Result<(u32, u32), String> {
    let number = |part: &str| part.trim().parse().ok();
    text.trim_matches(['(', ')', '[', ']', ' '])
        .split_once(',')
        .and_then(|(row, column)| number(row).zip(number(column)))
        .ok_or_else(|| "expected row,column counted from 0, such as 0,3".into())
}
