//! What the start of a real count has shown.

use std::time::Duration;

use backtrail::systematic::Estimate;
use backtrail::{Count, Stats};

use super::forecast::{Figure, Forecast};

/// A count is run in slices of time, whose spread gives the error of its rate of solutions.
pub struct Trial {
    /// What a checkpoint had done before.
    saved: Stats,
    setup: Duration,
    /// The steps and solutions of each slice that had any steps.
    slices: Vec<(f64, f64)>,
    solutions: u128,
    pub steps: u64,
    pub time: Duration,
    pub is_finished: bool,
}

impl Trial {
    pub fn new(saved: Stats, setup: Duration) -> Self {
        Self {
            saved,
            setup,
            slices: Vec::new(),
            solutions: 0,
            steps: 0,
            time: Duration::ZERO,
            is_finished: false,
        }
    }

    /// Slices grow, so that starting and stopping the threads is a small part of the time.
    pub fn next_slice(&self) -> Duration {
        (self.time / 8).max(Duration::from_millis(10))
    }

    /// Adds a slice, after which the count stood at `count`.
    pub fn add(&mut self, count: Count, steps: u64, time: Duration) {
        let solutions = count.so_far() - self.all_solutions();
        if steps > 0 {
            self.slices.push((steps as f64, solutions as f64));
        }
        self.solutions += solutions;
        self.steps += steps;
        self.time += time;
        self.is_finished = count.stop().is_none();
    }

    fn all_steps(&self) -> u64 {
        self.saved.steps + self.steps
    }

    fn all_solutions(&self) -> u128 {
        self.saved.solutions + self.solutions
    }

    pub fn has_spread(&self) -> bool {
        self.slices.len() >= 2
    }

    /// The forecast for a count of so many steps, of which the trial's are a random sample.
    pub fn as_sample_of(&self, steps: u64) -> Forecast {
        let left = (steps - self.all_steps()) as f64;
        self.forecast(
            self.solutions_after(left),
            Figure::Exact(steps.into()),
            left,
        )
    }

    /// The forecast for one of so many equal shards of a tree.
    pub fn as_start_of(&self, tree: &Estimate, shards: f64) -> Forecast {
        let (done, found) = (self.all_steps() as f64, self.all_solutions() as f64);
        let (steps, error) = (tree.steps() / shards, tree.steps_error() / shards);
        let count = match tree.solutions() / shards {
            0.0 => Figure::AtLeast(found),
            count => Figure::About(count.max(found), tree.solutions_error() / shards),
        };
        // A count that has outlasted its estimate still has some way to go.
        let left = (steps - done).max(error);
        self.forecast(count, Figure::About(steps.max(done), error), left)
    }

    /// The count after so many more steps.
    fn solutions_after(&self, left: f64) -> Figure {
        if self.solutions == 0 {
            return Figure::AtLeast(self.all_solutions() as f64);
        }
        let (steps, slices) = (self.steps as f64, self.slices.len() as f64);
        let rate = self.solutions as f64 / steps;
        let square = |(steps, solutions): &(f64, f64)| (solutions - rate * steps).powi(2);
        let squares: f64 = self.slices.iter().map(square).sum();
        let variance_of_step = squares / steps * slices / (slices - 1.0);
        // The rate may be off, and the steps that are left also vary about the true rate.
        let variance = variance_of_step * (left * left / steps + left);
        Figure::About(self.all_solutions() as f64 + rate * left, variance.sqrt())
    }

    /// The forecast for a count that the trial has finished.
    pub fn exact(&self) -> Forecast {
        let steps = Figure::Exact(self.all_steps().into());
        self.forecast(Figure::Exact(self.all_solutions()), steps, 0.0)
    }

    /// The forecast for a count that has so many steps left after the trial.
    fn forecast(&self, count: Figure, steps: Figure, left: f64) -> Forecast {
        let (seconds, tried) = (self.time.as_secs_f64(), self.steps.max(1) as f64);
        Forecast {
            count,
            steps,
            setup_seconds: self.setup.as_secs_f64(),
            seconds_per_step: seconds / tried,
            steps_to_go: tried + left,
            tried: (tried, self.solutions as f64),
            solutions_to_come: count.value() - self.all_solutions() as f64,
        }
    }
}
