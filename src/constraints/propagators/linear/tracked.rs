//! A sum of so many terms that it keeps their totals up to date, rather than add them up.

use core::cmp::Reverse;

use super::sum::{LONG_CELLS, Long, Sum};
use super::survey::Survey;
use crate::constraints::engine::{Tracker, Wiring};
use crate::constraints::propagators::prelude::*;

/// So many of the widest terms are read in every run. The variable that holds the total is one of
/// them, and is pruned at nearly every change.
const WIDE: usize = 8;

// After the cells of the long sum: the least and the greatest total of the narrow terms, how far
// below `i64::MAX` the range of each is known to be, and the bounds that each is counted with.
const LEAST: usize = LONG_CELLS;
const GREATEST: usize = LONG_CELLS + 1;
const NARROWED: usize = LONG_CELLS + 2;
const COUNTED: usize = LONG_CELLS + 3;

/// It prunes just as its long sum does, and hands over to that when a narrow term may be pruned.
pub(super) struct Tracked {
    long: Long,
    wide: Box<[Term]>,
    narrow: Box<[Term]>,
    tracker: Tracker,
}

fn width(term: &Term, domains: &Domains) -> i64 {
    let (least, greatest) = term.bounds(domains);
    greatest - least
}

impl Tracked {
    /// Its propagator must be the next to be added.
    pub(super) fn new(wiring: &mut Wiring, domains: &Domains, long: Long) -> Self {
        let mut widest = long.others().to_vec();
        widest.sort_by_key(|term| Reverse(width(term, domains)));
        let is_wide = |term: &Term| widest[..WIDE].contains(term);
        let (wide, narrow): (Vec<_>, Vec<_>) = long.others().iter().copied().partition(is_wide);
        Self {
            tracker: wiring.track(
                domains,
                COUNTED + 2 * narrow.len(),
                narrow.iter().map(|term| term.var),
            ),
            long,
            wide: wide.into(),
            narrow: narrow.into(),
        }
    }

    fn recount(&self, domains: &mut Domains, place: usize) {
        let (least, greatest) = self.narrow[place].bounds(domains);
        for (total, own, now) in [
            (LEAST, COUNTED + 2 * place, least),
            (GREATEST, COUNTED + 2 * place + 1, greatest),
        ] {
            let change = (now as u64).wrapping_sub(domains.cell(own));
            domains.set_cell(total, domains.cell(total).wrapping_add(change));
            domains.set_cell(own, now as u64);
        }
    }
}

impl Sum for Tracked {
    const EFFORT: Effort = Effort::Linear;

    fn terms(&self) -> &[Term] {
        self.long.terms()
    }

    fn constant(&self) -> i64 {
        self.long.constant()
    }

    fn cells(&self) -> usize {
        self.tracker.end()
    }

    fn survey(&self, domains: &mut Domains, slack: impl Fn(i64, i64) -> i64) -> Survey<'_> {
        self.tracker
            .drain(domains, |domains, place| self.recount(domains, place));
        let (low, high) = (domains.cell(LEAST) as i64, domains.cell(GREATEST) as i64);
        let (bits, (least, greatest)) = self.long.survey_bits(domains);
        let mut survey = Survey::new(domains, bits, &self.wide, (least + low, greatest + high));
        if low == high {
            return survey;
        }
        // A limit on the widths serves as well as the widest, while two narrow terms are unfixed.
        let limit = i64::MAX - domains.cell(NARROWED) as i64;
        if limit < high - low && limit <= slack(survey.least, survey.greatest) {
            survey.widest = survey.widest.max(limit);
            return survey;
        }
        let whole = self.long.survey(domains, slack);
        let narrow = whole.others.iter().filter(|term| !self.wide.contains(term));
        let widest = narrow.map(|term| width(term, domains)).max().unwrap_or(0);
        domains.set_cell(NARROWED, (i64::MAX - widest) as u64);
        whole
    }
}
