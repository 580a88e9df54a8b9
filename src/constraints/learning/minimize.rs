//! Shortening a nogood.
//!
//! It drops the facts that follow from the others (Sörensson and Biere 2009), and then tries to replace all
//! those of one level by a single fact (Fleury and Biere 2021).

use alloc::{collections::BTreeMap, vec::Vec};
use core::cmp::Reverse;
use core::mem;

use super::analysis::{Analysis, Mark, as_bound, explain};
use super::clauses::Clauses;
use crate::constraints::engine::{Cause, Causes, Event, Need, Test};

/// It follows reasons this far back at most, which also bounds its recursion.
const DEEPEST: u32 = 12;

/// What every step of one minimization reads.
#[derive(Clone, Copy)]
struct Inquiry<'a> {
    causes: Causes<'a>,
    clauses: &'a Clauses,
    /// A bit for the level of each fact, modulo 64. Nothing on another level follows from them.
    levels: u64,
    /// The count of work at which it gives up.
    limit: u64,
}

fn level_bit(event: &Event) -> u64 {
    1 << (event.level % 64)
}

/// Whether one fact that `event` made true implies another.
fn covers(event: &Event, (test, value): (Test, i64), wanted: Need) -> bool {
    let bound = as_bound(event, wanted.fact.test, wanted.fact.value);
    match test {
        Test::AtLeast => value >= bound,
        Test::AtMost => value <= bound,
        Test::Equal | Test::Differs => (test, value) == (wanted.fact.test, wanted.fact.value),
    }
}

impl Analysis {
    /// The analysis has done the work `spent`. More than about that again does not pay.
    pub(super) fn minimize(&mut self, causes: Causes<'_>, clauses: &Clauses, spent: u64) {
        let mut nogood = mem::take(&mut self.nogood);
        let events = nogood.iter().map(|need| causes.log.event(need.event));
        let inquiry = Inquiry {
            causes,
            clauses,
            levels: events.fold(0, |levels, event| levels | level_bit(event)),
            limit: self.work + spent / 4 + 1000,
        };
        let latest = nogood.first().copied();
        nogood.retain(|&need| Some(need) == latest || !self.has_implied_reason(&inquiry, need, 0));

        let inquiry = Inquiry {
            limit: self.work + spent + 1000,
            ..inquiry
        };
        let level = |need: &Need| causes.log.event(need.event).level;
        for block in nogood.chunk_by(|a, b| level(a) == level(b)) {
            match self.source(&inquiry, block) {
                Some(need) => self.nogood.push(need),
                None => self.nogood.extend(block),
            }
        }
        drop_subsumed(&mut self.nogood);
        self.work += 10 * self.nogood.len() as u64;
    }

    /// One fact from which the several of `block` follow, with the help only of what the nogood implies on
    /// earlier levels. They are all on one level.
    fn source(&mut self, inquiry: &Inquiry<'_>, block: &[Need]) -> Option<Need> {
        if block.len() == 1 || self.work > inquiry.limit {
            return None;
        }
        let (log, mut reason) = (inquiry.causes.log, Vec::new());
        let mut open = BTreeMap::from_iter(block.iter().map(|&need| (need.event, need)));
        loop {
            let (_, need) = open.pop_last()?;
            let event = log.event(need.event);
            if open.is_empty() && !event.is_run() {
                return Some(need);
            } else if event.cause == Cause::Decision || self.work > inquiry.limit {
                return None;
            }
            self.work += explain(inquiry.causes, inquiry.clauses, need, &mut reason);
            for part in reason.drain(..) {
                let &Event { level, fact, .. } = log.event(part.event);
                if level == event.level {
                    let known = open.entry(part.event).or_insert(part);
                    // All of an event covers any two facts that it made true.
                    if *known != part {
                        known.fact = fact;
                    }
                } else if !self.is_implied(inquiry, part, 0) {
                    return None;
                }
            }
        }
    }

    fn has_implied_reason(&mut self, inquiry: &Inquiry<'_>, need: Need, depth: u32) -> bool {
        let cause = inquiry.causes.log.event(need.event).cause;
        if cause == Cause::Decision || depth > DEEPEST || self.work > inquiry.limit {
            return false;
        }
        let start = self.incoming.len();
        self.work += explain(inquiry.causes, inquiry.clauses, need, &mut self.incoming);
        let mut places = start..self.incoming.len();
        let is_implied = places.all(|place| self.is_implied(inquiry, self.incoming[place], depth));
        self.incoming.truncate(start);
        is_implied
    }

    fn is_implied(&mut self, inquiry: &Inquiry<'_>, need: Need, depth: u32) -> bool {
        let event = inquiry.causes.log.event(need.event);
        match self.marks[need.event as usize] {
            Mark::Needed(test, value) => covers(event, (test, value), need),
            Mark::Implied => true,
            Mark::Independent => false,
            Mark::Unseen if inquiry.levels & level_bit(event) == 0 => false,
            Mark::Unseen => {
                let whole = Need {
                    fact: event.fact,
                    ..need
                };
                let is_implied = self.has_implied_reason(inquiry, whole, depth + 1);
                self.marks[need.event as usize] = if is_implied {
                    Mark::Implied
                } else {
                    Mark::Independent
                };
                self.marked.push(need.event);
                is_implied
            }
        }
    }
}

/// Drops each fact that a later one about the same variable implies. It comes last, as a fact that
/// is dropped here may be the reason for that later one.
fn drop_subsumed(nogood: &mut Vec<Need>) {
    nogood.sort_unstable_by_key(|need| (need.fact.var.number, Reverse(need.event)));
    let (mut var, mut min, mut max) = (None, 0, 0);
    nogood.retain(|&Need { fact, .. }| {
        if var.replace(fact.var) != Some(fact.var) {
            (min, max) = (i64::MIN, i64::MAX);
        }
        let is_implied = match fact.test {
            Test::AtLeast => min >= fact.value,
            Test::AtMost => max <= fact.value,
            Test::Equal => min == max,
            Test::Differs => !(min..=max).contains(&fact.value),
        };
        if matches!(fact.test, Test::AtLeast | Test::Equal) {
            min = min.max(fact.value);
        }
        if matches!(fact.test, Test::AtMost | Test::Equal) {
            max = max.min(fact.value);
        }
        !is_implied
    });
    nogood.sort_unstable_by_key(|need| Reverse(need.event));
}
