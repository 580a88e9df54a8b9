//! What a propagator is given to explain itself with.

use alloc::vec::Vec;
use core::fmt;

use super::branch::{Fact, Test};
use super::log::ROOT;
use super::past::Past;
use super::views::{Literal, ReadDomains, Term};
use crate::constraints::Var;

/// A fact that a reason names, with the first event that made it true. The event may have done more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Need {
    pub(crate) event: u32,
    pub(crate) fact: Fact,
}

/// An inequality: the terms and the constant add up to at most 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) terms: Vec<Term>,
    pub(crate) constant: i64,
}

/// A question to a [`Propagator`](super::Propagator): why does your rule fail here?
///
/// It shows the domains as they were when the propagator failed, or just before it removed some
/// values. In the second case the variable is shown as having only values that were removed. So a
/// change and a conflict are explained in one way: name facts that hold in these domains, and under
/// which the rule has no solution. The fewer and the weaker they are, the more the solver learns.
///
/// If a fact that is named does not hold, the whole answer is set aside.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// /// The second variable is at least the cube of the first, which is not negative.
/// struct Cube(Var, Var);
///
/// impl Propagator for Cube {
///     fn watches(&self, watch: &mut dyn FnMut(Var, Wake)) {
///         watch(self.0, Wake::Min);
///     }
///     fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict> {
///         domains.set_min(self.1, domains.min(self.0).pow(3))?;
///         Ok(Propagated::Fixpoint)
///     }
///     fn explain(&self, reason: &mut Reason<'_>) -> bool {
///         let side = reason.min(self.0);
///         reason.at_least(self.0, side);
///         reason.at_most(self.1, side.pow(3) - 1);
///         true
///     }
/// }
///
/// let mut model = Model::new();
/// let (side, room) = (model.var(0..=99), model.var(0..=1000));
/// let fits = satisfies([side, room], |[side, room]| side.pow(3) <= room);
/// model.require(fits.with_propagator(Cube(side, room)));
/// model.maximize(100 * side - room);
/// let (best, _) = Solver::new().optimize(&model.build()?).found().unwrap();
/// assert_eq!((best[side], best[room]), (6, 216));
/// # Ok::<(), ModelError>(())
/// ```
pub struct Reason<'a> {
    pub(crate) past: Past<'a>,
    /// The variable that the propagator changed, or perhaps the one that it failed on.
    pub(crate) subject: Var,
    pub(super) needs: &'a mut Vec<Need>,
    /// Whether every fact that was named holds.
    pub(super) is_true: bool,
    /// If this is given, a propagator whose facts imply an inequality puts it here, in place of the
    /// bounds that break it.
    pub(crate) row: Option<&'a mut Row>,
    /// What the answer has cost, beyond one pass over the propagator's variables.
    pub(crate) work: u64,
}

impl Reason<'_> {
    /// No value of `var` is less than this.
    pub fn min(&self, var: Var) -> i64 {
        self.past.bounds(var).0
    }

    /// No value of `var` is greater than this.
    pub fn max(&self, var: Var) -> i64 {
        self.past.bounds(var).1
    }

    /// The value of `var`, if its bounds are equal.
    pub fn value(&self, var: Var) -> Option<i64> {
        self.past.value(var)
    }

    /// Whether `var` may take `value`.
    pub fn contains(&self, var: Var, value: i64) -> bool {
        self.past.contains(var, value)
    }

    /// Names the fact that `var` is at least `min`.
    #[inline]
    pub fn at_least(&mut self, var: Var, min: i64) {
        if self.past.window(var).0 < min {
            self.name(Fact::new(var, Test::AtLeast, min));
        }
    }

    /// Names the fact that `var` is at most `max`.
    #[inline]
    pub fn at_most(&mut self, var: Var, max: i64) {
        if self.past.window(var).1 > max {
            self.name(Fact::new(var, Test::AtMost, max));
        }
    }

    /// Names the fact that `var` is `value`.
    #[inline]
    pub fn equals(&mut self, var: Var, value: i64) {
        if self.past.is_assumed(var) {
            self.at_least(var, value);
            self.at_most(var, value);
        } else {
            self.name(Fact::new(var, Test::Equal, value));
        }
    }

    /// Names the fact that `var` is not `value`.
    #[inline]
    pub fn differs(&mut self, var: Var, value: i64) {
        let (low, high) = self.past.window(var);
        if (low..=high).contains(&value) {
            self.name(Fact::new(var, Test::Differs, value));
        }
    }

    /// Names all that is known of `var`. To do so for each variable that a propagator reads is the
    /// simplest reason that is always right.
    pub fn domain(&mut self, var: Var) {
        let (Past { log, time, .. }, (min, max)) = (self.past, self.past.bounds(var));
        if min == max {
            return self.equals(var, min);
        }
        self.at_least(var, min);
        self.at_most(var, max);
        let mut event = log.latest[var.index()].hole;
        while event != ROOT {
            let hole = log.event(event);
            if event < time && hole.other >= min && hole.fact.value <= max {
                let fact = hole.fact;
                self.needs.push(Need { event, fact });
            }
            (event, self.work) = (hole.previous, self.work + 1);
        }
    }
}

