//! What a FlatZinc file says, with every name resolved.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::slice;

use backtrail::constraints::{Consistency, ValueOrder, VarOrder};

/// A line of the file, and what is to be said about it.
pub type Remark = (usize, String);

#[derive(Clone, Debug)]
pub enum Value {
    /// `false` is 0, and `true` is 1.
    Int(i64),
    /// A place in [`Program::variables`].
    Var(usize),
    /// The union of some ranges, none of which is empty.
    Set(Rc<[RangeInclusive<i64>]>),
    /// No entry is an array.
    Array(Rc<[Value]>),
}

impl Value {
    pub fn range(min: i64, max: i64) -> Self {
        Self::Set((min <= max).then_some(min..=max).into_iter().collect())
    }

    /// The entries of an array, or else the value itself.
    pub fn entries(&self) -> &[Self] {
        match self {
            Self::Array(entries) => entries,
            other => slice::from_ref(other),
        }
    }

    pub fn vars(&self) -> impl Iterator<Item = usize> {
        self.entries().iter().filter_map(|entry| match entry {
            Self::Var(var) => Some(*var),
            _ => None,
        })
    }
}

/// The least and the greatest member of a set, or 1 and 0 if it is empty.
pub fn hull(ranges: &[RangeInclusive<i64>]) -> (i64, i64) {
    let ends = ranges.iter().map(|range| (*range.start(), *range.end()));
    (ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))).unwrap_or((1, 0))
}

/// Any holes in its domain are a `set_in` among the constraints.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// For `var int`, the ends of `i64`.
    pub bounds: (i64, i64),
    pub is_bool: bool,
}

#[derive(Clone, Debug)]
pub struct Constraint<'a> {
    pub predicate: &'a str,
    pub arguments: Vec<Value>,
    pub consistency: Option<Consistency>,
    /// The variable that it is said to compute from the others.
    pub defines: Option<usize>,
    pub line: usize,
}

impl<'a> Constraint<'a> {
    pub fn new(predicate: &'a str, arguments: Vec<Value>, line: usize) -> Self {
        Self {
            predicate,
            arguments,
            consistency: None,
            defines: None,
            line,
        }
    }

    pub fn vars(&self) -> impl Iterator<Item = usize> {
        self.arguments.iter().flat_map(Value::vars)
    }
}

/// A variable or an array to print.
#[derive(Clone, Debug)]
pub struct Shown {
    pub name: String,
    pub value: Value,
    pub is_bool: bool,
    /// The first and the last index in each dimension of an array.
    pub shape: Vec<(i64, i64)>,
}

#[derive(Clone, Debug, Default)]
pub enum Goal {
    #[default]
    Satisfy,
    Minimize(Value),
    Maximize(Value),
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub vars: Vec<usize>,
    pub order: VarOrder,
    pub values: ValueOrder,
}

#[derive(Clone, Debug, Default)]
pub struct Program<'a> {
    pub variables: Vec<Variable>,
    pub constraints: Vec<Constraint<'a>>,
    pub shown: Vec<Shown>,
    pub goal: Goal,
    pub goal_line: usize,
    pub phases: Vec<Phase>,
    /// Values to try first, each for a variable.
    pub hints: Vec<(usize, i64)>,
    pub warnings: Vec<Remark>,
}

impl Program<'_> {
    /// The variables that are printed, in their order.
    pub fn shown_vars(&self) -> impl Iterator<Item = usize> {
        self.shown.iter().flat_map(|shown| shown.value.vars())
    }

    pub fn objective(&self) -> Option<&Value> {
        match &self.goal {
            Goal::Satisfy => None,
            Goal::Minimize(objective) | Goal::Maximize(objective) => Some(objective),
        }
    }
}
