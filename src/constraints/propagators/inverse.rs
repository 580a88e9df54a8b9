//! `forward[i] = j` exactly if `backward[j] = i`.
//!
//! Domain consistency on each such pair, in O(n) for each variable that has changed. Each side
//! also has a clique. A variable may stand twice. In a very large rule only fixed variables prune.

use super::is_quick;
use super::prelude::*;
use super::reasons::lacks_value;
use crate::support::set_bits::set_bits;

/// The values of both sides are places in the other.
pub(crate) struct Inverse(pub(crate) [Box<[View]>; 2]);

impl Propagator for Inverse {
    fn watches(&self, watch: Watch<'_>) {
        self.0
            .iter()
            .flatten()
            .for_each(|view| watch(view.var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let [forward, backward] = &self.0;
        for (side, other, first_cell) in
            [(forward, backward, 0), (backward, forward, forward.len())]
        {
            for (place, view) in (0..).zip(side) {
                // A variable's cell shows its domain when it was last looked at: by the values that
                // it lacked if they fit in a word, and else by its size.
                let (cell, is_short) = (first_cell + place as usize, side.len() < 64);
                let seen = domains.cell(cell);
                let now = if is_short {
                    !view.word(domains, 0)
                } else {
                    domains.size(view.var)
                };
                if now == seen {
                    continue;
                }
                domains.set_cell(cell, now);
                if let Some(value) = view.value(domains) {
                    // The partner's clique tells the others.
                    other[value as usize].set_bounds(domains, place, place)?;
                    continue;
                }
                if !is_quick(side.len(), side.len()) {
                    continue;
                }
                for (base, partners) in (0..).step_by(64).zip(other.chunks(64)) {
                    let lost = if is_short {
                        now & !seen
                    } else {
                        !view.word(domains, base)
                    };
                    for bit in set_bits(lost & u64::MAX >> (64 - partners.len())) {
                        partners[bit as usize].remove(domains, place)?;
                    }
                }
            }
        }
        Ok(Again)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let [forward, backward] = &self.0;
        [(forward, backward), (backward, forward)]
            .into_iter()
            .any(|(side, other)| {
                (0..).zip(side).any(|(place, view)| {
                    view.value(&reason.past).is_some_and(|value| {
                        let partner = other[value as usize];
                        let fails = lacks_value(reason, partner.var, place - partner.offset);
                        if fails {
                            reason.equals(view.var, value - view.offset);
                        }
                        fails
                    })
                })
            })
    }

    fn cells(&self) -> usize {
        2 * self.0[0].len()
    }
}
