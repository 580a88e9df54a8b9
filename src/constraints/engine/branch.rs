//! The simplest statements about a variable: what a search decides, and what a literal implies.

use core::ops::Not;

use super::domains::{Conflict, Domains};
use crate::constraints::Var;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    // These numbers are in the names of decisions, and so in checkpoints.
    Equal = 1,
    AtMost = 2,
    AtLeast = 3,
    Differs = 7,
}

/// A question about a variable, which splits a node in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Branch {
    pub(crate) var: Var,
    pub(crate) test: Test,
    pub(crate) value: i64,
}

/// The same statement, where it is known or assumed rather than asked.
pub(crate) type Fact = Branch;

impl Not for Branch {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let (test, value) = match self.test {
            Test::Equal => (Test::Differs, self.value),
            Test::Differs => (Test::Equal, self.value),
            Test::AtMost => (Test::AtLeast, self.value.saturating_add(1)),
            Test::AtLeast => (Test::AtMost, self.value.saturating_sub(1)),
        };
        Self::new(self.var, test, value)
    }
}

impl Branch {
    /// Whether it holds if its variable has `value`.
    #[inline]
    pub(crate) fn admits(self, value: i64) -> bool {
        match self.test {
            Test::Equal => value == self.value,
            Test::Differs => value != self.value,
            Test::AtMost => value <= self.value,
            Test::AtLeast => value >= self.value,
        }
    }

    /// Whether it holds, if the domains settle that.
    #[inline]
    pub(crate) fn truth(self, domains: &Domains) -> Option<bool> {
        let (min, max) = domains.bounds(self.var);
        let is_settled = match self.test {
            Test::Equal | Test::Differs => min == max || !domains.contains(self.var, self.value),
            Test::AtMost | Test::AtLeast => self.admits(min) == self.admits(max),
        };
        is_settled.then(|| self.admits(min))
    }

    #[inline(always)]
    pub(crate) fn post(self, domains: &mut Domains, holds: bool) -> Result<(), Conflict> {
        let Self { var, test, value } = self;
        match (test, holds) {
            (Test::Equal, true) | (Test::Differs, false) => domains.fix(var, value),
            (Test::Equal, false) | (Test::Differs, true) => domains.remove(var, value),
            (Test::AtMost, true) => domains.set_max(var, value),
            (Test::AtMost, false) => domains.set_min(var, value.saturating_add(1)),
            (Test::AtLeast, true) => domains.set_min(var, value),
            (Test::AtLeast, false) => domains.set_max(var, value.saturating_sub(1)),
        }
    }

    #[inline(always)]
    pub(crate) fn new(var: Var, test: Test, value: i64) -> Self {
        Self { var, test, value }
    }
}

/// A branch that must hold, in a form that is quicker to post when the kinds come in no pattern.
#[derive(Clone, Copy, Debug)]
pub(super) struct Consequence {
    pub(super) var: Var,
    /// The new bounds, or if they are crossed then `min` is a value to remove.
    min: i64,
    max: i64,
}

impl From<Branch> for Consequence {
    fn from(Branch { var, test, value }: Branch) -> Self {
        let (min, max) = match test {
            Test::Equal => (value, value),
            Test::AtMost => (i64::MIN, value),
            Test::AtLeast => (value, i64::MAX),
            Test::Differs => (value, i64::MIN),
        };
        Self { var, min, max }
    }
}

impl Consequence {
    #[inline(always)]
    pub(super) fn post(&self, domains: &mut Domains) -> Result<(), Conflict> {
        match self.min <= self.max {
            true => domains.set_bounds(self.var, self.min, self.max),
            false => domains.remove(self.var, self.min),
        }
    }
}
