//! A weighted sum that is at most, equal to or different from 0, outright or as a literal says.
//!
//! Bounds consistency over the reals, in O(n) (Harvey and Schimpf 2002). Sums of two and three
//! terms are compiled for their length. In a longer one the engine keeps the total of the fixed
//! variables of 0 and 1, so that a run looks at those only to prune them, heaviest first. In one of
//! hundreds of other terms, a run reads only those that have changed, unless it can prune.

mod sum;
mod survey;
mod tracked;

use super::prelude::*;
use crate::constraints::engine::{MOST_UNTRACKED, Wiring};
use crate::constraints::syntax::Relation;
use sum::{Long, Short, Sum};
use tracked::Tracked;

/// Adds the propagator for `Σ terms + constant` in `relation` to 0, or for that being `truth`.
pub(crate) fn add_linear(
    (wiring, domains): (&mut Wiring, &mut Domains),
    (terms, constant): (Vec<Term>, i64),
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
    let propagator = match terms[..] {
        [a, b] => return wiring.add(boxed(Short([a, b], constant), relation, truth), domains),
        [a, b, c] => {
            return wiring.add(boxed(Short([a, b, c], constant), relation, truth), domains);
        }
        _ => {
            // To an upper limit, the greatest value would only show when it is entailed.
            let needs_greatest = (relation, truth) != (Relation::AtMost, None);
            let long = Long::new((wiring, domains), terms, constant, needs_greatest);
            match long.others().len() > MOST_UNTRACKED {
                true => boxed(Tracked::new(wiring, domains, long), relation, truth),
                false => boxed(long, relation, truth),
            }
        }
    };
    wiring.add(propagator, domains);
    wiring.mark_incremental();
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
        let sum = self.0.survey(domains, |least, _| -least);
        sum.confine(domains, -sum.least, true)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.0.is_above(reason, 1, 0)
    }

    fn effort(&self) -> Effort {
        S::EFFORT
    }

    fn cells(&self) -> usize {
        self.0.cells()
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
        let sum = self
            .0
            .survey(domains, |least, greatest| greatest.min(-least));
        sum.make_zero(domains)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.0.is_not_zero(reason)
    }

    fn effort(&self) -> Effort {
        S::EFFORT
    }

    fn cells(&self) -> usize {
        self.0.cells()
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
        let holds = self.truth.map_or(Some(true), |truth| truth.truth(domains));
        let sum = self
            .sum
            .survey(domains, |least, greatest| match (self.relation, holds) {
                (Relation::AtMost, Some(true)) => -least,
                (Relation::AtMost, Some(false)) => greatest - 1,
                (Relation::Equal, Some(true)) | (Relation::Differs, Some(false)) => {
                    greatest.min(-least)
                }
                _ => i64::MAX,
            });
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
        self.sum.cells()
    }
}
