//! How many of hundreds of variables have one value.
//!
//! It prunes just as [`Cardinality`] does, in O(1) for each variable that has changed.

use super::Cardinality;
use super::prelude::*;
use crate::constraints::engine::{MOST_UNTRACKED, Tracker, Wiring};

// The cells: how many of the variables have the value, how many have lost it, and for each whether it
// is counted among those.
const SURE: usize = 0;
const LOST: usize = 1;
const IS_COUNTED: usize = 2;

struct LongCount {
    /// It has one count.
    rule: Cardinality,
    tracker: Tracker,
}

/// Adds the propagator that suits the size of `rule`.
pub(crate) fn add_cardinality(wiring: &mut Wiring, domains: &mut Domains, rule: Cardinality) {
    if rule.counts.len() != 1 || rule.views.len() <= MOST_UNTRACKED {
        return wiring.add(Box::new(rule), domains);
    }
    let vars = rule.views.iter().map(|view| view.var);
    let tracker = wiring.track(domains, IS_COUNTED + vars.len(), vars);
    wiring.add(Box::new(LongCount { rule, tracker }), domains);
    wiring.mark_incremental();
}

impl Propagator for LongCount {
    fn watches(&self, watch: Watch<'_>) {
        self.rule.watches(watch);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let (views, count @ (value, _)) = (&self.rule.views, self.rule.counts[0]);
        self.tracker.drain(domains, |domains, place| {
            let (may, is_fixed) = (
                views[place].contains(domains, value),
                domains.is_fixed(views[place].var),
            );
            if (is_fixed || !may) && domains.cell(IS_COUNTED + place) == 0 {
                let total = if may { SURE } else { LOST };
                domains.set_cell(total, domains.cell(total) + 1);
                domains.set_cell(IS_COUNTED + place, 1);
            }
        });
        let [sure, lost] = domains.cells().map(|total| total as i64);
        self.rule
            .enforce(domains, count, sure, views.len() as i64 - lost)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.rule.explain(reason)
    }

    fn cells(&self) -> usize {
        self.tracker.end()
    }
}
