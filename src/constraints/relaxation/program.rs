//! The integer rows and columns of a relaxation.

use alloc::vec::Vec;

use crate::constraints::Var;
use crate::constraints::engine::{Branch, Conflict, Domains, Test};

/// What a column stands for. Its bounds are read from the domains, so backtracking restores nothing.
#[derive(Clone, Copy, Debug)]
pub(super) enum Column {
    Number(Var),
    /// 1 if the variable has the value, and else 0.
    Has(Var, i64),
}

impl Column {
    pub(super) fn var(self) -> Var {
        let (Self::Number(var) | Self::Has(var, _)) = self;
        var
    }

    #[inline(always)]
    pub(super) fn bounds(self, domains: &Domains) -> (i64, i64) {
        match self {
            Self::Number(var) => domains.bounds(var),
            Self::Has(var, value) => {
                let may_have = domains.contains(var, value);
                ((may_have & domains.is_fixed(var)).into(), may_have.into())
            }
        }
    }

    pub(super) fn set_bounds(
        self,
        domains: &mut Domains,
        min: i64,
        max: i64,
    ) -> Result<(), Conflict> {
        match self {
            Self::Number(var) => domains.set_bounds(var, min, max),
            Self::Has(..) if min.max(0) > max.min(1) => Err(Conflict),
            Self::Has(var, value) if min == 1 => domains.fix(var, value),
            Self::Has(var, value) if max == 0 => domains.remove(var, value),
            Self::Has(..) => Ok(()),
        }
    }

    /// The statement that it is more than `floor`, which is within its bounds and below the upper one.
    pub(super) fn above(self, floor: i64) -> Branch {
        match self {
            Self::Number(var) => Branch::new(var, Test::AtLeast, floor + 1),
            Self::Has(var, value) => Branch::new(var, Test::Equal, value),
        }
    }

    /// Its value in a solution.
    pub(super) fn value(self, solution: &[i64]) -> i64 {
        match self {
            Self::Number(var) => solution[var.index()],
            Self::Has(var, value) => (solution[var.index()] == value).into(),
        }
    }
}

/// `weight × column + constant`, where `weight` is 1, −1, or 0 for a constant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    pub(super) weight: i64,
    pub(super) column: u32,
    pub(super) constant: i128,
}

impl Form {
    pub(super) fn constant(constant: impl Into<i128>) -> Self {
        Self {
            weight: 0,
            column: 0,
            constant: constant.into(),
        }
    }

    pub(super) fn column(column: u32) -> Self {
        Self {
            weight: 1,
            column,
            constant: 0,
        }
    }

    /// `sign` times this, plus `offset`.
    pub(super) fn mapped(self, sign: i64, offset: impl Into<i128>) -> Self {
        let constant = i128::from(sign) * self.constant + offset.into();
        Self {
            weight: sign * self.weight,
            constant,
            ..self
        }
    }
}

/// A weighted sum of forms, on its way to being a row.
pub(super) type Draft = Vec<(i64, Form)>;

/// The least and the greatest value of something.
pub(super) type Range = (i128, i128);

pub(super) const AT_LEAST_ZERO: Range = (0, i64::MAX as i128 * i64::MAX as i128);
pub(super) const AT_MOST_ZERO: Range = (-AT_LEAST_ZERO.1, 0);
pub(super) const ZERO: Range = (0, 0);

/// A weighted sum of columns that lies in `min..=max` in every solution.
///
/// Within the bounds that the columns had when it was made, the sizes of its terms add up to less
/// than 2⁶³. That is why a
/// [`Certificate`](super::certificate::Certificate) cannot overflow.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) terms: Vec<(u32, i64)>,
    pub(super) min: i64,
    pub(super) max: i64,
}

impl Row {
    /// The row that `draft` lies in `range`. There is none if that always or never holds within the
    /// `bounds` of the columns, or if its numbers are too large.
    pub(super) fn new(draft: &[(i64, Form)], range: Range, bounds: &[(i64, i64)]) -> Option<Self> {
        let (mut terms, mut constant) = (Vec::with_capacity(draft.len()), 0_i128);
        for &(factor, form) in draft {
            constant = constant.checked_add(form.constant.checked_mul(factor.into())?)?;
            terms.push((form.column, factor.checked_mul(form.weight)?));
        }
        terms.sort_unstable_by_key(|term| term.0);
        let mut merged = Vec::with_capacity(terms.len());
        for same in terms.chunk_by(|a, b| a.0 == b.0) {
            let weight = (same.iter()).try_fold(0_i64, |all, term| all.checked_add(term.1))?;
            merged.extend((weight != 0).then_some((same[0].0, weight)));
        }
        let range = (
            range.0.checked_sub(constant)?,
            range.1.checked_sub(constant)?,
        );
        Self::within(merged, range, bounds)
    }

    fn within(terms: Vec<(u32, i64)>, (min, max): Range, bounds: &[(i64, i64)]) -> Option<Self> {
        let (mut size, mut least, mut most) = (0_i64, 0, 0);
        for &(column, weight) in &terms {
            let (low, high) = bounds[column as usize];
            size = size.checked_add(weight.checked_abs()?.checked_mul(high.max(-low).max(1))?)?;
            least += (weight * low).min(weight * high);
            most += (weight * low).max(weight * high);
        }
        let (min, max) = (min.max(least.into()), max.min(most.into()));
        let is_telling = min <= max && (min, max) != (least.into(), most.into());
        is_telling.then_some(Self {
            terms,
            min: min as i64,
            max: max as i64,
        })
    }

    /// The row without the columns for which `drops` gives bounds, whichever values they take in those.
    pub(super) fn without(&self, mut drops: impl FnMut(u32) -> Option<(i64, i64)>) -> Self {
        let (mut terms, mut min, mut max) =
            (Vec::new(), i128::from(self.min), i128::from(self.max));
        for &(column, weight) in &self.terms {
            match drops(column) {
                Some((low, high)) => {
                    min -= i128::from((weight * low).max(weight * high));
                    max -= i128::from((weight * low).min(weight * high));
                }
                None => terms.push((column, weight)),
            }
        }
        let [min, max] =
            [min, max].map(|limit| limit.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64);
        Self { terms, min, max }
    }

    /// The row, unless it always or never holds within `bounds`.
    pub(super) fn if_telling(self, bounds: &[(i64, i64)]) -> Option<Self> {
        Self::within(self.terms, (self.min.into(), self.max.into()), bounds)
    }

    pub(super) fn is_equation(&self) -> bool {
        self.min == self.max
    }
}

/// For each node of a circuit, the nodes that may follow it, each with what is 1 if it does.
pub(super) type Circuit = Vec<Vec<(u32, Form)>>;

/// What stays the same in every search of a relaxation.
pub(super) struct Program {
    pub(super) columns: Vec<Column>,
    /// The bounds of each column at the root.
    pub(super) bounds: Vec<(i64, i64)>,
    /// What to minimize. It is a constant if the model has no objective.
    pub(super) cost: Form,
    pub(super) circuits: Vec<Circuit>,
}

impl Program {
    pub(super) fn is_cost(&self, column: u32) -> bool {
        self.cost.weight != 0 && self.cost.column == column
    }
}
