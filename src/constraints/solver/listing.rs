//! Finding any solution, and then each of the others once.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;

use super::Solver;
use super::board::Board;
use super::crew::Crew;
use crate::constraints::BuiltModel;
use crate::constraints::engine::Fact;
use crate::{Budget, Outcome};

/// It remembers this many solutions, or this many values in all.
const MOST_SOLUTIONS: usize = 1 << 10;
const MOST_VALUES: usize = 1 << 22;

/// Several ways can find the same solution, so it remembers those that it has seen. When its memory is
/// full, it leaves the rest to one walk of one tree, which repeats none.
pub(super) struct Listing {
    pub(super) crew: Crew,
    /// How many of the variables are the user's.
    declared: usize,
    seen: BTreeSet<Vec<i64>>,
    waiting: VecDeque<Vec<i64>>,
    pub(super) has_found: bool,
}

impl Listing {
    pub(super) fn new(solver: &Solver, model: &BuiltModel) -> Self {
        Self {
            crew: Crew::new(solver, model, false),
            declared: model.0.declared,
            seen: BTreeSet::new(),
            waiting: VecDeque::new(),
            has_found: false,
        }
    }

    /// Begins anew, with the solutions in which `premises` hold.
    pub(super) fn ask(&mut self, premises: Vec<Fact>) {
        self.crew.ask(Board::new(None, premises));
        let only_walks = self.crew.has_one_way();
        self.crew.post(|board| board.only_walks = only_walks);
        (self.seen, self.waiting, self.has_found) = Default::default();
    }

    /// Notes a solution that the user has had already. `values` holds those of the user's variables first.
    pub(super) fn pass_over(&mut self, mut values: Vec<i64>) {
        values.truncate(self.declared);
        self.seen.insert(values);
        self.has_found = true;
    }

    /// Searches on until a new solution is waiting.
    pub(super) fn look(&mut self, budget: &mut Budget) -> Outcome<()> {
        while self.waiting.is_empty() {
            if self.crew.core.is_some() {
                return Outcome::Exhausted;
            } else if let Err(stop) = self.crew.advance(budget) {
                return Outcome::Stopped(stop);
            }
            let remembers = !self.crew.board().only_walks;
            for mut values in self.crew.finds.drain(..) {
                values.truncate(self.declared);
                if !self.seen.contains(&values) {
                    self.seen.extend(remembers.then(|| values.clone()));
                    self.waiting.push_back(values);
                }
            }
            if self.seen.len() >= MOST_SOLUTIONS || self.seen.len() * self.declared >= MOST_VALUES {
                self.crew.post(|board| board.only_walks = true);
            }
        }
        self.has_found = true;
        Outcome::Found(())
    }

    /// The values of the user's variables in the next solution.
    pub(super) fn next(&mut self, budget: &mut Budget) -> Outcome<Vec<i64>> {
        self.look(budget)
            .map(|()| self.waiting.pop_front().unwrap_or_default())
    }
}
