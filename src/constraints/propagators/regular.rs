//! An automaton accepts a word, whose symbols all lie within 64 of each other.
//!
//! Domain consistency (Pesant 2004). Before each symbol there is a *layer*: the set of the states
//! that lie on some accepted path. A run revises the steps whose symbol has changed, and from them
//! spreads forwards and then backwards for as long as layers shrink. A revision takes a word
//! operation for each pair of states that a transition links.

use alloc::vec;
use core::ops::Range;

use super::prelude::*;
use super::reasons::name_lacking;
use crate::support::lists::Lists;
use crate::support::set_bits::set_bits;

/// A reason is first looked for within this many steps of a change.
const FIRST_REACH: usize = 8;

/// The cells are the symbols that each step had at its last revision, and then the layers.
pub(crate) struct Regular {
    word: Box<[View]>,
    /// No symbol is below this.
    base: i64,
    /// For each state, each next state with the symbols that lead there.
    ways: Lists<(usize, u64)>,
    start: usize,
    /// As long as a layer.
    accepting: Vec<u64>,
}

#[derive(Default)]
struct Work {
    reached: Vec<u64>,
    /// The steps whose first layer has shrunk, in rising order.
    shrunk: Vec<usize>,
}

impl Regular {
    /// `word` is not empty, and the states are the places of `is_accepting`.
    pub(crate) fn new(
        word: Vec<View>,
        base: i64,
        transitions: impl Iterator<Item = [i64; 3]>,
        start: usize,
        is_accepting: &[bool],
    ) -> Self {
        let mut links = alloc::collections::BTreeMap::new();
        for [state, symbol, next] in transitions {
            *links.entry((state as u32, next as usize)).or_insert(0) |= 1 << (symbol - base);
        }
        let links = links
            .iter()
            .map(|(&(state, next), &symbols)| (state, (next, symbols)));
        let bits = |states: &[bool]| {
            states
                .iter()
                .rfold(0, |bits, &is| bits << 1 | u64::from(is))
        };
        Self {
            word: word.into(),
            base,
            ways: Lists::grouped(is_accepting.len(), links),
            start,
            accepting: is_accepting.chunks(64).map(bits).collect(),
        }
    }

    /// The first cell of the layer before `step`.
    #[inline(always)]
    fn layer(&self, step: usize) -> usize {
        self.word.len() + step * self.accepting.len()
    }

    fn begin(&self, domains: &mut Domains) {
        let (last, states) = (self.layer(self.word.len()), self.ways.len());
        for (at, &accepting) in self.accepting.iter().enumerate() {
            for step in 1..self.word.len() {
                domains.set_cell(
                    self.layer(step) + at,
                    u64::MAX >> (64 - (states - 64 * at).min(64)),
                );
            }
            domains.set_cell(last + at, accepting);
        }
        domains.set_cell(self.layer(0) + self.start / 64, 1 << (self.start % 64));
    }

    /// Keeps the states and symbols of a step that are on a living transition. Returns whether the
    /// layer before it has shrunk, and whether the one after it has.
    #[inline(always)]
    fn revise(
        &self,
        domains: &mut Domains,
        step: usize,
        reached: &mut [u64],
    ) -> Result<(bool, bool), Conflict> {
        let (before, after, view) = (self.layer(step), self.layer(step + 1), self.word[step]);
        let (symbols, mut used, mut shrunk) = (view.word(domains, self.base), 0, (false, false));
        for at in 0..reached.len() {
            let (states, mut living) = (domains.cell(before + at), 0);
            for bit in set_bits(states) {
                for &(next, on) in self.ways.get(64 * at + bit as usize) {
                    let lives = domains.cell(after + next / 64) >> (next % 64)
                        & u64::from(on & symbols != 0);
                    reached[next / 64] |= lives << (next % 64);
                    living |= lives << bit;
                    used |= on & lives.wrapping_neg();
                }
            }
            shrunk.0 |= living != states;
            domains.set_cell(before + at, living);
        }
        for (at, states) in reached.iter_mut().map(core::mem::take).enumerate() {
            shrunk.1 |= states != domains.cell(after + at);
            domains.set_cell(after + at, states);
        }
        domains.charge(self.ways.values().len());
        domains.set_cell(step, symbols & used);
        domains.remove_word(view.var, self.base - view.offset, !used)?;
        Ok(shrunk)
    }

