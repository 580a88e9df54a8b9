//! The types of expressions and rules.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

use super::global::Global;
use crate::constraints::{Flaw, Propagator, Set, Var};

/// An integer that depends on variables.
///
/// Make one with `+ - * / %` on variables, `i64`s, `bool`s, rules and other expressions, or with
/// [`sum`](super::sum), [`min`](super::min), [`max`](super::max), [`count`](super::count) and
/// [`element`](super::element). To use one twice, write `&expr`.
///
/// Division rounds towards zero, and a remainder has the dividend's sign, as in Rust. Dividing by
/// 0, or an index out of range, has no value, and makes the nearest rule around it false.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(0..=100);
/// let area = x * y;
/// model.require(area.equals(391) & (&area % 10).less_than(x) & (y - x).equals(6));
/// let solution = Solver::new().solve(&model.build()?).found().unwrap();
/// assert_eq!((solution[x], solution[y]), (17, 23));
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Expr {
    pub(crate) terms: Vec<(i64, Atom)>,
    pub(crate) constant: i64,
    pub(crate) extent: Extent,
}

#[derive(Clone, Debug)]
pub(crate) enum Atom {
    Var(Var),
    Operation(Arc<Operation>),
    Truth(Rule),
}

#[derive(Debug)]
pub(crate) struct Operation {
    pub(crate) operator: Operator,
    pub(crate) arguments: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Product,
    Quotient,
    Remainder,
    Abs,
    Least,
    Greatest,
    /// The last argument is the index.
    Element,
    Count(i64),
}

/// A statement about variables, which does nothing until a model
/// [requires](crate::constraints::Model::require) it.
///
/// Make one by comparing expressions, or with a function such as
/// [`all_different`](super::all_different). Combine any of them with `&`, `|`, `^`, `!`,
/// [`implies`](Self::implies) and [`iff`](Self::iff). In arithmetic a rule is 1 if it holds and
/// else 0, which is how a wish goes into an objective. Clones are cheap, and share their work.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(0..=2);
/// model.require(x.less_than(2) | y.less_than(2));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(8));
///
/// model.maximize(3 * x.equals(2) + 2 * y.equals(2));
/// let (best, _) = Solver::new().optimize(&model.build()?).found().unwrap();
/// assert_eq!(best.objective(), Some(3));
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a rule does nothing until a model requires it"]
pub struct Rule {
    pub(crate) kind: Arc<Kind>,
    pub(crate) negated: bool,
    pub(crate) extent: Extent,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Flag(Var),
    /// The expression is in this relation to 0.
    Compare(Expr, Relation),
    Member(Expr, Set),
    /// A conjunction is the negation of this, over negated rules.
    Any(Vec<Rule>),
    Iff(Rule, Rule),
    Global(Arc<Global>, Vec<Expr>),
    /// The rule, with something that does not change its meaning.
    Noted(Rule, Note),
}

pub(crate) enum Note {
    Name(Arc<String>),
    Consistency(Consistency),
    Propagator(Arc<dyn Propagator>),
}

impl fmt::Debug for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Consistency(consistency) => consistency.fmt(f),
            Self::Propagator(_) => f.write_str("Propagator"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    AtMost,
    Equal,
    Differs,
}

impl Relation {
    /// Whether `value` is in this relation to 0.
    pub(crate) fn holds(self, value: i64) -> bool {
        match self {
            Self::AtMost => value <= 0,
            Self::Equal => value == 0,
            Self::Differs => value != 0,
        }
    }
}

/// How hard a rule prunes. See [`Rule::with_consistency`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Consistency {
    /// It acts when a variable is fixed. This is the cheapest.
    Value,
    /// It also narrows the least and the greatest values.
    Bounds,
    /// It removes every value that is in no solution of the rule.
    Domain,
}

/// What is known of a whole tree without walking it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// Its parts, with a shared one counted each time.
    size: u32,
    depth: u8,
    /// Judging its costliest global rule takes about 2 to this power operations.
    bulk: u8,
    pub(super) overflowed: bool,
    /// Whether it may have no value.
    pub(crate) partial: bool,
}

impl Extent {
    /// Walking and dropping a tree recurse, so this bounds the stack.
    const DEEPEST: u8 = 128;
    const LARGEST: u32 = 1 << 26;

    /// The extent of two parts side by side.
    pub(super) fn beside(self, other: Self) -> Self {
        Self {
            size: self.size.saturating_add(other.size).saturating_add(1),
            depth: self.depth.max(other.depth),
            bulk: self.bulk.max(other.bulk),
            overflowed: self.overflowed | other.overflowed,
            partial: self.partial | other.partial,
        }
    }

    /// The extent of a node over `parts`.
    pub(super) fn over(parts: impl IntoIterator<Item = Self>) -> Self {
        let all = parts.into_iter().fold(Self::default(), Self::beside);
        let depth = all.depth.saturating_add(1);
        Self { depth, ..all }
    }

    pub(crate) fn size(self) -> usize {
        self.size as usize
    }

    /// About how many operations it takes to judge the tree.
    pub(crate) fn work(self) -> u64 {
        u64::from(self.size) + (1 << self.bulk)
    }

    /// Why no model may use the tree. If it is too complex, its parts may have been dropped.
    pub(crate) fn check(self) -> Result<(), Flaw> {
        if self.depth > Self::DEEPEST || self.size > Self::LARGEST {
            return Err(Flaw::TooComplex);
        }
        if self.overflowed {
            Err(Flaw::Overflow)
        } else {
            Ok(())
        }
    }
}

impl Expr {
    pub(super) fn atom(atom: Atom, extent: Extent) -> Self {
        let terms = match extent.check() {
            Ok(()) => alloc::vec![(1, atom)],
            Err(_) => Vec::new(),
        };
        Self {
            terms,
            constant: 0,
            extent,
        }
    }

    pub(super) fn operation(operator: Operator, arguments: Vec<Self>) -> Self {
        let mut extent = Extent::over(arguments.iter().map(|argument| argument.extent));
        extent.partial |= match operator {
            Operator::Quotient | Operator::Remainder | Operator::Element => true,
            Operator::Least | Operator::Greatest => arguments.is_empty(),
            Operator::Product | Operator::Abs | Operator::Count(_) => false,
        };
        Self::atom(
            Atom::Operation(Arc::new(Operation {
                operator,
                arguments,
            })),
            extent,
        )
    }
}

impl Rule {
    pub(super) fn new(kind: Kind) -> Self {
        let mut extent = match &kind {
            Kind::Flag(_) => Extent::default(),
            Kind::Compare(expr, _) | Kind::Member(expr, _) => Extent::over([expr.extent]),
            Kind::Any(rules) => Extent::over(rules.iter().map(|rule| rule.extent)),
            Kind::Iff(left, right) => Extent::over([left.extent, right.extent]),
            Kind::Global(_, arguments) => Extent::over(arguments.iter().map(|expr| expr.extent)),
            Kind::Noted(rule, _) => Extent::over([rule.extent]),
        };
        extent.partial = false;
        if let Kind::Global(global, arguments) = &kind {
            let operations = global.work(arguments.len()).max(8 * arguments.len() as u64);
            extent.bulk = extent.bulk.max(operations.ilog2().min(40) as u8);
        }
        // A name stays, for the error to show.
        let kind = Arc::new(match (kind, extent.check()) {
            (kind, Ok(())) => kind,
            (Kind::Noted(_, note), Err(_)) => Kind::Noted(Self::new(Kind::Any(Vec::new())), note),
            (_, Err(_)) => Kind::Any(Vec::new()),
        });
        Self {
            kind,
            negated: false,
            extent,
        }
    }
}
