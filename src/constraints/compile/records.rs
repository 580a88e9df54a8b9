//! What the compiler has posted, as data for presolve and the relaxation to reason about.
//!
//! Each record holds in every solution. They need not say all that the model does.

use alloc::{boxed::Box, vec::Vec};

use super::compiler::Sum;
use crate::constraints::engine::{Branch, Literal, View};
use crate::constraints::syntax::Relation;
use crate::constraints::{Set, Var};

/// The comparisons may have this many terms in all, and so may the other records. Any more are not
/// kept, so that a huge model takes little more memory for them.
const MOST_TERMS: usize = 1 << 20;

/// A sum that is at most 0, or equal to 0.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub(crate) sum: Sum,
    pub(crate) relation: Relation,
}

#[derive(Debug)]
pub(crate) enum Record {
    /// The literal says whether the comparison holds.
    Reified(Comparison, Literal),
    /// The literal says whether a variable equals, or is at most, a value.
    Flag(Branch, Literal),
    /// The literal says whether the variable is in the set.
    Member(Var, Set, Literal),
    /// If the first literal is true, so is the second.
    Implication(Literal, Literal),
    Clause(Box<[Literal]>),
    /// Each value is taken by as many of the views as its variable says.
    Counts(Box<[View]>, Box<[(i64, Var)]>),
    Distinct(Box<[View]>),
    /// The successor of each node. They are also stated to be distinct.
    Circuit(Box<[View]>),
    Element {
        vars: Box<[Var]>,
        index: View,
        result: Var,
    },
    Extreme {
        vars: Box<[Var]>,
        greatest: bool,
        result: Var,
    },
    Abs {
        x: View,
        result: Var,
    },
    Product {
        x: Var,
        y: Var,
        result: Var,
    },
}

impl Record {
    /// About how many terms it has.
    pub(crate) fn size(&self) -> usize {
        2 + match self {
            Self::Reified(comparison, _) => comparison.sum.terms.len(),
            Self::Member(_, set, _) => set.runs().len(),
            Self::Clause(literals) => literals.len(),
            Self::Counts(views, counts) => views.len().saturating_mul(counts.len()).min(MOST_TERMS),
            Self::Distinct(views) | Self::Circuit(views) => views.len(),
            Self::Element { vars, .. } | Self::Extreme { vars, .. } => vars.len(),
            Self::Flag(..) | Self::Implication(..) | Self::Abs { .. } | Self::Product { .. } => 0,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Records {
    /// The comparisons that are required outright.
    pub(crate) comparisons: Vec<Comparison>,
    pub(crate) others: Vec<Record>,
    /// How many terms each of those has.
    sizes: [usize; 2],
}

impl Records {
    /// Whether any rule adds or counts.
    pub(crate) fn has_sums(&self) -> bool {
        !self.comparisons.is_empty()
            || self
                .others
                .iter()
                .any(|record| matches!(record, Record::Counts(..)))
    }

    pub(super) fn add_comparison(&mut self, sum: &Sum, relation: Relation) {
        if self.sizes[0] < MOST_TERMS {
            self.sizes[0] += sum.terms.len();
            let sum = sum.clone();
            self.comparisons.push(Comparison { sum, relation });
        }
    }

    pub(super) fn add_reified(&mut self, sum: &Sum, relation: Relation, truth: Literal) {
        let sum = sum.clone();
        self.add(Record::Reified(Comparison { sum, relation }, truth));
    }

    pub(super) fn add(&mut self, record: Record) {
        if self.sizes[1] < MOST_TERMS {
            self.sizes[1] += record.size();
            self.others.push(record);
        }
    }
}
