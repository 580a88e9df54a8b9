//! Expressions and rules as values: how they are written, and what they mean.

mod arithmetic;
mod global;
mod globals;
mod logic;
mod meaning;
mod names;
mod rows;
mod scheduling;
mod tree;

pub use arithmetic::{count, element, max, min, sum};
pub(super) use global::{Automaton, Global, Test};
pub use globals::{
    all_different, cardinality, circuit, inverse, lex_at_most, lex_less, regular, satisfies,
    satisfies_slice, table,
};
pub use logic::{all, any};
pub use scheduling::{
    bin_packing, cumulative, no_overlap, no_overlap_2d, no_overlap_with_setups,
    optional_cumulative, optional_no_overlap,
};
pub(super) use tree::{Atom, Kind, Note, Operation, Operator, Relation};
pub use tree::{Consistency, Expr, Rule};
