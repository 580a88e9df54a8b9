//! Reasons that several propagators give.
//!
//! Each function checks that something fails in the domains that the reason shows. If so it names
//! the facts and returns true. If not it names nothing.

use super::prelude::*;
use crate::constraints::engine::{Fact, Test};
use crate::support::set_bits::set_bits;

/// Two domains that overlap in more values than this are not compared value by value.
const WIDEST_COMPARED: i64 = 4096;

/// The terms and the constant add up to more than 0.
///
/// What the sum has to spare is spent on leaving out terms, in their order, and the rest on naming
/// weaker bounds.
#[inline]
pub(super) fn is_positive(
    reason: &mut Reason<'_>,
    terms: impl Iterator<Item = Term> + Clone,
    constant: i64,
) -> bool {
    let (past, outset) = (reason.past, reason.past.outset());
    let spare = (terms.clone()).fold(constant - 1, |sum, term| sum + term.bounds(&past).0);
    if spare < 0 {
        return false;
    }
    let gain = |term: Term| term.bounds(&past).0 - term.bounds(&outset).0;
    let spend = |spare: i64, gain: i64| if gain <= spare { spare - gain } else { spare };
    let mut for_weakening = match spare {
        0 => 0,
        _ => terms.clone().map(gain).fold(spare, spend),
    };
    let mut for_leaving_out = spare;
    for term in terms {
        let gain = gain(term);
        if gain > for_leaving_out {
            let ((min, max), size) = (past.bounds(term.var), term.weight.abs());
            let give = if for_weakening < size {
                0
            } else {
                for_weakening / size
            };
            for_weakening -= give * size;
            match term.weight > 0 {
                true => reason.at_least(term.var, min - give),
                false => reason.at_most(term.var, max + give),
            }
        }
        for_leaving_out = spend(for_leaving_out, gain);
    }
    true
}

/// As `is_positive`, where the facts named so far say that the sum is at most 0. No other fact may
/// follow.
#[inline]
pub(super) fn breaks_row(
    reason: &mut Reason<'_>,
    terms: impl Iterator<Item = Term> + Clone,
    constant: i64,
) -> bool {
    let past = reason.past;
    let Some(row) = &mut reason.row else {
        return is_positive(reason, terms, constant);
    };
    let is_broken = (terms.clone()).fold(constant, |sum, term| sum + term.bounds(&past).0) > 0;
    if is_broken {
        (row.terms, row.constant) = (terms.collect(), constant);
    }
    is_broken
}

/// The terms of `x − y`.
#[inline(always)]
pub(super) fn difference(x: Var, y: Var) -> impl Iterator<Item = Term> + Clone {
    [Term { weight: 1, var: x }, Term { weight: -1, var: y }].into_iter()
}

/// `x` has no value that `y` has, or if `sign` is −1 that `−y` has.
pub(super) fn cannot_meet(reason: &mut Reason<'_>, x: Var, sign: i64, y: View) -> bool {
    let (past, outset) = (reason.past, reason.past.outset());
    // The value of the variable of `y` that goes with a value of `x`, and the other way round.
    let of_y = |value: i64| sign * value - y.offset;
    let of_x = |value: i64| sign * (value + y.offset);
    if let Some(value) = outset.value(x) {
        return lacks_value(reason, y.var, of_y(value));
    } else if let Some(value) = outset.value(y.var) {
        return lacks_value(reason, x, of_x(value));
    }
    let excess = |side: i64| {
        let terms = [(side, x), (-side * sign, y.var)].map(|(weight, var)| Term { weight, var });
        (terms.into_iter(), -side * sign * y.offset)
    };
    let mut sides = [1, -1].map(excess).into_iter();
    if sides.any(|(terms, constant)| is_positive(reason, terms, constant)) {
        return true;
    }
    let ((x_min, x_max), (y_min, y_max)) = (past.bounds(x), past.bounds(y.var));
    let (a, b) = (of_x(y_min), of_x(y_max));
    let (low, high) = (x_min.max(a.min(b)), x_max.min(a.max(b)));
    let is_shared = |value| past.contains(x, value) && past.contains(y.var, of_y(value));
    reason.work += (high - low).min(WIDEST_COMPARED) as u64;
    if high - low >= WIDEST_COMPARED || (low..=high).any(is_shared) {
        return false;
    }
    // Beyond the overlap, one of the two bounds on each side is enough.
    for (side, edge, is_own) in [(-1, low, x_min == low), (1, high, x_max == high)] {
        let (var, side, edge) = match is_own {
            true => (x, side, edge),
            false => (y.var, side * sign, of_y(edge)),
        };
        match side {
            1 => reason.at_most(var, edge),
            _ => reason.at_least(var, edge),
        }
    }
    (low..=high).all(|value| {
        !outset.contains(y.var, of_y(value))
            || lacks_value(reason, x, value)
            || lacks_value(reason, y.var, of_y(value))
    })
}

/// `var` lacks `value`.
#[inline(always)]
pub(super) fn lacks_value(reason: &mut Reason<'_>, var: Var, value: i64) -> bool {
    let (low, high) = reason.past.window(var);
    !(low..=high).contains(&value) || reason.try_name(Fact::new(var, Test::Differs, value))
}

/// Names the fact that `view` lacks `base + i`, for each set bit `i`. It does lack them.
#[inline]
pub(super) fn name_lacking(reason: &mut Reason<'_>, view: View, base: i64, bits: u64) {
    for bit in set_bits(bits & view.word(&reason.past.outset(), base)) {
        reason.differs(view.var, base + i64::from(bit) - view.offset);
    }
}

/// `fails` is true of the bounds of `vars`. It leaves out each bound that `fails` can do without.
pub(super) fn bounds_fail<const N: usize>(
    reason: &mut Reason<'_>,
    vars: [Var; N],
    fails: impl Fn([(i64, i64); N]) -> bool,
) -> bool {
    let mut bounds = vars.map(|var| reason.past.bounds(var));
    if !fails(bounds) {
        return false;
    }
    for (place, var) in vars.into_iter().enumerate() {
        let (least, most) = reason.past.outset().bounds(var);
        let min = core::mem::replace(&mut bounds[place].0, least);
        if !fails(bounds) {
            bounds[place].0 = min;
            reason.at_least(var, min);
        }
        let max = core::mem::replace(&mut bounds[place].1, most);
        if !fails(bounds) {
            bounds[place].1 = max;
            reason.at_most(var, max);
        }
    }
    true
}
