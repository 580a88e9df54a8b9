//! Paying for a loop's steps cheaply.

use super::Budget;
use super::alarm::Alarm;
use crate::Stop;
use crate::budget::clock::{self, Pace};

/// Counts a loop's work against a [`Budget`], reading the clock only as often as it must.
///
/// This is for writing a strategy of your own.
///
/// ```
/// use backtrail::{Budget, Stop};
///
/// let mut budget = Budget::steps(2);
/// let mut meter = budget.meter();
/// assert_eq!(meter.step(), Ok(()));
/// assert_eq!(meter.step(), Ok(()));
/// assert_eq!(meter.step(), Err(Stop::Steps));
/// ```
#[derive(Debug)]
#[must_use]
pub struct Meter<'a> {
    budget: &'a mut Budget,
    timed: bool,
    pace: Pace,
    /// Work that may still be done before the next check.
    unchecked: u64,
    alarm: Alarm,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: &'a mut Budget) -> Self {
        Self {
            timed: budget.is_timed(),
            budget,
            pace: Pace::default(),
            unchecked: 0,
            alarm: Alarm::new(),
        }
    }

    /// Pays for one step, or says why it may not be taken.
    #[inline]
    pub fn step(&mut self) -> Result<(), Stop> {
        self.tick()?;
        if self.budget.steps == Some(0) {
            return Err(Stop::Steps);
        }
        self.budget.spend(1);
        Ok(())
    }

    /// Heeds time and cancellation during work that is not a step, such as setting up.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        if self.unchecked == 0 || self.alarm.has_rung() {
            self.unchecked = self.next_stride()?;
        }
        self.unchecked -= 1;
        Ok(())
    }

    /// How much work may be done before asking again: at least 1, and no more than the steps left.
    /// The caller also asks again when an [`Alarm`] rings, and pays with [`spend`](Self::spend).
    #[inline]
    pub(crate) fn grant(&mut self) -> Result<u64, Stop> {
        let stride = self.next_stride()?;
        match self.budget.steps {
            Some(0) => Err(Stop::Steps),
            steps => Ok(stride.min(steps.unwrap_or(u64::MAX))),
        }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) {
        self.budget.spend(steps);
    }

    fn next_stride(&mut self) -> Result<u64, Stop> {
        self.alarm = Alarm::new();
        if !self.timed {
            return Ok(u64::MAX);
        }
        let now = clock::now();
        self.budget.check_at(now)?;
        Ok(self.pace.next_stride(now))
    }
}
