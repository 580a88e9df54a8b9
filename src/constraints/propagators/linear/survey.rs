//! A sum as the domains stand, and how each relation prunes it.

use crate::constraints::propagators::prelude::*;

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

pub(super) struct Survey<'a> {
    /// All terms that may be unfixed: bits in falling order of size, and the others.
    pub(super) bits: &'a [Term],
    pub(super) others: &'a [Term],
    pub(super) least: i64,
    pub(super) greatest: i64,
    /// The most that one term can vary.
    pub(super) widest: i64,
}

impl<'a> Survey<'a> {
    /// `least` and `greatest` are of the sum without `others`. The first of `bits` is unfixed.
    #[inline(always)]
    pub(super) fn new(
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
    pub(super) fn confine(&self, domains: &mut Domains, slack: i64, from_least: bool) -> Run {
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
    pub(super) fn make_zero(&self, domains: &mut Domains) -> Run {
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
    pub(super) fn is_zero(&self, domains: &Domains) -> Option<bool> {
        if self.least > 0 || self.greatest < 0 || self.widest == 0 {
            return Some(self.least == 0 && self.greatest == 0);
        }
        let (var, value) = self.last_chance(domains)?;
        (!value.is_some_and(|value| domains.contains(var, value))).then_some(false)
    }

    #[inline(always)]
    pub(super) fn avoid_zero(&self, domains: &mut Domains) -> Run {
        match (self.is_zero(domains), self.last_chance(domains)) {
            (Some(true), _) => Err(Conflict),
            (Some(false), _) => Ok(Entailed),
            (None, Some((var, Some(value)))) => domains.remove(var, value).map(|()| Entailed),
            (None, _) => Ok(Fixpoint),
        }
    }
}
