//! Which event of the log removed a value from between the bounds.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::domains::Domains;
use super::log::ROOT;
use crate::constraints::Var;

/// A variable gets a table once it has had one hole for each so many of its values, while the tables
/// have room. That is 64 MB.
const VALUES_A_HOLE: i64 = 1024;
const WIDEST_TABLE: i64 = 1 << 17;
const MOST_ENTRIES: i64 = 1 << 24;

#[derive(Clone, Copy, Debug)]
enum Place {
    /// The entry of a value is at the value plus this shift.
    Table(i64),
    /// It has had this many runs of holes.
    Map(i64),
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
            places: vec![Place::Map(0); variables],
            entries: Vec::new(),
            runs: BTreeMap::new(),
        }
    }

    /// The event that removed `value`, or else `ROOT`. The root's bounds include the value.
    #[inline(always)]
    pub(super) fn event(&self, var: Var, value: i64) -> u32 {
        match self.places[var.index()] {
            Place::Map(0) => ROOT,
            Place::Table(shift) => self.entries[(value + shift) as usize],
            Place::Map(_) => match self.runs.range(..=(var.number, value)).next_back() {
                Some((run, &(last, event))) if run.0 == var.number && value <= last => event,
                _ => ROOT,
            },
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, root: &Domains, var: Var, first: i64, last: i64, event: u32) {
        match self.places[var.index()] {
            Place::Table(shift) => self.fill(first + shift, last + shift, event),
            Place::Map(runs) => {
                self.runs.insert((var.number, first), (last, event));
                self.places[var.index()] = Place::Map(runs + 1);
                let ((min, max), start) = (root.bounds(var), self.entries.len() as i64);
                if (max - min) / VALUES_A_HOLE <= runs
                    && max - min < WIDEST_TABLE
                    && max - min < MOST_ENTRIES - start
                {
                    self.move_to_table(var, min, max);
                }
            }
        }
    }

    fn move_to_table(&mut self, var: Var, min: i64, max: i64) {
        let shift = self.entries.len() as i64 - min;
        self.entries.resize((max + shift) as usize + 1, ROOT);
        self.places[var.index()] = Place::Table(shift);
        while let Some((&key, &(last, event))) = self
            .runs
            .range((var.number, min)..=(var.number, max))
            .next()
        {
            self.runs.remove(&key);
            self.fill(key.1 + shift, last + shift, event);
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
