//! `base ^ exponent = result`, which the library lacks: a rule with a propagator of its own.

use backtrail::constraints::*;

/// `None` if the power has no value, or none that fits. As in MiniZinc, a negative exponent
/// divides 1 by the power, and rounds towards zero.
fn raised(base: i64, exponent: i64) -> Option<i64> {
    match (base, exponent) {
        (1, _) | (_, 0) => Some(1),
        (-1, _) => Some(if exponent % 2 == 0 { 1 } else { -1 }),
        (0, _) => (exponent > 0).then_some(0),
        (_, ..0) => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

/// No power is further from zero than this, if the base is within `reach` of zero.
pub fn largest_power(reach: i64, exponent: i64) -> i64 {
    raised(reach.max(1), exponent.max(0)).unwrap_or(i64::MAX)
}

/// The least number in `low..high` for which `is_past` is true, or else `high`.
fn first(mut low: i64, mut high: i64, is_past: impl Fn(i64) -> bool) -> i64 {
    while low < high {
        let middle = low + (high - low) / 2;
        (low, high) = if is_past(middle) {
            (low, middle)
        } else {
            (middle + 1, high)
        };
    }
    low
}

struct Power([Var; 3]);

impl Propagator for Power {
    fn watches(&self, watch: &mut dyn FnMut(Var, Wake)) {
        self.0.iter().for_each(|&var| watch(var, Wake::Bounds));
    }

    fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict> {
        let [base, exponent, result] = self.0;
        if let (Some(base), Some(exponent)) = (domains.value(base), domains.value(exponent)) {
            domains.fix(result, raised(base, exponent).ok_or(Conflict)?)?;
            return Ok(Propagated::Entailed);
        }
        let reach = |var| domains.max(var).max(-domains.min(var));
        let (widest, allowed) = (reach(base), reach(result));
        let nearest = domains.min(base).max(-domains.max(base));
        let (fewest, most) = (domains.min(exponent), domains.max(exponent));

        let largest = largest_power(widest, most);
        domains.set_min(result, if domains.min(base) >= 0 { 0 } else { -largest })?;
        domains.set_max(result, largest)?;
        if fewest > 0 {
            let too_far = first(2, widest + 1, |base| largest_power(base, fewest) > allowed);
            domains.set_min(base, 1 - too_far)?;
            domains.set_max(base, too_far - 1)?;
        }
        if nearest > 1 {
            let too_many = first(0, 64, |exponent| largest_power(nearest, exponent) > allowed);
            domains.set_max(exponent, too_many - 1)?;
        }
        Ok(Propagated::Again)
    }
}

pub fn power(vars: [Var; 3]) -> Rule {
    let holds = |[base, exponent, result]: [i64; 3]| raised(base, exponent) == Some(result);
    satisfies(vars, holds).with_propagator(Power(vars))
}
