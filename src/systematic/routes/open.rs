//! The states that best-first search has yet to go on from, which the field calls the *open list*.

use alloc::vec::Vec;
use std::collections::hash_map::Entry;

use super::expander::{Frontier, Offered, Taken};
use super::heap::Waiting;
use super::keying::Keying;
use super::queue::Queue;
use super::table::Table;
use crate::{Bounded, Status};

/// The states of one bound are put in order if at least one of this many is among them.
const STATES_A_TIE: usize = 16;

/// A solution is noted as soon as it is seen, and is proved best once no waiting bound is below it.
pub(super) struct Open<P: Bounded, F: Keying<P::State, P::Cost>> {
    keying: F,
    /// For each key, the least cost so far, and the number of the state that has it.
    cheapest: Table<F::Key, (F::SoFar, u32), F::Hashing>,
    /// By a state's number: whether it has been taken, or its key reached more cheaply since.
    is_done: Vec<bool>,
    /// A state's rank is its number. So of equal bounds the latest goes first, unless `take` has
    /// put them in order.
    waiting: Queue<F::Packed, P::Cost>,
    pub(super) to_beat: Option<P::Cost>,
    has_solution: bool,
    stage: Stage,
    /// States that wait for the end of the hasty stage, with their true bounds.
    deferred: Vec<Waiting<F::Packed, P::Cost>>,
    /// States of the hasty stage whose true bounds are still to be asked for.
    unsorted: Vec<Waiting<F::Packed, P::Cost>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// No state has had a [hasty bound](Keying::hasty_bound) yet.
    Plain,
    Hasty,
    /// The hasty stage is over, and true bounds lead on to a proof.
    Proving,
}

impl<P: Bounded, F: Keying<P::State, P::Cost>> Open<P, F> {
    pub(super) fn new(keying: F) -> Self {
        Self {
            keying,
            cheapest: Table::default(),
            is_done: Vec::new(),
            waiting: Queue::new(),
            to_beat: None,
            has_solution: false,
            stage: Stage::Plain,
            deferred: Vec::new(),
            unsorted: Vec::new(),
        }
    }

    #[inline]
    fn is_beaten_by(&self, cost: &P::Cost) -> bool {
        self.to_beat.as_ref().is_none_or(|to_beat| cost < to_beat)
    }

    /// Puts one state that the hasty stage has left in its true place. Returns whether any was left.
    fn reorder_one(&mut self, problem: &P) -> bool {
        let unsorted = self.unsorted.pop().map(|Waiting { rank, item, .. }| {
            let state = F::unpack(item);
            let (cost, item) = (problem.bound(&state), F::pack(&state));
            Waiting { cost, rank, item }
        });
        let next = unsorted.or_else(|| self.deferred.pop());
        next.map(|next| self.waiting.push(next)).is_some()
    }
}

impl<P: Bounded, F: Keying<P::State, P::Cost>> Frontier<P> for Open<P, F> {
    #[inline(always)]
    fn offer(&mut self, problem: &P, state: &P::State, status: Status, number: u32) -> Offered {
        let cost = (status == Status::Solved).then(|| problem.cost(state));
        let is_found = cost.as_ref().is_some_and(|cost| self.is_beaten_by(cost));
        if is_found {
            (self.to_beat, self.has_solution) = (cost, true);
        }
        let dropped = Offered {
            is_kept: false,
            is_found,
        };
        let (key, so_far) = self.keying.key(state);
        let entry = self.cheapest.entry(key);
        if matches!(&entry, Entry::Occupied(entry) if entry.get().0 <= so_far) {
            return dropped;
        }
        let bound = problem.bound(state);
        if self
            .to_beat
            .as_ref()
            .is_some_and(|to_beat| bound >= *to_beat)
        {
            return dropped;
        }
        let is_reopened = match entry {
            Entry::Occupied(mut entry) => {
                let (_, dearer) = entry.insert((so_far, number));
                core::mem::replace(&mut self.is_done[dearer as usize], true)
            }
            Entry::Vacant(entry) => {
                entry.insert((so_far, number));
                false
            }
        };
        self.is_done.push(false);
        let hasty =
            (self.keying.hasty_bound(state, &bound)).filter(|_| self.stage != Stage::Proving);
        let (cost, rank, item) = (bound, number, F::pack(state));
        match hasty {
            // Going on again from a state would undo the haste (Likhachev, Gordon and Thrun 2003).
            Some(_) if is_reopened => self.deferred.push(Waiting { cost, rank, item }),
            Some(cost) => {
                self.stage = Stage::Hasty;
                self.waiting.push(Waiting { cost, rank, item });
            }
            None => self.waiting.push(Waiting { cost, rank, item }),
        }
        Offered {
            is_kept: true,
            is_found,
        }
    }

    #[inline]
    fn take(&mut self, problem: &P) -> Taken<P::State> {
        if self.stage == Stage::Proving && self.reorder_one(problem) {
            return Taken::NotYet;
        }
        if (self.waiting.peek()).is_some_and(|next| self.is_beaten_by(&next.cost)) {
            // Of equal bounds, the state that has come furthest is nearest to a solution. Sorting pays only
            // where much of the search ties, as in a puzzle.
            let fewest = self.is_done.len() / STATES_A_TIE;
            (self.waiting).order_ties(fewest, |item| self.keying.so_far(item));
            if let Some(Waiting { rank, item, .. }) = self.waiting.pop() {
                return match core::mem::replace(&mut self.is_done[rank as usize], true) {
                    true => Taken::NotYet,
                    false => Taken::State(F::unpack(item), rank),
                };
            }
        }
        if self.stage != Stage::Hasty {
            return Taken::Spent;
        }
        (self.stage, self.unsorted) = (Stage::Proving, self.waiting.take_all());
        if self.has_solution {
            Taken::GoodEnough
        } else {
            Taken::NotYet
        }
    }
}
