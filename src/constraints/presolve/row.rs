//! A linear rule in a normal form, so that rules which say the same look the same.

use alloc::vec::Vec;

use crate::constraints::compile::{Comparison, Sum, gcd_of_weights};
use crate::constraints::engine::{Conflict, Domains};
use crate::constraints::propagators::Term;
use crate::constraints::syntax::Relation;

/// The least and the greatest value of something.
pub(super) type Range = (i128, i128);

/// A sum that must lie in a range.
///
/// Its variables are unfixed and in rising order. Its weights have no common divisor, and the first
/// is positive. The range lies within the values that the sum can take.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) terms: Vec<Term>,
    pub(super) range: Range,
}

/// The values that a sum can take.
pub(super) fn reach(terms: &[Term], domains: &Domains) -> Range {
    let each = terms.iter().map(|term| term.bounds(domains));
    each.fold((0, 0), |all, (min, max)| {
        (all.0 + i128::from(min), all.1 + i128::from(max))
    })
}

/// The range of `factor` times something in `range`.
pub(super) fn times(factor: i64, (min, max): Range) -> Range {
    let (first, second) = (i128::from(factor) * min, i128::from(factor) * max);
    (first.min(second), first.max(second))
}

/// The integers that are in `range` once multiplied by `factor`.
fn divided(range: Range, factor: i64) -> Range {
    let ((min, max), size) = (times(factor.signum(), range), i128::from(factor.abs()));
    match size {
        1 => (min, max),
        _ => (-(-min).div_euclid(size), max.div_euclid(size)),
    }
}

pub(super) fn contains(outer: Range, inner: Range) -> bool {
    outer.0 <= inner.0 && inner.1 <= outer.1
}

pub(super) fn intersection(a: Range, b: Range) -> Result<Range, Conflict> {
    let (min, max) = (a.0.max(b.0), a.1.min(b.1));
    (min <= max).then_some((min, max)).ok_or(Conflict)
}

impl Row {
    /// The normal form of `terms` lying in `range`, or `None` if they always do. The variables must
    /// be in rising order.
    pub(super) fn new(
        mut terms: Vec<Term>,
        range: Range,
        domains: &Domains,
    ) -> Result<Option<Self>, Conflict> {
        let reach = reach(&terms, domains);
        if contains(range, reach) {
            return Ok(None);
        }
        let (mut min, mut max) = intersection(range, reach)?;
        terms.retain(|term| {
            let value = domains.value(term.var);
            let fixed = i128::from(term.weight * value.unwrap_or(0));
            (min, max) = (min - fixed, max - fixed);
            value.is_none()
        });
        let divisor = gcd_of_weights(&terms);
        let divisor = divisor as i64 * terms[0].weight.signum();
        if divisor != 1 {
            terms.iter_mut().for_each(|term| term.weight /= divisor);
        }
        let range = divided((min, max), divisor);
        intersection(range, range).map(|range| Some(Self { terms, range }))
    }

    pub(super) fn of(comparison: Comparison, domains: &Domains) -> Result<Option<Self>, Conflict> {
        let Sum {
            mut terms,
            constant,
        } = comparison.sum;
        terms.sort_unstable_by_key(|term| term.var.number);
        let max = -i128::from(constant);
        let is_equation = comparison.relation == Relation::Equal;
        Self::new(
            terms,
            (if is_equation { max } else { i128::MIN }, max),
            domains,
        )
    }

    /// The value of the sum, if the row is an equation.
    pub(super) fn value(&self) -> Option<i128> {
        (self.range.0 == self.range.1).then_some(self.range.0)
    }

    /// The row as one or two comparisons, less any that always holds.
    pub(super) fn comparisons(
        &self,
        domains: &Domains,
    ) -> impl Iterator<Item = Comparison> + use<> {
        let side = |sign: i64, limit: i128, relation| {
            let signed = |&Term { weight, var }| Term {
                weight: sign * weight,
                var,
            };
            let (terms, constant) = (
                self.terms.iter().map(signed).collect(),
                -sign * limit as i64,
            );
            Comparison {
                sum: Sum { terms, constant },
                relation,
            }
        };
        let ((min, max), reach) = (self.range, reach(&self.terms, domains));
        let sides = match self.value() {
            Some(value) => [Some(side(1, value, Relation::Equal)), None],
            None => [
                (max < reach.1).then(|| side(1, max, Relation::AtMost)),
                (min > reach.0).then(|| side(-1, min, Relation::AtMost)),
            ],
        };
        sides.into_iter().flatten()
    }

    /// Narrows each variable to what the bounds of the others allow.
    pub(super) fn narrow(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let all = reach(&self.terms, domains);
        for term in &self.terms {
            let own = reach(&[*term], domains);
            let allowed = (
                self.range.0 - (all.1 - own.1),
                self.range.1 - (all.0 - own.0),
            );
            let (min, max) = divided(intersection(allowed, own)?, term.weight);
            domains.set_bounds(term.var, min as i64, max as i64)?;
        }
        Ok(())
    }
}
