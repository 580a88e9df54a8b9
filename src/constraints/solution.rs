//! The values that a search found.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Index;

use super::var::Lineage;
use super::{Bool, Cost, Expr, Var};

/// A value for each variable of a model. Index it by a [`Var`] for an `i64`, or by a [`Bool`] for
/// a `bool`.
///
/// As with a slice, indexing panics where [`get`](Self::get) gives `None`.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let x = model.var(1..=9);
/// model.maximize(x * (8 - x));
/// let (best, _) = Solver::new().optimize(&model.build()?).found().unwrap();
/// assert_eq!((best[x], best.objective(), best.evaluate(2 * x)), (4, Some(16), Some(8)));
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone)]
pub struct Solution {
    pub(super) values: Vec<i64>,
    pub(super) cost: Option<Cost>,
    pub(super) unmet: Vec<Arc<String>>,
    pub(super) lineage: Lineage,
}

impl Solution {
    /// The value of `var`, unless it is another model's, or was made after the model was built.
    pub fn get(&self, var: impl Into<Var>) -> Option<i64> {
        self.find(var.into()).copied()
    }

    /// The values of `vars`, in their order. It panics as indexing does.
    pub fn values(&self, vars: impl IntoIterator<Item: Into<Var>>) -> Vec<i64> {
        vars.into_iter().map(|var| self[var.into()]).collect()
    }

    /// The value of the objective, or of the first of several, if the model has one. Wishes count in it.
    pub fn objective(&self) -> Option<i64> {
        self.cost().map(Cost::value)
    }

    /// The value of every objective, if the model has any.
    pub fn cost(&self) -> Option<&Cost> {
        self.cost.as_ref()
    }

    /// The names of the [wishes](super::Model::prefer) that it breaks, each once, in the order in
    /// which they were stated. A wish without a name counts only in the objective.
    pub fn unmet(&self) -> Vec<&str> {
        self.unmet.iter().map(|name| name.as_str()).collect()
    }

    /// The value of any expression, or 1 or 0 for a rule. It is `None` if the expression has no
    /// value, overflows, or has a variable that [`get`](Self::get) does not know.
    pub fn evaluate(&self, expr: impl Into<Expr>) -> Option<i64> {
        let (expr, mut is_known) = (expr.into(), true);
        expr.extent.check().ok()?;
        expr.for_each_var(&mut |var| is_known &= self.find(var).is_some());
        is_known.then(|| expr.evaluate(&|var| self[var]))?
    }

    fn find(&self, var: Var) -> Option<&i64> {
        self.values
            .get(var.index())
            .filter(|_| self.lineage.var(var.number) == var)
    }
}

impl Index<Var> for Solution {
    type Output = i64;

    #[track_caller]
    fn index(&self, var: Var) -> &i64 {
        self.find(var)
            .expect("the variable is not of the model that was solved")
    }
}

impl Index<Bool> for Solution {
    type Output = bool;

    #[track_caller]
    fn index(&self, flag: Bool) -> &bool {
        if self[flag.0] == 1 { &true } else { &false }
    }
}

impl Index<&Var> for Solution {
    type Output = i64;

    #[track_caller]
    fn index(&self, var: &Var) -> &i64 {
        &self[*var]
    }
}

impl Index<&Bool> for Solution {
    type Output = bool;

    #[track_caller]
    fn index(&self, flag: &Bool) -> &bool {
        &self[*flag]
    }
}

/// Solutions are equal if their values are, whichever model they are of.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.values.hash(hasher);
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.values).finish()
    }
}
