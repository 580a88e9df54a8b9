//! Building an assignment, a variable at a time so that a budget can interrupt it.

use alloc::vec::Vec;

use crate::support::least::Least;
use crate::{Budget, Meter, Random, Repair, Stop};

/// Why values were refused as the start of a search.
///
/// ```
/// use backtrail::prelude::*;
///
/// let problem = ValueRepair::new([3, 3], |_, _, _| 0);
/// let error = Tabu::new().run(problem).starting_from(vec![0, 5]).unwrap_err();
/// assert_eq!(error.to_string(), "variable 1 starts at 5, but its values are below 3");
/// ```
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

/// Checks that `values` gives each variable a permitted value.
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
    /// Values to use instead of the problem's suggestions. They have passed [`check`].
    given: Option<Vec<u32>>,
    /// The variable to initialize next.
    next: u32,
    widest_domain: u32,
    /// The search for a value of that variable, if the problem suggested one that it cannot have.
    scan: Option<DomainScan>,
}

impl Builder {
    pub(super) fn from_values(values: Vec<u32>) -> Self {
        Self {
            given: Some(values),
            ..Self::default()
        }
    }

    /// Initializes the remaining variables. Returns the size of the widest domain, or `None` if
    /// some variable has no permitted value.
    pub(super) fn complete<P: Repair>(
        &mut self,
        problem: &P,
        assignment: &mut P::Assignment,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        loop {
            // A meter learns the pace of its loop, so these two loops must not share one.
            if let Some(scan) = &mut self.scan {
                let Some(value) = scan.finish(problem, self.next, random, budget.meter())? else {
                    return Ok(None);
                };
                self.scan = None;
                self.initialize(problem, assignment, self.next, value);
            }
            self.take_suggestions(problem, assignment, random, budget.meter())?;
            if self.scan.is_none() {
                return Ok(Some(self.widest_domain));
            }
        }
    }

    /// Initializes variables until all are done, or until one needs a scan of its domain.
    fn take_suggestions<P: Repair>(
        &mut self,
        problem: &P,
        assignment: &mut P::Assignment,
        random: &mut Random,
        mut meter: Meter<'_>,
    ) -> Result<(), Stop> {
        for variable in self.next..problem.variables() {
            meter.tick()?;
            let value = match &self.given {
                Some(values) => Some(values[variable as usize]),
                None => permitted_suggestion(problem, assignment, variable, random),
            };
            let Some(value) = value else {
                self.scan = Some(DomainScan {
                    next: 0,
                    drawn: Least::new(),
                });
                break;
            };
            self.initialize(problem, assignment, variable, value);
        }
        Ok(())
    }

    #[inline(always)]
    fn initialize<P: Repair>(
        &mut self,
        problem: &P,
        assignment: &mut P::Assignment,
        variable: u32,
        value: u32,
    ) {
        problem.initialize(assignment, variable, value);
        self.widest_domain = self.widest_domain.max(problem.domain(variable));
        self.next = variable + 1;
    }
}

/// The problem's first value for `variable`, unless that is out of range or not permitted.
#[inline]
fn permitted_suggestion<P: Repair>(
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
    (suggested < domain && problem.permits(variable, suggested)).then_some(suggested)
}

/// A pass over one domain that draws evenly from its permitted values. It can stop and go on.
#[derive(Clone, Debug)]
struct DomainScan {
    next: u32,
    /// Every permitted value is offered with the same key, so the winner is a random one.
    drawn: Least<u32>,
}

impl DomainScan {
    /// Returns the value drawn, or `None` if none is permitted.
    fn finish<P: Repair>(
        &mut self,
        problem: &P,
        variable: u32,
        random: &mut Random,
        mut meter: Meter<'_>,
    ) -> Result<Option<u32>, Stop> {
        for value in self.next..problem.domain(variable) {
            meter.tick().inspect_err(|_| self.next = value)?;
            if problem.permits(variable, value) {
                self.drawn.offer(0, value, random);
            }
        }
        Ok(self.drawn.clone().into_item())
    }
}
