//! Expressions and rules as values: how they are written, and what they mean.

mod arithmetic;
mod global;
mod globals;
mod logic;
mod meaning;
mod rows;
mod tree;

pub use arithmetic::{count, element, max, min, sum};
pub(super) use global::{Automaton, Global, Test};
pub use globals::{
    all_different, cardinality, circuit, cumulative, inverse, lex_at_most, lex_less, no_overlap,
    regular, satisfies, satisfies_slice, table,
};
pub use logic::{all, any};
pub(super) use tree::{Atom, Kind, Note, Operation, Operator, Relation};
pub use tree::{Consistency, Expr, Rule};
