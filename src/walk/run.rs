//! Running a walk in bursts, under a budget.

use core::mem;

use super::{Entered, Phase, Visit, Walk};
use crate::budget::{alarm::Alarm, clock::Pace};
use crate::{Budget, Outcome, Status, Stop, Tree};

/// Refused moves are not steps, but this many in a row cost the budget one. Otherwise endless
/// moves that are all refused would outlast a limit on steps.
pub(crate) const REFUSALS_PER_STEP: u64 = 1 << 16;

/// Why a burst ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// It has used its fuel or its time, or has finished a replay. There is more to do.
    OutOfFuel,
    /// The visitor paused.
    Paused,
    /// The walk has no work left.
    Done,
    /// The model panicked earlier, or a replay did not find its place.
    Broken,
}

/// What a stretch of walking between two looks at the budget came to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burst {
    pub(crate) halt: Halt,
    /// The fuel used: a unit for each node entered, and for each move refused or replayed.
    pub(crate) drawn: u64,
    /// The nodes entered.
    pub(crate) steps: u64,
    /// The steps to charge to the budget, which are at most `drawn`.
    pub(crate) cost: u64,
}

/// Tells whether a burst with this much fuel, which begins now, should end early. One that is too
/// long to be timed never does, so that the clock has no part in what it costs.
pub(super) fn late_test(fuel: u64) -> impl Fn() -> bool {
    let alarm = (fuel <= Pace::LONGEST_STRIDE).then(Alarm::new);
    move || alarm.is_some_and(Alarm::has_rung)
}

impl<P: Tree> Walk<P> {
    /// Walks on, asking `visit` what to do at each node. This is the loop to build a strategy on.
    ///
    /// It returns `Found(())` when `visit` pauses, and `Exhausted` when no node is left but those
    /// that were skipped.
    ///
    /// ```
    /// use backtrail::{prelude::*, queens::Queens};
    /// use backtrail::walk::Visit;
    ///
    /// let mut two_queens = 0;
    /// let outcome = Walk::new(Queens::new(8)?).run(&mut Budget::unlimited(), |node| {
    ///     if node.depth < 2 {
    ///         return Visit::Descend;
    ///     }
    ///     two_queens += 1;
    ///     Visit::SkipChildren
    /// });
    /// assert_eq!((outcome, two_queens), (Outcome::Exhausted, 42));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(
        &mut self,
        budget: &mut Budget,
        mut visit: impl FnMut(Entered<'_, P>) -> Visit,
    ) -> Outcome<()> {
        let mut meter = budget.meter();
        while !self.is_done() {
            let fuel = match meter.grant() {
                Ok(fuel) => fuel,
                Err(stop) => return Outcome::Stopped(stop),
            };
            let Burst { halt, cost, .. } = self.burst(fuel, &mut visit);
            meter.spend(cost);
            match halt {
                Halt::Paused => return Outcome::Found(()),
                Halt::Broken => return Outcome::Stopped(Stop::Incomplete),
                Halt::OutOfFuel | Halt::Done => {}
            }
        }
        Outcome::Exhausted
    }

    pub(crate) fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    /// Walks on until it has drawn `fuel` moves, which must be 1 or more, or has taken back as many.
    pub(crate) fn burst(
        &mut self,
        fuel: u64,
        visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
    ) -> Burst {
        self.burst_by::<true>(fuel, visit)
    }

    /// As `burst`, for the few nodes of a survey. It does without the fused loop, which would be
    /// compiled again for each model and visitor. The visitor must not skip siblings.
    pub(crate) fn plain_burst(
        &mut self,
        fuel: u64,
        mut visit: &mut dyn FnMut(Entered<'_, P>) -> Visit,
    ) -> Burst {
        self.burst_by::<false>(fuel, &mut visit)
    }

    #[inline(always)]
    fn burst_by<const FUSED: bool>(
        &mut self,
        fuel: u64,
        visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
    ) -> Burst {
        if self.is_replaying() {
            return self.replay(fuel);
        }
        let (steps_before, mut fuel_left, mut ascents) = (self.steps, fuel, 0);
        let is_late = late_test(fuel);
        let halt = loop {
            match mem::replace(&mut self.phase, Phase::Broken) {
                waiting @ (Phase::Before { .. } | Phase::Among(_))
                    if fuel_left == 0 || fuel_left < fuel && is_late() =>
                {
                    self.phase = waiting;
                    break Halt::OutOfFuel;
                }
                Phase::Before { alone } => {
                    fuel_left -= 1;
                    let status = self.enter(alone);
                    match visit(Entered {
                        problem: &self.problem,
                        state: &self.state,
                        status,
                        depth: self.depth(),
                    }) {
                        Visit::Descend => {}
                        Visit::SkipChildren | Visit::SkipSiblings => self.skip_children(),
                        Visit::Pause => break Halt::Paused,
                    }
                }
                Phase::Entered => self.phase = Phase::Among(self.children()),
                // Children up to an `end` are drawn out here, to keep that test out of the hot loop.
                Phase::Among(rest) => {
                    if !FUSED || self.end_at(self.depth()).is_some() {
                        fuel_left -= u64::from(self.draw(rest));
                    } else if self.run_fused(rest, &mut fuel_left, visit) {
                        break Halt::Paused;
                    }
                }
                // Backing out of a deep path takes no steps, but it does take time.
                waiting @ (Phase::Leaving | Phase::Left)
                    if (ascents == fuel || ascents > 0 && is_late())
                        && self.depth() > self.floor =>
                {
                    self.phase = waiting;
                    break Halt::OutOfFuel;
                }
                Phase::Leaving | Phase::Left => {
                    ascents += 1;
                    self.ascend();
                }
                Phase::Done => {
                    self.phase = Phase::Done;
                    break Halt::Done;
                }
                Phase::Broken => break Halt::Broken,
            }
        };
        let (drawn, steps) = (fuel - fuel_left, self.steps - steps_before);
        let cost = self.cost(steps, drawn);
        Burst {
            halt,
            drawn,
            steps,
            cost,
        }
    }

    /// A burst that pauses at the first node that it enters, and returns that node's status.
    pub(crate) fn burst_to_node(&mut self, fuel: u64) -> (Burst, Option<Status>) {
        let mut status = None;
        let burst = self.plain_burst(fuel, &mut |node| {
            status = Some(node.status);
            Visit::Pause
        });
        (burst, status)
    }

    /// Goes back from the node just entered to its parent.
    pub(crate) fn leave(&mut self) {
        self.phase = Phase::Broken;
        self.ascend();
    }

    fn cost(&mut self, steps: u64, drawn: u64) -> u64 {
        if steps > 0 {
            self.refused = 0;
            return steps;
        }
        self.refused += drawn;
        let cost = self.refused / REFUSALS_PER_STEP;
        self.refused %= REFUSALS_PER_STEP;
        cost
    }
}
