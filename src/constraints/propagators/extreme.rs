//! The greatest of some variables, or the least.
//!
//! Bounds consistency, in O(n). A variable may stand twice.

use super::prelude::*;
use super::reasons::{breaks_row, difference};

/// The code speaks of the greatest. For the least it sees every value negated.
pub(crate) struct Extreme<const GREATEST: bool> {
    pub(crate) vars: Box<[Var]>,
    pub(crate) result: Var,
}

impl<const GREATEST: bool> Extreme<GREATEST> {
    #[inline(always)]
    pub(super) fn mirror((min, max): (i64, i64)) -> (i64, i64) {
        if GREATEST { (min, max) } else { (-max, -min) }
    }

    #[inline(always)]
    pub(super) fn confine(
        domains: &mut Domains,
        var: Var,
        bounds: (i64, i64),
    ) -> Result<(), Conflict> {
        let (min, max) = Self::mirror(bounds);
        domains.set_bounds(var, min, max)
    }
}

impl<const GREATEST: bool> Propagator for Extreme<GREATEST> {
    fn watches(&self, watch: Watch<'_>) {
        (self.vars.iter().chain([&self.result])).for_each(|&var| watch(var, Wake::Bounds));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let (low, high) = Self::mirror(domains.bounds(self.result));
        let (mut least, mut most) = (-i64::MAX, -i64::MAX);
        let (mut candidates, mut candidate) = (0, self.result);
        for &var in &self.vars {
            Self::confine(domains, var, (-i64::MAX, high))?;
            let (min, max) = Self::mirror(domains.bounds(var));
            (least, most) = (least.max(min), most.max(max));
            if max >= low {
                (candidates, candidate) = (candidates + 1, var);
            }
        }
        Self::confine(domains, self.result, (least, most))?;
        if candidates == 1 {
            Self::confine(domains, candidate, (low, high))?;
        }
        Ok(if least == high { Entailed } else { Again })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past;
        let bounds = |var| Self::mirror(past.bounds(var));
        let (low, high) = bounds(self.result);
        if let Some(&var) = self.vars.iter().find(|&&var| bounds(var).0 > high) {
            let (over, under) = if GREATEST {
                (var, self.result)
            } else {
                (self.result, var)
            };
            return breaks_row(reason, difference(over, under), 0);
        }
        let most = self.vars.iter().map(|&var| bounds(var).1).max();
        // The line between the result and the rest goes where it asks least of the side not assumed.
        let line = match most.filter(|&most| most < low) {
            None => return false,
            Some(_) if past.is_assumed(self.result) => low,
            Some(most) => most + 1,
        };
        if GREATEST {
            reason.at_least(self.result, line);
            (self.vars.iter()).for_each(|&var| reason.at_most(var, line - 1));
        } else {
            reason.at_most(self.result, -line);
            (self.vars.iter()).for_each(|&var| reason.at_least(var, 1 - line));
        }
        true
    }

    fn effort(&self) -> Effort {
        if self.vars.len() <= 2 {
            Effort::Constant
        } else {
            Effort::Linear
        }
    }
}