impl Reason<'_> {
    /// Names a fact that does not rest on the assumption.
    #[inline(always)]
    pub(super) fn name(&mut self, fact: Fact) {
        self.is_true &= self.try_name(fact);
    }

    /// Names such a fact if it is true, and says whether it is.
    #[inline(always)]
    pub(crate) fn try_name(&mut self, fact: Fact) -> bool {
        let (event, log) = (self.past.event_of(fact), self.past.log);
        if let Some(event) = event.filter(|&event| event != ROOT) {
            let is_pair = log.latest[fact.var.index()].is_pair;
            let fact = if is_pair { log.event(event).fact } else { fact };
            self.needs.push(Need { event, fact });
        }
        event.is_some()
    }

    /// The event that had removed `value` from `var`, if one had. It is `ROOT` if that needs no reason.
    #[inline]
    pub(crate) fn loss(&self, var: Var, value: i64) -> Option<u32> {
        let (low, high) = self.past.window(var);
        match (low..=high).contains(&value) {
            true => self.past.event_of(Fact::new(var, Test::Differs, value)),
            false => Some(ROOT),
        }
    }

    /// Whether `var` is the one that was changed, or else a conflict is to be explained.
    #[inline(always)]
    pub(crate) fn may_concern(&self, var: Var) -> bool {
        self.past.is_assumed(var) || self.past.assumed == Past::NOTHING_ASSUMED
    }

    /// Names the fact that `literal` is true.
    #[inline]
    pub(crate) fn holds(&mut self, literal: Literal) {
        match literal.positive {
            true => self.at_least(literal.var, 1),
            false => self.at_most(literal.var, 0),
        }
    }

    /// Names the truth of `literal`, and returns it, if it has one.
    #[inline]
    pub(crate) fn truth(&mut self, literal: Literal) -> Option<bool> {
        let truth = literal.truth(&self.past)?;
        self.holds(literal.equal_to(truth));
        Some(truth)
    }

    /// Names the fact that `var` has no value from `low` to `high`.
    pub(crate) fn lacks(&mut self, var: Var, low: i64, high: i64) {
        let (past, outset) = (self.past, self.past.outset());
        let ((min, max), (least, most)) = (past.bounds(var), outset.bounds(var));
        let (low, high) = (low.max(least), high.min(most));
        if low >= high {
            return (low..=high).for_each(|value| self.differs(var, value));
        }
        if low < min {
            self.at_least(var, min.min(high + 1));
        }
        if high > max {
            self.at_most(var, max.max(low - 1));
        }
        let mut from = low.max(min);
        while let Some(value) = outset
            .next_value(var, from)
            .filter(|&next| next <= high.min(max))
        {
            self.differs(var, value);
            match past.hole(var, value) {
                ROOT => return,
                event => from = past.log.event(event).other + 1,
            }
        }
    }
}

impl fmt::Debug for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = self.needs.iter().map(|need| need.fact);
        f.debug_list().entries(facts).finish()
    }
}
