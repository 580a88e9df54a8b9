//! The domains as they were at an earlier event, read from the log.

use core::iter;

use super::branch::{Fact, Test};
use super::domains::Domains;
use super::holes::run_of_bits;
use super::log::{Log, ROOT};
use super::views::ReadDomains;
use crate::constraints::Var;
use crate::support::set_bits::set_bits;

/// The domains just before an event, with one variable perhaps assumed to lie in a range.
///
/// A bound that comes from the assumption may be a hole.
#[derive(Clone, Copy)]
pub(crate) struct Past<'a> {
    pub(super) log: &'a Log,
    pub(super) present: &'a Domains,
    pub(super) time: u32,
    /// The number of the variable, which is no variable's if nothing is assumed, and its range.
    pub(super) assumed: (u32, i64, i64),
}

impl<'a> Past<'a> {
    pub(super) const NOTHING_ASSUMED: (u32, i64, i64) = (u32::MAX, 0, 0);

    /// The domains at the root, under the same assumption. What holds there needs no reason.
    #[inline(always)]
    pub(crate) fn outset(self) -> Self {
        Self {
            present: &self.log.root,
            time: ROOT,
            ..self
        }
    }

    #[inline(always)]
    pub(crate) fn is_assumed(self, var: Var) -> bool {
        self.assumed.0 == var.number
    }

    /// The range that `var` is assumed to lie in.
    #[inline(always)]
    pub(crate) fn window(self, var: Var) -> (i64, i64) {
        match self.is_assumed(var) {
            true => (self.assumed.1, self.assumed.2),
            false => (i64::MIN, i64::MAX),
        }
    }

    /// Takes a bound back through its events, from the latest.
    #[inline(always)]
    fn rewind(self, mut bound: i64, mut latest: u32) -> i64 {
        while latest >= self.time {
            let event = self.log.event(latest);
            (bound, latest) = (event.other, event.previous);
        }
        bound
    }

    /// The event that had made a hole of `value`, which the root has, or else `ROOT`.
    #[inline(always)]
    pub(super) fn hole(self, var: Var, value: i64) -> u32 {
        let event = self.log.holes.event(var, value);
        if event < self.time { event } else { ROOT }
    }

    /// The least value of `var` from `from` up.
    pub(crate) fn next_value(self, var: Var, from: i64) -> Option<i64> {
        let (min, max) = self.bounds(var);
        self.first_value(var, from.max(min), max)
    }

    fn first_value(self, var: Var, mut from: i64, max: i64) -> Option<i64> {
        loop {
            let value = (self.log.root.next_value(var, from)).filter(|&value| value <= max)?;
            match self.hole(var, value) {
                ROOT => return Some(value),
                event => from = self.log.event(event).other + 1,
            }
        }
    }

    /// The first event that made `fact` true, if it was true by this time. The assumption plays no
    /// part.
    #[inline(always)]
    pub(super) fn event_of(self, fact: Fact) -> Option<u32> {
        let (Fact { var, test, value }, log) = (fact, self.log);
        let (min, max) = self.present.bounds(var);
        let event = match test {
            Test::AtLeast if value <= min => self.raising(var, value),
            Test::AtMost if value >= max => self.lowering(var, value),
            Test::Equal if min == value && value == max => {
                let latest = &log.latest[var.index()];
                match latest.is_pair {
                    true => latest.min.max(latest.max),
                    false => latest.value,
                }
            }
            Test::Differs if !log.root.contains(var, value) => ROOT,
            Test::Differs => match log.holes.event(var, value) {
                ROOT if value < min => self.raising(var, value + 1),
                ROOT if value > max => self.lowering(var, value - 1),
                ROOT => return None,
                hole => hole,
            },
            _ => return None,
        };
        (event < self.time).then_some(event)
    }

    #[inline(always)]
    fn raising(self, var: Var, min: i64) -> u32 {
        let mut event = self.log.latest[var.index()].min;
        while event != ROOT && self.log.event(event).other >= min {
            event = self.log.event(event).previous;
        }
        event
    }

    #[inline(always)]
    fn lowering(self, var: Var, max: i64) -> u32 {
        let mut event = self.log.latest[var.index()].max;
        while event != ROOT && self.log.event(event).other <= max {
            event = self.log.event(event).previous;
        }
        event
    }
}

impl ReadDomains for Past<'_> {
    #[inline(always)]
    fn bounds(&self, var: Var) -> (i64, i64) {
        let ((mut min, mut max), (low, high)) = (self.present.bounds(var), self.window(var));
        if self.time != ROOT {
            let latest = &self.log.latest[var.index()];
            (min, max) = (self.rewind(min, latest.min), self.rewind(max, latest.max));
        }
        (min.max(low), max.min(high))
    }

    #[inline(always)]
    fn contains(&self, var: Var, value: i64) -> bool {
        let (min, max) = self.bounds(var);
        (min..=max).contains(&value)
            && self.log.root.contains(var, value)
            && self.hole(var, value) == ROOT
    }

    #[inline]
    fn word(&self, var: Var, base: i64) -> u64 {
        let (min, max) = self.bounds(var);
        if base > max || base < min - 63 {
            return 0;
        }
        let mut word = self.log.root.word(var, base) & run_of_bits(min - base, max - base);
        if self.log.latest[var.index()].hole != ROOT {
            for bit in set_bits(word & !self.present.word(var, base)) {
                word ^= u64::from(self.hole(var, base + i64::from(bit)) != ROOT) << bit;
            }
        }
        word
    }

    fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        let (min, max) = self.bounds(var);
        let next = move |&value: &i64| self.first_value(var, value + 1, max);
        iter::successors(self.first_value(var, min, max), next)
    }
}
