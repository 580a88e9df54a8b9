//! Cutting short bounds that creep round a cycle of inequalities.
//!
//! From x < y and y < x, propagation raises each bound by one at a time, for as long as the domains
//! are wide. Added up, the two say 2 ≤ 0, which is a conflict at once.

use alloc::{collections::BTreeMap, vec::Vec};

use crate::constraints::compile::gcd_of_weights;
use crate::constraints::engine::{Cause, Causes, Domains, Fact, Need, Row, Term, Test};

/// How many terms it reads before it gives up.
const MOST_TERMS: usize = 1 << 16;

/// How far back it looks for a bound that an inequality has moved.
const MOST_SKIPPED: u32 = 64;

/// The bound that gives a term its least value.
fn least_bound(term: Term, domains: &Domains) -> Fact {
    match term.weight > 0 {
        true => Fact::new(term.var, Test::AtLeast, domains.min(term.var)),
        false => Fact::new(term.var, Test::AtMost, domains.max(term.var)),
    }
}

/// If the latest events go round a cycle that no values can satisfy, the facts behind that.
pub(super) fn find(causes: Causes<'_>, domains: &Domains) -> Option<Vec<Need>> {
    let (now, mut needs) = (causes.log.now(), Vec::new());
    let mut latest = (now.saturating_sub(MOST_SKIPPED)..now).rev();
    let mut event = latest.find(|&event| causes.row_of(event, &mut needs).is_some())?;
    // Each inequality on the way, with the variable that it moved and the facts that it holds under.
    let (mut links, mut places, mut terms) = (Vec::new(), BTreeMap::new(), 0);
    let first = loop {
        if let Some(place) = places.insert(event, links.len()) {
            break place;
        }
        let (moved, mut conditions) = (causes.log.event(event).fact.var, Vec::new());
        let row = causes.row_of(event, &mut conditions)?;
        terms += row.terms.len();
        needs.clear();
        for &term in row.terms.iter().filter(|term| term.var != moved) {
            causes.of_present(least_bound(term, domains), &mut needs);
        }
        event = needs
            .iter()
            .map(|need| need.event)
            .max()
            .filter(|_| terms < MOST_TERMS)?;
        event -= u32::from(causes.log.event(event).cause == Cause::Slide);
        links.push((row, moved, conditions));
    };

    needs.clear();
    let mut total = Row::default();
    for (row, moved, conditions) in links.drain(first..) {
        let weight = |row: &Row| {
            row.terms
                .iter()
                .find(|term| term.var == moved)
                .map(|term| term.weight.abs())
        };
        let factors = weight(&row).zip(weight(&total)).unwrap_or((1, 1));
        total = add(&total, &row, factors)?;
        needs.extend(conditions);
    }
    let mut least = i128::from(total.constant);
    for &term in &total.terms {
        let bound = least_bound(term, domains);
        least = least.checked_add(i128::from(term.weight) * i128::from(bound.value))?;
        causes.of_present(bound, &mut needs);
    }
    (least > 0).then_some(needs)
}

/// The sum of two inequalities, each times a positive factor, in its lowest terms.
fn add(first: &Row, second: &Row, factors: (i64, i64)) -> Option<Row> {
    let (mut terms, mut constant) = (BTreeMap::new(), 0i64);
    for (row, factor) in [(first, factors.0), (second, factors.1)] {
        constant = constant.checked_add(row.constant.checked_mul(factor)?)?;
        for &Term { weight, var } in &row.terms {
            let term = terms.entry(var.number).or_insert(Term { weight: 0, var });
            term.weight = term.weight.checked_add(weight.checked_mul(factor)?)?;
        }
    }
    let mut terms = Vec::from_iter(terms.into_values().filter(|term| term.weight != 0));
    let divisor = i64::try_from(gcd_of_weights(&terms).max(1)).ok()?;
    terms.iter_mut().for_each(|term| term.weight /= divisor);
    let constant = constant.checked_neg()?.div_euclid(divisor).checked_neg()?;
    Some(Row { terms, constant })
}
