//! Handles to a model's variables.

use alloc::sync::Arc;
use core::fmt;

/// No value, and no sum in a rule, is further from zero than this. So the difference of any two
/// fits in an `i64`, and a search needs no checks.
pub(super) const LIMIT: i64 = (1 << 62) - 1;

/// An integer variable of a [`Model`](super::Model).
///
/// Arithmetic on it makes an [`Expr`](super::Expr), and comparing it makes a
/// [`Rule`](super::Rule). `==` only says whether two handles are the same variable. It has no order,
/// so that `x < y` and `x.max(y)` do not compile and mean something else.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(1..=20);
/// model.require((x * y).equals(91) & x.less_than(y));
/// let solution = Solver::new().solve(&model.build()?).found().unwrap();
/// assert_eq!((solution[x], solution[y]), (7, 13));
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Var {
    pub(super) number: u32,
    pub(super) model: u32,
}

impl Var {
    /// How many variables its model had before it. That is also its number in
    /// [`Repair`](crate::Repair).
    #[inline(always)]
    pub fn index(self) -> usize {
        self.number as usize
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x{}", self.number)
    }
}

/// Which model made each variable. A clone shares the variables that it began with, and marks its
/// later ones as its own, so that those of two copies are never mistaken for each other.
#[derive(Clone, Debug)]
pub(super) struct Lineage(Arc<[(u32, u32)]>);

impl Lineage {
    pub(super) fn new(mark: u32) -> Self {
        Self([(0, mark)].into())
    }

    /// This one, but with `mark` on the variables from number `first` on.
    pub(super) fn fork(&self, first: u32, mark: u32) -> Self {
        let earlier = self.0.iter().filter(|part| part.0 < first);
        Self(earlier.copied().chain([(first, mark)]).collect())
    }

    /// The user's handle to the variable with this number.
    #[inline]
    pub(super) fn var(&self, number: u32) -> Var {
        let (_, model) = self.0[self.0.partition_point(|part| part.0 <= number) - 1];
        Var { number, model }
    }

    /// Whether `var` is among the first `count` variables.
    #[inline]
    pub(super) fn has(&self, var: Var, count: usize) -> bool {
        var.index() < count && self.var(var.number) == var
    }
}

/// The value of a variable: an `i64`, or a `bool` for 1 or 0.
pub trait IntoValue {
    /// The number that it stands for.
    fn into_value(self) -> i64;
}

impl IntoValue for i64 {
    fn into_value(self) -> i64 {
        self
    }
}

impl IntoValue for bool {
    fn into_value(self) -> i64 {
        self.into()
    }
}

impl<T: IntoValue + Copy> IntoValue for &T {
    fn into_value(self) -> i64 {
        (*self).into_value()
    }
}

/// A variable that is true or false. It is a [`Rule`](super::Rule), and in arithmetic it is 1 or 0.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [rain, wet] = model.bools();
/// model.require(rain.implies(wet) & (rain + wet).equals(1));
/// let solution = Solver::new().solve(&model.build()?).found().unwrap();
/// assert!(solution[wet] && !solution[rain]);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bool(pub(super) Var);

impl From<Bool> for Var {
    fn from(flag: Bool) -> Self {
        flag.0
    }
}

impl From<&Bool> for Var {
    fn from(flag: &Bool) -> Self {
        flag.0
    }
}

impl From<&Var> for Var {
    fn from(var: &Var) -> Self {
        *var
    }
}
