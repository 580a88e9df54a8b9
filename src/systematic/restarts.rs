//! Backtracking that gives up early and tries another order.

use crate::error::at_least_one;
use crate::model::{Shuffled, Window};
use crate::strategy::strategy_from_run;
use crate::walk::{Visit, Walk};
use crate::{Budget, Outcome, ParameterError, Search, Stats, Stop, Tree};

/// Backtracking in a seeded order of moves, begun again in a new order after a number of steps that
/// grows (Gomes, Selman and Kautz 1998).
///
/// Pick it when a bad early move can cost more than many fresh starts. It says `Exhausted` only if
/// one attempt covered the whole tree. The attempt that finds a solution is never cut off, so going
/// on lists each solution once.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// // In column order this takes 56 million steps.
/// let mut budget = Budget::steps(100_000);
/// assert!(Restarts::new().solve_within(&Queens::new(30)?, &mut budget).found().is_some());
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Restarts {
    /// `None` stands for the default, which does not count the steps of the present path.
    cutoffs: Option<Cutoffs>,
    seed: u64,
    window: Window,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cutoffs {
    /// Knuth's pair of counters, of which `term` runs through Luby's sequence.
    Luby {
        unit: u64,
        index: u64,
        term: u64,
    },
    Geometric {
        next: f64,
        factor: f64,
    },
}

impl Cutoffs {
    fn next(&mut self) -> u64 {
        match self {
            Self::Luby { unit, index, term } => {
                let cutoff = unit.saturating_mul(*term);
                (*index, *term) = if 1 << index.trailing_zeros() == *term {
                    (*index + 1, 1)
                } else {
                    (*index, *term * 2)
                };
                cutoff
            }
            Self::Geometric { next, factor } => core::mem::replace(next, *next * *factor) as u64,
        }
    }

    fn luby(unit: u64) -> Self {
        let (index, term) = (1, 1);
        Self::Luby { unit, index, term }
    }
}

impl Restarts {
    /// Luby's cutoffs with a unit of 1,024 steps, and seed 0. The steps on the path to the present
    /// node do not count, so a deep model is not cut off until it has met dead ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts off after `unit` steps times 1, 1, 2, 1, 1, 2, 4, and so on. This sequence is never far from
    /// the best fixed cutoff (Luby, Sinclair and Zuckerman 1993). A few times the tree's depth makes a good unit.
    ///
    /// # Errors
    ///
    /// If `unit` is 0.
    pub fn with_luby(self, unit: u64) -> Result<Self, ParameterError> {
        let cutoffs = Some(Cutoffs::luby(at_least_one("the first cutoff", unit)?));
        Ok(Self { cutoffs, ..self })
    }

    /// Cuts off after `first` steps, and after `factor` times as many in each later attempt. With a
    /// factor of 1 it may never cover the tree.
    ///
    /// # Errors
    ///
    /// If `first` is 0, or `factor` is below 1 or not finite.
    pub fn with_geometric(self, first: u64, factor: f64) -> Result<Self, ParameterError> {
        if !(factor >= 1.0 && factor.is_finite()) {
            let expected = "a finite number of at least 1";
            return Err(ParameterError::new("the cutoffs' factor", factor, expected));
        }
        let next = at_least_one("the first cutoff", first)? as f64;
        let cutoffs = Some(Cutoffs::Geometric { next, factor });
        Ok(Self { cutoffs, ..self })
    }

    /// The seed from which every attempt's order follows.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// As [`Shuffled::with_window`]. Use a small one where the problem's own order is good.
    ///
    /// # Errors
    ///
    /// If `moves` is 0 or above 2²⁰.
    pub fn with_window(self, moves: usize) -> Result<Self, ParameterError> {
        let window = Window::new(moves)?;
        Ok(Self { window, ..self })
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree>(&self, problem: P) -> RestartsRun<P> {
        let mut cutoffs = self.cutoffs.unwrap_or(Cutoffs::luby(1024));
        let cut_at = cutoffs.next();
        RestartsRun {
            walk: Walk::new(Shuffled::new(problem, self.seed, self.window)),
            cut_at,
            check_at: cut_at,
            cutoffs,
            spares_path: self.cutoffs.is_none(),
            stats: Stats::default(),
        }
    }
}

strategy_from_run!([P] Restarts, where [P: Tree]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send]);

/// A [`Restarts`] search under way.
#[derive(Debug)]
#[must_use]
pub struct RestartsRun<P: Tree> {
    walk: Walk<Shuffled<P>>,
    cutoffs: Cutoffs,
    /// The walk's count of steps at which this attempt ends, plus its depth if it `spares_path`.
    cut_at: u64,
    spares_path: bool,
    /// The count at which it next looks whether the attempt has ended.
    check_at: u64,
    stats: Stats,
}

impl<P: Tree> RestartsRun<P> {
    /// The state at the node where the search stands, for drawing it between calls.
    pub fn state(&self) -> &P::State {
        self.walk.state()
    }
}

impl<P: Tree> Search for RestartsRun<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        loop {
            if self.walk.steps() == self.check_at {
                let spared = if self.spares_path {
                    self.walk.depth() as u64
                } else {
                    0
                };
                if self.cut_at.saturating_add(spared) <= self.check_at {
                    self.walk.restart_with(Shuffled::reshuffle);
                    self.cut_at = self.check_at.saturating_add(self.cutoffs.next());
                    self.stats.restarts += 1;
                    self.check_at = self.cut_at;
                } else {
                    self.check_at = self.cut_at.saturating_add(spared);
                }
            }
            let outcome = budget.lend(self.check_at - self.walk.steps(), |attempt| {
                self.walk.run(attempt, Visit::pause_if_solved)
            });
            if outcome != Outcome::Stopped(Stop::Steps) || budget.steps_left() == Some(0) {
                return outcome.map(|()| {
                    self.check_at = u64::MAX;
                    self.walk.report(&mut self.stats)
                });
            }
        }
    }

    fn stats(&self) -> Stats {
        self.walk.stats(self.stats)
    }

    fn lists_each_once(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cutoffs_follow_their_sequences() {
        let mut luby = Cutoffs::luby(1);
        let expected = [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1];
        assert_eq!(expected.map(|_| luby.next()), expected);

        let mut geometric = Restarts::new()
            .with_geometric(2, 1.5)
            .unwrap()
            .cutoffs
            .unwrap();
        let expected = [2, 3, 4, 6, 10];
        assert_eq!(expected.map(|_| geometric.next()), expected);
    }
}
