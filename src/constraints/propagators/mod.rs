//! The library's propagators, one a file.
//!
//! Unless its file says otherwise, no unfixed variable stands twice in a propagator. The compiler
//! sees to that, and to it that no sum overflows.
//!
//! Each one's `explain` looks for a way in which its rule fails, and relies on nothing that a run
//! has left behind. If it finds none, the reason is the whole domain of each watched variable.

mod abs;
mod cardinality;
mod circuit;
mod clause;
mod components;
mod distinct_bounds;
mod distinct_counting;
mod distinct_matching;
mod distinct_words;
mod edge_finding;
mod element;
mod equal;
mod extreme;
mod flags;
mod forward_check;
mod inverse;
mod lex;
mod linear;
mod long_count;
mod long_extreme;
mod lookup;
mod member;
mod order;
mod product;
mod quotient;
mod ranking;
mod reasons;
mod regular;
mod remainder;
mod supply;
mod table;
mod timetable;

pub(super) use super::engine::Term;
pub(super) use abs::Abs;
pub(super) use cardinality::Cardinality;
pub(super) use circuit::Circuit;
pub(super) use clause::Clause;
pub(super) use distinct_bounds::DistinctBounds;
pub(super) use distinct_counting::DistinctCounting;
pub(super) use distinct_matching::DistinctMatching;
pub(super) use distinct_words::DistinctWords;
pub(super) use edge_finding::EdgeFinding;
pub(super) use element::Element;
pub(super) use equal::{Equal, EqualIf};
pub(super) use extreme::Extreme;
pub(super) use flags::{BoundFlags, ValueFlags};
pub(super) use forward_check::ForwardCheck;
pub(super) use inverse::Inverse;
pub(super) use lex::Lex;
pub(super) use linear::add_linear;
pub(super) use long_count::add_cardinality;
pub(super) use long_extreme::add_extreme;
pub(super) use lookup::Lookup;
pub(super) use member::Member;
pub(super) use order::Order;
pub(super) use product::Product;
pub(super) use quotient::Quotient;
pub(super) use regular::Regular;
pub(super) use remainder::Remainder;
pub(super) use supply::Supply;
pub(super) use table::{Supports, Table};
pub(super) use timetable::{Task, Timetable};

use super::engine::{Conflict, Propagated};

type Run = Result<Propagated, Conflict>;

/// Whether one run may look at each pair of so many terms and values. A budget is checked only
/// between runs, so a larger rule has to make do with less pruning.
pub(super) fn is_quick(terms: usize, values: usize) -> bool {
    terms.saturating_mul(values) <= 1 << 22
}

/// What every file here needs.
mod prelude {
    pub(super) use alloc::{boxed::Box, vec::Vec};

    pub(super) use super::Run;
    pub(super) use crate::constraints::Var;
    pub(super) use crate::constraints::engine::Propagated::{Again, Entailed, Fixpoint};
    pub(super) use crate::constraints::engine::{
        Conflict, Domains, Effort, Literal, Propagator, ReadDomains, Reason, Term, View, Wake,
    };

    pub(super) type Watch<'a> = &'a mut dyn FnMut(Var, Wake);
}
