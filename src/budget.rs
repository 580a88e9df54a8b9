//! When to stop: after so many steps, after so much time, or on request.

use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;

use crate::Stop;
use crate::clock::{self, Pace};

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
/// let budget = Budget::unlimited()
///     .with_steps(1_000_000)
///     .with_timeout(Duration::from_secs(60))
///     .with_cancel(&cancel);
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

    /// Allows this many steps from now on, in place of any earlier limit.
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.steps = Some(steps);
        self
    }

    /// Allows this much time, counted from this call, in place of any earlier limit.
    ///
    /// The clock is read about twice a millisecond, or at every step if steps take longer. This
    /// method needs the feature `std`, and is absent on `wasm32-unknown-unknown`.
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
        Meter {
            timed: self.deadline.is_some() || !self.cancels.is_empty(),
            budget: self,
            pace: Pace::default(),
            unchecked: 0,
        }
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

/// Counts a loop's work against a [`Budget`], reading the clock only as often as it must.
///
/// This is for writing a strategy of your own.
///
/// ```
/// use backtrail::{Budget, Stop};
///
/// let mut budget = Budget::unlimited().with_steps(2);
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
}

impl Meter<'_> {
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
        if self.unchecked == 0 {
            self.unchecked = self.next_stride()?;
        }
        self.unchecked -= 1;
        Ok(())
    }

    /// Keeps grants short even with nothing to check, for a caller with chores between them.
    pub(crate) fn with_short_grants(mut self, short: bool) -> Self {
        self.timed |= short;
        self
    }

    /// How much work may be done before asking again: at least 1, and no more than the steps left.
    /// The caller then pays with [`spend`](Self::spend).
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
        if !self.timed {
            return Ok(u64::MAX);
        }
        let now = clock::now();
        self.budget.check_at(now)?;
        Ok(self.pace.next_stride(now))
    }
}

/// A flag that stops searches from another thread or a signal handler. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Watches a flag that is set elsewhere, such as by the crate `signal-hook`.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
