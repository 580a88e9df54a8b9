//! When to stop: after so many steps, after so much time, or on request.

pub(crate) mod alarm;
mod cancel;
pub(crate) mod clock;
mod meter;

use alloc::vec::Vec;
use core::time::Duration;

use crate::Stop;

pub use cancel::Cancel;
pub use meter::Meter;

/// Limits on a search. A *step* is a node entered or a repair made.
///
/// A search takes its steps out of the budget, so one budget can govern several calls. A search
/// that stopped goes on where it was when it is given a new one. A clone has steps of its own, and
/// shares the deadline and the flags.
///
/// ```
/// use backtrail::{Budget, Cancel, Stop};
/// use std::time::Duration;
///
/// let cancel = Cancel::new();
/// let budget = Budget::steps(1_000_000).with_timeout(Duration::from_secs(60)).with_cancel(&cancel);
/// assert_eq!(budget.check(), Ok(()));
/// cancel.cancel();
/// assert_eq!(budget.check(), Err(Stop::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget {
    steps: Option<u64>,
    deadline: Option<Duration>,
    cancels: Vec<Cancel>,
}

impl Budget {
    /// No limit at all.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// A limit on steps, and no other.
    pub fn steps(steps: u64) -> Self {
        Self::unlimited().with_steps(steps)
    }

    /// A limit on [time](Self::with_timeout), and no other.
    #[cfg(all(feature = "std", not(target_os = "unknown")))]
    pub fn timeout(timeout: Duration) -> Self {
        Self::unlimited().with_timeout(timeout)
    }

    /// Allows this many steps from now on, in place of any earlier limit.
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.steps = Some(steps);
        self
    }

    /// Allows this much time, counted from this call, in place of any earlier limit.
    ///
    /// The clock is read about twice a millisecond, or at every step if steps take longer. Steps
    /// that suddenly turn slow are noticed within 20 ms. This method needs the feature `std`, and is absent on `wasm32-unknown-unknown`.
    #[cfg(all(feature = "std", not(target_os = "unknown")))]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.deadline = clock::now().and_then(|now| now.checked_add(timeout));
        self
    }

    /// Stops once `cancel` is set. A budget can watch several.
    pub fn with_cancel(mut self, cancel: &Cancel) -> Self {
        self.cancels.push(cancel.clone());
        self
    }

    /// The steps that remain, if they are limited.
    pub fn steps_left(&self) -> Option<u64> {
        self.steps
    }

    /// Says why no further step may be taken, if none may. It reads the clock if there is a
    /// deadline; in a tight loop use a [`Meter`].
    pub fn check(&self) -> Result<(), Stop> {
        self.check_at(self.deadline.and_then(|_| clock::now()))?;
        match self.steps {
            Some(0) => Err(Stop::Steps),
            _ => Ok(()),
        }
    }

    /// Whether anything but the steps can end the budget.
    pub(crate) fn is_timed(&self) -> bool {
        self.deadline.is_some() || !self.cancels.is_empty()
    }

    /// Checks every limit but the steps.
    pub(crate) fn check_at(&self, now: Option<Duration>) -> Result<(), Stop> {
        if self.cancels.iter().any(Cancel::is_cancelled) {
            return Err(Stop::Cancelled);
        }
        match now.zip(self.deadline) {
            Some((now, deadline)) if now >= deadline => Err(Stop::Deadline),
            _ => Ok(()),
        }
    }

    /// Takes steps out of the budget, down to zero.
    #[inline]
    pub fn spend(&mut self, steps: u64) {
        if let Some(left) = &mut self.steps {
            *left = left.saturating_sub(steps);
        }
    }

    /// Starts counting a loop's work against this budget.
    pub fn meter(&mut self) -> Meter<'_> {
        Meter::new(self)
    }

    /// Runs `work` on at most `steps` of this budget, and charges what it used.
    ///
    /// If `work` stops with [`Stop::Steps`], [`check`](Self::check) tells whether the loan or the
    /// whole budget ran out.
    pub fn lend<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.steps;
        let loan = own.map_or(steps, |left| left.min(steps));
        self.steps = Some(loan);
        let result = work(self);
        let used = loan.saturating_sub(self.steps.unwrap_or(0));
        self.steps = own.map(|left| left - used);
        result
    }

    /// Runs `work` for at most `time` of this budget.
    #[cfg(feature = "std")]
    pub(crate) fn lend_time<T>(&mut self, time: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.deadline;
        let end = clock::now().and_then(|now| now.checked_add(time));
        self.deadline = own.into_iter().chain(end).min();
        let result = work(self);
        self.deadline = own;
        result
    }
}
