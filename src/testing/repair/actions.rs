//! Starting a probe and changing its variables, with the laws checked after each action.

use alloc::{format, vec, vec::Vec};
use core::fmt::Debug;

use super::model::Model;
use super::probe::{Probe, Scrutiny};
use crate::testing::referee::Breach;
use crate::testing::shortest::Failure;
use crate::testing::{Action, Law};
use crate::{Random, Repair};

pub(super) fn failure(breach: Breach, steps: Vec<Action>) -> Failure<Action> {
    let violation = breach.after(steps.clone());
    Failure { steps, violation }
}

impl<'a, P: Repair, K: PartialEq + Debug> Probe<'a, P, K> {
    /// Builds and checks the assignment that `start` describes. Returns `None` for any other action.
    pub(super) fn start(
        model: &'a Model<'a, P, K>,
        start: &Action,
        scrutiny: Scrutiny,
    ) -> Result<Option<Self>, Failure<Action>> {
        let Action::Start { values, asked } = start else {
            return Ok(None);
        };
        let started = model.referee.guard(|| {
            let build = || {
                let mut suggestions = Vec::new();
                let assignment = model.build(*asked, |variable, suggestion| {
                    suggestions.extend(suggestion);
                    Some(values[variable as usize])
                });
                (assignment, suggestions)
            };
            let (Some(assignment), first) = build() else {
                return Ok(None);
            };
            let second = if *asked { build().1 } else { Vec::new() };
            model
                .referee
                .require(Law::Repeatable, first == second, || {
                    format!("with one seed, initial_value gives {first:?} and {second:?}")
                })?;
            let mut probe = Self {
                model,
                assignment,
                values: values.clone(),
                history: vec![start.clone()],
                random: Random::new(model.referee.settings.seed),
                disputed: None,
                repairs: Vec::new(),
            };
            let twin = probe.check_values()?;
            probe.inspect(twin, None, scrutiny).map(|()| Some(probe))
        });
        started.map_err(|breach| failure(breach, vec![start.clone()]))
    }

    pub(super) fn assign(
        &mut self,
        (variable, value): (u32, u32),
        scrutiny: Scrutiny,
    ) -> Result<(), Failure<Action>> {
        self.history.push(Action::Assign { variable, value });
        let outcome = self.model.referee.guard(|| {
            let twin = self.change(variable, value)?;
            self.inspect(twin, Some(variable), scrutiny)
        });
        outcome.map_err(|breach| failure(breach, self.history.clone()))
    }

    pub(super) fn any_change(
        &self,
        random: &mut Random,
    ) -> Result<Option<(u32, u32)>, Failure<Action>> {
        let variable = random.below(self.model.variables);
        let value = (self.model.referee).guard(|| Ok(self.model.any_value(variable, random)));
        let value = value.map_err(|breach| failure(breach, self.history.clone()))?;
        Ok(value.map(|value| (variable, value)))
    }

    /// Makes a change, and checks that it has the effect that the model promised. Returns the twin
    /// from [`check_values`](Self::check_values).
    fn change(&mut self, variable: u32, value: u32) -> Result<Option<P::Assignment>, Breach> {
        let Model {
            problem, referee, ..
        } = self.model;
        let old = core::mem::replace(&mut self.values[variable as usize], value);
        let parts = |it| [old, value].map(|value| problem.conflicts_of(it, variable, value));
        let promised = problem.delta(&self.assignment, variable, value);
        let (total, before) = (problem.conflicts(&self.assignment), parts(&self.assignment));
        problem.assign(&mut self.assignment, variable, value);
        referee.charge(8);
        let twin = self.check_values()?;

        let new_total = problem.conflicts(&self.assignment);
        let real = i128::from(new_total) - i128::from(total);
        // A total that is not known jumps to 0 at a solution, so there only its direction counts.
        let is_jump = !problem.knows_total() && total.min(new_total) == 0;
        let real = if is_jump && real.signum() == promised.signum().into() {
            promised.into()
        } else {
            real
        };
        referee.require(Law::Delta, real == i128::from(promised), || {
            format!("delta promises {promised:+}, but the conflicts change by {real:+}")
        })?;
        let after =
            [old, value].map(|value| problem.conflicts_of(&self.assignment, variable, value));
        referee.require(Law::ConflictsOf, before == after, || {
            format!("for {old} and {value} it was {before:?}, but is now {after:?}")
        })?;
        let implied = i128::from(before[1]) - i128::from(before[0]);
        referee.require(Law::ConflictsOf, real == implied, || {
            format!(
                "it goes from {} to {}, but the conflicts change by {real:+}",
                before[0], before[1]
            )
        })?;
        Ok(twin)
    }
}