    fn filter(&self, domains: &mut Domains, Work { reached, shrunk }: &mut Work) -> Run {
        // After the first run every step has a symbol.
        if domains.cell(0) == 0 {
            self.begin(domains);
        }
        reached.resize(self.accepting.len(), 0);
        shrunk.clear();
        let mut spreads = false;
        for (step, view) in self.word.iter().enumerate() {
            if spreads || view.word(domains, self.base) != domains.cell(step) {
                let spreads_back;
                (spreads_back, spreads) = self.revise(domains, step, reached)?;
                shrunk.extend(spreads_back.then_some(step));
            }
        }
        while let Some(mut step) = shrunk.pop() {
            while step > 0 {
                step -= 1;
                let had_shrunk = shrunk.pop_if(|other| *other == step).is_some();
                if !self.revise(domains, step, reached)?.0 && !had_shrunk {
                    break;
                }
            }
        }
        Ok(Fixpoint)
    }

    /// If no path gets through these steps, names the lost symbols that cut them all.
    fn refute(&self, reason: &mut Reason<'_>, Range { start, end }: Range<usize>) -> bool {
        let states = self.ways.len();
        // Backwards: for each step, the states from which the rest of the stretch can be passed.
        let can_end = |state: usize| {
            end < self.word.len() || self.accepting[state / 64] >> (state % 64) & 1 == 1
        };
        let mut can_pass = Vec::from_iter((0..states).map(can_end));
        let can_begin = |step: usize, state: usize| step > 0 || state == self.start;
        let barrier = (start..end).rev().find(|&step| {
            let symbols = self.word[step].word(&reason.past, self.base);
            let (after, mut is_open) = (can_pass.len() - states, false);
            for state in 0..states {
                let can = (self.ways.get(state).iter())
                    .any(|&(next, on)| on & symbols != 0 && can_pass[after + next]);
                can_pass.push(can);
                is_open |= can && can_begin(step, state);
            }
            !is_open
        });
        let steps = end - barrier.unwrap_or(start);
        reason.work += (2 * steps * (states + self.ways.values().len())) as u64;
        let Some(first) = barrier else {
            return false;
        };
        // Forwards: only the symbols that lead from a doomed state to one of those are named.
        let mut reached = Vec::from_iter((0..states).map(|state| can_begin(first, state)));
        let mut next_reached = vec![false; states];
        for (&view, after) in self.word[first..]
            .iter()
            .zip(can_pass.rchunks(states).skip(1))
        {
            let ways = (0..states)
                .filter(|&state| reached[state])
                .flat_map(|state| self.ways.get(state));
            let cut = ways
                .clone()
                .filter(|way| after[way.0])
                .fold(0, |cut, way| cut | way.1);
            name_lacking(reason, view, self.base, cut);
            let open = view.word(&reason.past.outset(), self.base) & !cut;
            next_reached.fill(false);
            ways.for_each(|&(next, on)| next_reached[next] |= on & open != 0);
            core::mem::swap(&mut reached, &mut next_reached);
        }
        true
    }
}

impl Propagator for Regular {
    fn watches(&self, watch: Watch<'_>) {
        (self.word.iter()).for_each(|view| watch(view.var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, work| self.filter(domains, work))
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        // The cause mostly lies near the change, so it looks at ever longer stretches around that.
        let place = (self.word.iter()).position(|view| view.var == reason.subject);
        let (steps, mut reach) = (self.word.len(), FIRST_REACH);
        loop {
            let stretch = place.map_or(0..steps, |place| {
                place.saturating_sub(reach)..steps.min(place + reach)
            });
            if self.refute(reason, stretch.clone()) {
                return true;
            } else if stretch.len() == steps {
                return false;
            }
            reach *= 4;
        }
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }

    fn cells(&self) -> usize {
        self.layer(self.word.len() + 1)
    }
}
