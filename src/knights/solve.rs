//! The best way we have to one tour.

use super::construct::construct;
use super::{Knights, Tour, Warnsdorff};
use crate::walk::{Visit, Walk};
use crate::{Budget, Outcome, Status};

impl Knights {
    /// One tour, the same on every run, or a proof that there is none.
    pub fn tour(&self, budget: &mut Budget) -> Outcome<Tour> {
        if self.obstacle().is_some() {
            return Outcome::Exhausted;
        }
        if self.is_plain() {
            return construct(self, &mut budget.meter()).map(Some).into();
        }
        let mut walk = Walk::new(Warnsdorff::new(self));
        let outcome = walk.run(budget, |node| match node.status {
            Status::Solved => Visit::Pause,
            _ => Visit::Descend,
        });
        outcome.map(|()| Tour::turned(self, walk.path()))
    }
}
