//! Judging a plan that came from elsewhere, by the meaning of the rules alone.

use alloc::{collections::BTreeSet, string::String, vec, vec::Vec};
use core::fmt;
use core::panic::Location;

use super::{BuiltModel, IntoValue, Solution, Var};

/// One thing that is wrong with a plan.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The variable is of another model, or was made after this one was built.
    #[error("variable {} is of another model", .0.index())]
    Foreign(Var),
    /// The variable was given this value, which is not in its domain.
    #[error("variable {} is {}, which is out of its domain", .0.index(), .1)]
    OutOfDomain(Var, i64),
    /// The variable was given these two values.
    #[error("variable {} is both {} and {}", .0.index(), .1, .2)]
    TwoValues(Var, i64, i64),
    /// The variable was given no value.
    #[error("variable {} is missing", .0.index())]
    Missing(Var),
    /// A rule of this name does not hold.
    #[error("the rule \"{0}\" is broken")]
    Broken(String),
    /// A rule without a name, which was required at this place, does not hold. An objective that
    /// has no value counts as one.
    #[error("the rule at {0} is broken")]
    BrokenAt(&'static Location<'static>),
}

/// All that is wrong with a plan. It displays as its faults, parted by semicolons.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CheckError(Vec<Fault>);

impl CheckError {
    /// The faults of the values, and then the broken rules in the order in which they were required.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }

    /// The names of the broken rules, each once.
    pub fn broken(&self) -> Vec<&str> {
        let names = self.0.iter().filter_map(|fault| match fault {
            Fault::Broken(name) => Some(name.as_str()),
            _ => None,
        });
        names.collect()
    }
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut faults = self.0.iter().enumerate();
        faults.try_for_each(|(at, fault)| write!(f, "{}{fault}", if at > 0 { "; " } else { "" }))
    }
}

impl core::error::Error for CheckError {}

impl BuiltModel {
    /// The solution with these values, if they obey every rule. It searches nothing, and takes time
    /// about in proportion to the model's size.
    ///
    /// # Errors
    ///
    /// With every broken rule, and every variable that has not one value from its domain. A rule on
    /// such a variable is not judged.
    ///
    /// ```
    /// use backtrail::constraints::*;
    ///
    /// let mut model = Model::new();
    /// let [x, y] = model.vars(0..=9);
    /// model.require(x.less_than(y).named("rising") & (x + y).equals(9).named("total"));
    /// let built = model.build()?;
    /// assert_eq!(built.check([(x, 3), (y, 6)]).unwrap()[y], 6);
    /// assert_eq!(built.check([(x, 3), (y, 0)]).unwrap_err().broken(), ["rising", "total"]);
    /// assert_eq!(built.check([(x, 3)]).unwrap_err().to_string(), "variable 1 is missing");
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn check(
        &self,
        plan: impl IntoIterator<Item = (impl Into<Var>, impl IntoValue)>,
    ) -> Result<Solution, CheckError> {
        let mut plan = plan
            .into_iter()
            .map(|(var, value)| (var.into(), value.into_value()));
        let (values, mut faults) = self.read(&mut plan);
        self.judge(&values, &mut faults);
        match faults.is_empty() {
            true => Ok(self.0.solution(values.into_iter().flatten())),
            false => Err(CheckError(faults)),
        }
    }

    /// The value of each variable that has a proper one, and the faults of the others.
    fn read(&self, plan: &mut dyn Iterator<Item = (Var, i64)>) -> (Vec<Option<i64>>, Vec<Fault>) {
        let model = &*self.0.model;
        let (mut values, mut faults) = (vec![None; model.domains.len()], Vec::new());
        for (var, value) in plan {
            if model.own(var).is_err() {
                faults.push(Fault::Foreign(var));
                continue;
            }
            match values[var.index()].replace(value) {
                Some(other) if other != value => faults.push(Fault::TwoValues(var, other, value)),
                None if !model.domains[var.index()].contains(value) => {
                    faults.push(Fault::OutOfDomain(var, value));
                }
                _ => {}
            }
        }
        let missing = (0..).zip(&values).filter(|(_, value)| value.is_none());
        faults.extend(missing.map(|(number, _)| Fault::Missing(model.lineage.var(number))));
        for fault in &faults {
            if let Fault::TwoValues(var, ..) | Fault::OutOfDomain(var, _) = fault {
                values[var.index()] = None;
            }
        }
        (values, faults)
    }

    fn judge(&self, values: &[Option<i64>], faults: &mut Vec<Fault>) {
        let value = |var: Var| values[var.index()].unwrap_or(0);
        let (mut names, mut places) = (BTreeSet::new(), BTreeSet::new());
        for part in self.0.model.hard_rules() {
            let mut is_known = true;
            (part.rule).for_each_var(&mut |var| is_known &= values[var.index()].is_some());
            if !is_known || part.rule.violations(&value) == 0 {
                continue;
            }
            let mut blamed = Vec::from_iter(part.name.clone());
            if blamed.is_empty() {
                part.rule
                    .blame(true, &value, &mut |name| blamed.push(name.clone()));
            }
            if blamed.is_empty() && places.insert(part.place) {
                faults.push(Fault::BrokenAt(part.place));
            }
            blamed.retain(|name| names.insert(name.clone()));
            faults.extend(blamed.iter().map(|name| Fault::Broken(String::clone(name))));
        }
    }
}
