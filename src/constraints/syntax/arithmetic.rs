//! Writing expressions.

use alloc::{sync::Arc, vec, vec::Vec};
use core::iter::Sum;
use core::mem;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

use super::tree::{Atom, Expr, Extent, Operator, Rule};
use crate::constraints::{Bool, Var};

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }
}

impl From<bool> for Expr {
    fn from(holds: bool) -> Self {
        i64::from(holds).into()
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self::atom(Atom::Var(var), Extent::default())
    }
}

impl From<Bool> for Expr {
    fn from(flag: Bool) -> Self {
        flag.0.into()
    }
}

impl From<Rule> for Expr {
    fn from(rule: Rule) -> Self {
        let extent = Extent::over([rule.extent]);
        Self::atom(Atom::Truth(rule), extent)
    }
}

macro_rules! from_references {
    ($($source:ty),*) => {$(
        impl From<&$source> for Expr {
            #[inline]
            fn from(source: &$source) -> Self {
                Clone::clone(source).into()
            }
        }
    )*};
}

from_references!(i64, bool, Var, Bool, Rule, Expr);

impl Expr {
    /// Notes an overflow, for building to report.
    fn checked(extent: &mut Extent, result: Option<i64>) -> i64 {
        extent.overflowed |= result.is_none();
        result.unwrap_or(0)
    }

    fn plus(mut self, mut other: Self) -> Self {
        if self.terms.len() < other.terms.len() {
            mem::swap(&mut self, &mut other);
        }
        let before = self.terms.len().checked_ilog2();
        // Most sums have two or three terms, and a model keeps them all.
        if self.terms.len() + other.terms.len() < 4 {
            self.terms.reserve_exact(other.terms.len());
        }
        self.terms.append(&mut other.terms);
        self.extent = self.extent.beside(other.extent);
        if self.extent.check().is_err() {
            self.terms = Vec::new();
        } else if self.terms.len() >= 1 << 18 && self.terms.len().checked_ilog2() > before {
            self.merge_like_terms();
        }
        self.constant = Self::checked(&mut self.extent, self.constant.checked_add(other.constant));
        self
    }

    /// A sum that is added to itself again and again would fill the memory long before it has too
    /// many parts. So a long one is merged whenever it has doubled, if that saves a third.
    fn merge_like_terms(&mut self) {
        let key = |(_, atom): &(i64, Atom)| match atom {
            Atom::Var(var) => (var.index(), u64::from(var.model)),
            Atom::Operation(operation) => (Arc::as_ptr(operation).addr(), 1 << 32),
            Atom::Truth(rule) => (
                Arc::as_ptr(&rule.kind).addr(),
                2 << 32 | u64::from(rule.negated),
            ),
        };
        let mut keys = Vec::from_iter(self.terms.iter().map(key).zip(0..));
        keys.sort_unstable();
        let groups = keys.chunk_by(|a, b| a.0 == b.0);
        if 3 * groups.clone().count() > 2 * keys.len() {
            return;
        }
        let mut weights = vec![None; keys.len()];
        for group in groups {
            let add = |sum: i64, like: &(_, usize)| sum.checked_add(self.terms[like.1].0);
            weights[group[0].1] = Some(Self::checked(
                &mut self.extent,
                group.iter().try_fold(0, add),
            ));
        }
        let terms = weights.into_iter().zip(mem::take(&mut self.terms));
        self.terms
            .extend(terms.filter_map(|(weight, (_, atom))| Some((weight?, atom))));
    }

    fn scaled(mut self, factor: i64) -> Self {
        let weights = self.terms.iter_mut().map(|term| &mut term.0);
        for number in weights.chain([&mut self.constant]) {
            *number = Self::checked(&mut self.extent, number.checked_mul(factor));
        }
        self
    }

    fn minus(self, other: Self) -> Self {
        self.plus(other.scaled(-1))
    }

    fn times(self, other: Self) -> Self {
        let is_constant = |expr: &Self| expr.terms.is_empty() && expr.extent.check().is_ok();
        if is_constant(&self) {
            other.scaled(self.constant)
        } else if is_constant(&other) {
            self.scaled(other.constant)
        } else {
            Self::operation(Operator::Product, vec![self, other])
        }
    }

    fn quotient(self, other: Self) -> Self {
        Self::operation(Operator::Quotient, vec![self, other])
    }

