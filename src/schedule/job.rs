//! The loop that every walk runs: take a task, walk it in bursts, and take the next.

use core::ops::ControlFlow;

use super::Task;
use crate::walk::{Burst, Entered, Halt, Visit, Walk};
use crate::{Stop, Tree};

/// What a strategy does with the nodes that one walk enters.
pub(crate) trait Job<P: Tree> {
    /// Before a burst, tells the walk's state what the job has learned, such as a cost to beat.
    #[inline(always)]
    fn brief(&mut self, walk: &mut Walk<P>) {
        let _ = walk;
    }

    /// The visitor for the next burst. What it holds by value can stay in registers.
    fn visitor(&mut self) -> impl FnMut(Entered<'_, P>) -> Visit;

    /// Deals with the node at which the visitor paused. `Break` ends the call, for every walk.
    fn paused(&mut self, walk: &mut Walk<P>) -> ControlFlow<()> {
        let _ = walk;
        ControlFlow::Break(())
    }
}

/// A plain visitor is a job that ends the call when it pauses.
impl<P: Tree, F: FnMut(Entered<'_, P>) -> Visit> Job<P> for F {
    #[inline(always)]
    fn visitor(&mut self) -> impl FnMut(Entered<'_, P>) -> Visit {
        #[inline(always)]
        |node| self(node)
    }
}

/// Where a walk gets its tasks and its fuel.
pub(super) trait Host<P: Tree> {
    /// The next task, or `None` if no task is left.
    fn next_task(&mut self) -> Result<Option<Task>, Stop>;

    /// The fuel for the next burst, or why the walk must stop.
    fn fuel(&mut self, is_replaying: bool) -> Result<u64, Stop>;

    /// Charges the budget for a burst of searching, which was given `fuel`.
    fn pay(&mut self, fuel: u64, burst: Burst);

    /// A chance to report progress, or to give work away.
    fn between_bursts(&mut self, walk: &mut Walk<P>);
}

/// Works until the host has no task left, which is `Ok(None)`, or the job breaks, which is
/// `Ok(Some(()))`. However it ends, `walk` holds what is left of its task.
pub(super) fn work<P: Tree>(
    walk: &mut Walk<P>,
    job: &mut impl Job<P>,
    host: &mut impl Host<P>,
) -> Result<Option<()>, Stop> {
    loop {
        if walk.is_done() {
            let Some(task) = host.next_task()? else {
                return Ok(None);
            };
            task.give_to(walk);
        }
        let is_replaying = walk.is_replaying();
        let fuel = host.fuel(is_replaying)?;
        job.brief(walk);
        let burst = walk.burst(fuel, &mut job.visitor());
        if !is_replaying {
            host.pay(fuel, burst);
        }
        match burst.halt {
            Halt::Broken => return Err(Stop::Incomplete),
            Halt::Paused if job.paused(walk).is_break() => return Ok(Some(())),
            _ if is_replaying => {}
            _ => host.between_bursts(walk),
        }
    }
}

/// Spaces out a walk's reports of progress, each of which reads its whole stack.
#[derive(Clone, Debug, Default)]
pub(super) struct Throttle {
    bursts: u32,
    /// Moves made or taken back, at most, since the last report.
    moves: u64,
}

impl Throttle {
    pub(super) fn add(&mut self, fuel: u64, burst: Burst) {
        // Little fuel means slow steps, or a caller who wants to see each one.
        self.bursts = self.bursts.saturating_add(if fuel < 16 { 16 } else { 1 });
        self.moves = self.moves.saturating_add(match burst.halt {
            Halt::OutOfFuel => fuel,
            _ => burst.drawn,
        });
    }

    /// Whether to report now. A report takes time in proportion to the depth, so a deep walk must
    /// first have made enough moves to outweigh that.
    pub(super) fn is_due(&mut self, depth: usize, is_end_of_call: bool) -> bool {
        let is_due = (is_end_of_call || self.bursts >= 32) && self.moves >= depth as u64 / 32;
        if is_due {
            *self = Self::default();
        }
        is_due
    }
}
