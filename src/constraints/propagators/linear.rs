//! A weighted sum that is at most, equal to or different from 0, outright or as a literal says.
//!
//! Bounds consistency over the reals, in O(n) (Harvey and Schimpf 2002). Sums of two and three
//! terms are compiled for their length. In a longer one the engine keeps the total of the fixed
//! variables of 0 and 1, so that a run looks at those only to prune them, heaviest first.

use core::cmp::Reverse;

use super::prelude::*;
use super::reasons::{breaks_row, lacks_value};
use crate::constraints::engine::Wiring;
use crate::constraints::syntax::Relation;

impl Term {
    /// How far the variable can move while the term moves by `slack` at most.
    #[inline(always)]
    fn reach(self, slack: i64) -> i64 {
        match self.weight.abs() {
            1 => slack,
            weight if slack < weight => 0,
            weight => slack / weight,
        }
    }
}

/// Adds the propagator for `Σ terms + constant` in `relation` to 0, or for that being `truth`.
pub(crate) fn add_linear(
    (wiring, domains): (&mut Wiring, &mut Domains),
    (mut terms, constant): (Vec<Term>, i64),
    relation: Relation,
    truth: Option<Literal>,
) {
    fn boxed(sum: impl Sum, relation: Relation, truth: Option<Literal>) -> Box<dyn Propagator> {
        match (relation, truth) {
            (Relation::AtMost, None) => Box::new(AtMost(sum)),
            (Relation::Equal, None) => Box::new(Equals(sum)),
            (_, truth) => Box::new(General {
                sum,
                relation,
                truth,
            }),
        }
    }
    let is_long = !matches!(terms.len(), 2 | 3);
    let propagator = match terms[..] {
        [a, b] => boxed(Short([a, b], constant), relation, truth),
        [a, b, c] => boxed(Short([a, b, c], constant), relation, truth),
        _ => {
            let is_bit = |term: &Term| domains.bounds(term.var) == (0, 1);
            terms.sort_by_key(|term| Reverse(if is_bit(term) { term.weight.abs() } else { 0 }));
            let (bits, mut range) = (terms.partition_point(is_bit), (constant, constant));
            for &Term { weight, var } in &terms[..bits] {
                range = (range.0 + weight.min(0), range.1 + weight.max(0));
                let (raises, amount) = (
                    Literal {
                        var,
                        positive: weight > 0,
                    },
                    weight.unsigned_abs(),
                );
                wiring.add_tally(raises, domains.next_cell() + RAISED, amount);
                // To an upper limit, the greatest value would only show when it is entailed.
                if (relation, truth) != (Relation::AtMost, None) {
                    wiring.add_tally(!raises, domains.next_cell() + LOWERED, amount);
                }
            }
            let terms = terms.into();
            boxed(
                Long {
                    terms,
                    constant,
                    bits,
                    range,
                },
                relation,
                truth,
            )
        }
    };
    wiring.add(propagator, domains);
    if is_long {
        wiring.mark_incremental();
    }
}

trait Sum: Send + Sync + 'static {
    const EFFORT: Effort;
    const CELLS: usize;

    fn terms(&self) -> &[Term];

    fn constant(&self) -> i64;

    fn survey(&self, domains: &mut Domains) -> Survey<'_>;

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
struct Short<const N: usize>([Term; N], i64);

impl<const N: usize> Sum for Short<N> {
    const EFFORT: Effort = Effort::Constant;
    const CELLS: usize = 0;

    fn terms(&self) -> &[Term] {
        &self.0
    }

    fn constant(&self) -> i64 {
        self.1
    }

    #[inline(always)]
    fn survey(&self, domains: &mut Domains) -> Survey<'_> {
        Survey::new(domains, &[], &self.0, (self.1, self.1))
    }
}

struct Long {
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

impl Sum for Long {
    const EFFORT: Effort = Effort::Linear;
    const CELLS: usize = 5;

    fn terms(&self) -> &[Term] {
        &self.terms
    }

    fn constant(&self) -> i64 {
        self.constant
    }

