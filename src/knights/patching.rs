//! Joins the pieces of a [`Cover`] into one tour. Karp (1979) calls this *patching*.
//!
//! Two pieces can be joined where a link of each and two unused moves form a parallelogram: the two
//! links are traded for the two moves. That joins nearly all the pieces. For the rest, a move
//! between two pieces is forced into the cover, and the squares that lose a link to it are mended
//! with an augmenting path. Mending may split a piece, so each round finds the pieces afresh.

use alloc::{collections::BTreeMap, vec::Vec};

use super::cover::{Cover, Scope};
use super::{Knights, Tour};
use crate::support::set_bits::set_bits;
use crate::{Budget, Meter, Outcome, Random, Search, Stats, Stop};

/// How many cells the search for an augmenting path may look at, half of the time. A quarter of the
/// time it gets twice as many, and so on.
const NEARBY: usize = 256;

/// The search that finds a [`Cover`] and patches it into a tour. A step is a round of patching.
pub(super) struct Patching<'a> {
    knights: &'a Knights,
    /// It is found in the first step. A round that is cut short spoils it, and so drops it.
    cover: Option<Cover>,
    random: Random,
    stats: Stats,
}

impl<'a> Patching<'a> {
    #[inline]
    pub(super) fn new(knights: &'a Knights) -> Self {
        Self {
            knights,
            cover: None,
            random: Random::new(0),
            stats: Stats::default(),
        }
    }

    #[inline]
    fn search(&mut self, meter: &mut Meter<'_>) -> Result<Option<Tour>, Stop> {
        loop {
            meter.step()?;
            self.stats.steps += 1;
            if self.cover.is_none() {
                self.cover = Cover::find(self.knights, meter)?;
            }
            let Some(mut cover) = self.cover.take() else {
                return Ok(None);
            };
            if cover.patch(&mut self.random, meter)? {
                self.stats.solutions += 1;
                return Ok(Some(Tour::turned(self.knights, &cover.path(self.knights))));
            }
            self.cover = Some(cover);
        }
    }
}

/// It is exhausted only if the board has no cover, and every tour is a cover.
impl Search for Patching<'_> {
    type Solution = Tour;

    #[inline]
    fn resume(&mut self, budget: &mut Budget) -> Outcome<Tour> {
        self.search(&mut budget.meter()).into()
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn lists_each_once(&self) -> bool {
        false
    }
}

impl Cover {
    /// One round of joining, in about linear time. Returns whether the cover is in one piece.
    #[inline]
    fn patch(&mut self, random: &mut Random, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        let mut pieces = Pieces((0..self.layout.len as u32).collect());
        self.each_move(meter, |cover, cell, hop| {
            if cover.links[cell] >> hop & 1 == 1 {
                pieces.join(cell, cover.layout.land(cell, hop));
            }
        })?;
        self.each_move(meter, |cover, cell, hop| {
            let other = cover.layout.land(cell, hop);
            if pieces.of(cell) != pieces.of(other) && cover.exchange(cell, hop) {
                pieces.join(cell, other);
            }
        })?;

        // For each two pieces that touch, one of the moves between them, chosen evenly.
        let mut bridges = BTreeMap::new();
        self.each_move(meter, |cover, cell, hop| {
            let (one, other) = (pieces.of(cell), pieces.of(cover.layout.land(cell, hop)));
            if one != other {
                let pair = (one.min(other), one.max(other));
                let (seen, chosen) = bridges.entry(pair).or_insert((0, (cell, hop)));
                *seen += 1;
                if random.below(*seen) == 0 {
                    *chosen = (cell, hop);
                }
            }
        })?;
        for &(_, (cell, hop)) in bridges.values() {
            self.force(cell, hop, random, meter)?;
        }
        // The board is connected, so pieces that are apart always touch.
        Ok(bridges.is_empty())
    }

    /// Visits each move of the board once, from its upper end.
    fn each_move(
        &mut self,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(&mut Self, usize, u8),
    ) -> Result<(), Stop> {
        for cell in 0..self.layout.len {
            meter.tick()?;
            for hop in 0..4 {
                if self.is_square(cell) && self.is_square(self.layout.land(cell, hop)) {
                    visit(self, cell, hop);
                }
            }
        }
        Ok(())
    }

    /// Trades a link at each end of an unused move for that move and the one opposite, if it can.
    #[inline]
    fn exchange(&mut self, cell: usize, hop: u8) -> bool {
        let other = self.layout.land(cell, hop);
        let Some(side) = hops_in(self.links[cell] & self.links[other]).next() else {
            return false;
        };
        self.toggle(cell, side);
        self.toggle(other, side);
        self.toggle(cell, hop);
        self.toggle(self.layout.land(cell, side), hop);
        true
    }

    /// Puts a move into the cover, in place of a link at each of its ends, unless the cells that
    /// lose those links cannot be mended.
    #[inline]
    fn force(
        &mut self,
        cell: usize,
        hop: u8,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let kept = [cell, self.layout.land(cell, hop)];
        // Earlier mending may have put the move in, or brought the path's two ends here.
        if self.links[cell] >> hop & 1 == 1 || kept.iter().all(|&end| self.is_short(end)) {
            return Ok(());
        }
        let mut changes = Vec::from([(cell, hop)]);
        for end in kept.into_iter().filter(|&end| !self.is_short(end)) {
            let links = hops_in(self.links[end]);
            changes.extend(links.min_by_key(|_| random.bits()).map(|link| (end, link)));
        }
        changes
            .iter()
            .for_each(|&(cell, hop)| self.toggle(cell, hop));
        // With fewer than two links lost, a free end of the tour has moved, and nothing is amiss.
        if changes.len() == 3 {
            let (end, link) = changes[1 + random.below(2) as usize];
            let scope = Scope {
                cells: NEARBY << random.bits().trailing_zeros().min(20),
                kept,
                first_hop: random.below(8) as u8,
            };
            if !self.augment(self.layout.land(end, link), scope, meter)? {
                changes
                    .iter()
                    .for_each(|&(cell, hop)| self.toggle(cell, hop));
            }
        }
        Ok(())
    }
}

/// The hops in a set that has a bit for each.
#[inline]
fn hops_in(set: u8) -> impl Iterator<Item = u8> {
    set_bits(set).map(|hop| hop as u8)
}

/// Which piece each cell is in, as a union-find forest with path halving.
struct Pieces(Vec<u32>);

impl Pieces {
    /// The first cell of the piece that holds `cell`.
    #[inline]
    fn of(&mut self, mut cell: usize) -> usize {
        while self.0[cell] as usize != cell {
            self.0[cell] = self.0[self.0[cell] as usize];
            cell = self.0[cell] as usize;
        }
        cell
    }

    #[inline]
    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.of(one), self.of(other));
        self.0[one.max(other)] = one.min(other) as u32;
    }
}
