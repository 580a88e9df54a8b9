//! All different, by counting, where all values lie within 64 of each other.
//!
//! It fails if there are fewer values than variables. If there are just as many, a value that only
//! one variable has goes to it: a sudoku's "hidden single". It takes O(n), beside the clique that
//! removes taken values. A variable may stand twice.

use super::prelude::*;
use super::reasons::name_lacking;

pub(crate) struct DistinctCounting {
    pub(crate) views: Box<[View]>,
    /// No value is below this.
    pub(crate) base: i64,
}

impl Propagator for DistinctCounting {
    fn watches(&self, watch: Watch<'_>) {
        self.views
            .iter()
            .for_each(|view| watch(view.var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let (mut once, mut twice, mut taken) = (0u64, 0, 0);
        for view in &self.views {
            let values = view.word(domains, self.base);
            twice |= once & values;
            once |= values;
            taken |= if domains.is_fixed(view.var) {
                values
            } else {
                0
            };
        }
        let (values, singles) = (once.count_ones() as usize, once & !twice & !taken);
        if values < self.views.len() {
            return Err(Conflict);
        }
        if values == self.views.len() && singles != 0 {
            for view in &self.views {
                let own = view.word(domains, self.base) & singles;
                if own != 0 {
                    let value = self.base + i64::from(own.trailing_zeros());
                    view.set_bounds(domains, value, value)?;
                }
            }
        }
        Ok(Again)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let words = self
            .views
            .iter()
            .map(|view| view.word(&reason.past, self.base));
        let values = words.fold(0, |all, word| all | word);
        (self.views.iter()).for_each(|&view| name_lacking(reason, view, self.base, !values));
        (values.count_ones() as usize) < self.views.len()
    }
}
