//! All different, by matching, where all values lie within 64 of each other.
//!
//! Domain consistency (Régin 1994), as in `distinct_matching`, but each set of values is one word.
//! In the graph, a value leads to the other values of the variable that it is matched to. A run
//! takes O(n) for each pass of a search of that graph.

use super::prelude::*;
use super::reasons::name_lacking;
use crate::support::set_bits::set_bits;

/// There are at most 64 views.
pub(crate) struct DistinctWords {
    pub(crate) views: Box<[View]>,
    /// No value is below this.
    pub(crate) base: i64,
}

/// The bit of the value that each variable was last matched to.
struct Hints([u8; 64]);

impl Default for Hints {
    fn default() -> Self {
        Self([0; 64])
    }
}

struct Matching {
    /// The values of each variable.
    options: [u64; 64],
    taken: u64,
    /// The variable that has each taken value.
    owners: [u8; 64],
}

impl Matching {
    const EMPTY: Self = Self {
        options: [0; 64],
        taken: 0,
        owners: [0; 64],
    };

    #[inline(always)]
    fn successors(&self, value: u32) -> u64 {
        self.options[usize::from(self.owners[value as usize % 64]) % 64]
    }

    /// Gives `item` a value, by moving others over. It recurses once for each value at most.
    fn augment(&mut self, item: u8, seen: &mut u64) -> bool {
        let options = self.options[usize::from(item)];
        let (free, new) = (options & !self.taken, options & !*seen);
        *seen |= options;
        let mut moved =
            set_bits(new).filter(|&value| self.augment(self.owners[value as usize], seen));
        let Some(value) = set_bits(free).next().or_else(|| moved.next()) else {
            return false;
        };
        drop(moved);
        (self.owners[value as usize], self.taken) = (item, self.taken | 1 << value);
        true
    }

    /// The values of `among` that `start` leads to.
    fn descendants(&self, start: u64, among: u64) -> u64 {
        let (mut reached, mut done) = (start, 0);
        while reached != done && reached != among {
            let value = (reached ^ done).trailing_zeros();
            done |= 1 << value;
            reached |= self.successors(value) & among;
        }
        reached
    }

    /// `goals`, and the values of `among` that lead to one.
    fn ancestors(&self, mut goals: u64, among: u64) -> u64 {
        loop {
            let before = goals;
            for value in set_bits(among & !goals) {
                goals |= u64::from(self.successors(value) & goals != 0) << value;
            }
            if goals == before {
                return goals;
            }
        }
    }
}

impl DistinctWords {
    fn filter(&self, domains: &mut Domains, Hints(hints): &mut Hints) -> Run {
        let mut matching = Matching::EMPTY;
        domains.charge(5 * self.views.len());
        // The clique has removed the values of the fixed variables, so they need no place here.
        let (mut all, mut unmatched) = (0, 0u64);
        for (item, view) in self.views.iter().enumerate() {
            if !domains.is_fixed(view.var) {
                let (options, hint) = (view.word(domains, self.base), hints[item]);
                (matching.options[item], all) = (options, all | options);
                if (options & !matching.taken) >> hint & 1 == 1 {
                    matching.owners[usize::from(hint)] = item as u8;
                    matching.taken |= 1 << hint;
                } else {
                    unmatched |= 1 << item;
                }
            }
        }
        if !set_bits(unmatched).all(|item| matching.augment(item as u8, &mut 0)) {
            return Err(Conflict);
        }
        // Any variable may take a value that leads to a free one. The rest fall into strongly
        // connected components, each of which keeps its values to itself.
        let (mut component, mut rest) = (matching.ancestors(all & !matching.taken, all), all);
        while rest != 0 {
            for value in set_bits(component & matching.taken) {
                let item = usize::from(matching.owners[value as usize]);
                hints[item] = value as u8;
                if matching.options[item] & !component != 0 {
                    let View { var, offset } = self.views[item];
                    domains.remove_word(var, self.base - offset, !component)?;
                }
            }
            rest &= !component;
            let first = rest & rest.wrapping_neg();
            component = matching.ancestors(first, matching.descendants(first, rest));
        }
        Ok(Fixpoint)
    }
}

impl Propagator for DistinctWords {
    fn watches(&self, watch: Watch<'_>) {
        (self.views.iter()).for_each(|view| watch(view.var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, hints| self.filter(domains, hints))
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let mut matching = Matching::EMPTY;
        for (options, view) in matching.options.iter_mut().zip(&self.views) {
            *options = view.word(&reason.past, self.base);
        }
        reason.work += 10 * self.views.len() as u64;
        for item in 0..self.views.len() as u8 {
            // A search that fails has seen a set of values whose owners, and it, have no others.
            let mut seen = 0;
            if !matching.augment(item, &mut seen) {
                for item in set_bits(seen)
                    .map(|value| matching.owners[value as usize])
                    .chain([item])
                {
                    name_lacking(reason, self.views[usize::from(item)], self.base, !seen);
                }
                return true;
            }
        }
        false
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }
}
