//! Dealing out turns in rounds, so that a race's result depends neither on timing nor on slices.
//!
//! The result is always that of giving each search its turn in order. Threads may take later turns
//! early, but a turn that an earlier search's answer makes needless is never counted.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::{Best, Budget, Count, Optimization, Outcome, Rank, Search, Stats, Stop};

pub(super) struct Rounds<S: Search> {
    entrants: Vec<Entrant<S>>,
    /// The steps of a turn in the next round.
    pub(super) turn: u64,
    pub(super) longest_turn: u64,
    /// The winner's place among the searches. It is then the only entrant left.
    pub(super) winner: Option<usize>,
    /// The work of the searches that lost.
    lost: Stats,
    /// How many times the race has reported a cheaper solution.
    improvements: u128,
    /// Finds the best of the searches: by rank, or by cost once they are known to be optimizers.
    best: fn(&Self) -> Option<Ranked<'_, S::Solution>>,
}

type Ranked<'a, T> = (Best<T>, Option<Rank<'a>>);

struct Entrant<S: Search> {
    search: S,
    weight: u64,
    /// The steps that are left of its turn in this round.
    turn: u64,
    /// Its statistics after its last turn that counts.
    counted: Stats,
    /// Its solution or proof, or why it gave up.
    end: Option<Outcome<S::Solution>>,
    /// When optimizing: its best solution, if it found that since the race last looked.
    improvement: Option<S::Solution>,
    /// When optimizing: whether it has proved that nothing is cheaper than its cost to beat.
    has_proof: bool,
}

/// One search's turn, or as much of it as the budget allows.
pub(super) struct Turn<'a, S: Search> {
    entrant: &'a mut Entrant<S>,
    pub(super) loan: Budget,
    lent: u64,
    work: Work<S>,
}

/// What an entrant does in a turn. An error is why it stopped.
type Work<S> = fn(&mut Entrant<S>, &mut Budget) -> Result<(), Stop>;

impl<S: Search> Turn<'_, S> {
    /// Takes the turn, and says whether the search now has an answer.
    pub(super) fn take(&mut self) -> bool {
        match (self.work)(self.entrant, &mut self.loan) {
            Ok(()) => {}
            // Charged in full, so that the race moves on even if a search left some steps over.
            Err(Stop::Steps) => self.loan.spend(self.lent),
            Err(Stop::Deadline | Stop::Cancelled) if self.loan.check().is_err() => {}
            Err(stop) => self.entrant.end = Some(Outcome::Stopped(stop)),
        }
        self.entrant.turn = self.entrant.turn.saturating_sub(self.used());
        self.entrant.has_answer()
    }

    fn used(&self) -> u64 {
        self.lent
            .saturating_sub(self.loan.steps_left().unwrap_or(0))
    }
}

impl<S: Search> Entrant<S> {
    fn has_answer(&self) -> bool {
        matches!(self.end, Some(Outcome::Found(_) | Outcome::Exhausted))
    }

    fn has_turn(&self) -> bool {
        self.end.is_none() && self.turn > 0
    }

    fn solve(&mut self, loan: &mut Budget) -> Result<(), Stop> {
        self.end = Some(match self.search.resume(loan).into_result()? {
            // The optimum of a part would pass for that of the whole.
            Some(_) if self.search.is_partial() && !self.search.lists_each_once() => {
                return Err(Stop::Incomplete);
            }
            Some(solution) => Outcome::Found(solution),
            None if self.search.exhaustion_proves_none() => Outcome::Exhausted,
            None => return Err(Stop::Incomplete),
        });
        Ok(())
    }
}

impl<S: Search> Rounds<S> {
    pub(super) fn new(turn: u64, longest_turn: u64) -> Self {
        Self {
            entrants: Vec::new(),
            turn,
            longest_turn,
            winner: None,
            lost: Stats::default(),
            improvements: 0,
            best: Self::best_by_rank,
        }
    }

    pub(super) fn add(&mut self, search: S, weight: u32) {
        self.entrants.push(Entrant {
            counted: search.stats(),
            search,
            weight: weight.into(),
            turn: 0,
            end: None,
            improvement: None,
            has_proof: false,
        });
    }

    pub(super) fn searches(&self) -> impl Iterator<Item = &S> {
        self.entrants.iter().map(|entrant| &entrant.search)
    }

    pub(super) fn stats(&self) -> Stats {
        let mut total = self.lost;
        for entrant in &self.entrants {
            total.steps = total.steps.saturating_add(entrant.counted.steps);
            total.restarts += entrant.counted.restarts;
        }
        total.solutions = match (self.winner, self.entrants.first()) {
            (Some(_), Some(winner)) => winner.counted.solutions,
            _ => self.improvements,
        };
        total
    }

