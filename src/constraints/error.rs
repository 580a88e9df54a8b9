//! Why a model cannot be built.

use alloc::{string::String, sync::Arc};

/// A rule, a variable or an objective that cannot be used. It displays as, for example,
/// `the rule "budget" at src/main.rs:9:11 can reach values beyond ±(2^62 - 1)`.
///
/// ```
/// use backtrail::constraints::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(0..=1 << 40);
/// model.require((x * y).at_most(100).named("area"));
/// let error = model.build().unwrap_err();
/// assert_eq!(error.flaw(), Flaw::Overflow);
/// assert!(error.to_string().starts_with("the rule \"area\" at"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place} {flaw}")]
pub struct ModelError {
    pub(super) place: String,
    pub(super) rule: Option<Arc<String>>,
    pub(super) flaw: Flaw,
}

impl ModelError {
    /// What is wrong.
    pub fn flaw(&self) -> Flaw {
        self.flaw
    }

    /// The [name](super::Rule::named) of the rule that is wrong, if it has one.
    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref().map(String::as_str)
    }
}

/// What is wrong with a part of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A value, or the sum of the sizes of a sum's terms, can pass
    /// [`Model::LIMIT`](super::Model::LIMIT).
    #[error("can reach values beyond ±(2^62 - 1); narrow the domains, or scale the numbers down")]
    Overflow,
    /// It has a [`min`](super::min) or a [`max`](super::max) of no terms, or is an objective that
    /// divides by the constant 0 or indexes an empty array.
    #[error("has no value, as it takes the min, the max or an element of nothing, or divides by 0")]
    NoValue,
    /// A variable belongs to another model.
    #[error("uses a variable of another model")]
    ForeignVariable,
    /// Two arrays, or the variables and a row of a table, differ in length.
    #[error("has arrays of lengths {0} and {1}, which must be equal")]
    UnequalLengths(usize, usize),
    /// An automaton has two ways out of this state for this symbol.
    #[error("has two transitions from state {0} on symbol {1}, but may have one")]
    TwoTransitions(i64, i64),
    /// It is nested more than 128 deep, or has over 2²⁶ parts when each shared one is written out.
    #[error("is nested over 128 deep or has over 2^26 parts; make variables equal to some of them")]
    TooComplex,
    /// A [`cardinality`](super::cardinality) rule has over 2²⁶ pairs of a term and a value to count,
    /// or a [`bin_packing`](super::bin_packing) as many of an item and a bin.
    #[error("has over 2^26 pairs of a term and a value to count; split it into smaller rules")]
    TooManyCounts,
    /// A rule that keeps each two tasks or rectangles apart has over 1,024 of them.
    #[error(
        "has over 1,024 tasks or rectangles to keep apart in pairs; split it into smaller rules"
    )]
    TooManyPairs,
    /// The weight of a wish, or a setup time, is this negative number.
    #[error("has a weight or a setup time of {0}, which must not be negative")]
    Negative(i64),
    /// The model needs more than 2²⁷ variables, its helper variables included.
    #[error("takes the model past 2^27 variables")]
    TooManyVariables,
    /// An [assumption](super::SolverRun::assume) is not about one variable.
    #[error(
        "is not a Boolean, an `is_in`, or a comparison of one variable with a number; require `on.implies(rule)`, and assume `on`"
    )]
    NotAnAssumption,
    /// An assumption leaves out over 65,536 values between those that it allows.
    #[error(
        "leaves out over 65,536 values between those that it allows; require `on.implies(rule)`, and assume `on`"
    )]
    TooManyHoles,
}
