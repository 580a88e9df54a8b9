//! A model that is ready to search.

use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};
use core::{cmp::Reverse, fmt, iter};

use super::compile::{Compiler, Records};
use super::engine::{Conflict, Domains, Engine, Literal, Network};
use super::propagators::Remainder;
use super::repair;
use super::search::{Cast, Phase, Plan};
use super::statement::Objective;
use super::{Cost, Expr, Model, Solution, Var};

/// A checked [`Model`](super::Model), which never changes. Clones share it.
///
/// It is a [`Tree`](crate::Tree), a [`Bounded`](crate::Bounded) and a [`Repair`](crate::Repair), so every strategy takes it. The
/// tree has each solution once. Its [`Cost`] is the objective, or 0 if there is none.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(-2..=2);
/// model.require((x + y).equals(1));
/// let built = model.build()?;
///
/// let xs: Vec<_> = Walk::new(&built).solutions().map(|solution| solution[x]).collect();
/// assert_eq!(xs, [-1, 0, 1, 2]);
/// assert!(MinConflicts::new().solve(&built).is_found());
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone)]
pub struct BuiltModel(pub(super) Arc<Parts>);

pub(super) struct Parts {
    /// The model as it was stated.
    pub(super) model: Arc<Model>,
    /// How many of the variables are the user's. They come first.
    pub(super) declared: usize,
    /// Those of them that have more values than local search has numbers.
    pub(super) vast: Vec<Var>,
    /// Whether compiling the model for the solver would add propagators.
    pub(super) gains_for_solver: bool,
    /// What the tree runs once its propagation has crept for long.
    pub(super) shortcuts: Vec<Remainder>,
    pub(super) network: Network,
    pub(super) root: Engine,
    pub(super) plan: Plan,
    /// A variable to minimize for each level of the objective, in the order of their importance.
    pub(super) levels: Vec<Var>,
    pub(super) records: Records,
    /// Some of the user's variables, each once, with the value to try first. It may be out of reach.
    pub(super) hints: Vec<(Var, i64)>,
    /// The literals that say that a wish is met, the heaviest first.
    pub(super) wishes: Vec<Literal>,
}

impl Parts {
    pub(super) fn var(&self, number: u32) -> Var {
        let model = self.root.model;
        Var { number, model }
    }

    /// `values` holds those of the user's variables first.
    pub(super) fn solution(&self, values: impl Iterator<Item = i64>) -> Solution {
        let values: Vec<_> = values.take(self.declared).collect();
        let (model, value) = (&*self.model, |var: Var| values[var.index()]);
        let cost = model
            .objective
            .as_ref()
            .map(|Objective { levels, sign, .. }| {
                let key = |level: &Expr| level.evaluate(&value).unwrap_or(0).saturating_mul(*sign);
                self.cost(levels.iter().map(key))
            });
        let (mut unmet, mut seen) = (Vec::new(), BTreeSet::new());
        for (wish, _) in &model.wishes {
            if wish.rule.violations(&value) > 0 {
                wish.rule
                    .blame(true, &value, &mut |name| unmet.push(name.clone()));
            }
        }
        unmet.retain(|name| seen.insert(name.clone()));
        let lineage = model.lineage.clone();
        Solution {
            values,
            cost,
            unmet,
            lineage,
        }
    }

    /// Removes the costs that are not below the one whose keys are `to_beat`, if there are any.
    #[inline]
    pub(super) fn post_bound(
        &self,
        domains: &mut Domains,
        to_beat: &[i64],
    ) -> Result<(), Conflict> {
        for (at, &key) in to_beat.iter().enumerate() {
            let most = key.saturating_sub((at + 1 == to_beat.len()).into());
            let Some(&level) = self.levels.get(at) else {
                // Without an objective, every solution costs 0.
                return (at > 0 || most >= 0).then_some(()).ok_or(Conflict);
            };
            domains.set_max(level, most)?;
            if domains.min(level) < key {
                break;
            }
        }
        Ok(())
    }

    fn sign(&self) -> i64 {
        (self.model.objective.as_ref()).map_or(1, |objective| objective.sign)
    }

    /// The cost of a solution in which `levels` have these values.
    #[inline]
    pub(super) fn cost(&self, keys: impl ExactSizeIterator<Item = i64>) -> Cost {
        Cost::from_keys(self.sign(), keys)
    }

    /// The least cost that is left.
    #[inline]
    pub(super) fn least_cost(&self, domains: &Domains) -> Cost {
        self.cost(self.levels.iter().map(|&level| domains.min(level)))
    }
}

impl BuiltModel {
    /// Completes a compiler that has all of `model`.
    pub(super) fn new(model: Arc<Model>, mut compiler: Compiler) -> Self {
        // The engine tells variables apart by their handles, so it gets its own.
        let own = |var| Var {
            model: model.mark,
            ..var
        };
        let phases = Vec::from_iter(model.phases.iter().map(|(phase, _)| Phase {
            vars: phase.vars.iter().copied().map(own).collect(),
            ..*phase
        }));
        let (mut hints, mut seen) = (Vec::new(), BTreeSet::new());
        compiler.advice.retain(|(var, _)| {
            var.index() < model.domains.len() && model.hints.is_empty() && phases.is_empty()
        });
        let given = model.hints.iter().map(|&(var, value, _)| (var, value));
        for (var, value) in given.chain(compiler.advice.iter().copied()).rev() {
            hints.extend(seen.insert(var.number).then_some((own(var), value)));
        }
        hints.reverse();
        compiler.wishes.sort_by_key(|&(_, weight)| Reverse(weight));
        compiler.conclude();
        let network = compiler.wiring.finish(compiler.domains.len());
        let root = Engine::root(&network, compiler.domains, model.mark, compiler.failed);
        let plan = Plan::new(&Cast {
            root: &root,
            declared: model.domains.len(),
            phases: phases.iter().collect(),
            objective: model.objective.as_ref(),
            task_pairs: &compiler.task_pairs,
            sharing: &compiler.sharing,
            flags: &compiler.flags,
            weights: &model.weights,
        });
        Self(Arc::new(Parts {
            declared: model.domains.len(),
            vast: repair::vast(&root.domains, root.vars().take(model.domains.len())),
            gains_for_solver: compiler.gains_for_solver,
            shortcuts: compiler.shortcuts,
            model,
            network,
            root,
            plan,
            hints,
            wishes: compiler.wishes.iter().map(|wish| wish.0).collect(),
            levels: compiler.levels,
            records: compiler.records,
        }))
    }

    /// The cost of a solution whose objective is `value`, for a call such as `with_bound` or
    /// `tighten`. [`Cost::then`] adds further levels.
    pub fn cost_of(&self, value: i64) -> Cost {
        let value = value.max(-i64::MAX);
        self.0.cost(iter::once(self.0.sign() * value))
    }
}

impl fmt::Debug for BuiltModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltModel")
            .field("variables", &self.0.declared)
            .field("helpers", &(self.0.root.domains.len() - self.0.declared))
            .field("rules", &self.0.model.requirements.len())
            .finish_non_exhaustive()
    }
}
