//! Telling a propagator of very many variables which of them have changed.

use super::domains::Domains;

/// A propagator of more variables than this is told of each change, rather than read them all.
pub(crate) const MOST_UNTRACKED: usize = 256;

/// The places of the variables that have changed since the propagator last ran.
///
/// They are a linked list in the propagator's cells, so backtracking restores it along with what the
/// propagator has made of the earlier changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tracker {
    /// Its first cell, among those of its propagator.
    pub(crate) first_cell: usize,
    pub(crate) places: usize,
}

// Its cells: the first place in the list plus 1, or 0; whether it has been drained yet; and for each
// place in the list what the head held before it, plus 1.
const HEAD: usize = 0;
const HAS_BEGUN: usize = 1;
const LINKS: usize = 2;

impl Tracker {
    /// Where its cells end.
    pub(crate) fn end(self) -> usize {
        self.first_cell + LINKS + self.places
    }

    /// Calls `changed` with each place in the list, and empties it. The first time, all are in it.
    #[inline]
    pub(crate) fn drain(self, domains: &mut Domains, mut changed: impl FnMut(&mut Domains, usize)) {
        let cell = |offset: usize| self.first_cell + offset;
        if domains.cell(cell(HAS_BEGUN)) == 0 {
            domains.set_cell(cell(HAS_BEGUN), 1);
            domains.charge(4 * self.places);
            (0..self.places).for_each(|place| changed(domains, place));
        }
        let mut head = domains.cell(cell(HEAD));
        domains.set_cell(cell(HEAD), 0);
        while let Some(place) = (head as usize).checked_sub(1) {
            head = domains.cell(cell(LINKS + place)) - 1;
            domains.set_cell(cell(LINKS + place), 0);
            domains.charge(10);
            changed(domains, place);
        }
    }

    /// Adds a place to the list of the tracker that starts at `first`, among the cells of all
    /// propagators.
    #[inline]
    pub(super) fn note(domains: &mut Domains, first: usize, place: usize) {
        let pool = domains.pool();
        if pool.words[first + LINKS + place] == 0 {
            pool.set(first + LINKS + place, pool.words[first + HEAD] + 1);
            pool.set(first + HEAD, place as u64 + 1);
        }
    }
}
