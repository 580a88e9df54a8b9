//! Which event of the log removed a value from between the bounds.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::domains::Domains;
use super::log::ROOT;
use crate::constraints::Var;

/// A variable that spans at most this many values gets a table, while the tables have room.
const WIDEST_TABLE: i64 = 4096;
const MOST_ENTRIES: usize = 1 << 23;

#[derive(Clone, Copy, Debug)]
enum Place {
    /// The variable has had no hole yet.
    Nowhere,
    /// The entry of a value is at the value plus this shift.
    Table(i64),
    Map,
}

#[derive(Clone, Debug)]
pub(super) struct HoleIndex {
    places: Vec<Place>,
    entries: Vec<u32>,
    /// The last value and the event of each run, by its variable and first value.
    runs: BTreeMap<(u32, i64), (i64, u32)>,
}

impl HoleIndex {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            places: vec![Place::Nowhere; variables],
            entries: Vec::new(),
            runs: BTreeMap::new(),
        }
    }

    /// The event that removed `value`, or else `ROOT`. The root's bounds include the value.
    #[inline(always)]
    pub(super) fn event(&self, var: Var, value: i64) -> u32 {
        match self.places[var.index()] {
            Place::Nowhere => ROOT,
            Place::Table(shift) => self.entries[(value + shift) as usize],
            Place::Map => match self.runs.range(..=(var.number, value)).next_back() {
                Some((run, &(last, event))) if run.0 == var.number && value <= last => event,
                _ => ROOT,
            },
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, root: &Domains, var: Var, first: i64, last: i64, event: u32) {
        if let Place::Nowhere = self.places[var.index()] {
            let ((min, max), start) = (root.bounds(var), self.entries.len());
            self.places[var.index()] = if max - min < WIDEST_TABLE && start < MOST_ENTRIES {
                self.entries.resize(start + (max - min) as usize + 1, ROOT);
                Place::Table(start as i64 - min)
            } else {
                Place::Map
            };
        }
        match self.places[var.index()] {
            Place::Table(shift) => self.fill(first + shift, last + shift, event),
            _ => _ = self.runs.insert((var.number, first), (last, event)),
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, var: Var, first: i64, last: i64) {
        match self.places[var.index()] {
            Place::Table(shift) => self.fill(first + shift, last + shift, ROOT),
            _ => _ = self.runs.remove(&(var.number, first)),
        }
    }

    #[inline(always)]
    fn fill(&mut self, first: i64, last: i64, event: u32) {
        match first == last {
            true => self.entries[first as usize] = event,
            false => self.entries[first as usize..=last as usize].fill(event),
        }
    }
}
