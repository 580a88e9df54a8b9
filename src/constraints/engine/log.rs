//! The log of changes to domains, from which a conflict is traced back to its causes.
//!
//! Only a search that learns keeps one. Each change becomes one or more *events*, each of which
//! makes one fact true. Removing 3 from {3, 5} is three of them: x ≠ 3, for the reason of whoever
//! removed it; x ≥ 5, as the bound slides over the holes; and x = 5, as the bounds meet.

use alloc::{vec, vec::Vec};

use super::branch::{Fact, Test};
use super::domains::{Conflict, Domains};
use super::hole_index::HoleIndex;
use crate::constraints::Var;
use crate::support::set_bits::set_bits;

/// The number of the event that stands for all that is true at the root.
pub(crate) const ROOT: u32 = 0;

/// A longer run of values is removed by one event.
const MOST_SINGLE_HOLES: i64 = 64;

/// Why an event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Decision,
    Propagator(u32),
    /// The learned clause with this handle had one literal left.
    Clause(u32),
    /// The variable with this number got its value. That acts on its implications, its cliques and
    /// its own bounds.
    Fixed(u32),
    /// A bound moved on over holes.
    Slide,
    /// The bounds met.
    Meeting,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub(crate) fact: Fact,
    /// For a bound, what it was before. For a hole, the last value of the run that was removed.
    pub(crate) other: i64,
    /// The variable's previous event with the same test.
    pub(super) previous: u32,
    /// How many decisions were open.
    pub(crate) level: u32,
    pub(crate) cause: Cause,
}

impl Event {
    /// Whether it removed a run of values, which no one fact can stand for.
    #[inline(always)]
    pub(crate) fn is_run(&self) -> bool {
        self.fact.test == Test::Differs && self.other != self.fact.value
    }
}

/// A variable's latest event of each test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Latest {
    pub(super) min: u32,
    pub(super) max: u32,
    pub(super) value: u32,
    pub(super) hole: u32,
    /// Whether the variable began with two adjacent values. Bounds then say all that there is to
    /// say, so it has no other events.
    pub(super) is_pair: bool,
}

