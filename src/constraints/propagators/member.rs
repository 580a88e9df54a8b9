//! A literal that says whether a variable has one of a set of values.
//!
//! Domain consistency, in a pass over the runs of the set.

use super::prelude::*;
use crate::constraints::Set;

pub(crate) struct Member {
    var: Var,
    inside: Set,
    outside: Set,
    truth: Literal,
}

impl Member {
    pub(crate) fn new(var: Var, inside: Set, truth: Literal) -> Self {
        let outside = inside.complement();
        Self {
            var,
            inside,
            outside,
            truth,
        }
    }

    fn meets(&self, domains: &Domains, set: &Set) -> bool {
        let mut runs = set.runs().iter();
        runs.any(|run| (domains.next_value(self.var, run.0)).is_some_and(|value| value <= run.1))
    }
}

impl Propagator for Member {
    fn watches(&self, watch: Watch<'_>) {
        watch(self.var, Wake::Any);
        watch(self.truth.var, Wake::Fixed);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        match self.truth.truth(domains) {
            Some(true) => domains.restrict(self.var, &self.inside)?,
            Some(false) => domains.restrict(self.var, &self.outside)?,
            None if !self.meets(domains, &self.inside) => self.truth.set(domains, false)?,
            None if !self.meets(domains, &self.outside) => self.truth.set(domains, true)?,
            None => return Ok(Fixpoint),
        }
        Ok(Entailed)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let Some(truth) = reason.truth(self.truth) else {
            return false;
        };
        let set = if truth { &self.inside } else { &self.outside };
        let has = |&(first, last): &(i64, i64)| {
            (reason.past.next_value(self.var, first)).is_some_and(|value| value <= last)
        };
        let fails = !set.runs().iter().any(has);
        if fails {
            (set.runs().iter()).for_each(|&(first, last)| reason.lacks(self.var, first, last));
        }
        fails
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}