    pub(super) fn best(&self) -> Option<Ranked<'_, S::Solution>> {
        (self.best)(self)
    }

    /// The cheapest solution, or else the assignment with the fewest conflicts.
    fn best_by_rank(&self) -> Option<Ranked<'_, S::Solution>> {
        let kind = |best: &Best<_>| match best {
            Best::Solution(_) => (0, 0),
            Best::Assignment { conflicts, .. } => (1, *conflicts),
            Best::Uncounted(_) => (2, 0),
        };
        let bests = (self.searches()).filter_map(|search| Some((search.best()?, search.rank())));
        bests.min_by(|a, b| {
            let by_rank = (a.1.zip(b.1)).map_or(Ordering::Equal, |(a, b)| a.compare(b));
            kind(&a.0).cmp(&kind(&b.0)).then(by_rank)
        })
    }

    /// Races until there is a winner, and then has that count.
    pub(super) fn count_up_to(
        &mut self,
        limit: u128,
        budget: &mut Budget,
        take: impl Fn(&mut [Turn<'_, S>]),
    ) -> Count {
        let mut stop = Stop::Limit;
        if self.winner.is_none()
            && limit > 0
            && let Outcome::Stopped(why) = self.resume(budget, take)
        {
            stop = why;
        }
        let (Some(_), Some(winner)) = (self.winner, self.entrants.first_mut()) else {
            return Count::AtLeast(self.improvements.min(1), stop);
        };
        let count = winner.search.count_up_to(limit, budget);
        winner.counted = winner.search.stats();
        match count {
            Count::Exact(seen) if winner.search.is_partial() => {
                Count::AtLeast(seen, Stop::Incomplete)
            }
            count => count,
        }
    }

    /// Races for the first solution or proof. `take` takes a list of turns.
    pub(super) fn resume(
        &mut self,
        budget: &mut Budget,
        take: impl Fn(&mut [Turn<'_, S>]),
    ) -> Outcome<S::Solution> {
        if let (Some(_), Some(winner)) = (self.winner, self.entrants.first_mut()) {
            let outcome = winner.search.resume(budget);
            winner.counted = winner.search.stats();
            return match outcome {
                Outcome::Exhausted if winner.search.is_partial() => {
                    Outcome::Stopped(Stop::Incomplete)
                }
                outcome => outcome,
            };
        }
        loop {
            if self.entrants.iter().all(|entrant| entrant.end.is_some()) {
                return Outcome::Stopped(Stop::Incomplete);
            }
            if let Err(stop) = budget.check() {
                // Out of time, an answer that is there is worth more than the order of turns.
                let answered = self.entrants.iter().position(Entrant::has_answer);
                let early = answered.filter(|_| stop != Stop::Steps);
                return early.map_or(Outcome::Stopped(stop), |place| self.crown(place));
            }
            self.play(budget, Entrant::solve, &take);
            let first_due = self.entrants.iter_mut().position(|entrant| {
                entrant.counted = entrant.search.stats();
                entrant.has_turn() || entrant.has_answer()
            });
            if let Some(place) = first_due.filter(|&place| self.entrants[place].has_answer()) {
                return self.crown(place);
            }
        }
    }

    /// Drops all the entrants but one, and returns its answer.
    fn crown(&mut self, place: usize) -> Outcome<S::Solution> {
        let mut winner = self.entrants.remove(place);
        winner.counted = winner.search.stats();
        self.lost = self.stats();
        let answer = winner.end.take();
        (self.entrants, self.winner) = (alloc::vec![winner], Some(place));
        answer.unwrap_or(Outcome::Stopped(Stop::Incomplete))
    }

    fn is_between_rounds(&self) -> bool {
        !self.entrants.iter().any(Entrant::has_turn)
    }

    /// Takes the turns that are due, as far as the budget goes. It begins a round if none are.
    fn play(&mut self, budget: &mut Budget, work: Work<S>, take: impl Fn(&mut [Turn<'_, S>])) {
        if self.is_between_rounds() {
            for entrant in &mut self.entrants {
                entrant.turn = self.turn.saturating_mul(entrant.weight);
            }
            self.turn = self.longest_turn.min(self.turn.saturating_mul(2));
        }
        let (mut turns, mut unlent) = (Vec::new(), budget.steps_left());
        let entrants = self.entrants.iter_mut();
        for entrant in entrants.take_while(|entrant| !entrant.has_answer()) {
            let lent = entrant.turn.min(unlent.unwrap_or(u64::MAX));
            if entrant.has_turn() && lent > 0 {
                unlent = unlent.map(|steps| steps - lent);
                let loan = budget.clone().with_steps(lent);
                turns.push(Turn {
                    entrant,
                    loan,
                    lent,
                    work,
                });
            }
        }
        take(&mut turns);
        for turn in turns {
            budget.spend(turn.used());
            if turn.entrant.has_answer() {
                break;
            }
        }
    }
}

impl<S: Optimization> Entrant<S> {
    fn optimize(&mut self, loan: &mut Budget) -> Result<(), Stop> {
        let (improvement, stop) = self.search.last_improvement(loan);
        self.improvement = improvement.map(|(solution, _)| solution);
        let is_partial = self.search.is_partial().then_some(Stop::Incomplete);
        stop.or(is_partial).map_or(Ok(()), Err)?;
        // The rest of the turn is given up, not spent.
        (self.has_proof, self.turn) = (true, 0);
        Ok(())
    }
}

impl<S: Optimization> Rounds<S> {
    /// The first of the searches with the cheapest solution.
    pub(super) fn cheapest(&self) -> Option<&S> {
        let solved = self
            .searches()
            .filter(|search| search.best_cost().is_some());
        solved.min_by_key(|search| search.best_cost())
    }

    fn best_cost(&self) -> Option<S::Cost> {
        self.cheapest()?.best_cost().cloned()
    }

    fn best_by_cost(&self) -> Option<Ranked<'_, S::Solution>> {
        let Some(search) = self.cheapest() else {
            return self.best_by_rank();
        };
        Some((
            Best::Solution(search.best_so_far()?.0),
            search.best_cost().map(Rank::of),
        ))
    }

    /// The best cost, or the highest of the searches' bounds if all have one and that is lower.
    pub(super) fn to_beat(&self) -> Option<&S::Cost> {
        let bounds: Option<Vec<_>> = self.searches().map(S::to_beat).collect();
        let highest = bounds.and_then(|bounds| bounds.into_iter().max());
        highest
            .into_iter()
            .chain(self.cheapest().and_then(S::best_cost))
            .min()
    }

    pub(super) fn tighten(&mut self, cost: &S::Cost) {
        (self.entrants.iter_mut()).for_each(|entrant| entrant.search.tighten(cost));
    }

    /// Races for a cheaper solution than any search has. `take` takes a list of turns.
    pub(super) fn improve(
        &mut self,
        budget: &mut Budget,
        take: impl Fn(&mut [Turn<'_, S>]),
    ) -> Outcome<(S::Solution, S::Cost)> {
        self.best = Self::best_by_cost;
        let best = self.best_cost();
        for entrant in &mut self.entrants {
            // An answer to an earlier `resume` would keep the later searches from their turns.
            entrant
                .end
                .take_if(|end| !matches!(end, Outcome::Stopped(_)));
        }
        loop {
            if self.is_between_rounds() {
                if let Some(end) = self.conclude() {
                    return end;
                }
                // Costs are shared only here, so that the order within a round does not matter.
                if let Some(cost) = &best {
                    self.tighten(cost);
                }
            }
            if let Err(stop) = budget.check() {
                let end = (stop != Stop::Steps).then(|| self.conclude()).flatten();
                return end.unwrap_or(Outcome::Stopped(stop));
            }
            self.play(budget, Entrant::optimize, &take);
            let least = self.best_cost().filter(|_| self.best_cost() != best);
            let mut found = None;
            for entrant in &mut self.entrants {
                entrant.counted = entrant.search.stats();
                let is_least = least.is_some() && entrant.search.best_cost() == least.as_ref();
                found = found.or(entrant.improvement.take().filter(|_| is_least));
            }
            if let Some(improvement) = found.zip(least) {
                self.improvements += 1;
                return Outcome::Found(improvement);
            }
        }
    }

    /// How the race ends, if a search has proved that nothing is left to beat, or has a cost that is
    /// good enough, or if none can go on.
    fn conclude<T>(&mut self) -> Option<Outcome<T>> {
        let to_beat = self.to_beat();
        let proves = |entrant: &Entrant<S>| {
            let covers = |bound| to_beat.is_some_and(|to_beat| to_beat <= bound);
            entrant.has_proof && entrant.search.to_beat().is_none_or(covers)
        };
        let is_over = |entrant: &Entrant<S>| entrant.has_proof || entrant.end.is_some();
        if self.entrants.iter().any(proves) {
            return Some(Outcome::Exhausted);
        }
        // That is said once, as a search such as weighted A* can go on from there.
        let is_content = |end: &mut Outcome<_>| matches!(end, Outcome::Stopped(Stop::GoodEnough));
        let content = (self.entrants.iter_mut()).filter_map(|it| it.end.take_if(is_content));
        if content.count() > 0 {
            return Some(Outcome::Stopped(Stop::GoodEnough));
        }
        (self.entrants.iter().all(is_over)).then_some(Outcome::Stopped(Stop::Incomplete))
    }
}