impl Latest {
    #[inline(always)]
    fn of(&mut self, test: Test) -> &mut u32 {
        match test {
            Test::AtLeast => &mut self.min,
            Test::AtMost => &mut self.max,
            Test::Equal => &mut self.value,
            Test::Differs => &mut self.hole,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub(crate) events: Vec<Event>,
    /// The cause of the changes that are being made, or of the one that failed.
    pub(crate) cause: Cause,
    /// The latest fact that could not be made true.
    pub(super) refused: Fact,
    /// The domains before the first event.
    pub(crate) root: Domains,
    pub(super) latest: Vec<Latest>,
    pub(super) holes: HoleIndex,
    /// The first event of each level but the root.
    starts: Vec<u32>,
}

impl Log {
    /// `root` keeps no log, and has no open level.
    pub(super) fn new(root: &Domains, vars: impl Iterator<Item = Var>) -> Self {
        let latest = vars.map(|var| Latest {
            min: ROOT,
            max: ROOT,
            value: ROOT,
            hole: ROOT,
            is_pair: root.max(var) - root.min(var) == 1,
        });
        let nobody = Var {
            number: u32::MAX,
            model: 0,
        };
        let fact = Fact::new(nobody, Test::Equal, 0);
        Self {
            events: vec![Event {
                fact,
                other: 0,
                previous: ROOT,
                level: 0,
                cause: Cause::Decision,
            }],
            cause: Cause::Decision,
            refused: fact,
            root: root.clone(),
            latest: latest.collect(),
            holes: HoleIndex::new(root.len()),
            starts: Vec::new(),
        }
    }

    /// The number that the next event will have.
    #[inline(always)]
    pub(crate) fn now(&self) -> u32 {
        self.events.len() as u32
    }

    #[inline(always)]
    pub(crate) fn event(&self, number: u32) -> &Event {
        &self.events[number as usize]
    }

    /// The decisions so far, or the first of each level that has several.
    pub(crate) fn level_starts(&self) -> &[u32] {
        &self.starts
    }

    /// The same fact, as a bound if its variable has only those.
    #[inline]
    pub(crate) fn plainest(&self, fact: Fact) -> Fact {
        let is_bound = matches!(fact.test, Test::AtMost | Test::AtLeast);
        if is_bound || !self.latest[fact.var.index()].is_pair {
            return fact;
        }
        let (min, max) = self.root.bounds(fact.var);
        let equal = match fact.value {
            _ if min == max => return fact,
            value if value == min => Fact::new(fact.var, Test::AtMost, min),
            value if value == max => Fact::new(fact.var, Test::AtLeast, max),
            _ => return fact,
        };
        if fact.test == Test::Equal {
            equal
        } else {
            !equal
        }
    }

    pub(super) fn push_level(&mut self) {
        self.starts.push(self.now());
    }

    pub(super) fn pop_level(&mut self) {
        if let Some(start) = self.starts.pop() {
            self.truncate(start);
        }
    }

    /// Moves the events so far into the root, which frees their memory. No level is open.
    pub(super) fn make_root(&mut self) {
        for event in &self.events[1..] {
            // These changes have all been made once, so none can fail.
            let _ = match event.is_run() {
                true => (self.root).remove_range(event.fact.var, event.fact.value, event.other),
                false => event.fact.post(&mut self.root, true),
            };
        }
        self.root.forget_trail();
        self.root.changes.clear();
        self.truncate(1);
    }

    fn truncate(&mut self, length: u32) {
        for event in self.events.drain(length as usize..).rev() {
            *self.latest[event.fact.var.index()].of(event.fact.test) = event.previous;
            if event.fact.test == Test::Differs {
                self.holes
                    .remove(event.fact.var, event.fact.value, event.other);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, fact: Fact, other: i64, cause: Cause) {
        let now = self.now();
        let previous = core::mem::replace(self.latest[fact.var.index()].of(fact.test), now);
        self.events.push(Event {
            fact,
            other,
            previous,
            level: self.starts.len() as u32,
            cause,
        });
    }

    #[inline(always)]
    fn push_hole(&mut self, var: Var, first: i64, last: i64) {
        let now = self.now();
        self.holes.insert(&self.root, var, first, last, now);
        self.push(Fact::new(var, Test::Differs, first), last, self.cause);
    }

    /// Logs what came with a change, whose own events have brought the bounds to `min..=max`.
    #[inline(always)]
    fn follow(&mut self, domains: &Domains, var: Var, (min, max): (i64, i64)) {
        let (new_min, new_max) = domains.bounds(var);
        if new_min > min {
            self.push(Fact::new(var, Test::AtLeast, new_min), min, Cause::Slide);
        }
        if new_max < max {
            self.push(Fact::new(var, Test::AtMost, new_max), max, Cause::Slide);
        }
        if new_min == new_max && !self.latest[var.index()].is_pair {
            self.push(
                Fact::new(var, Test::Equal, new_min),
                new_min,
                Cause::Meeting,
            );
        }
    }

    fn refuse(&mut self, var: Var, test: Test, value: i64) -> Conflict {
        self.refused = Fact::new(var, test, value);
        Conflict
    }
}

/// The changes of [`Domains`], logged. The domains are without their log meanwhile.
impl Log {
    pub(super) fn set_bounds(
        &mut self,
        domains: &mut Domains,
        var: Var,
        min: i64,
        max: i64,
    ) -> Result<(), Conflict> {
        // A propagator is asked about each bound, as "x ≠ v" is not a range for it to assume.
        if min == max
            && !matches!(self.cause, Cause::Propagator(_))
            && !self.latest[var.index()].is_pair
        {
            return self.fix_at_once(domains, var, min);
        }
        let (old_min, old_max) = domains.bounds(var);
        if min > old_min {
            (domains.set_min(var, min)).map_err(|_| self.refuse(var, Test::AtLeast, min))?;
            self.push(Fact::new(var, Test::AtLeast, min), old_min, self.cause);
            self.follow(domains, var, (min, old_max));
        }
        if max < old_max {
            let min = domains.min(var);
            (domains.set_max(var, max)).map_err(|_| self.refuse(var, Test::AtMost, max))?;
            self.push(Fact::new(var, Test::AtMost, max), old_max, self.cause);
            self.follow(domains, var, (min, max));
        }
        Ok(())
    }

    /// Logs x = v first, so that a decision is one event, which the bounds then follow from.
    fn fix_at_once(&mut self, domains: &mut Domains, var: Var, value: i64) -> Result<(), Conflict> {
        let (min, max) = domains.bounds(var);
        (domains.fix(var, value)).map_err(|_| self.refuse(var, Test::Equal, value))?;
        self.push(Fact::new(var, Test::Equal, value), value, self.cause);
        for (test, old) in [(Test::AtLeast, min), (Test::AtMost, max)] {
            if old != value {
                self.push(Fact::new(var, test, value), old, Cause::Fixed(var.number));
            }
        }
        Ok(())
    }

    /// Removes `base + i` for each set bit `i`. There is one at least, and `var` has them all.
    pub(super) fn remove_word(
        &mut self,
        domains: &mut Domains,
        var: Var,
        base: i64,
        bits: u64,
    ) -> Result<(), Conflict> {
        let (bounds, first) = (domains.bounds(var), base + i64::from(bits.trailing_zeros()));
        if domains.size(var) == u64::from(bits.count_ones()) {
            return Err(self.refuse(var, Test::Differs, first));
        }
        if self.latest[var.index()].is_pair {
            let other = bounds.0 + bounds.1 - first;
            return self.set_bounds(domains, var, other, other);
        }
        match bits.is_power_of_two() {
            true => domains.remove(var, first)?,
            false => domains.remove_word(var, base, bits)?,
        }
        for value in set_bits(bits).map(|bit| base + i64::from(bit)) {
            self.push_hole(var, value, value);
        }
        self.follow(domains, var, bounds);
        Ok(())
    }

    /// Logs that a range strictly inside the domain is about to be removed.
    pub(super) fn note_inner_range(&mut self, domains: &Domains, var: Var, low: i64, high: i64) {
        let mut from = low;
        while let Some(first) = domains.next_value(var, from).filter(|&first| first <= high) {
            from = domains.next_hole(var, first, high).unwrap_or(high + 1);
            match from - first > MOST_SINGLE_HOLES {
                true => self.push_hole(var, first, from - 1),
                false => (first..from).for_each(|value| self.push_hole(var, value, value)),
            }
        }
    }
}
