//! How local search numbers a variable's values, as it knows only `u32`s from 0.
//!
//! A narrow domain is numbered upwards from its least value, holes and all, and a wide one by the
//! ranks of its values. A *vast* one has more values than there are numbers, so it gets a second
//! variable, after all of the user's, which counts in strides.

use alloc::vec::Vec;

use crate::constraints::Var;
use crate::constraints::built::{BuiltModel, Parts};
use crate::constraints::engine::Domains;

/// The most values that a step scans. A domain that spans more is wide.
pub(super) const MOST_SCANNED: u32 = 1 << 16;
/// It is half of what the first variable spans, so that each value is far from one of its ends.
const STRIDE: u64 = 1 << 31;

/// Those of `vars` that are vast.
pub(crate) fn vast(root: &Domains, vars: impl Iterator<Item = Var>) -> Vec<Var> {
    vars.filter(|&var| root.size(var) > u32::MAX.into())
        .collect()
}

impl Parts {
    /// The user's variable that this variable of local search stands for.
    #[inline]
    pub(super) fn subject(&self, variable: u32) -> Var {
        match (variable as usize).checked_sub(self.declared) {
            Some(place) => self.vast[place],
            None => self.var(variable),
        }
    }

    /// The variable that counts the strides of `var`, if it is vast.
    pub(super) fn strides(&self, var: u32) -> Option<u32> {
        let place = self.vast.binary_search_by_key(&var, |var| var.number);
        Some((self.declared + place.ok()?) as u32)
    }

    #[inline]
    pub(super) fn is_wide(&self, var: Var) -> bool {
        self.root.domains.max(var) - self.root.domains.min(var) >= MOST_SCANNED.into()
    }

    #[inline]
    pub(super) fn numbers(&self, variable: u32) -> u32 {
        let (var, root, most) = (self.subject(variable), &self.root.domains, u32::MAX.into());
        (match self.is_wide(var) {
            false => root.max(var).abs_diff(root.min(var)) + 1,
            true if var.number == variable => root.size(var).min(most),
            true => (root.size(var) - most).div_ceil(STRIDE) + 1,
        }) as u32
    }

    /// The value of the subject of `variable`, if that has `number` and the others have `numbers`.
    #[inline]
    pub(super) fn value(&self, variable: u32, number: u32, numbers: &[u32]) -> i64 {
        let (var, root) = (self.subject(variable), &self.root.domains);
        if !self.is_wide(var) {
            return root.min(var) + i64::from(number);
        }
        let of = |other: u32| match other == variable {
            true => u64::from(number),
            false => numbers[other as usize].into(),
        };
        let rank = of(var.number) + STRIDE * self.strides(var.number).map_or(0, of);
        root.nth_value(var, rank.min(root.size(var) - 1))
    }

    /// The variables of local search that stand for `var`, each with the number that gives it `value`.
    /// There are none if it lacks that value.
    pub(super) fn numbers_of(&self, var: Var, value: i64) -> Vec<(u32, u32)> {
        let root = &self.root.domains;
        if !root.contains(var, value) {
            return Vec::new();
        }
        let mut rank = value.abs_diff(root.min(var));
        if self.is_wide(var) {
            let powers = (0..u64::BITS - rank.leading_zeros()).rev();
            rank = powers.fold(0, |rank, power| {
                let next = rank | 1 << power;
                let fits = next < root.size(var) && root.nth_value(var, next) <= value;
                if fits { next } else { rank }
            });
        }
        let strides = self.strides(var.number).map(|high| {
            (
                high,
                (rank / STRIDE).min(u64::from(self.numbers(high) - 1)) as u32,
            )
        });
        let low = rank - STRIDE * strides.map_or(0, |(_, count)| u64::from(count));
        strides
            .into_iter()
            .chain([(var.number, low as u32)])
            .collect()
    }

    /// About how many operations a call of `value` takes.
    pub(super) fn numbering_work(&self, var: Var) -> u64 {
        let (root, size) = (&self.root.domains, self.root.domains.size(var));
        let holes = root.max(var).abs_diff(root.min(var)) + 1 - size;
        u64::from(self.is_wide(var)) * size.min(holes.saturating_mul(256)).min(1 << 18)
    }
}

impl BuiltModel {
    /// The value of `var` that local search calls `number`, as in a
    /// [`Best::Assignment`](crate::Best::Assignment). It is `None` if there is no such value, or if
    /// `var` has 2³² values or more, which takes [`values_numbered`](Self::values_numbered).
    pub fn value_numbered(&self, var: Var, number: u32) -> Option<i64> {
        let parts = &*self.0;
        let is_own = parts.model.own(var).is_ok();
        (is_own && number < parts.numbers(var.number) && parts.strides(var.number).is_none())
            .then(|| parts.value(var.number, number, &[]))
    }

    /// The value of each variable, by its [`index`](Var::index), in a whole assignment of local
    /// search. It is `None` if `numbers` is no such assignment.
    pub fn values_numbered(&self, numbers: &[u32]) -> Option<Vec<i64>> {
        let parts = &*self.0;
        let mut all = (0..).zip(numbers);
        let value = |(variable, &number)| parts.value(variable, number, numbers);
        let is_valid = numbers.len() == parts.declared + parts.vast.len()
            && all.all(|(variable, &number)| number < parts.numbers(variable));
        is_valid.then(|| (0..parts.declared as u32).zip(numbers).map(value).collect())
    }
}
