//! Running a race in rounds, so that its result does not depend on timing.
//!
//! The result is that of giving each racer its turn in order. The threads only take later turns
//! early, and a turn that an earlier racer's win makes needless is cancelled and never counted.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use crate::{Best, Budget, Cancel, Outcome, Search, Stats, Stop, Threads};

/// Rounds start short, for easy problems, and double until waiting for each other costs little.
const FIRST_ROUND: u64 = 1 << 8;
const LONGEST_ROUND: u64 = 1 << 16;

type BoxedSearch<'p, S> = Box<dyn Search<Solution = S> + Send + 'p>;

/// A [`Portfolio`](super::Portfolio) race under way.
#[must_use]
pub struct PortfolioRun<'p, S> {
    racers: Vec<Racer<'p, S>>,
    threads: Threads,
    round: u64,
    /// The winner's place in the portfolio. It is then the only racer left.
    winner: Option<usize>,
    /// The work of those that lost.
    lost: Stats,
}

struct Racer<'p, S> {
    search: BoxedSearch<'p, S>,
    weight: u64,
    /// Steps left in its turn.
    turn: u64,
    /// Its statistics as far as they count: up to its last turn that all before it have finished.
    counted: Stats,
    /// How it ended, if it has.
    end: Option<Outcome<S>>,
}

impl<S> Racer<'_, S> {
    fn has_answer(&self) -> bool {
        matches!(self.end, Some(Outcome::Found(_) | Outcome::Exhausted))
    }

    fn has_turn(&self) -> bool {
        self.end.is_none() && self.turn > 0
    }

    /// Runs within `loan`, which has a limit on its steps, and leaves in it what is not used.
    fn run(&mut self, loan: &mut Budget) {
        let steps = loan.steps_left().unwrap_or(0);
        match self.search.resume(loan) {
            // Charged in full, so that the race moves on even if a strategy left some steps over.
            Outcome::Stopped(Stop::Steps) => loan.spend(steps),
            Outcome::Stopped(Stop::Deadline | Stop::Cancelled) if loan.check().is_err() => {}
            // It proved something narrower than "no solution", such as "none below my bound".
            Outcome::Exhausted
                if self
                    .search
                    .count(&mut Budget::unlimited())
                    .exact()
                    .is_none() =>
            {
                self.end = Some(Outcome::Stopped(Stop::Incomplete));
            }
            end => self.end = Some(end),
        }
        self.turn -= steps.saturating_sub(loan.steps_left().unwrap_or(0));
    }
}

