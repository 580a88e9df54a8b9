//! The forms in which the terms of a sum are kept.

use core::cmp::Reverse;

use super::survey::Survey;
use crate::constraints::engine::Wiring;
use crate::constraints::propagators::prelude::*;
use crate::constraints::propagators::reasons::{breaks_row, lacks_value};

pub(super) trait Sum: Send + Sync + 'static {
    const EFFORT: Effort;

    fn terms(&self) -> &[Term];

    fn constant(&self) -> i64;

    fn cells(&self) -> usize {
        0
    }

    /// `slack` says, from the least and the greatest value of the sum, how far a term may vary without
    /// being pruned. The survey may leave out the terms that vary less.
    fn survey(&self, domains: &mut Domains, slack: impl Fn(i64, i64) -> i64) -> Survey<'_>;

    /// Explains why `sign` times the sum, plus `shift`, is not at most 0.
    #[inline]
    fn is_above(&self, reason: &mut Reason<'_>, sign: i64, shift: i64) -> bool {
        // The lightest bits come last, and are the first to be left out.
        let terms = self.terms().iter().rev().map(|term| Term {
            weight: sign * term.weight,
            var: term.var,
        });
        breaks_row(reason, terms, sign * self.constant() + shift)
    }

    /// Explains why the sum is not 0.
    fn is_not_zero(&self, reason: &mut Reason<'_>) -> bool {
        if self.is_above(reason, 1, 0) || self.is_above(reason, -1, 0) {
            return true;
        }
        let (mut rest, mut open) = (self.constant(), None);
        for &term in self.terms() {
            match reason.value(term.var) {
                Some(value) => {
                    reason.equals(term.var, value);
                    rest += term.weight * value;
                }
                None if open.replace(term).is_some() => return false,
                None => {}
            }
        }
        open.is_some_and(|Term { weight, var }| {
            rest % weight != 0 || lacks_value(reason, var, -rest / weight)
        })
    }
}

/// Terms and a constant.
pub(super) struct Short<const N: usize>(pub(super) [Term; N], pub(super) i64);

impl<const N: usize> Sum for Short<N> {
    const EFFORT: Effort = Effort::Constant;

    fn terms(&self) -> &[Term] {
        &self.0
    }

    fn constant(&self) -> i64 {
        self.1
    }

    #[inline(always)]
    fn survey(&self, domains: &mut Domains, _: impl Fn(i64, i64) -> i64) -> Survey<'_> {
        Survey::new(domains, &[], &self.0, (self.1, self.1))
    }
}

pub(super) struct Long {
    /// The first `bits` have variables of 0 and 1, and are in falling order of size.
    terms: Box<[Term]>,
    constant: i64,
    bits: usize,
    /// The least and the greatest total of those terms and the constant.
    range: (i64, i64),
}

// The cells of a long sum: how far its fixed bits have narrowed `range` from each end, how many of
// the leading bits and of the leading other terms are fixed, and the total of those other terms.
const RAISED: usize = 0;
const LOWERED: usize = 1;
const FIXED_BITS: usize = 2;
const FIXED_OTHERS: usize = 3;
const TOTAL: usize = 4;

pub(super) const LONG_CELLS: usize = 5;

impl Long {
    /// Its propagator must be the next to be added.
    pub(super) fn new(
        (wiring, domains): (&mut Wiring, &Domains),
        mut terms: Vec<Term>,
        constant: i64,
        needs_greatest: bool,
    ) -> Self {
        let is_bit = |term: &Term| domains.bounds(term.var) == (0, 1);
        terms.sort_by_key(|term| Reverse(if is_bit(term) { term.weight.abs() } else { 0 }));
        let (bits, mut range) = (terms.partition_point(is_bit), (constant, constant));
        for &Term { weight, var } in &terms[..bits] {
            range = (range.0 + weight.min(0), range.1 + weight.max(0));
            let (positive, amount) = (weight > 0, weight.unsigned_abs());
            let raises = Literal { var, positive };
            wiring.add_tally(raises, domains.next_cell() + RAISED, amount);
            if needs_greatest {
                wiring.add_tally(!raises, domains.next_cell() + LOWERED, amount);
            }
        }
        Self {
            terms: terms.into(),
            constant,
            bits,
            range,
        }
    }

    /// The terms that are not bits.
    #[inline(always)]
    pub(super) fn others(&self) -> &[Term] {
        &self.terms[self.bits..]
    }

    /// The bits from the first unfixed one on, and the range of all the bits and the constant.
    #[inline(always)]
    pub(super) fn survey_bits(&self, domains: &mut Domains) -> (&[Term], (i64, i64)) {
        let (bits, [raised, lowered, known]) = (&self.terms[..self.bits], domains.cells());
        let mut fixed = known;
        while (bits.get(fixed as usize)).is_some_and(|term| domains.is_fixed(term.var)) {
            fixed += 1;
        }
        if fixed != known {
            domains.set_cell(FIXED_BITS, fixed);
        }
        (
            &bits[fixed as usize..],
            (self.range.0 + raised as i64, self.range.1 - lowered as i64),
        )
    }
}

impl Sum for Long {
    const EFFORT: Effort = Effort::Linear;

    fn terms(&self) -> &[Term] {
        &self.terms
    }

    fn constant(&self) -> i64 {
        self.constant
    }

    fn cells(&self) -> usize {
        LONG_CELLS
    }

    #[inline(always)]
    fn survey(&self, domains: &mut Domains, _: impl Fn(i64, i64) -> i64) -> Survey<'_> {
        let (others, [_, _, _, known, mut total]) = (self.others(), domains.cells());
        let (bits, (least, greatest)) = self.survey_bits(domains);
        let mut fixed = known;
        while let Some(term) = others.get(fixed as usize)
            && let Some(value) = domains.value(term.var)
        {
            (fixed, total) = (fixed + 1, total.wrapping_add_signed(term.weight * value));
        }
        if fixed != known {
            domains.set_cell(FIXED_OTHERS, fixed);
            domains.set_cell(TOTAL, total);
        }
        let (others, total) = (&others[fixed as usize..], total as i64);
        domains.charge(others.len());
        Survey::new(domains, bits, others, (least + total, greatest + total))
    }
}
