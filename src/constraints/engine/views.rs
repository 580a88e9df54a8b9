//! Three ways to look at a variable that save a helper variable each.

use core::ops::Not;

use super::branch::{Branch, Test};
use super::domains::{Conflict, Domains};
use super::propagator::Wake;
use crate::constraints::Var;

/// The domains as they are, or as they [were](super::Past).
pub(crate) trait ReadDomains {
    fn bounds(&self, var: Var) -> (i64, i64);

    fn contains(&self, var: Var, value: i64) -> bool;

    /// Which of the 64 values from `base` on `var` has, as bits.
    fn word(&self, var: Var, base: i64) -> u64;

    /// The values of `var`, in rising order.
    fn values(&self, var: Var) -> impl Iterator<Item = i64>;

    #[inline(always)]
    fn value(&self, var: Var) -> Option<i64> {
        let (min, max) = self.bounds(var);
        (min == max).then_some(min)
    }
}

impl ReadDomains for Domains {
    #[inline(always)]
    fn bounds(&self, var: Var) -> (i64, i64) {
        self.bounds(var)
    }

    #[inline(always)]
    fn contains(&self, var: Var, value: i64) -> bool {
        self.contains(var, value)
    }

    #[inline(always)]
    fn word(&self, var: Var, base: i64) -> u64 {
        self.word(var, base)
    }

    #[inline(always)]
    fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        self.values(var)
    }
}

/// A variable times a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub(crate) weight: i64,
    pub(crate) var: Var,
}

impl Term {
    #[inline(always)]
    pub(crate) fn bounds(self, domains: &impl ReadDomains) -> (i64, i64) {
        let (min, max) = domains.bounds(self.var);
        let (first, second) = (self.weight * min, self.weight * max);
        (first.min(second), first.max(second))
    }
}

/// A variable plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) var: Var,
    pub(crate) offset: i64,
}

impl From<Var> for View {
    fn from(var: Var) -> Self {
        Self { var, offset: 0 }
    }
}

impl View {
    #[inline(always)]
    pub(crate) fn bounds(self, domains: &impl ReadDomains) -> (i64, i64) {
        let (min, max) = domains.bounds(self.var);
        (min + self.offset, max + self.offset)
    }

    #[inline(always)]
    pub(crate) fn value(self, domains: &impl ReadDomains) -> Option<i64> {
        domains.value(self.var).map(|value| value + self.offset)
    }

    #[inline(always)]
    pub(crate) fn values(self, domains: &impl ReadDomains) -> impl Iterator<Item = i64> {
        let values = domains.values(self.var);
        values.map(move |value| value + self.offset)
    }

    #[inline(always)]
    pub(crate) fn contains(self, domains: &impl ReadDomains, value: i64) -> bool {
        domains.contains(self.var, value - self.offset)
    }

    #[inline(always)]
    pub(crate) fn word(self, domains: &impl ReadDomains, base: i64) -> u64 {
        domains.word(self.var, base - self.offset)
    }

    #[inline(always)]
    pub(crate) fn remove(self, domains: &mut Domains, value: i64) -> Result<(), Conflict> {
        domains.remove(self.var, value - self.offset)
    }

    #[inline(always)]
    pub(crate) fn set_bounds(
        self,
        domains: &mut Domains,
        min: i64,
        max: i64,
    ) -> Result<(), Conflict> {
        domains.set_bounds(self.var, min - self.offset, max - self.offset)
    }
}

/// A variable of 0 and 1, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal {
    pub(crate) var: Var,
    /// The literal is true when the variable is 1, not 0.
    pub(crate) positive: bool,
}

impl Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.equal_to(false)
    }
}

impl Literal {
    /// The literal which says that this one is `truth`.
    #[inline(always)]
    pub(crate) fn equal_to(self, truth: bool) -> Self {
        let positive = self.positive == truth;
        Self { positive, ..self }
    }

    #[inline(always)]
    pub(crate) fn truth(self, domains: &impl ReadDomains) -> Option<bool> {
        (domains.value(self.var)).map(|value| (value == 1) == self.positive)
    }

    #[inline(always)]
    pub(crate) fn set(self, domains: &mut Domains, truth: bool) -> Result<(), Conflict> {
        domains.fix_bit(self.var, (truth == self.positive).into())
    }

    /// Its place among all literals: twice its variable's, and 1 more if it is positive.
    pub(super) fn number(self) -> u32 {
        2 * self.var.number + u32::from(self.positive)
    }

    /// The statement that it is true.
    pub(crate) fn holds(self) -> Branch {
        Branch::new(self.var, Test::Equal, self.positive.into())
    }

    /// The event of its becoming false.
    pub(crate) fn falsified(self) -> Wake {
        if self.positive { Wake::Max } else { Wake::Min }
    }
}
