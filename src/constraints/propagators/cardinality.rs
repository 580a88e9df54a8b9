//! How many variables have each of some values.
//!
//! A count lies between the variables that have its value and those that may, and at either end it
//! decides them. That is domain consistency for one value, and takes O(n) for each. A variable may
//! stand twice.

use super::prelude::*;

pub(crate) struct Cardinality {
    pub(crate) views: Box<[View]>,
    pub(crate) counts: Box<[(i64, Var)]>,
}

impl Cardinality {
    /// Prunes for one value, which `sure` of the variables have and `possible` of them may.
    #[inline(always)]
    pub(super) fn enforce(
        &self,
        domains: &mut Domains,
        (value, count): (i64, Var),
        sure: i64,
        possible: i64,
    ) -> Run {
        domains.set_bounds(count, sure, possible)?;
        if sure == possible {
            return Ok(Entailed);
        }
        let (min, max) = domains.bounds(count);
        if max == sure || min == possible {
            for view in &self.views {
                if !domains.is_fixed(view.var) && view.contains(domains, value) {
                    match max == sure {
                        true => view.remove(domains, value)?,
                        false => view.set_bounds(domains, value, value)?,
                    }
                }
            }
        }
        Ok(Again)
    }

    /// Explains why too many variables have `value`, or too few can.
    fn miscounts(&self, reason: &mut Reason<'_>, (value, count): (i64, Var)) -> bool {
        let (past, outset) = (reason.past, reason.past.outset());
        let has = |view: &&View| view.value(&past) == Some(value);
        let lacks = |view: &&View| !view.contains(&past, value);
        let is_free = |view: &&View| match has(view) {
            true => view.value(&outset).is_some(),
            false => !view.contains(&outset, value),
        };
        // The first `needed` of the views that pass `test`, with those that need no reason first.
        let some = |test: &dyn Fn(&&View) -> bool, needed: i64| -> Vec<View> {
            let passing = || self.views.iter().filter(test);
            let free = passing().filter(is_free).count();
            let others = passing().filter(|view| !is_free(view)).copied();
            others
                .take((needed.max(0) as usize).saturating_sub(free))
                .collect()
        };
        let ((min, max), total) = (past.bounds(count), self.views.len() as i64);
        reason.work += 3 * self.views.len() as u64;
        let sure = self.views.iter().filter(has).count() as i64;
        if sure > max {
            let limit = (sure - 1).min(outset.bounds(count).1);
            reason.at_most(count, limit);
            for view in some(&has, limit + 1) {
                reason.equals(view.var, value - view.offset);
            }
            return true;
        }
        let possible = total - self.views.iter().filter(lacks).count() as i64;
        if possible < min {
            let limit = (possible + 1).max(outset.bounds(count).0);
            reason.at_least(count, limit);
            for view in some(&lacks, total - limit + 1) {
                reason.differs(view.var, value - view.offset);
            }
        }
        possible < min
    }
}

impl Propagator for Cardinality {
    fn watches(&self, watch: Watch<'_>) {
        self.views
            .iter()
            .for_each(|view| watch(view.var, Wake::Any));
        self.counts
            .iter()
            .for_each(|count| watch(count.1, Wake::Bounds));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let mut standing = Entailed;
        for (cell, &(value, count)) in self.counts.iter().enumerate() {
            // The cell is set once every variable is decided about this value.
            if domains.cell(cell) == 1 {
                continue;
            }
            domains.charge(self.views.len());
            let (mut sure, mut possible) = (0, 0);
            for view in &self.views {
                let may = view.contains(domains, value);
                possible += i64::from(may);
                sure += i64::from(may & domains.is_fixed(view.var));
            }
            match self.enforce(domains, (value, count), sure, possible)? {
                Entailed => domains.set_cell(cell, 1),
                _ => standing = Again,
            }
        }
        Ok(standing)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let subject = reason.subject;
        let own = self.views.iter().find(|view| view.var == subject);
        let own = own.and_then(|view| view.value(&reason.past));
        // The count that was changed, or that of the value which was removed, is nearly always it.
        let is_likely = |&(value, count): &(i64, Var)| count == subject || own == Some(value);
        let counts = self.counts.iter().copied();
        let mut counts =
            (counts.clone().filter(is_likely)).chain(counts.filter(|one| !is_likely(one)));
        counts.any(|count| self.miscounts(reason, count))
    }

    fn effort(&self) -> Effort {
        if self.counts.len() > 1 {
            Effort::Heavy
        } else {
            Effort::Linear
        }
    }

    fn cells(&self) -> usize {
        self.counts.len()
    }
}
