//! An assignment under test, and the laws that can be checked without changing it.

use alloc::{format, vec, vec::Vec};
use core::fmt::Debug;

use super::model::{FEW_VARIABLES, Model};
use super::offers::Offers;
use crate::testing::referee::Breach;
use crate::testing::{Action, Law};
use crate::{Random, Repair};

const AFRESH: &str = "after a start from the same values";

/// How closely to look after a step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scrutiny {
    /// Check the total, and each variable's part of it with its present value.
    Totals,
    /// Also check what the model says of other values.
    Values,
    /// Also check that the random draws for this variable are spread as they should be.
    Draws(u32),
}

/// An assignment under test, with the values and the actions that it was given.
pub(super) struct Probe<'a, P: Repair, K> {
    pub(super) model: &'a Model<'a, P, K>,
    pub(super) assignment: P::Assignment,
    pub(super) values: Vec<u32>,
    pub(super) history: Vec<Action>,
    pub(super) random: Random,
    /// A change on which `delta` and `conflicts_of` disagree. Making it shows which is wrong.
    pub(super) disputed: Option<(u32, u32)>,
    /// Some of the variables in conflict, each with one of its best values.
    pub(super) repairs: Vec<(u32, u32)>,
}

impl<P: Repair, K: PartialEq + Debug> Probe<'_, P, K> {
    /// Checks the values, and compares the assignment with its *twin*, which it returns. The twin is
    /// a new assignment that is initialized with the same values, so none of its tables is stale.
    pub(super) fn check_values(&self) -> Result<Option<P::Assignment>, Breach> {
        let Model {
            problem,
            referee,
            key,
            ..
        } = self.model;
        referee.charge(self.values.len());
        for (variable, &given) in (0..).zip(&self.values) {
            let value = problem.value(&self.assignment, variable);
            referee.require(Law::Value, value == given, || {
                format!("variable {variable} has {value}, but was given {given}")
            })?;
        }
        let twin = (self.model).build(false, |variable, _| Some(self.values[variable as usize]));
        if let Some(twin) = &twin {
            let (is, fresh) = (problem.conflicts(&self.assignment), problem.conflicts(twin));
            referee.require(Law::Conflicts, is == fresh, || {
                format!("conflicts is {is}, but {fresh} {AFRESH}")
            })?;
            let (is, fresh) = (key(&self.assignment), key(twin));
            referee.require(Law::Conflicts, is == fresh, || {
                format!("the assignment is {is:?}, but {fresh:?} {AFRESH}")
            })?;
        }
        Ok(twin)
    }

    pub(super) fn inspect(
        &mut self,
        twin: Option<P::Assignment>,
        changed: Option<u32>,
        scrutiny: Scrutiny,
    ) -> Result<(), Breach> {
        let Some(twin) = twin else { return Ok(()) };
        let model = self.model;
        let conflicted = self.check_totals()?;
        (self.disputed, self.repairs) = (None, Vec::new());
        for variable in self.sample(changed, &conflicted, scrutiny) {
            // The variable is blamed before it is checked, so that a panic leaves it blamed too.
            let earlier = model.culprit.replace(Some(variable));
            let best =
                self.check_variable(&twin, variable, scrutiny == Scrutiny::Draws(variable))?;
            model.culprit.set(earlier);
            if conflicted.binary_search(&variable).is_ok() {
                self.repairs.extend(best.map(|value| (variable, value)));
            }
        }
        let solved = model.problem.conflicts(&twin) == 0;
        model.referee.visit(self.history.len() - 1, solved);
        if solved {
            model.problem.finish(twin);
        }
        Ok(())
    }

    /// The variables whose other values are to be checked after this step.
    fn sample(&mut self, changed: Option<u32>, conflicted: &[u32], scrutiny: Scrutiny) -> Vec<u32> {
        let variables = self.model.variables;
        let mut sample = match scrutiny {
            Scrutiny::Totals => return Vec::new(),
            _ if variables <= FEW_VARIABLES => return (0..variables).collect(),
            Scrutiny::Values => Vec::new(),
            Scrutiny::Draws(variable) => vec![variable],
        };
        sample.extend(changed.into_iter().chain(self.model.culprit.get()));
        sample.extend(conflicted.get(self.random.below(conflicted.len() as u32) as usize));
        sample.push(self.random.below(variables));
        sample
    }

    /// Returns the variables in conflict, in rising order.
    fn check_totals(&self) -> Result<Vec<u32>, Breach> {
        let Model {
            problem, referee, ..
        } = self.model;
        let total = problem.conflicts(&self.assignment);
        referee.require(Law::Conflicts, i64::try_from(total).is_ok(), || {
            format!("conflicts is {total}, which is above i64::MAX")
        })?;
        if let Some(is_solution) = self.model.is_solution {
            let verdict = is_solution(&self.values);
            referee.require(Law::Conflicts, verdict == (total == 0), || {
                let verdict = if verdict { "accepts" } else { "rejects" };
                format!(
                    "conflicts is {total}, but the judge {verdict} {:?}",
                    self.values
                )
            })?;
        }
        referee.require(
            Law::Impossible,
            total > 0 || !problem.is_impossible(),
            || {
                format!(
                    "is_impossible is true, but {:?} has no conflicts",
                    self.values
                )
            },
        )?;

        referee.charge(2 * self.values.len());
        let (mut conflicted, mut sum) = (Vec::new(), 0u64);
        for (variable, &value) in (0..).zip(&self.values) {
            let part = problem.conflicts_of(&self.assignment, variable, value);
            referee.require(Law::ConflictsOf, part <= total, || {
                format!("variable {variable} is in {part} conflicts, but there are {total} in all")
            })?;
            conflicted.extend((part > 0).then_some(variable));
            sum = sum.saturating_add(part);
        }
        referee.require(
            Law::ConflictsOf,
            sum >= total || self.values.is_empty() || sum > 0 && !problem.knows_total(),
            || format!("there are {total} conflicts, but the variables are in only {sum}"),
        )?;
        let mut listed = problem.conflicted(&self.assignment).into_owned();
        listed.sort_unstable();
        referee.require(Law::Conflicted, listed == conflicted, || {
            format!("it lists {listed:?}, but the variables in conflict are {conflicted:?}")
        })?;
        Ok(conflicted)
    }

    /// Returns one of the variable's best values.
    fn check_variable(
        &mut self,
        twin: &P::Assignment,
        variable: u32,
        audit: bool,
    ) -> Result<Option<u32>, Breach> {
        let (model, assignment, random) = (self.model, &self.assignment, &mut self.random);
        let Model {
            problem, referee, ..
        } = model;
        let present = self.values[variable as usize];
        let now = problem.conflicts_of(assignment, variable, present);
        let permitted = model.permitted(variable);
        let scanned = permitted.is_some();
        let values = permitted.unwrap_or_else(|| Vec::from_iter(model.any_value(variable, random)));
        referee.charge(3 * values.len());

        let (mut deltas, mut disputed) = (Vec::new(), None);
        for value in values {
            let [is, fresh] =
                [assignment, twin].map(|it| problem.conflicts_of(it, variable, value));
            referee.require(Law::ConflictsOf, is == fresh, || {
                format!("variable {variable} with {value} is in {is}, but {fresh} {AFRESH}")
            })?;
            let delta = problem.delta(assignment, variable, value);
            if i128::from(delta) != i128::from(is) - i128::from(now) {
                disputed = disputed.or(Some((variable, value)));
            }
            deltas.extend((value != present).then_some((value, delta)));
        }
        self.disputed = self.disputed.or(disputed);

        let offers = Offers {
            model,
            assignment,
            variable,
            present,
            audit: audit && scanned,
        };
        offers.check_propose(&deltas, random)?;
        if !scanned || disputed.is_some() {
            return Ok(None);
        }
        offers.check_changes(&deltas)?;
        offers.check_best(&deltas, random)
    }
}
