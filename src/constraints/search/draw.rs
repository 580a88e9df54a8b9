//! Drawing a variable's value at random, evenly or by weights.

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use super::plan::MOST_TRIED;
use crate::constraints::engine::{Branch, Domains, Test};
use crate::constraints::{Model, Var};

/// By a variable's number: some of its values in rising order, each with its weight.
pub(crate) type Weights = BTreeMap<u32, Arc<[(i64, u32)]>>;

impl Model {
    /// Gives values of these variables *weights*, which replace any that they had. A value that is
    /// not listed weighs 1, and one that is listed twice has the later weight.
    ///
    /// Under [`shuffled`](crate::model::TreeExt::shuffled) and `Restarts`, and in a phase with
    /// [`ValueOrder::Random`](super::ValueOrder::Random), the chance that a value is tried first is
    /// its share of the weight of the values that are left. One of weight 0 is tried last.
    /// Weights change no solution, only the order.
    ///
    /// ```
    /// use backtrail::constraints::*;
    /// use backtrail::prelude::*;
    ///
    /// let mut model = Model::new();
    /// let dice = model.var_vec(1000, 1..=6);
    /// model.weigh(&dice, [(6, 45)]);
    /// let throw = DepthFirst::new().solve(&model.build()?.shuffled(1)).unwrap();
    /// let sixes = dice.iter().filter(|&&die| throw[die] == 6).count();
    /// assert!((850..950).contains(&sixes));
    /// # Ok::<(), ModelError>(())
    /// ```
    #[track_caller]
    pub fn weigh(
        &mut self,
        vars: impl IntoIterator<Item: Into<Var>>,
        weights: impl IntoIterator<Item = (i64, u32)>,
    ) {
        let mut sorted = BTreeMap::new();
        sorted.extend(weights);
        let weights: Arc<[_]> = Vec::from_iter(sorted).into();
        for var in vars {
            if let Some(var) = self.accept(var.into()) {
                self.weights.insert(var.number, weights.clone());
            }
        }
    }
}

/// A value of `var`, which the high bits of `random` decide.
pub(crate) fn draw_value(domains: &Domains, var: Var, weights: &Weights, random: u64) -> i64 {
    let below = |bound: u64| ((u128::from(random) * u128::from(bound)) >> 64) as u64;
    let listed = weights.get(&var.number).map_or(&[][..], |weights| weights);
    let listed = listed
        .iter()
        .filter(|&&(value, _)| domains.contains(var, value));
    let unlisted = domains.size(var) - listed.clone().count() as u64;
    let total = (listed.clone()).fold(unlisted, |total, it| total.saturating_add(it.1.into()));
    if total == 0 {
        return domains.nth_value(var, below(domains.size(var)));
    }
    let mut rank = below(total);
    for &(value, weight) in listed.clone() {
        let Some(rest) = rank.checked_sub(weight.into()) else {
            return value;
        };
        rank = rest;
    }
    for &(value, _) in listed {
        rank += u64::from(value <= domains.nth_value(var, rank));
    }
    domains.nth_value(var, rank)
}

/// A branch on `var` whose child at index `random % 2` has a value that is drawn at random.
pub(crate) fn draw_branch(domains: &Domains, var: Var, weights: &Weights, random: u64) -> Branch {
    let (value, is_first) = (
        draw_value(domains, var, weights, random),
        random.is_multiple_of(2),
    );
    if domains.size(var) <= MOST_TRIED {
        return Branch::new(
            var,
            if is_first { Test::Equal } else { Test::Differs },
            value,
        );
    }
    // To take the half that has the value, and draw again in it, gives each value the same chance.
    let (min, max) = domains.bounds(var);
    let middle = min + (max - min) / 2;
    match (value <= middle) == is_first {
        true => Branch::new(var, Test::AtMost, middle),
        false => Branch::new(var, Test::AtLeast, middle + 1),
    }
}
