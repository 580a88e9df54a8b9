//! The facts that learned clauses speak of, and which of them are true.
//!
//! An *atom* is x ≤ v or x = v. It gets a number only when a conflict first meets it, so a domain of
//! any width costs nothing until then. Its truth follows the engine's log.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::ops::Not;

use crate::constraints::engine::{Fact, Log, Need, ROOT, Test};

/// An atom, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lit(pub(super) u32);

impl Lit {
    #[inline(always)]
    pub(super) fn new(atom: u32, holds: bool) -> Self {
        Self(2 * atom + u32::from(!holds))
    }

    #[inline(always)]
    pub(super) fn atom(self) -> u32 {
        self.0 / 2
    }

    #[inline(always)]
    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The atoms of one variable, each as its value and its number, in rising order.
#[derive(Clone, Default)]
struct Known {
    ceilings: Vec<(i64, u32)>,
    values: Vec<(i64, u32)>,
}

/// The entries of a list from `first` to `last`.
#[inline(always)]
fn within(list: &[(i64, u32)], first: i64, last: i64) -> impl Iterator<Item = u32> {
    let rest = &list[list.partition_point(|entry| entry.0 < first)..];
    (rest.iter().take_while(move |entry| entry.0 <= last)).map(|entry| entry.1)
}

pub(super) struct Atoms {
    facts: Vec<Fact>,
    known: Vec<Known>,
    /// For each literal.
    truths: Vec<Option<bool>>,
    /// For each atom that has a truth, the event that gave it.
    events: Vec<u32>,
    /// The literals that the log has made true, in order.
    pub(super) trail: Vec<Lit>,
    /// The event and the number of each atom that was already decided when it was made.
    latecomers: BinaryHeap<(u32, u32)>,
    /// The first event that the truths do not show yet.
    followed: u32,
}

impl Atoms {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            facts: Vec::new(),
            known: vec![Known::default(); variables],
            truths: Vec::new(),
            events: Vec::new(),
            trail: Vec::new(),
            latecomers: BinaryHeap::new(),
            followed: ROOT + 1,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.facts.len()
    }

    #[inline(always)]
    pub(super) fn truth(&self, lit: Lit) -> Option<bool> {
        self.truths[lit.index()]
    }

    #[inline]
    pub(super) fn fact(&self, lit: Lit) -> Fact {
        let fact = self.facts[lit.atom() as usize];
        if lit.is_positive() { fact } else { !fact }
    }

    /// A true literal as a part of a reason.
    #[inline]
    pub(super) fn need(&self, lit: Lit) -> Need {
        Need {
            event: self.events[lit.atom() as usize],
            fact: self.fact(lit),
        }
    }

    /// The literal of a fact. If it is new, it has no truth.
    #[inline]
    pub(super) fn literal(&mut self, fact: Fact) -> Lit {
        let holds = matches!(fact.test, Test::AtMost | Test::Equal);
        let (atom, known) = (
            if holds { fact } else { !fact },
            &mut self.known[fact.var.index()],
        );
        let list = match atom.test {
            Test::AtMost => &mut known.ceilings,
            _ => &mut known.values,
        };
        let place = list.partition_point(|entry| entry.0 < atom.value);
        if list.get(place).is_none_or(|entry| entry.0 != atom.value) {
            list.insert(place, (atom.value, self.facts.len() as u32));
            self.facts.push(atom);
            self.truths.extend([None; 2]);
            self.events.push(ROOT);
        }
        Lit::new(list[place].1, holds)
    }

    /// The literal of a fact that is true.
    #[inline]
    pub(super) fn true_literal(&mut self, need: Need) -> Lit {
        let lit = self.literal(need.fact);
        if self.truth(lit).is_none() {
            self.set(lit, need.event);
            self.latecomers.push((need.event, lit.atom()));
        }
        lit
    }

    #[inline(always)]
    fn set(&mut self, lit: Lit, event: u32) {
        self.truths[lit.index()] = Some(true);
        self.truths[(!lit).index()] = Some(false);
        self.events[lit.atom() as usize] = event;
    }

    /// Brings the truths up to date with the log, and returns the work done.
    #[inline]
    pub(super) fn follow(&mut self, log: &Log) -> usize {
        let (events, first) = (self.followed..log.now(), self.trail.len());
        self.followed = events.end;
        for number in events.clone() {
            let event = log.event(number);
            let Fact { var, test, value } = event.fact;
            let Known { ceilings, values } = &self.known[var.index()];
            let mut decide = |atom: u32, holds: bool| {
                let lit = Lit::new(atom, holds);
                if self.truths[lit.index()].is_none() {
                    self.truths[lit.index()] = Some(true);
                    self.truths[(!lit).index()] = Some(false);
                    self.events[atom as usize] = number;
                    self.trail.push(lit);
                }
            };
            let (first, last) = match test {
                Test::AtLeast => {
                    within(ceilings, event.other, value - 1).for_each(|atom| decide(atom, false));
                    (event.other, value - 1)
                }
                Test::AtMost => {
                    within(ceilings, value, event.other - 1).for_each(|atom| decide(atom, true));
                    (value + 1, event.other)
                }
                Test::Equal | Test::Differs => (value, event.other),
            };
            within(values, first, last).for_each(|atom| decide(atom, test == Test::Equal));
        }
        4 * events.len() + self.trail.len() - first
    }

    /// Takes back what the events from `now` on decided, and calls `freed` with each such literal.
    pub(super) fn rewind(&mut self, now: u32, mut freed: impl FnMut(Lit)) {
        let mut free = |atom: u32| {
            let lit = Lit::new(atom, true);
            freed(Lit::new(atom, self.truths[lit.index()] == Some(true)));
            self.truths[lit.index()..][..2].fill(None);
        };
        while let Some(lit) = self
            .trail
            .pop_if(|lit| self.events[lit.atom() as usize] >= now)
        {
            free(lit.atom());
        }
        while let Some(&(_, atom)) = self.latecomers.peek().filter(|late| late.0 >= now) {
            self.latecomers.pop();
            free(atom);
        }
        self.followed = self.followed.min(now);
    }

    /// Keeps the present truths for good, as the log is about to drop its events.
    pub(super) fn make_root(&mut self) {
        for lit in self.trail.drain(..) {
            self.events[lit.atom() as usize] = ROOT;
        }
        self.followed = ROOT + 1;
    }
}
