//! One walk working through an agenda: a resumable tree search on the calling thread.

use super::agenda::Agenda;
use super::progress::Throttle;
use super::{Checkpoint, CheckpointError, Progress, Shard};
use crate::walk::{Entered, Halt, Share, Visit, Walk};
use crate::{Budget, Outcome, Stats, Stop, Tree};

#[derive(Debug)]
pub(crate) struct Sweep<P: Tree> {
    walk: Walk<P>,
    agenda: Agenda,
    throttle: Throttle,
}

impl<P: Tree> Sweep<P> {
    pub(crate) fn new(problem: P) -> Self {
        let mut agenda = Agenda::new(&problem, Shard::WHOLE);
        // The only piece is the whole tree, which a new walk has in hand.
        agenda.take();
        Self {
            walk: Walk::new(problem),
            agenda,
            throttle: Throttle::default(),
        }
    }

    pub(crate) fn walk(&self) -> &Walk<P> {
        &self.walk
    }

    pub(crate) fn stats(&self) -> Stats {
        self.agenda.stats
    }

    pub(crate) fn add_solutions(&mut self, solutions: u64) {
        self.agenda.add_solutions(solutions);
    }

    /// As [`Walk::run`], over all the work there is.
    pub(crate) fn run(
        &mut self,
        budget: &mut Budget,
        mut visit: impl FnMut(Entered<'_, P>) -> Visit,
    ) -> Outcome<()> {
        if self.agenda.in_use {
            return Outcome::Stopped(Stop::Incomplete);
        }
        self.agenda.in_use = true;
        let outcome = self.work(budget, &mut visit).into();
        self.agenda.in_use = false;
        if outcome != Outcome::Found(()) {
            self.report();
        }
        outcome
    }

    fn work(
        &mut self,
        budget: &mut Budget,
        visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
    ) -> Result<Option<()>, Stop> {
        let watched = self.agenda.is_watched();
        let mut meter = budget.meter().with_short_grants(watched);
        while !(self.walk.is_done() && self.agenda.is_empty()) {
            let fuel = meter.grant()?;
            if self.walk.is_done()
                && let Some(task) = self.agenda.take()
                && !self.walk.go_to(&task.position)
            {
                self.agenda.put_back(task);
                self.walk.abandon();
                return Err(Stop::Incomplete);
            }
            let steps_before = self.walk.steps();
            let (halt, cost) = self.walk.burst(fuel, visit);
            meter.spend(cost);
            self.agenda.add_steps(self.walk.steps() - steps_before);
            if watched && self.throttle.is_due(fuel, self.walk.depth()) {
                self.report();
            }
            match halt {
                Halt::Paused => return Ok(Some(())),
                Halt::Broken => return Err(Stop::Incomplete),
                Halt::OutOfFuel | Halt::Done => {}
            }
        }
        Ok(None)
    }

    fn in_hand(&self) -> Option<Share> {
        (!self.walk.is_done()).then(|| self.walk.share_left())
    }

    fn report(&self) {
        if self.agenda.is_watched() {
            self.agenda.report(self.in_hand());
        }
    }

    pub(crate) fn progress(&mut self) -> Progress {
        self.agenda.watch(self.in_hand())
    }

    pub(crate) fn start_over(&mut self, shard: Shard) {
        self.agenda.start_over(self.walk.problem(), shard);
        self.walk.abandon();
    }

    /// `names` is the tag and the method.
    pub(crate) fn checkpoint(&self, names: (&str, &str)) -> Checkpoint {
        let walk = &self.walk;
        self.agenda
            .checkpoint(walk.problem(), names, walk.position())
    }

    /// As [`Agenda::restore`].
    pub(crate) fn restore(
        &mut self,
        names: (&str, &str),
        checkpoint: &Checkpoint,
        budget: &mut Budget,
        consider: impl FnMut(&Walk<&P>),
    ) -> Result<(), CheckpointError> {
        let problem = self.walk.problem();
        self.agenda
            .restore(problem, names, checkpoint, budget, consider)?;
        self.walk.abandon();
        Ok(())
    }
}