    fn remainder(self, other: Self) -> Self {
        Self::operation(Operator::Remainder, vec![self, other])
    }

    /// The absolute value.
    pub fn abs(&self) -> Self {
        Self::operation(Operator::Abs, vec![self.clone()])
    }
}

impl Var {
    /// The absolute value.
    pub fn abs(self) -> Expr {
        Expr::from(self).abs()
    }
}

/// Each operator, with the given type on the left of anything, and on the right of a number.
macro_rules! operators {
    ($($operand:ty),*) => {$(
        operators!(@ $operand: Add add plus, Sub sub minus, Mul mul times, Div div quotient, Rem rem remainder);

        impl Neg for $operand {
            type Output = Expr;

            #[inline]
            fn neg(self) -> Expr {
                Expr::from(self).scaled(-1)
            }
        }
    )*};
    (@ $operand:ty: $($operator:ident $method:ident $work:ident),*) => {$(
        impl<T: Into<Expr>> $operator<T> for $operand {
            type Output = Expr;

            fn $method(self, right: T) -> Expr {
                Expr::from(self).$work(right.into())
            }
        }

        operators!(@ i64, $operand: $operator $method $work);
        operators!(@ &i64, $operand: $operator $method $work);
        operators!(@ bool, $operand: $operator $method $work);
    )*};
    (@ $number:ty, $operand:ty: $operator:ident $method:ident $work:ident) => {
        impl $operator<$operand> for $number {
            type Output = Expr;

            #[inline]
            fn $method(self, right: $operand) -> Expr {
                Expr::from(self).$work(right.into())
            }
        }
    };
}

operators!(Var, &Var, Bool, &Bool, Expr, &Expr, Rule, &Rule);

impl<T: Into<Expr>> AddAssign<T> for Expr {
    fn add_assign(&mut self, right: T) {
        *self = mem::take(self) + right;
    }
}

impl<T: Into<Expr>> SubAssign<T> for Expr {
    fn sub_assign(&mut self, right: T) {
        *self = mem::take(self) - right;
    }
}

impl<T: Into<Expr>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}

pub(super) fn exprs(items: impl IntoIterator<Item: Into<Expr>>) -> Vec<Expr> {
    items.into_iter().map(Into::into).collect()
}

/// The sum of `terms`. Of rules, it is how many hold.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let dice = model.var_vec(3, 1..=6);
/// model.require(sum(&dice).equals(10));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(27));
/// # Ok::<(), ModelError>(())
/// ```
pub fn sum(terms: impl IntoIterator<Item: Into<Expr>>) -> Expr {
    terms.into_iter().sum()
}

/// The least of `terms`. If there are none, the model is refused.
pub fn min(terms: impl IntoIterator<Item: Into<Expr>>) -> Expr {
    Expr::operation(Operator::Least, exprs(terms))
}

/// The greatest of `terms`. If there are none, the model is refused.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let dice = model.var_vec(2, 1..=6);
/// model.require((max(&dice) - min(&dice)).equals(4));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(4));
/// # Ok::<(), ModelError>(())
/// ```
pub fn max(terms: impl IntoIterator<Item: Into<Expr>>) -> Expr {
    Expr::operation(Operator::Greatest, exprs(terms))
}

/// How many of `terms` equal `value`. For a value that is not a constant, [`sum`] the comparisons.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let dice = model.var_vec(3, 1..=6);
/// model.require(count(&dice, 6).at_least(2));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(16));
/// # Ok::<(), ModelError>(())
/// ```
pub fn count(terms: impl IntoIterator<Item: Into<Expr>>, value: i64) -> Expr {
    Expr::operation(Operator::Count(value), exprs(terms))
}

/// `array[index]`, counted from 0. It has no value if the index is out of range, or if the chosen
/// entry has none.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let size = model.var(0..3);
/// model.minimize(element([40, 25, 30], size));
/// let (best, price) = Solver::new().optimize(&model.build()?).found().unwrap();
/// assert_eq!((best[size], price.value()), (1, 25));
/// # Ok::<(), ModelError>(())
/// ```
pub fn element(array: impl IntoIterator<Item: Into<Expr>>, index: impl Into<Expr>) -> Expr {
    let mut arguments = exprs(array);
    arguments.push(index.into());
    Expr::operation(Operator::Element, arguments)
}
