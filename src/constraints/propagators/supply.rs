//! The values that a `cardinality` rule is still short of have enough terms left between them.
//!
//! Counting one value at a time cannot see that 17 people are too few for 9 places of one kind and 9 of
//! another. If there are just enough, each must take one of those values. A run takes O(n) for each
//! value. Only the solver has this propagator. A variable may stand twice.

use super::prelude::*;

pub(crate) struct Supply {
    pub(crate) views: Box<[View]>,
    /// No value stands twice.
    pub(crate) counts: Box<[(i64, Var)]>,
}

impl Supply {
    /// Fills `short` with the counts that need more terms than are fixed to their values. It returns
    /// how many more terms can take those values than they need.
    fn surplus(&self, domains: &impl ReadDomains, short: &mut Vec<(i64, Var)>) -> i64 {
        let is_short = |&&(value, count): &&(i64, Var)| {
            let sure = self
                .views
                .iter()
                .filter(|view| view.value(domains) == Some(value));
            let least = domains.bounds(count).0;
            least > 0 && (sure.count() as i64) < least
        };
        short.clear();
        short.extend(self.counts.iter().filter(is_short));
        let takers = self
            .views
            .iter()
            .filter(|view| can_take(**view, domains, short));
        takers.count() as i64
            - short
                .iter()
                .map(|&(_, count)| domains.bounds(count).0)
                .sum::<i64>()
    }
}

fn can_take(view: View, domains: &impl ReadDomains, counts: &[(i64, Var)]) -> bool {
    counts
        .iter()
        .any(|&(value, _)| view.contains(domains, value))
}

impl Propagator for Supply {
    fn watches(&self, watch: Watch<'_>) {
        (self.views.iter()).for_each(|view| watch(view.var, Wake::Any));
        (self.counts.iter()).for_each(|count| watch(count.1, Wake::Min));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.charge(self.views.len() * self.counts.len());
        domains.with_scratch(|domains, short: &mut Vec<(i64, Var)>| {
            match self.surplus(domains, short) {
                ..0 => return Err(Conflict),
                1.. => return Ok(Fixpoint),
                0 => {}
            }
            for view in &self.views {
                if !domains.is_fixed(view.var)
                    && domains.is_small(view.var)
                    && can_take(*view, domains, short)
                {
                    domains.retain(view.var, |_, own| {
                        short.iter().any(|count| count.0 == own + view.offset)
                    })?;
                }
            }
            Ok(Again)
        })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let (past, mut short) = (reason.past, Vec::new());
        let surplus = self.surplus(&past, &mut short);
        reason.work += (2 * self.views.len() * self.counts.len()) as u64;
        for &(value, count) in &short {
            reason.at_least(count, reason.min(count));
            for view in self
                .views
                .iter()
                .filter(|view| !can_take(**view, &past, &short))
            {
                reason.differs(view.var, value - view.offset);
            }
        }
        surplus < 0
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }
}
