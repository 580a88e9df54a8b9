//! Running a loop over a tree's moves under a budget, at the prices that a walk pays.

use crate::budget::alarm::Alarm;
use crate::walk::REFUSALS_PER_STEP;
use crate::{Budget, Stop};

/// The account of a loop, each of whose turns enters a node, refuses a move, or does neither.
#[derive(Debug, Default)]
pub(super) struct Turns {
    /// The nodes entered.
    steps: u64,
    /// Moves refused since the last step.
    refused: u64,
    /// The steps that long runs of refusals have cost the budget.
    surcharge: u64,
    /// Why the loop can never go on.
    end: Option<Stop>,
}

/// The turns that may be taken before the budget is checked again.
pub(super) struct Fuel(u64, Alarm);

impl Iterator for Fuel {
    type Item = ();

    #[inline(always)]
    fn next(&mut self) -> Option<()> {
        self.0 = self.0.checked_sub(1).filter(|_| !self.1.has_rung())?;
        Some(())
    }
}

impl Turns {
    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub(super) fn enter_node(&mut self) {
        (self.steps, self.refused) = (self.steps + 1, 0);
    }

    #[inline]
    pub(super) fn refuse_move(&mut self) {
        self.refused += 1;
        self.surcharge += u64::from(self.refused.is_multiple_of(REFUSALS_PER_STEP));
    }

    /// Makes every later call of `run` fail with `stop`.
    pub(super) fn give_up(&mut self, stop: Stop) {
        self.end = Some(stop);
    }

    /// Takes turns until one has a result, or the budget ends.
    #[inline]
    pub(super) fn run<T>(
        &mut self,
        budget: &mut Budget,
        mut turn: impl FnMut(&mut Self) -> Option<T>,
    ) -> Result<T, Stop> {
        self.run_bursts(budget, |turns, fuel| fuel.find_map(|()| turn(turns)))
    }

    /// As `run`, but each call of `burst` takes as many turns as it draws from the fuel.
    #[inline]
    pub(super) fn run_bursts<T>(
        &mut self,
        budget: &mut Budget,
        mut burst: impl FnMut(&mut Self, &mut Fuel) -> Option<T>,
    ) -> Result<T, Stop> {
        let mut meter = budget.meter();
        loop {
            self.end.map_or(Ok(()), Err)?;
            let (fuel, paid) = (meter.grant()?, self.steps + self.surcharge);
            // This stays if the model panics, so that a search that outlives that claims no proof.
            self.end = Some(Stop::Incomplete);
            let result = burst(self, &mut Fuel(fuel, Alarm::new()));
            self.end.take_if(|stop| *stop == Stop::Incomplete);
            meter.spend(self.steps + self.surcharge - paid);
            if let Some(result) = result {
                return Ok(result);
            }
        }
    }
}
