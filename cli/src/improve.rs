//! Improving a `Neighborhood` as the flags ask: a seed for each thread, under a progress bar.

use std::time::Instant;

use backtrail::local::{AutoAnnealing, LateAcceptance, NeighborhoodRun};
use backtrail::{Interleave, Neighborhood, Score, prelude::*};

use crate::progress_bar::CostBar;
use crate::{Flags, Result};

/// The steps of each seed between two looks at the best cost.
const TURN: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Method {
    Annealing,
    LateAcceptance,
}

#[derive(Clone, Debug, clap::Args)]
pub struct Improve {
    /// How to choose among the changes
    #[arg(long, value_enum, default_value = "annealing")]
    strategy: Method,
    /// End as soon as a solution costs no more than this
    #[arg(long, value_name = "COST")]
    good_enough: Option<f64>,
}

/// The best candidate of all seeds, which may break hard rules.
pub struct Improved<C> {
    pub candidate: C,
    pub score: Score<i64>,
    pub steps: u64,
    pub stop: Stop,
}

impl Improve {
    /// Searches until `budget` ends, or if the flags set no limit, for `usual_steps` a thread.
    /// The model's costs are `scale` times those that the user sees.
    pub fn run<P>(
        &self,
        problem: &P,
        scale: f64,
        flags: &Flags,
        mut budget: Budget,
        usual_steps: u64,
    ) -> Result<Improved<P::Candidate>>
    where
        P: Neighborhood<Soft = i64, Candidate: Send, Solution: Send> + Sync,
    {
        let threads = Threads::new(flags.threads.unwrap_or(1))?;
        let seeds = threads.count() as u64;
        if flags.max_steps.is_none() && flags.timeout.is_none() {
            budget = budget.with_steps(usual_steps * seeds);
        }
        let (started, all_steps) = (Instant::now(), budget.steps_left());

        let mut first = self.start(problem, scale, flags.seed);
        // This takes no step, but makes a candidate to show however soon the budget ends.
        let _ = first.optimize(&mut Budget::unlimited().with_steps(0));
        let others =
            (1..seeds).map(|place| self.start(problem, scale, flags.seed.wrapping_add(place)));
        let race = Interleave::new().with_turns(TURN, TURN)?.with(first);
        let mut race = others.fold(race, Interleave::with).on(threads);

        let bar = CostBar::new();
        loop {
            let stop = budget.lend(TURN * seeds, |loan| race.optimize(loan).stop());
            let bests = race.searches().filter_map(NeighborhoodRun::best_candidate);
            let (candidate, score) = bests.min_by_key(|best| best.1).expect("one has begun");
            let steps = race.stats().steps;
            if let Some(stop) = stop
                .filter(|&stop| stop != Stop::Steps)
                .or(budget.check().err())
            {
                return Ok(Improved {
                    candidate: candidate.clone(),
                    score,
                    steps,
                    stop,
                });
            }
            let by_steps = all_steps.map_or(0.0, |all| steps as f64 / all as f64);
            let by_time =
                (flags.timeout).map_or(0.0, |all| started.elapsed().div_duration_f64(all));
            bar.show(by_steps.max(by_time), score, scale);
        }
    }

    fn start<'p, P: Neighborhood<Soft = i64>>(
        &self,
        problem: &'p P,
        scale: f64,
        seed: u64,
    ) -> NeighborhoodRun<&'p P> {
        let run = match self.strategy {
            Method::Annealing => AutoAnnealing::new().with_seed(seed).run(problem),
            Method::LateAcceptance => LateAcceptance::new().with_seed(seed).run(problem),
        };
        match self.good_enough {
            Some(cost) => run.with_good_enough((cost * scale).floor() as i64),
            None => run,
        }
    }
}
