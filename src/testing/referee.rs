//! What the checks share: their settings, the count of calls, and the judging of one law.

use alloc::{format, string::String, vec::Vec};
use core::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Action, Coverage, Law, Violation};

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) seed: u64,
    pub(super) max_calls: u64,
    pub(super) waived: Vec<Law>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            max_calls: 1_000_000,
            waived: Vec::new(),
        }
    }
}

/// A violation that does not yet know the calls that led to it.
pub(super) struct Breach {
    law: Law,
    detail: String,
}

impl Breach {
    pub(super) fn after(self, actions: Vec<Action>) -> Violation {
        Violation {
            law: self.law,
            detail: self.detail,
            actions,
            shortest: false,
        }
    }
}

/// Counts the calls and the coverage of one run of a check, and decides what is a breach.
pub(super) struct Referee<'s> {
    pub(super) settings: &'s Settings,
    calls: Cell<u64>,
    coverage: Cell<Coverage>,
}

impl<'s> Referee<'s> {
    pub(super) fn new(settings: &'s Settings) -> Self {
        Self {
            settings,
            calls: Cell::new(0),
            coverage: Cell::default(),
        }
    }

    pub(super) fn charge(&self, calls: usize) {
        self.calls.set(self.calls().saturating_add(calls as u64));
    }

    pub(super) fn calls(&self) -> u64 {
        self.calls.get()
    }

    /// The count of calls at which a stage must end, if it begins now and may use `percent` percent
    /// of the limit on calls.
    pub(super) fn allot(&self, percent: u64) -> u64 {
        let share = self.settings.max_calls.saturating_mul(percent) / 100;
        self.calls().saturating_add(share)
    }

    pub(super) fn visit(&self, depth: usize, solved: bool) {
        let mut coverage = self.coverage.get();
        coverage.visit(depth, solved);
        self.coverage.set(coverage);
    }

    pub(super) fn coverage(&self, complete: bool) -> Coverage {
        self.coverage.get().concluded(complete)
    }

    pub(super) fn require(
        &self,
        law: Law,
        holds: bool,
        detail: impl FnOnce() -> String,
    ) -> Result<(), Breach> {
        if holds || self.settings.waived.contains(&law) {
            return Ok(());
        }
        let detail = detail();
        Err(Breach { law, detail })
    }

    /// Runs `work`, which calls the model, and turns a panic into a breach.
    pub(super) fn guard<T>(&self, work: impl FnOnce() -> Result<T, Breach>) -> Result<T, Breach> {
        if self.settings.waived.contains(&Law::NoPanic) {
            return work();
        }
        // The state that a panic leaves behind is dropped unread.
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let message = (panic.downcast_ref::<String>().map(String::as_str))
                .or(panic.downcast_ref::<&str>().copied())
                .unwrap_or("no message");
            Err(Breach {
                law: Law::NoPanic,
                detail: format!("the model panicked: {message}"),
            })
        })
    }
}

/// The methods that change a check's field `settings`.
macro_rules! settings {
    () => {
        /// Decides what is sampled. One seed gives one result.
        pub fn with_seed(mut self, seed: u64) -> Self {
            self.settings.seed = seed;
            self
        }

        /// Stops after about this many calls to the model, instead of a million, but not before one
        /// change. Each move that is drawn and each value that is scanned counts as a call.
        /// Shortening a violation may take some eight times as many again.
        pub fn with_max_calls(mut self, calls: u64) -> Self {
            self.settings.max_calls = calls;
            self
        }

        /// Lets the model break `law`. Without [`Law::NoPanic`], a panic reaches the caller.
        pub fn without(mut self, law: Law) -> Self {
            self.settings.waived.push(law);
            self
        }
    };
}

pub(super) use settings;
