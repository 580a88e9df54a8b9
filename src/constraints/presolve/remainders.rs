//! The remainders that equations force on their variables.
//!
//! From `x = 6a + 1` it follows that `x` is 1 modulo 6, and then `x = 4b + 2` has no solution. Each
//! variable has a class of remainders, which every equation in turn may make finer.

use alloc::{vec, vec::Vec};

use super::row::Row;
use crate::constraints::Var;
use crate::constraints::compile::gcd;
use crate::constraints::engine::{Conflict, Domains};
use crate::constraints::pace::Pace;

/// Passes go forwards and backwards in turn, so that few of them cross a long chain of equations.
const MOST_PASSES: usize = 8;

/// The values `base + step × t`, for every integer `t`. `base` is within the variable's first
/// bounds, and `step` is no greater than their distance, so sums of them cannot overflow.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) base: i64,
    pub(super) step: u64,
}

/// Moves the bounds of each variable onto its class, and fails if an equation has no integer solution.
/// Returns the classes that took more than one equation to find.
pub(super) async fn narrow_by_remainders(
    rows: &[Row],
    domains: &mut Domains,
    pace: &mut Pace,
) -> Result<Vec<(Var, Class)>, Conflict> {
    let mut equations = Vec::from_iter(rows.iter().filter_map(|row| Some((row, row.value()?))));
    let (mut classes, mut refined) = (vec![None; domains.len()], Vec::new());
    for _ in 0..MOST_PASSES {
        let known = refined.len();
        for &(row, value) in &equations {
            pace.spend(8 * row.terms.len()).await;
            refine(row, value, &mut classes, &mut refined, domains)?;
        }
        if refined.len() == known {
            break;
        }
        equations.reverse();
    }
    refined.sort_unstable_by_key(|var| var.number);
    let repeated = refined
        .chunk_by(PartialEq::eq)
        .filter(|same| same.len() > 1);
    Ok(repeated
        .map(|same| (same[0], class_of(same[0], &classes, domains)))
        .collect())
}

fn class_of(var: Var, classes: &[Option<Class>], domains: &Domains) -> Class {
    let (base, step) = (domains.min(var), u64::from(!domains.is_fixed(var)));
    (classes[var.index()].filter(|_| step > 0)).unwrap_or(Class { base, step })
}

/// Makes the classes of the variables of an equation finer, and adds those to `refined`.
fn refine(
    row: &Row,
    value: i128,
    classes: &mut [Option<Class>],
    refined: &mut Vec<Var>,
    domains: &mut Domains,
) -> Result<(), Conflict> {
    // In terms of each variable's `t`, the equation is Σ ± stride × t = rest.
    let (mut strides, mut rest) = (Vec::with_capacity(row.terms.len()), value);
    for term in &row.terms {
        let Class { base, step } = class_of(term.var, classes, domains);
        strides.push(term.weight.unsigned_abs() * step);
        rest -= i128::from(term.weight) * i128::from(base);
    }
    let mut divisors_after = vec![0; strides.len() + 1];
    for place in (0..strides.len()).rev() {
        divisors_after[place] = gcd(strides[place], divisors_after[place + 1]);
    }
    let divisor = divisors_after[0];
    if rest.checked_rem(divisor.into()).unwrap_or(rest) != 0 {
        return Err(Conflict);
    }
    let mut divisor_before = 0;
    for (place, term) in row.terms.iter().enumerate() {
        // The other terms add up to a multiple of this, which leaves `t` one remainder.
        let of_others = gcd(divisor_before, divisors_after[place + 1]);
        divisor_before = gcd(strides[place], divisor_before);
        if of_others > divisor {
            let modulus = i128::from(of_others / divisor);
            let stride = i128::from(strides[place] / divisor) * i128::from(term.weight.signum());
            let t = rest / i128::from(divisor) % modulus * inverse(stride, modulus) % modulus;
            let Class { base, step } = class_of(term.var, classes, domains);
            let moved = i128::from(base) + i128::from(step) * t;
            let class = confine(term.var, moved, i128::from(step) * modulus, domains)?;
            classes[term.var.index()] = Some(class);
            refined.push(term.var);
        }
    }
    Ok(())
}

/// Moves the bounds of `var` onto the values `base + step × t`.
fn confine(var: Var, base: i128, step: i128, domains: &mut Domains) -> Result<Class, Conflict> {
    let (min, max) = (i128::from(domains.min(var)), i128::from(domains.max(var)));
    let (min, max) = (
        min + (base - min).rem_euclid(step),
        max - (max - base).rem_euclid(step),
    );
    if min > max {
        return Err(Conflict);
    }
    domains.set_bounds(var, min as i64, max as i64)?;
    Ok(Class {
        base: min as i64,
        step: step.min(max - min) as u64,
    })
}

/// What gives 1 modulo `modulus` when multiplied by `number`. The two have no common divisor.
fn inverse(number: i128, modulus: i128) -> i128 {
    let (mut last, mut next) = ((modulus, 0), (number.rem_euclid(modulus), 1));
    while next.0 != 0 {
        let quotient = last.0 / next.0;
        (last, next) = (
            next,
            (last.0 - quotient * next.0, last.1 - quotient * next.1),
        );
    }
    last.1
}
