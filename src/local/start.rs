//! Building an assignment, a variable at a time so that a budget can interrupt it.

use alloc::vec::Vec;

use crate::least::Least;
use crate::{Meter, Random, Repair, Stop};

/// Why values were refused as the start of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// There is not one value for each variable.
    #[error("the start has {values} values, but the problem has {variables} variables")]
    #[non_exhaustive]
    WrongLength {
        /// How many values were given.
        values: usize,
        /// How many variables there are.
        variables: u32,
    },
    /// A value is outside its variable's domain.
    #[error("variable {variable} starts at {value}, but its values are below {domain}")]
    #[non_exhaustive]
    OutOfRange {
        /// The first such variable.
        variable: u32,
        /// The value given.
        value: u32,
        /// The size of its domain.
        domain: u32,
    },
    /// The problem does not [permit](Repair::permits) a value.
    #[error("variable {variable} starts at {value}, which the problem does not permit")]
    #[non_exhaustive]
    NotPermitted {
        /// The first such variable.
        variable: u32,
        /// The value given.
        value: u32,
    },
}

pub(super) fn check<P: Repair>(problem: &P, values: &[u32]) -> Result<(), StartError> {
    let variables = problem.variables();
    if values.len() != variables as usize {
        let values = values.len();
        return Err(StartError::WrongLength { values, variables });
    }
    for (variable, &value) in (0..variables).zip(values) {
        let domain = problem.domain(variable);
        if value >= domain {
            return Err(StartError::OutOfRange {
                variable,
                value,
                domain,
            });
        }
        if !problem.permits(variable, value) {
            return Err(StartError::NotPermitted { variable, value });
        }
    }
    Ok(())
}

/// How far an assignment has been built.
#[derive(Clone, Debug, Default)]
pub(super) struct Builder {
    /// Checked values to use instead of the problem's suggestions.
    given: Option<Vec<u32>>,
    next: u32,
    widest_domain: u32,
}

impl Builder {
    pub(super) fn from_values(values: Vec<u32>) -> Self {
        Self {
            given: Some(values),
            ..Self::default()
        }
    }

    /// Initializes the remaining variables. Returns the size of the widest domain, or `None` if
    /// a variable can have no value.
    pub(super) fn complete<P: Repair>(
        &mut self,
        problem: &P,
        assignment: &mut P::Assignment,
        random: &mut Random,
        mut meter: Meter<'_>,
    ) -> Result<Option<u32>, Stop> {
        for variable in self.next..problem.variables() {
            meter.tick()?;
            let value = match &self.given {
                Some(values) => Some(values[variable as usize]),
                None => first_value(problem, assignment, variable, random),
            };
            let Some(value) = value else { return Ok(None) };
            problem.initialize(assignment, variable, value);
            self.widest_domain = self.widest_domain.max(problem.domain(variable));
            self.next = variable + 1;
        }
        Ok(Some(self.widest_domain))
    }
}

#[inline]
fn first_value<P: Repair>(
    problem: &P,
    assignment: &mut P::Assignment,
    variable: u32,
    random: &mut Random,
) -> Option<u32> {
    let domain = problem.domain(variable);
    if domain == 0 {
        return None;
    }
    let suggested = problem.initial_value(assignment, variable, random);
    if suggested < domain && problem.permits(variable, suggested) {
        return Some(suggested);
    }
    let mut any = Least::new();
    for value in (0..domain).filter(|&value| problem.permits(variable, value)) {
        any.offer(0, value, random);
    }
    any.into_item()
}
