//! Stating a problem.

use alloc::{sync::Arc, vec, vec::Vec};
use core::array;
use core::panic::Location;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::compile::MOST_VARIABLES;
use super::search::{Phase, ValueOrder, VarOrder, Weights};
use super::statement::{Objective, Place, Requirement};
use super::var::Lineage;
use super::{Bool, Expr, Flaw, IntoValue, Rule, Set, Var};

/// Variables, the rules that they must obey, and perhaps an objective.
///
/// Nothing here fails until [`build`](Self::build), which checks it all. The [module](super) has
/// an example.
///
/// A clone has the same variables, and goes its own way from there. So a model can be the template
/// of many, and a variable that one copy makes later is foreign to the others.
#[derive(Debug)]
pub struct Model {
    /// Marks the variables that this model makes.
    pub(super) mark: u32,
    pub(super) lineage: Lineage,
    pub(super) domains: Vec<Set>,
    /// Where the first variable beyond a limit was made, and which limit.
    pub(super) refused: Option<(Place, Flaw)>,
    /// A built model shares them, until a rule is added.
    pub(super) requirements: Arc<Vec<Requirement>>,
    pub(super) objective: Option<Objective>,
    /// Each with its weight. In a built model the objective already counts them.
    pub(super) wishes: Vec<(Requirement, i64)>,
    pub(super) phases: Vec<(Phase, Place)>,
    pub(super) weights: Weights,
    pub(super) hints: Vec<(Var, i64, Place)>,
}

fn new_mark() -> u32 {
    static MODELS: AtomicUsize = AtomicUsize::new(0);
    MODELS.fetch_add(1, Relaxed) as u32
}

