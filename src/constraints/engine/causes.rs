//! Finding the facts behind an event or a conflict, whatever its cause.

use alloc::vec::Vec;

use super::branch::{Fact, Test};
use super::domains::Domains;
use super::log::{Cause, Log};
use super::network::Network;
use super::past::Past;
use super::reason::{Need, Reason, Row};
use crate::constraints::Var;

/// Asks the engine's own rules and the propagators for reasons. Each method adds the facts to
/// `needs`, and returns the work done. Decisions and learned clauses are the caller's to explain.
#[derive(Clone, Copy)]
pub(crate) struct Causes<'a> {
    pub(crate) network: &'a Network,
    pub(crate) log: &'a Log,
    pub(super) domains: &'a Domains,
}

impl<'a> Causes<'a> {
    fn reason<'b>(self, time: u32, subject: Var, needs: &'b mut Vec<Need>) -> Reason<'b>
    where
        'a: 'b,
    {
        Reason {
            past: Past {
                log: self.log,
                present: self.domains,
                time,
                assumed: Past::NOTHING_ASSUMED,
            },
            subject,
            needs,
            is_true: true,
            row: None,
            work: 0,
        }
    }

    /// Adds a fact that is true now.
    pub(crate) fn of_present(self, fact: Fact, needs: &mut Vec<Need>) {
        self.reason(self.log.now(), fact.var, needs).name(fact);
    }

    /// Why the change that has just failed did so.
    pub(crate) fn of_conflict(self, needs: &mut Vec<Need>) -> u64 {
        let reason = &mut self.reason(self.log.now(), self.log.refused.var, needs);
        match self.log.cause {
            Cause::Propagator(number) => return self.ask(number, reason),
            Cause::Fixed(number) => self.name_value(number, reason),
            _ => {}
        }
        reason.name(!self.log.refused);
        1
    }

    /// Why the fact of `need` became true.
    #[inline]
    pub(crate) fn of(self, need: Need, needs: &mut Vec<Need>) -> u64 {
        let (event, Fact { var, test, value }) = (self.log.event(need.event), need.fact);
        let reason = &mut self.reason(need.event, var, needs);
        match event.cause {
            Cause::Propagator(number) => {
                reason.past.assumed = denial(need, self.log);
                return self.ask(number, reason);
            }
            Cause::Fixed(number) => self.name_value(number, reason),
            Cause::Meeting => {
                reason.at_least(var, value);
                reason.at_most(var, value);
            }
            Cause::Slide => {
                let (bound, old) = (event.fact.test, event.other);
                reason.name(Fact::new(var, bound, old));
                match test {
                    Test::AtLeast => reason.lacks(var, old, value - 1),
                    _ => reason.lacks(var, value + 1, old),
                }
            }
            Cause::Decision | Cause::Clause(_) => {}
        }
        1
    }

    /// The inequality that moved the bound of an event, if one did. `needs` gets the facts under
    /// which it holds.
    pub(crate) fn row_of(self, event: u32, needs: &mut Vec<Need>) -> Option<Row> {
        let (fact, mut row) = (self.log.event(event).fact, Row::default());
        let Cause::Propagator(number) = self.log.event(event).cause else {
            return None;
        };
        let mut reason = self.reason(event, fact.var, needs);
        reason.past.assumed = denial(Need { event, fact }, self.log);
        reason.row = Some(&mut row);
        let entry = &self.network.entries[number as usize];
        let is_given = entry.propagator.explain(&mut reason) && reason.is_true;
        // The denial of a flag would be a condition of the row, and it is not true.
        let is_flag = self.log.latest[fact.var.index()].is_pair;
        (is_given && !is_flag && !row.terms.is_empty()).then_some(row)
    }

    /// Adds the decisions that were made before `time`, from which all that was true then follows.
    pub(crate) fn decisions(self, time: u32, needs: &mut Vec<Need>) -> u64 {
        let starts = self.log.level_starts();
        // Only the first level can have several decisions.
        let first = *starts.first().unwrap_or(&time)..*starts.get(1).unwrap_or(&time);
        let events = (first.clone()).chain(starts.iter().skip(1).copied());
        for event in events.take_while(|&event| event < time) {
            if self.log.event(event).cause == Cause::Decision {
                let fact = self.log.event(event).fact;
                needs.push(Need { event, fact });
            }
        }
        (first.len() + starts.len()) as u64
    }

    fn name_value(self, number: u32, reason: &mut Reason<'_>) {
        let var = Var {
            number,
            ..reason.subject
        };
        reason.name(Fact::new(var, Test::Equal, self.domains.min(var)));
    }

    fn ask(self, number: u32, reason: &mut Reason<'_>) -> u64 {
        let (entry, start) = (&self.network.entries[number as usize], reason.needs.len());
        if !(entry.propagator.explain(reason) && reason.is_true) {
            reason.needs.truncate(start);
            if entry.is_foreign {
                // A user's propagator may read variables that it does not watch.
                return self.decisions(reason.past.time, reason.needs);
            }
            (entry.propagator).watches(&mut |var, _| reason.domain(var));
        }
        2 * u64::from(entry.work) + reason.work
    }
}

/// The range in which the variable of `need` would have had to lie for its fact to be false.
#[inline]
fn denial(need: Need, log: &Log) -> (u32, i64, i64) {
    let (Fact { var, test, value }, event) = (need.fact, log.event(need.event));
    match test {
        _ if event.is_run() => (var.number, event.fact.value, event.other),
        Test::AtLeast => (var.number, i64::MIN, value - 1),
        Test::AtMost => (var.number, value + 1, i64::MAX),
        // A propagator's events are never of the test `Equal`.
        Test::Differs | Test::Equal => (var.number, value, value),
    }
}
