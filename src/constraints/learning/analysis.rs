//! Tracing a conflict back to its first unique implication point (Zhang et al. 2001).
//!
//! The analysis holds a set of facts that cannot all be true. It replaces the latest of them by its
//! reason, again and again, until only one is left on the latest level. Of each event it keeps the
//! weakest fact that will do.

use alloc::{collections::BinaryHeap, vec::Vec};

use super::clauses::Clauses;
use crate::constraints::engine::{Cause, Causes, Event, Fact, Need, Test};

/// After this much work it settles for the decisions, so that no step takes long.
const MOST_WORK: u64 = 1 << 23;

/// What the analysis knows of an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Unseen,
    /// This much of it is among the facts, or was until it was replaced.
    Needed(Test, i64),
    /// All of it follows from the facts.
    Implied,
    /// It does not seem to follow from them.
    Independent,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The facts that are still to be taken in. The caller puts the conflict here.
    pub(super) incoming: Vec<Need>,
    /// The result: facts that cannot all be true, the latest first.
    pub(super) nogood: Vec<Need>,
    /// The facts that were replaced by their reasons.
    pub(super) replaced: Vec<Need>,
    /// The events of the facts.
    open: BinaryHeap<u32>,
    pub(super) marks: Vec<Mark>,
    /// The events that are not `Unseen`.
    pub(super) marked: Vec<u32>,
    pub(super) work: u64,
}

/// The weakest bound, in the direction of `event`, that implies a fact which the event made true.
#[inline]
pub(super) fn as_bound(event: &Event, test: Test, value: i64) -> i64 {
    match (event.fact.test, test) {
        (Test::AtLeast, Test::Differs) => value + 1,
        (Test::AtMost, Test::Differs) => value - 1,
        _ => value,
    }
}

/// Adds the reason for `need` to `needs`, and returns the work done.
#[inline]
pub(super) fn explain(
    causes: Causes<'_>,
    clauses: &Clauses,
    need: Need,
    needs: &mut Vec<Need>,
) -> u64 {
    let start = needs.len();
    let work = match causes.log.event(need.event).cause {
        Cause::Clause(clause) => {
            clauses.explain(clause, needs);
            0
        }
        _ => causes.of(need, needs),
    };
    work + 8 + 6 * (needs.len() - start) as u64
}

impl Analysis {
    /// Turns `incoming` into `nogood`. The levels up to `premises` hold decisions that the caller did
    /// not choose. If the conflict lies there, the result has only such decisions.
    pub(super) fn run(&mut self, causes: Causes<'_>, clauses: &mut Clauses, premises: u32) {
        let (log, limit) = (causes.log, self.work + MOST_WORK);
        self.clear(log.now());
        self.take_in(causes, clauses);
        while let Some(event) = self.open.pop() {
            let (need, &Event { level, cause, .. }) = (self.need(causes, event), log.event(event));
            let is_alone = self
                .open
                .peek()
                .is_none_or(|&next| log.event(next).level < level);
            if level > premises && is_alone {
                self.nogood.push(need);
                break;
            } else if cause == Cause::Decision {
                self.nogood.push(need);
            } else if self.work > limit {
                self.clear(log.now());
                causes.decisions(log.now(), &mut self.nogood);
                return self.nogood.reverse();
            } else {
                if let Cause::Clause(clause) = cause {
                    clauses.mark_used(clause);
                }
                self.replaced.push(need);
                self.work += explain(causes, clauses, need, &mut self.incoming);
                self.take_in(causes, clauses);
            }
        }
        while let Some(event) = self.open.pop() {
            self.nogood.push(self.need(causes, event));
        }
        self.minimize(causes, clauses, self.work - (limit - MOST_WORK));
    }

    fn clear(&mut self, events: u32) {
        for event in self.marked.drain(..) {
            self.marks[event as usize] = Mark::Unseen;
        }
        self.marks
            .resize(self.marks.len().max(events as usize), Mark::Unseen);
        self.nogood.clear();
        self.replaced.clear();
        self.open.clear();
    }

    #[inline]
    fn need(&self, causes: Causes<'_>, event: u32) -> Need {
        let whole = causes.log.event(event).fact;
        let fact = match self.marks[event as usize] {
            Mark::Needed(test, value) => Fact::new(whole.var, test, value),
            _ => whole,
        };
        Need { event, fact }
    }

    fn take_in(&mut self, causes: Causes<'_>, clauses: &Clauses) {
        while let Some(need) = self.incoming.pop() {
            let (event, Fact { test, value, .. }) = (causes.log.event(need.event), need.fact);
            let mark = &mut self.marks[need.event as usize];
            match *mark {
                // No atom can stand for a run of holes, so its reason stands in for it at once.
                Mark::Unseen if event.is_run() => {
                    *mark = Mark::Implied;
                    self.marked.push(need.event);
                    self.work += explain(causes, clauses, need, &mut self.incoming);
                }
                Mark::Unseen => {
                    *mark = Mark::Needed(test, value);
                    self.marked.push(need.event);
                    self.open.push(need.event);
                }
                Mark::Needed(old_test, old) if (old_test, old) != (test, value) => {
                    let (old, new) = (as_bound(event, old_test, old), as_bound(event, test, value));
                    *mark = match event.fact.test {
                        Test::AtLeast => Mark::Needed(Test::AtLeast, old.max(new)),
                        _ => Mark::Needed(Test::AtMost, old.min(new)),
                    };
                }
                _ => {}
            }
        }
    }
}
