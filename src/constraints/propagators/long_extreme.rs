//! The greatest of hundreds of variables, or the least.
//!
//! It prunes just as [`Extreme`] does, in O(log n) for each variable that has changed. As there, the
//! code speaks of the greatest.

use core::ops::ControlFlow;

use super::Extreme;
use super::prelude::*;
use crate::constraints::engine::{MOST_UNTRACKED, Tracker, Wiring};

/// The cell with the greatest of the least values. The cells from 1 on are a binary tree, with the
/// children of cell `i` at `2i` and `2i + 1`. Each has the greatest value of any variable below it.
const LEAST: usize = 0;
const TOP: usize = 1;

struct LongExtreme<const GREATEST: bool> {
    rule: Extreme<GREATEST>,
    /// The cell of the first variable.
    first_leaf: usize,
    tracker: Tracker,
}

/// Adds the propagator that suits the size of `rule`.
pub(crate) fn add_extreme<const GREATEST: bool>(
    wiring: &mut Wiring,
    domains: &mut Domains,
    rule: Extreme<GREATEST>,
) {
    if rule.vars.len() <= MOST_UNTRACKED {
        return wiring.add(Box::new(rule), domains);
    }
    let first_leaf = rule.vars.len().next_power_of_two();
    let tracker = wiring.track(domains, 2 * first_leaf, rule.vars.iter().copied());
    wiring.add(
        Box::new(LongExtreme {
            rule,
            first_leaf,
            tracker,
        }),
        domains,
    );
    wiring.mark_incremental();
}

/// A value as a cell, which keeps the order, and starts below every value.
fn to_cell(value: i64) -> u64 {
    value.abs_diff(i64::MIN)
}

fn from_cell(cell: u64) -> i64 {
    i64::MIN.wrapping_add_unsigned(cell)
}

impl<const GREATEST: bool> LongExtreme<GREATEST> {
    fn refresh(&self, domains: &mut Domains, place: usize) {
        let (min, max) = Extreme::<GREATEST>::mirror(domains.bounds(self.rule.vars[place]));
        domains.set_cell(LEAST, domains.cell(LEAST).max(to_cell(min)));
        let (mut node, mut most) = (self.first_leaf + place, to_cell(max));
        while node >= TOP && domains.cell(node) != most {
            domains.set_cell(node, most);
            (node, most) = (node / 2, most.max(domains.cell(node ^ 1)));
        }
    }

    /// Calls `visit` with the place of each variable below `node` that can reach `value`, in order.
    fn reaching<B>(
        &self,
        domains: &mut Domains,
        node: usize,
        value: i64,
        visit: &mut impl FnMut(&mut Domains, usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if domains.cell(node) < to_cell(value) {
            return ControlFlow::Continue(());
        } else if node >= self.first_leaf {
            return visit(domains, node - self.first_leaf);
        }
        self.reaching(domains, 2 * node, value, visit)?;
        self.reaching(domains, 2 * node + 1, value, visit)
    }
}

impl<const GREATEST: bool> Propagator for LongExtreme<GREATEST> {
    fn watches(&self, watch: Watch<'_>) {
        self.rule.watches(watch);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let (Extreme { vars, result }, confine) = (&self.rule, Extreme::<GREATEST>::confine);
        self.tracker
            .drain(domains, |domains, place| self.refresh(domains, place));
        let (low, high) = Extreme::<GREATEST>::mirror(domains.bounds(*result));
        let lowered = self.reaching(domains, TOP, high + 1, &mut |domains, place| match confine(
            domains,
            vars[place],
            (-i64::MAX, high),
        ) {
            Ok(()) => {
                self.refresh(domains, place);
                ControlFlow::Continue(())
            }
            Err(Conflict) => ControlFlow::Break(()),
        });
        lowered.continue_value().ok_or(Conflict)?;
        let [least, most] = domains.cells().map(from_cell);
        confine(domains, *result, (least, most))?;
        let mut candidate = None;
        let has_two = self.reaching(domains, TOP, low, &mut |_, place| {
            candidate
                .replace(place)
                .map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        domains.charge(40);
        if let Some(place) = candidate.filter(|_| has_two.is_continue()) {
            confine(domains, vars[place], (low, high))?;
        }
        Ok(if least == high { Entailed } else { Again })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.rule.explain(reason)
    }

    fn cells(&self) -> usize {
        self.tracker.end()
    }
}