    #[inline(always)]
    fn survey(&self, domains: &mut Domains) -> Survey<'_> {
        let (bits, others) = self.terms.split_at(self.bits);
        let cells @ [raised, lowered, mut fixed_bits, mut fixed_others, mut total] =
            domains.cells();
        while (bits.get(fixed_bits as usize)).is_some_and(|term| domains.is_fixed(term.var)) {
            fixed_bits += 1;
        }
        while let Some(term) = others.get(fixed_others as usize)
            && let Some(value) = domains.value(term.var)
        {
            (fixed_others, total) = (
                fixed_others + 1,
                total.wrapping_add_signed(term.weight * value),
            );
        }
        if fixed_bits != cells[FIXED_BITS] {
            domains.set_cell(FIXED_BITS, fixed_bits);
        }
        if fixed_others != cells[FIXED_OTHERS] {
            domains.set_cell(FIXED_OTHERS, fixed_others);
            domains.set_cell(TOTAL, total);
        }
        let range = (
            self.range.0 + raised as i64 + total as i64,
            self.range.1 - lowered as i64 + total as i64,
        );
        domains.charge(others.len() - fixed_others as usize);
        Survey::new(
            domains,
            &bits[fixed_bits as usize..],
            &others[fixed_others as usize..],
            range,
        )
    }
}

/// A sum as the domains stand.
struct Survey<'a> {
    /// All terms that may be unfixed: bits in falling order of size, and the others.
    bits: &'a [Term],
    others: &'a [Term],
    least: i64,
    greatest: i64,
    /// The most that one term can vary.
    widest: i64,
}

impl<'a> Survey<'a> {
    /// `least` and `greatest` are of the sum without `others`. The first of `bits` is unfixed.
    #[inline(always)]
    fn new(
        domains: &Domains,
        bits: &'a [Term],
        others: &'a [Term],
        (mut least, mut greatest): (i64, i64),
    ) -> Self {
        let mut widest = bits.first().map_or(0, |term| term.weight.abs());
        for term in others {
            let (low, high) = term.bounds(domains);
            (least, greatest, widest) = (least + low, greatest + high, widest.max(high - low));
        }
        Self {
            bits,
            others,
            least,
            greatest,
            widest,
        }
    }

    /// The bits that move the sum by more than `slack`, if they are unfixed.
    #[inline(always)]
    fn heavy_bits(&self, slack: i64) -> impl Iterator<Item = &Term> {
        (self.bits.iter()).take_while(move |term| term.weight.abs() > slack)
    }

    /// Keeps the sum within `slack` of its least value, or if not `from_least` of its greatest.
    #[inline(always)]
    fn confine(&self, domains: &mut Domains, slack: i64, from_least: bool) -> Run {
        if slack < 0 {
            return Err(Conflict);
        }
        if slack >= self.greatest - self.least {
            return Ok(Entailed);
        }
        if slack < self.widest {
            for term in self.heavy_bits(slack) {
                if !domains.is_fixed(term.var) {
                    domains.fix_bit(term.var, ((term.weight > 0) != from_least).into())?;
                }
            }
            for term in self.others {
                let (min, max) = domains.bounds(term.var);
                if term.weight.abs() * (max - min) > slack {
                    match (term.weight > 0) == from_least {
                        true => domains.set_max(term.var, min + term.reach(slack))?,
                        false => domains.set_min(term.var, max - term.reach(slack))?,
                    }
                }
            }
        }
        Ok(Fixpoint)
    }

    #[inline(always)]
    fn make_zero(&self, domains: &mut Domains) -> Run {
        let (up, down) = (-self.least, self.greatest);
        if up < 0 || down < 0 {
            return Err(Conflict);
        }
        if self.widest <= up.min(down) {
            return Ok(if self.widest == 0 { Entailed } else { Fixpoint });
        }
        // One pass reaches the fixpoint, unless a bound was rounded or fell into a hole.
        let mut exact = true;
        for term in self.heavy_bits(up.min(down)) {
            if !domains.is_fixed(term.var) {
                let size = term.weight.abs();
                if size > up.max(down) {
                    return Err(Conflict);
                }
                domains.fix_bit(term.var, ((term.weight > 0) == (size > down)).into())?;
                exact &= size == 1;
            }
        }
        for term in self.others {
            let (min, max) = domains.bounds(term.var);
            let width = term.weight.abs() * (max - min);
            if width > up.min(down) {
                let reach = |slack| {
                    if width > slack {
                        term.reach(slack)
                    } else {
                        max - min
                    }
                };
                let (above, below) = if term.weight > 0 {
                    (up, down)
                } else {
                    (down, up)
                };
                let wanted = (max - reach(below), min + reach(above));
                domains.set_bounds(term.var, wanted.0, wanted.1)?;
                exact &= term.weight.abs() == 1 && domains.bounds(term.var) == wanted;
            }
        }
        Ok(if exact { Fixpoint } else { Again })
    }

