//! Writing rules: comparisons, and the ways to combine them.

use alloc::{string::String, sync::Arc, vec, vec::Vec};
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::tree::{Atom, Consistency, Expr, Extent, Kind, Note, Relation, Rule};
use crate::constraints::{Bool, Propagator, Set, Var};

fn compare(difference: Expr, relation: Relation) -> Rule {
    Rule::new(Kind::Compare(difference, relation))
}

macro_rules! comparisons {
    ($($operand:ty),*) => {$(
        impl $operand {
            /// `self = other`.
            pub fn equals(&self, other: impl Into<Expr>) -> Rule {
                compare(self - other, Relation::Equal)
            }

            /// `self ≠ other`.
            pub fn differs(&self, other: impl Into<Expr>) -> Rule {
                compare(self - other, Relation::Differs)
            }

            /// `self ≤ other`.
            pub fn at_most(&self, other: impl Into<Expr>) -> Rule {
                compare(self - other, Relation::AtMost)
            }

            /// `self ≥ other`.
            pub fn at_least(&self, other: impl Into<Expr>) -> Rule {
                compare(other.into() - self, Relation::AtMost)
            }

            /// `self < other`.
            pub fn less_than(&self, other: impl Into<Expr>) -> Rule {
                compare(self - other + 1, Relation::AtMost)
            }

            /// `self > other`.
            pub fn greater_than(&self, other: impl Into<Expr>) -> Rule {
                compare(other.into() - self + 1, Relation::AtMost)
            }

            /// `self` is one of `values`, such as `2..=4` or `[1, 10]`.
            pub fn is_in(&self, values: impl Into<Set>) -> Rule {
                Rule::new(Kind::Member(self.into(), values.into()))
            }
        }
    )*};
}

comparisons!(Var, Expr);

impl Expr {
    /// The rule that it has a value. A rule inside it always has one, and so is left out.
    pub(crate) fn has_value(&self) -> Rule {
        let mut partial = self.clone();
        partial
            .terms
            .retain(|term| matches!(term.1, Atom::Operation(_)));
        partial.is_in(i64::MIN..=i64::MAX)
    }
}

impl From<Bool> for Rule {
    fn from(flag: Bool) -> Self {
        Self::new(Kind::Flag(flag.0))
    }
}

impl From<bool> for Rule {
    fn from(holds: bool) -> Self {
        Self::constant(holds)
    }
}

impl From<&bool> for Rule {
    fn from(holds: &bool) -> Self {
        Self::constant(*holds)
    }
}

impl From<&Bool> for Rule {
    fn from(flag: &Bool) -> Self {
        (*flag).into()
    }
}

impl From<&Rule> for Rule {
    fn from(rule: &Rule) -> Self {
        rule.clone()
    }
}

impl Rule {
    /// The rule that always holds, or never does, as a `bool` converts to.
    ///
    /// So `x == y` is such a rule, about two handles. For their values, write `x.equals(y)`.
    pub fn constant(holds: bool) -> Self {
        Self::new(Kind::Any(Vec::new())).negated_if(holds)
    }

    /// Gives the rule a name, for errors, [clashes](crate::constraints::Model::clash),
    /// [checks](crate::constraints::BuiltModel::check) and [wishes](crate::constraints::Model::prefer).
    /// Rules with one name count there as one, and a name hides those inside its rule.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self::new(Kind::Noted(self, Note::Name(Arc::new(name.into()))))
    }

    /// Says how hard to prune where the rule is required outright. It changes no solution.
    ///
    /// [`all_different`](super::all_different) heeds all three, as do [`inverse`](super::inverse)
    /// and [`circuit`](super::circuit) for the values that must differ. An equation and a
    /// [closure](super::satisfies) heed `Domain` by listing their solutions in a table, if that
    /// takes at most 65,536 tries. Other rules ignore it.
    pub fn with_consistency(self, consistency: Consistency) -> Self {
        Self::new(Kind::Noted(self, Note::Consistency(consistency)))
    }

    /// Adds a propagator of your own, which runs where the rule is required outright.
    ///
    /// The rule still says what a solution is, so it can be negated and repaired, and a propagator
    /// that prunes too little lets no wrong solution through.
    pub fn with_propagator(self, propagator: impl Propagator + 'static) -> Self {
        Self::new(Kind::Noted(self, Note::Propagator(Arc::new(propagator))))
    }

    pub(crate) fn negated_if(mut self, negate: bool) -> Self {
        self.negated ^= negate;
        self
    }

    /// Adds to a disjunction in place where it can, so that a long chain of `|` stays flat.
    fn or(self, other: Self) -> Self {
        self.absorb(other)
            .or_else(|(first, second)| second.absorb(first))
            .unwrap_or_else(|(second, first)| Self::new(Kind::Any(vec![first, second])))
    }

    fn absorb(mut self, other: Self) -> Result<Self, (Self, Self)> {
        let extent = self.extent.beside(Extent::over([other.extent]));
        match Arc::get_mut(&mut self.kind) {
            Some(Kind::Any(rules)) if !self.negated && extent.check().is_ok() => rules.push(other),
            _ => return Err((self, other)),
        }
        Ok(Self { extent, ..self })
    }
}

macro_rules! implications {
    ($($operand:ty),*) => {$(
        impl $operand {
            /// If this holds, so does `other`.
            pub fn implies(&self, other: impl Into<Rule>) -> Rule {
                !self | other
            }

            /// This holds exactly if `other` does.
            pub fn iff(&self, other: impl Into<Rule>) -> Rule {
                Rule::new(Kind::Iff(self.into(), other.into()))
            }
        }
    )*};
}

implications!(Bool, Rule);

macro_rules! connectives {
    ($($operand:ty),*) => {$(
        impl Not for $operand {
            type Output = Rule;

            #[inline]
            fn not(self) -> Rule {
                Rule::from(self).negated_if(true)
            }
        }

        impl<T: Into<Rule>> BitOr<T> for $operand {
            type Output = Rule;

            fn bitor(self, other: T) -> Rule {
                Rule::from(self).or(other.into())
            }
        }

        impl<T: Into<Rule>> BitAnd<T> for $operand {
            type Output = Rule;

            fn bitand(self, other: T) -> Rule {
                !(!self).or(!other.into())
            }
        }

        impl<T: Into<Rule>> BitXor<T> for $operand {
            type Output = Rule;

            fn bitxor(self, other: T) -> Rule {
                !self.iff(other)
            }
        }

        connectives!(@ $operand: BitOr bitor, BitAnd bitand, BitXor bitxor);
    )*};
    (@ $operand:ty: $($operator:ident $method:ident),*) => {$(
        impl $operator<$operand> for bool {
            type Output = Rule;

            #[inline]
            fn $method(self, other: $operand) -> Rule {
                Rule::from(self).$method(other)
            }
        }
    )*};
}

connectives!(Bool, &Bool, Rule, &Rule);

/// At least one of `rules` holds.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let dice = model.var_vec(2, 1..=6);
/// model.require(any(dice.iter().map(|die| die.equals(6))));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(11));
/// # Ok::<(), ModelError>(())
/// ```
pub fn any(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    Rule::new(Kind::Any(rules.into_iter().map(Into::into).collect()))
}

/// Each of `rules` holds.
pub fn all(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    !any(rules.into_iter().map(|rule| !rule.into()))
}
