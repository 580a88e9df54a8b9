//! The laws of [`Repair`].

mod actions;
mod explore;
mod model;
mod offers;
mod probe;

use alloc::boxed::Box;
use core::fmt::Debug;

use super::referee::{Referee, Settings, settings};
use super::shortest::shorten;
use super::{Coverage, Law, Violation};
use crate::Repair;
use model::Model;

/// Checks that each method of a [`Repair`] means what the trait says: the laws from [`Law::Value`]
/// to [`Law::Impossible`], and [`Law::Repeatable`].
///
/// It makes changes, and compares what the model predicted for each with what then happens. It also
/// compares the changed assignment with a new one that has the same values, which finds stale
/// tables. For a tiny problem it makes every change to every assignment. For every problem it also
/// makes seeded runs of changes, of which some are random and some head for a solution.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::testing::{Law, RepairLaws};
///
/// let unlike = ValueRepair::new([2; 2], |values, me, value| usize::from(values[1 - me] == value));
/// assert!(RepairLaws::new(&unlike).check()?.is_complete());
///
/// // This closure reads the variable's old value, not the one that it is asked about.
/// let stale = ValueRepair::new([2; 2], |values, _, _| usize::from(values[0] == values[1]));
/// let violation = RepairLaws::new(&stale).check().unwrap_err();
/// assert_eq!(violation.law(), Law::Delta);
/// assert!(violation.to_string().ends_with("start from [0, 0], assign 1 to variable 0"));
/// # Ok::<(), backtrail::testing::Violation>(())
/// ```
#[must_use = "nothing is checked until `check` is called"]
pub struct RepairLaws<'p, P: Repair, K = ()> {
    problem: &'p P,
    key: Key<'p, P::Assignment, K>,
    is_solution: Option<Judge<'p>>,
    settings: Settings,
}

type Key<'p, A, K> = Box<dyn Fn(&A) -> K + 'p>;
type Judge<'p> = Box<dyn Fn(&[u32]) -> bool + 'p>;

impl<'p, P: Repair> RepairLaws<'p, P> {
    /// A check of `problem` with the default limit and seed 0.
    pub fn new(problem: &'p P) -> Self {
        Self {
            problem,
            key: Box::new(|_| ()),
            is_solution: None,
            settings: Settings::default(),
        }
    }

    /// Requires `key(assignment)` to depend only on the values, which catches a stale table before
    /// it has any effect. Leave out what may rightly differ, such as the order of a list.
    pub fn comparing<K>(self, key: impl Fn(&P::Assignment) -> K + 'p) -> RepairLaws<'p, P, K> {
        RepairLaws {
            problem: self.problem,
            key: Box::new(key),
            is_solution: self.is_solution,
            settings: self.settings,
        }
    }
}

impl<'p, P: Repair, K> RepairLaws<'p, P, K> {
    /// Requires the conflicts to be 0 exactly when `is_solution(values)`. Nothing else can show a
    /// constraint that the whole model forgets.
    pub fn with_judge(mut self, is_solution: impl Fn(&[u32]) -> bool + 'p) -> Self {
        self.is_solution = Some(Box::new(is_solution));
        self
    }

    settings!();

    /// Checks the laws, and returns how much of the problem it saw.
    ///
    /// # Errors
    ///
    /// If a law is broken, or the model panics.
    pub fn check(&self) -> Result<Coverage, Violation>
    where
        K: PartialEq + Debug,
    {
        let referee = &Referee::new(&self.settings);
        let is_solution = self.is_solution.as_deref();
        let model = Model::new(self.problem, &*self.key, is_solution, referee)?;
        match explore::explore(&model) {
            Ok(complete) => Ok(referee.coverage(complete)),
            Err(failure) => Err(shorten(&model, referee, failure)),
        }
    }
}

debug_as!([P: Repair, K] RepairLaws<'_, P, K>, |self| { settings: self.settings });
