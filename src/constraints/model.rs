//! Stating a problem, and building it.

use alloc::{format, sync::Arc, vec::Vec};
use core::array;
use core::panic::Location;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::built::BuiltModel;
use super::compile::{Compiler, MOST_VARIABLES};
use super::search::{Phase, ValueOrder, VarOrder};
use super::statement::{Objective, Place, Requirement, error};
use super::{Bool, Expr, Flaw, ModelError, Rule, Set, Var};

/// Variables, the rules that they must obey, and perhaps an objective.
///
/// Nothing here fails until [`build`](Self::build), which checks it all. The [module](super) has
/// an example.
// It is not `Clone`, as the later variables of two copies could not be told apart.
#[derive(Debug)]
pub struct Model {
    /// Marks this model's variables.
    pub(super) mark: u32,
    pub(super) domains: Vec<Set>,
    /// Where the first variable beyond a limit was made, and which limit.
    refused: Option<(Place, Flaw)>,
    pub(super) requirements: Vec<Requirement>,
    pub(super) objective: Option<Objective>,
    pub(super) phases: Vec<(Phase, Place)>,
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
        static MODELS: AtomicUsize = AtomicUsize::new(0);
        Self {
            mark: MODELS.fetch_add(1, Relaxed) as u32,
            domains: Vec::new(),
            refused: None,
            requirements: Vec::new(),
            objective: None,
            phases: Vec::new(),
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

    /// The variable, if it is this model's.
    pub(super) fn own(&self, var: Var) -> Result<Var, Flaw> {
        let is_own = var.model == self.mark && var.index() < self.domains.len();
        is_own.then_some(var).ok_or(Flaw::ForeignVariable)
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
        .split(&mut self.requirements);
    }

    /// Makes `objective` the cost, in place of any earlier one. It must have a value in every
    /// solution.
    #[track_caller]
    pub fn minimize(&mut self, objective: impl Into<Expr>) {
        let (expr, place) = (objective.into(), Location::caller());
        self.objective = Some(Objective {
            expr,
            sign: 1,
            place,
        });
    }

    /// As [`minimize`](Self::minimize), but the greater the objective, the better the [`Cost`](super::Cost).
    #[track_caller]
    pub fn maximize(&mut self, objective: impl Into<Expr>) {
        let (expr, place) = (objective.into(), Location::caller());
        self.objective = Some(Objective {
            expr,
            sign: -1,
            place,
        });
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

    /// Checks the model, and makes it ready to search. It takes time and memory about in proportion
    /// to the model's size. The model can then be added to, and built again.
    ///
    /// # Errors
    ///
    /// For each kind of [`Flaw`], with the name of the rule and where it was required. A model
    /// with no solution is not an error.
    pub fn build(&self) -> Result<BuiltModel, ModelError> {
        let model = Arc::new(self.copy());
        let mut compiler = Compiler::new(self.mark);
        model.declare_variables(&mut compiler)?;
        for requirement in &model.requirements {
            (compiler.require(&requirement.rule)).map_err(|flaw| requirement.error(flaw))?;
        }
        model.state_objective(&mut compiler)?;
        Ok(BuiltModel::new(model, compiler))
    }

    /// A copy whose variables are the very same, and to which none may be added.
    pub(super) fn copy(&self) -> Self {
        Self {
            domains: self.domains.clone(),
            requirements: self.requirements.clone(),
            objective: self.objective.clone(),
            phases: self.phases.clone(),
            ..*self
        }
    }

    /// Gives the variables to a new compiler.
    pub(super) fn declare_variables(&self, compiler: &mut Compiler) -> Result<(), ModelError> {
        if let Some((place, flaw)) = self.refused {
            return Err(error("the variable", place, flaw));
        }
        for (number, values) in self.domains.iter().enumerate() {
            let refuse = |flaw| ModelError {
                place: format!("variable {number}"),
                rule: None,
                flaw,
            };
            compiler.declare(values).map_err(refuse)?;
        }
        for (phase, place) in &self.phases {
            let checked = (phase.vars.iter()).try_for_each(|&var| compiler.own(var).map(drop));
            checked.map_err(|flaw| error("the phase", place, flaw))?;
        }
        Ok(())
    }

    /// Gives the objective to a compiler that has the rules.
    pub(super) fn state_objective(&self, compiler: &mut Compiler) -> Result<(), ModelError> {
        if let Some(Objective { expr, sign, place }) = &self.objective {
            let level = compiler.cost(expr, *sign);
            compiler
                .levels
                .push(level.map_err(|flaw| error("the objective", place, flaw))?);
        }
        Ok(())
    }
}