impl<'p, S> PortfolioRun<'p, S> {
    pub(super) fn new(
        searches: impl Iterator<Item = (BoxedSearch<'p, S>, u32)>,
        threads: Threads,
    ) -> Self {
        let racers = searches.map(|(search, weight)| Racer {
            search,
            weight: weight.into(),
            turn: 0,
            counted: Stats::default(),
            end: None,
        });
        Self {
            racers: racers.collect(),
            threads,
            round: FIRST_ROUND,
            winner: None,
            lost: Stats::default(),
        }
    }

    /// Which strategy won, counted from 0 in the order they were added.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }

    /// Counts the turns that are in order, and returns the winner's answer if there is one.
    fn settle(&mut self) -> Option<Outcome<S>> {
        let place = self.racers.iter_mut().position(|racer| {
            racer.counted = racer.search.stats();
            racer.has_turn() || racer.has_answer()
        })?;
        if !self.racers[place].has_answer() {
            return None;
        }
        self.crown(place)
    }

    fn crown(&mut self, place: usize) -> Option<Outcome<S>> {
        let mut winner = self.racers.remove(place);
        winner.counted = winner.search.stats();
        self.lost = self.stats_so_far();
        let answer = winner.end.take();
        (self.racers, self.winner) = (alloc::vec![winner], Some(place));
        answer
    }

    fn stats_so_far(&self) -> Stats {
        let mut total = self.lost;
        for racer in &self.racers {
            total.steps += racer.counted.steps;
            total.restarts += racer.counted.restarts;
        }
        total
    }
}

impl<S: Send> PortfolioRun<'_, S> {
    /// Runs the turns that are due, as far as the budget goes.
    fn take_turns(&mut self, budget: &mut Budget) {
        let racers = self.racers.iter_mut();
        let due = racers.take_while(|racer| !racer.has_answer());
        let (mut turns, mut cancels) = (Vec::new(), Vec::new());
        let mut unlent = budget.steps_left().unwrap_or(u64::MAX);
        for racer in due.filter(|racer| racer.has_turn()) {
            let (steps, cancel) = (racer.turn.min(unlent), Cancel::new());
            if steps > 0 {
                let loan = budget.clone().with_steps(steps).with_cancel(&cancel);
                turns.push((racer, loan, steps));
                cancels.push(cancel);
                unlent -= steps;
            }
        }
        self.threads.scope(|scope| {
            for (place, (racer, loan, _)) in turns.iter_mut().enumerate() {
                let cancels = &cancels;
                scope.spawn(move |_| {
                    // Everyone is cancelled unless this turn ends without a panic.
                    let mut losers = CancelOnDrop(cancels);
                    racer.run(loan);
                    let first_loser = if racer.has_answer() {
                        place + 1
                    } else {
                        cancels.len()
                    };
                    losers.0 = &cancels[first_loser..];
                });
            }
        });
        for (racer, loan, steps) in turns {
            budget.spend(steps.saturating_sub(loan.steps_left().unwrap_or(0)));
            if racer.has_answer() {
                break;
            }
        }
    }
}

struct CancelOnDrop<'a>(&'a [Cancel]);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(Cancel::cancel);
    }
}

impl<S: Send> Search for PortfolioRun<'_, S> {
    type Solution = S;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<S> {
        if let (Some(_), [winner]) = (self.winner, &mut self.racers[..]) {
            let outcome = winner.search.resume(budget);
            winner.counted = winner.search.stats();
            return outcome;
        }
        loop {
            if self.racers.iter().all(|racer| racer.end.is_some()) {
                return Outcome::Stopped(Stop::Incomplete);
            }
            if let Err(stop) = budget.check() {
                // Out of time, an answer in hand is worth more than the order of turns.
                let answered = self.racers.iter().position(Racer::has_answer);
                let early = answered.filter(|_| stop != Stop::Steps);
                return early
                    .and_then(|place| self.crown(place))
                    .unwrap_or(Outcome::Stopped(stop));
            }
            if !self.racers.iter().any(Racer::has_turn) {
                for racer in &mut self.racers {
                    racer.turn = self.round * racer.weight;
                }
                self.round = LONGEST_ROUND.min(self.round * 2);
            }
            self.take_turns(budget);
            if let Some(answer) = self.settle() {
                return answer;
            }
        }
    }

    fn stats(&self) -> Stats {
        let mut total = self.stats_so_far();
        if let (Some(_), [winner]) = (self.winner, &self.racers[..]) {
            total.solutions = winner.counted.solutions;
        }
        total
    }

    /// The first racer's unproved solution, or else the assignment with the fewest conflicts.
    fn best(&self) -> Option<Best<S>> {
        let bests = self.racers.iter().filter_map(|racer| racer.search.best());
        bests.min_by_key(|best| match best {
            Best::Solution(_) => None,
            Best::Assignment { conflicts, .. } => Some(*conflicts),
        })
    }

    fn lists_each_once(&self) -> bool {
        (self.racers.iter()).all(|racer| racer.search.lists_each_once())
    }
}

impl<S> fmt::Debug for PortfolioRun<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PortfolioRun")
            .field("racers", &self.racers.len())
            .field("winner", &self.winner)
            .finish_non_exhaustive()
    }
}
