//! FlatZinc, the language in which MiniZinc hands a model to a solver.

pub mod annotations;
pub mod bounds;
pub mod cut;
pub mod power;
pub mod predicates;
pub mod program;
pub mod reader;
pub mod tokens;
pub mod translate;