    /// The variable and the value that would make the sum 0, if just one term is unfixed. The
    /// value is `None` if no integer does.
    #[inline(always)]
    fn last_chance(&self, domains: &Domains) -> Option<(Var, Option<i64>)> {
        if self.widest != self.greatest - self.least {
            return None;
        }
        let term =
            (self.bits.iter().chain(self.others)).find(|term| !domains.is_fixed(term.var))?;
        let needed = term.bounds(domains).0 - self.least;
        Some((
            term.var,
            (needed % term.weight == 0).then(|| needed / term.weight),
        ))
    }

    /// Whether the sum is 0, if that is decided.
    #[inline(always)]
    fn is_zero(&self, domains: &Domains) -> Option<bool> {
        if self.least > 0 || self.greatest < 0 || self.widest == 0 {
            return Some(self.least == 0 && self.greatest == 0);
        }
        let (var, value) = self.last_chance(domains)?;
        (!value.is_some_and(|value| domains.contains(var, value))).then_some(false)
    }

    #[inline(always)]
    fn avoid_zero(&self, domains: &mut Domains) -> Run {
        match (self.is_zero(domains), self.last_chance(domains)) {
            (Some(true), _) => Err(Conflict),
            (Some(false), _) => Ok(Entailed),
            (None, Some((var, Some(value)))) => domains.remove(var, value).map(|()| Entailed),
            (None, _) => Ok(Fixpoint),
        }
    }
}

struct AtMost<S>(S);

impl<S: Sum> Propagator for AtMost<S> {
    fn watches(&self, watch: Watch<'_>) {
        for term in self.0.terms() {
            watch(
                term.var,
                if term.weight > 0 {
                    Wake::Min
                } else {
                    Wake::Max
                },
            );
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let sum = self.0.survey(domains);
        sum.confine(domains, -sum.least, true)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.0.is_above(reason, 1, 0)
    }

    fn effort(&self) -> Effort {
        S::EFFORT
    }

    fn cells(&self) -> usize {
        S::CELLS
    }
}

struct Equals<S>(S);

impl<S: Sum> Propagator for Equals<S> {
    fn watches(&self, watch: Watch<'_>) {
        for term in self.0.terms() {
            watch(term.var, Wake::Bounds);
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        self.0.survey(domains).make_zero(domains)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.0.is_not_zero(reason)
    }

    fn effort(&self) -> Effort {
        S::EFFORT
    }

    fn cells(&self) -> usize {
        S::CELLS
    }
}

/// Any relation, which holds exactly if `truth` does, or outright if there is none.
struct General<S> {
    sum: S,
    relation: Relation,
    truth: Option<Literal>,
}

impl<S: Sum> Propagator for General<S> {
    fn watches(&self, watch: Watch<'_>) {
        let wake = match (self.relation, self.truth) {
            (Relation::Differs, None) => Wake::Fixed,
            (Relation::AtMost, _) => Wake::Bounds,
            _ => Wake::Any,
        };
        (self.sum.terms().iter()).for_each(|term| watch(term.var, wake));
        self.truth
            .iter()
            .for_each(|truth| watch(truth.var, Wake::Fixed));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let sum = self.sum.survey(domains);
        let holds = self.truth.map_or(Some(true), |truth| truth.truth(domains));
        let decided = match (self.relation, holds) {
            (Relation::AtMost, Some(true)) => return sum.confine(domains, -sum.least, true),
            (Relation::AtMost, Some(false)) => {
                return sum.confine(domains, sum.greatest - 1, false);
            }
            (Relation::Equal, Some(true)) | (Relation::Differs, Some(false)) => {
                return sum.make_zero(domains);
            }
            (_, Some(_)) => return sum.avoid_zero(domains),
            (Relation::AtMost, None) => {
                (sum.greatest <= 0 || sum.least > 0).then_some(sum.least <= 0)
            }
            (relation, None) => {
                (sum.is_zero(domains)).map(|zero| zero == (relation == Relation::Equal))
            }
        };
        match self.truth.zip(decided) {
            Some((truth, holds)) => truth.set(domains, holds).map(|()| Entailed),
            None => Ok(Fixpoint),
        }
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let holds = self.truth.map_or(Some(true), |truth| reason.truth(truth));
        match (self.relation, holds) {
            (Relation::AtMost, Some(true)) => self.sum.is_above(reason, 1, 0),
            (Relation::AtMost, Some(false)) => self.sum.is_above(reason, -1, 1),
            (Relation::Equal, Some(true)) | (Relation::Differs, Some(false)) => {
                self.sum.is_not_zero(reason)
            }
            // The sum is 0, and that takes the value of every variable.
            _ => false,
        }
    }

    fn effort(&self) -> Effort {
        S::EFFORT
    }

    fn cells(&self) -> usize {
        S::CELLS
    }
}