impl Clone for Model {
    fn clone(&self) -> Self {
        let (mark, first) = (new_mark(), self.domains.len().min(MOST_VARIABLES) as u32);
        let lineage = self.lineage.fork(first, mark);
        Self {
            mark,
            lineage,
            ..self.copy()
        }
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl Model {
    /// No value may be further from zero than this, 2⁶² − 1.
    pub const LIMIT: i64 = super::var::LIMIT;

    /// A model with no variables and no rules.
    pub fn new() -> Self {
        let mark = new_mark();
        Self {
            mark,
            lineage: Lineage::new(mark),
            domains: Vec::new(),
            refused: None,
            requirements: Arc::default(),
            objective: None,
            wishes: Vec::new(),
            phases: Vec::new(),
            hints: Vec::new(),
            weights: Weights::new(),
        }
    }

    /// A new variable over `values`, such as `0..=9` or `[2, 3, 5]`. If there are none, the model
    /// has no solution.
    #[track_caller]
    pub fn var(&mut self, values: impl Into<Set>) -> Var {
        self.add_var(values.into(), Location::caller())
    }

    /// An array of new variables, as in `let [x, y] = model.vars(0..=9)`.
    #[track_caller]
    pub fn vars<const N: usize>(&mut self, values: impl Into<Set>) -> [Var; N] {
        let (values, place) = (values.into(), Location::caller());
        array::from_fn(|_| self.add_var(values.clone(), place))
    }

    /// A vector of `count` new variables. If that would take the model past 2²⁷, the vector is empty
    /// and [`build`](Self::build) says why.
    #[track_caller]
    pub fn var_vec(&mut self, count: usize, values: impl Into<Set>) -> Vec<Var> {
        let (values, place) = (values.into(), Location::caller());
        if self.domains.len().saturating_add(count) > MOST_VARIABLES {
            self.refused.get_or_insert((place, Flaw::TooManyVariables));
            return Vec::new();
        }
        (0..count)
            .map(|_| self.add_var(values.clone(), place))
            .collect()
    }

    /// A new variable that is true or false.
    pub fn bool(&mut self) -> Bool {
        Bool(self.var(0..=1))
    }

    /// An array of new Booleans.
    pub fn bools<const N: usize>(&mut self) -> [Bool; N] {
        array::from_fn(|_| self.bool())
    }

    /// A vector of `count` new Booleans, with the limit of [`var_vec`](Self::var_vec).
    #[track_caller]
    pub fn bool_vec(&mut self, count: usize) -> Vec<Bool> {
        self.var_vec(count, 0..=1).into_iter().map(Bool).collect()
    }

    /// As `own`, but a variable of another model is left for `build` to refuse.
    #[track_caller]
    pub(super) fn accept(&mut self, var: Var) -> Option<Var> {
        let (own, place) = (self.own(var), Location::caller());
        self.refused = self.refused.or(own.err().map(|flaw| (place, flaw)));
        own.ok()
    }

    fn add_var(&mut self, values: Set, place: Place) -> Var {
        if values
            .bounds()
            .is_some_and(|(min, max)| min < -Self::LIMIT || max > Self::LIMIT)
        {
            self.refused.get_or_insert((place, Flaw::Overflow));
        }
        let number = self.domains.len().min(MOST_VARIABLES) as u32;
        self.domains.push(values);
        Var {
            number,
            model: self.mark,
        }
    }

    /// Makes `rule` hold in every solution.
    #[track_caller]
    pub fn require(&mut self, rule: impl Into<Rule>) {
        let (rule, place) = (rule.into(), Location::caller());
        Requirement {
            rule,
            name: None,
            place,
        }
        .split(Arc::make_mut(&mut self.requirements));
    }

    /// Makes `objective` the cost, in place of any earlier one. It must have a value in every
    /// solution.
    #[track_caller]
    pub fn minimize(&mut self, objective: impl Into<Expr>) {
        self.aim(vec![objective.into()], 1);
    }

    /// As [`minimize`](Self::minimize), but the greater the objective, the better the [`Cost`](super::Cost).
    #[track_caller]
    pub fn maximize(&mut self, objective: impl Into<Expr>) {
        self.aim(vec![objective.into()], -1);
    }

    /// As [`minimize`](Self::minimize) of the first objective, with each next one to break the ties
    /// in those before it. They are the levels of the [`Cost`](super::Cost), and are never weighted
    /// into one number, so each may be as large as any. Negate one to maximize it.
    ///
    /// ```
    /// use backtrail::constraints::*;
    /// use backtrail::prelude::*;
    ///
    /// let mut model = Model::new();
    /// let [late, idle] = model.vars(0..=9);
    /// model.require((late + idle).at_least(12));
    /// model.minimize_in_order([late, idle]);
    /// assert_eq!(Solver::new().optimize(&model.build()?).found().unwrap().1, [3, 9]);
    /// # Ok::<(), ModelError>(())
    /// ```
    #[track_caller]
    pub fn minimize_in_order(&mut self, objectives: impl IntoIterator<Item: Into<Expr>>) {
        self.aim(objectives.into_iter().map(Into::into).collect(), 1);
    }

    #[track_caller]
    fn aim(&mut self, levels: Vec<Expr>, sign: i64) {
        let place = Location::caller();
        self.objective = (!levels.is_empty()).then_some(Objective {
            levels,
            sign,
            place,
        });
    }

    /// States a wish: if `rule` is broken, the objective is worse by `weight`, which must not be
    /// negative. Of several objectives that is the first, and without any it is 0 to begin with.
    /// [`Solution::unmet`](super::Solution::unmet) names the broken wishes.
    ///
    /// ```
    /// use backtrail::constraints::*;
    /// use backtrail::prelude::*;
    ///
    /// let mut model = Model::new();
    /// let hour = model.var(8..=18);
    /// model.prefer(hour.at_most(10).named("early"), 2);
    /// model.prefer(hour.at_least(14).named("late"), 3);
    /// let (best, cost) = Solver::new().optimize(&model.build()?).found().unwrap();
    /// assert_eq!((best.unmet(), cost.value()), (vec!["early"], 2));
    /// # Ok::<(), ModelError>(())
    /// ```
    #[track_caller]
    pub fn prefer(&mut self, rule: impl Into<Rule>, weight: i64) {
        let (rule, name, place) = (rule.into(), None, Location::caller());
        self.wishes
            .push((Requirement { rule, name, place }, weight));
    }

    /// Has [`Solver`](super::Solver) and local search try `value` first for `var`, in place of any
    /// earlier hint for it. Hints change no answer, and may be few or wrong. If every variable has
    /// one and they obey the rules, they are the first solution.
    #[track_caller]
    pub fn hint(&mut self, var: impl Into<Var>, value: impl IntoValue) {
        self.hints
            .push((var.into(), value.into_value(), Location::caller()));
    }

    /// Adds a phase to the search, which fixes `vars` before it goes on to the next phase.
    /// Variables in no phase come last, in an order of the library's choosing.
    ///
    /// ```
    /// use backtrail::constraints::*;
    /// use backtrail::prelude::*;
    ///
    /// let mut model = Model::new();
    /// let digits: [Var; 3] = model.vars(0..=9);
    /// model.require(all_different(digits));
    /// model.branch(digits, VarOrder::Input, ValueOrder::Max);
    /// let first = Solver::new().solve(&model.build()?).found().unwrap();
    /// assert_eq!(first.values(digits), [9, 8, 7]);
    /// # Ok::<(), ModelError>(())
    /// ```
    #[track_caller]
    pub fn branch(
        &mut self,
        vars: impl IntoIterator<Item: Into<Var>>,
        order: VarOrder,
        values: ValueOrder,
    ) {
        let vars = vars.into_iter().map(Into::into).collect();
        self.phases.push((
            Phase {
                vars,
                order,
                values,
            },
            Location::caller(),
        ));
    }

    /// A copy whose variables are the very same, and to which none may be added.
    pub(super) fn copy(&self) -> Self {
        Self {
            domains: self.domains.clone(),
            requirements: self.requirements.clone(),
            objective: self.objective.clone(),
            lineage: self.lineage.clone(),
            wishes: self.wishes.clone(),
            phases: self.phases.clone(),
            hints: self.hints.clone(),
            weights: self.weights.clone(),
            ..*self
        }
    }

    /// The engine's handle to `var`, if that is one of this model's.
    pub(super) fn own(&self, var: Var) -> Result<Var, Flaw> {
        let (is_own, model) = (self.lineage.has(var, self.domains.len()), self.mark);
        is_own
            .then_some(Var { model, ..var })
            .ok_or(Flaw::ForeignVariable)
    }

    /// All that a solution obeys: what was required, and that the objective has a value.
    pub(super) fn hard_rules(&self) -> impl Iterator<Item = Requirement> {
        let valued = self.objective.iter().flat_map(
            |&Objective {
                 ref levels, place, ..
             }| {
                let partial = levels.iter().filter(|level| level.extent.partial);
                partial.map(move |level| Requirement {
                    rule: level.has_value(),
                    name: None,
                    place,
                })
            },
        );
        self.requirements.iter().cloned().chain(valued)
    }
}
