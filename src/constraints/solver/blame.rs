//! Which assumptions are to blame when there is no solution.

use alloc::{string::String, vec::Vec};

use super::assumption::Assumption;
use super::listing::Listing;
use crate::constraints::Clash;
use crate::{Budget, Outcome, Stop};

/// The steps that each try gets in the first pass. Each later pass gives four times as many.
const FIRST_PATIENCE: u64 = 1 << 12;

/// Assumptions that cannot all hold, on the way to a set from which none can be dropped.
///
/// Each try does without one name. If that leaves no solution either, the new proof often needs
/// fewer names still (Marques-Silva and Lynce 2011).
pub(super) struct Blame {
    /// The places of the assumptions.
    suspects: Vec<usize>,
    /// The names that are still to be tried in this pass, and those whose try took too long.
    untried: Vec<String>,
    postponed: Vec<String>,
    patience: u64,
    /// The steps that the try under way has left, if there is one.
    steps_left: Option<u64>,
}

/// Those of the assumptions at `places` that share a name with one whose facts are in `core`.
fn named_by(assumptions: &[Assumption], places: &[usize], core: &[usize]) -> Vec<usize> {
    let owners = places
        .iter()
        .flat_map(|&place| assumptions[place].facts.iter().map(move |_| place));
    let owners = Vec::from_iter(owners);
    let names = alloc::collections::BTreeSet::from_iter(
        core.iter().map(|&fact| &assumptions[owners[fact]].name),
    );
    places
        .iter()
        .copied()
        .filter(|&place| names.contains(&assumptions[place].name))
        .collect()
}

impl Blame {
    /// `core` has the places, among the facts of all `assumptions`, of those that a proof needed.
    pub(super) fn new(assumptions: &[Assumption], core: &[usize]) -> Self {
        let mut blame = Self {
            suspects: named_by(assumptions, &Vec::from_iter(0..assumptions.len()), core),
            untried: Vec::new(),
            postponed: Vec::new(),
            patience: FIRST_PATIENCE,
            steps_left: None,
        };
        blame.untried = blame.names(assumptions);
        blame
    }

    fn names(&self, assumptions: &[Assumption]) -> Vec<String> {
        let mut seen = alloc::collections::BTreeSet::new();
        let names = self.suspects.iter().map(|&place| &assumptions[place].name);
        names.filter(|&name| seen.insert(name)).cloned().collect()
    }

    /// Drops names until none can be dropped, or the budget ends. It puts its tries to `listing`.
    pub(super) fn shrink(
        &mut self,
        assumptions: &[Assumption],
        listing: &mut Listing,
        budget: &mut Budget,
    ) -> Clash {
        let stop = self.try_each(assumptions, listing, budget).err();
        Clash::new(self.names(assumptions), stop)
    }

    fn try_each(
        &mut self,
        assumptions: &[Assumption],
        listing: &mut Listing,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        while let Some(name) = self.untried.last() {
            let others = self
                .suspects
                .iter()
                .copied()
                .filter(|&place| assumptions[place].name != *name);
            let others = Vec::from_iter(others);
            if others.len() < self.suspects.len() {
                let steps = self.steps_left.take().unwrap_or_else(|| {
                    let facts = others.iter().flat_map(|&place| &assumptions[place].facts);
                    listing.ask(facts.copied().collect());
                    self.patience
                });
                let before = listing.crew.stats().steps;
                let outcome = budget.lend(steps, |loan| listing.look(loan));
                let left = steps.saturating_sub(listing.crew.stats().steps - before);
                match (outcome, &listing.crew.core) {
                    (Outcome::Found(()), _) => {}
                    (_, Some(core)) => self.suspects = named_by(assumptions, &others, core),
                    (Outcome::Stopped(stop), _) if left > 0 => {
                        self.steps_left = Some(left);
                        return Err(stop);
                    }
                    // It waits for a later pass, so that it cannot use up the whole budget.
                    _ => self.postponed.push(name.clone()),
                }
            }
            self.untried.pop();
            if self.untried.is_empty() {
                self.untried.append(&mut self.postponed);
                self.patience = self.patience.saturating_mul(4);
            }
        }
        Ok(())
    }
}
