//! A tree search from its start to its end, on one walk or on many.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::census::{Census, Scout};
use super::cut::Cut;
use super::fingerprint::Fingerprint;
use super::plan::Plan;
use super::survey::{Survey, Surveying};
use super::{Agenda, Progress, Shard, Task};
use crate::walk::Walk;
use crate::{Budget, Outcome, Stats, Stop, Tree};

/// The walks that a driver hands its tasks to: one on the calling thread, or workers on a pool.
pub(crate) trait Walks {
    type Tree: Tree;

    fn problem(&self) -> &Self::Tree;

    /// Whether its walks [keep the order of format 1](Tree::keep_first_order).
    fn is_first_order(&self) -> bool;

    fn set_first_order(&mut self, is_first_order: bool);

    /// The task that a walk keeps between calls, if any.
    fn task(&self) -> Option<Task> {
        None
    }

    /// Forgets that task.
    fn drop_task(&mut self) {}

    /// Goes on with a survey. There must be no [`task`](Self::task).
    fn survey(&mut self, survey: &mut Surveying<impl Survey>, budget: &Budget) -> Result<(), Stop> {
        survey.run(
            &mut Walk::in_order(self.problem(), self.is_first_order()),
            true,
            budget,
        )
    }
}

/// Between calls, all the work that is left is on the agenda or in [`Walks::task`]. So a checkpoint
/// only has to copy those two.
#[derive(Debug)]
pub(crate) struct Driver<W> {
    pub(super) walks: W,
    pub(super) plan: Plan,
    pub(super) census: Census,
    /// Whether the plan has its pieces. The whole tree is one piece, and needs no cut.
    is_cut: bool,
    cut: Option<Surveying<Cut>>,
    /// Zero until it is known. It is atomic so that a checkpoint can set it through `&self`.
    fingerprint: AtomicU32,
    fingerprinting: Option<Surveying<Fingerprint>>,
    /// The tree's digest, once [`prepare`](Self::prepare) has asked for it.
    digest: Option<Option<u64>>,
    /// Set while walks are at work. If it is still set afterwards, a panic has lost some tasks.
    is_working: bool,
}

/// The top of a tree, in the order that a checkpoint needs and the driver is not in.
pub(crate) struct OtherOrder {
    pub(crate) fingerprint: u32,
    pub(crate) pieces: Vec<Task>,
    /// The depth of the cut.
    depth: usize,
}

impl<W> Driver<W> {
    pub(super) fn new(walks: W) -> Self {
        Self {
            walks,
            plan: Plan::whole(),
            census: Census::default(),
            is_cut: true,
            cut: None,
            fingerprint: AtomicU32::new(0),
            fingerprinting: None,
            digest: None,
            is_working: false,
        }
    }

    pub(crate) fn stats(&self) -> Stats {
        self.plan.agenda.stats
    }

    pub(crate) fn add_solutions(&mut self, solutions: u64) {
        self.plan.agenda.record(0, solutions.into());
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.shard() != Shard::WHOLE
    }

    pub(crate) fn shard(&self) -> Shard {
        self.plan.agenda.shard
    }
}

impl<W: Walks> Driver<W> {
    pub(crate) fn problem(&self) -> &W::Tree {
        self.walks.problem()
    }

    /// Completes the cut if need be, and then has `work` search.
    pub(super) fn search(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self, &mut Budget) -> Result<Option<()>, Stop>,
    ) -> Outcome<()> {
        if self.is_working {
            return Outcome::Stopped(Stop::Incomplete);
        }
        if let Err(stop) = self.complete_cut(budget) {
            return Outcome::Stopped(stop);
        }
        self.is_working = true;
        let outcome = work(self, budget).into();
        self.is_working = false;
        if outcome == Outcome::Exhausted {
            self.plan.agenda.progress.iter().for_each(Progress::finish);
        }
        outcome
    }

    /// Begins again, on one shard. The cut is left to the calls that have a budget.
    pub(crate) fn start_over(&mut self, shard: Shard) {
        self.walks.drop_task();
        self.plan.agenda.replace(Agenda::new(shard, 0));
        (self.is_cut, self.cut, self.is_working) = (shard == Shard::WHOLE, None, false);
        self.census = Census::default();
        self.plan.set_pieces(Plan::one_piece());
    }

    #[inline]
    fn complete_cut(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.is_cut {
            return Ok(());
        }
        // Taken out meanwhile, so that after a panic it is begun afresh.
        let begun = self.cut.take();
        let mut cut = begun.unwrap_or_else(|| Surveying::new(Cut::new(self.shard())));
        if let Err(stop) = self.walks.survey(&mut cut, budget) {
            self.cut = Some(cut);
            return Err(stop);
        }
        (self.is_cut, self.census) = (true, Census::new(cut.survey.depth));
        self.plan.set_pieces(cut.survey.pieces);
        self.report(&Budget::unlimited(), false);
        Ok(())
    }

    /// Completes the fingerprint and the cut, which a checkpoint needs, within the budget's time.
    pub(crate) fn prepare(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.digest
            .get_or_insert_with(|| self.walks.problem().digest());
        if *self.fingerprint.get_mut() == 0 {
            self.plan.agenda.unfinished.extend(self.walks.task());
            self.walks.drop_task();
            let begun = self.fingerprinting.take();
            let mut print = begun.unwrap_or_else(|| Surveying::new(Fingerprint::default()));
            if let Err(stop) = self.walks.survey(&mut print, budget) {
                self.fingerprinting = Some(print);
                return Err(stop);
            }
            *self.fingerprint.get_mut() = print.survey.value();
        }
        self.complete_cut(budget)
    }

    pub(crate) fn digest(&self) -> Option<u64> {
        self.digest.unwrap_or_else(|| self.problem().digest())
    }

    pub(crate) fn is_first_order(&self) -> bool {
        self.walks.is_first_order()
    }

    /// The fingerprint and the cut in the other order of moves than the present one.
    pub(crate) fn survey_other_order(&self, budget: &Budget) -> Result<OtherOrder, Stop> {
        let walk = &mut Walk::in_order(self.problem(), !self.is_first_order());
        let mut print = Surveying::new(Fingerprint::default());
        print.run(walk, false, budget)?;
        let mut cut = Surveying::new(Cut::new(self.shard()));
        match self.is_partial() {
            true => cut.run(walk, false, budget)?,
            false => cut.survey.pieces = Plan::one_piece(),
        }
        Ok(OtherOrder {
            fingerprint: print.survey.value(),
            depth: cut.survey.depth,
            pieces: cut.survey.pieces,
        })
    }

    /// Changes to that order. [`resume_from`](Self::resume_from) must follow.
    pub(crate) fn change_order(&mut self, other: OtherOrder) {
        self.walks.drop_task();
        self.walks.set_first_order(!self.is_first_order());
        (self.fingerprint, self.fingerprinting) = (other.fingerprint.into(), None);
        (self.is_cut, self.cut, self.census) = (true, None, Census::new(other.depth));
        self.plan.set_pieces(other.pieces);
    }

    /// Makes a whole survey on a walk of its own, with no budget.
    fn survey_at_once<S: Survey>(&self, survey: S) -> S {
        let (mut surveying, budget) = (Surveying::new(survey), Budget::unlimited());
        let _ = surveying.run(
            &mut Walk::in_order(self.problem(), self.is_first_order()),
            true,
            &budget,
        );
        surveying.survey
    }

    /// The tree's fingerprint. It is computed here, with no budget, unless [`prepare`](Self::prepare) has done so.
    pub(crate) fn fingerprint(&self) -> u32 {
        if self.fingerprint.load(Relaxed) == 0 {
            let print = self.survey_at_once(Fingerprint::default());
            self.fingerprint.store(print.value(), Relaxed);
        }
        self.fingerprint.load(Relaxed)
    }

    /// How many pieces the shard has. They are cut here, with no budget, unless that is done.
    pub(crate) fn pieces(&self) -> u64 {
        match self.is_cut {
            true => self.plan.agenda.pieces,
            false => self.survey_at_once(Cut::new(self.shard())).pieces.len() as u64,
        }
    }

    /// The agenda, and the task that a walk has kept. It is `None` if a panic has lost some tasks.
    pub(crate) fn work_left(&self) -> Option<(&Agenda<Task>, Option<Task>)> {
        (!self.is_working).then(|| (&self.plan.agenda, self.walks.task()))
    }

    /// Goes on from `agenda` instead of from here. The cut must be complete.
    pub(crate) fn resume_from(&mut self, agenda: Agenda<Task>, budget: &Budget) {
        self.walks.drop_task();
        self.plan.resume_from(agenda);
        self.is_working = false;
        // Progress is computed even if nobody watches yet, because `progress` must not call the
        // model, and so could not compute it later.
        let done = self.done(budget, true);
        self.publish(done);
    }

    /// The handle for progress. It calls none of the model's code.
    pub(crate) fn progress(&mut self) -> Progress {
        let is_new = self.plan.agenda.progress.is_none();
        let progress = self.plan.agenda.watch();
        if is_new && self.is_cut {
            let done = match self.census.has_begun() {
                true => self.done(&Budget::unlimited(), false),
                false => self.plan.remainder(self.walks.task()).roughly_done(),
            };
            self.publish(done);
        }
        progress
    }

    /// Updates the progress handle, if there is one. It calls the model only if `may_scout`.
    pub(super) fn report(&mut self, budget: &Budget, may_scout: bool) {
        if self.plan.agenda.progress.is_some() {
            let done = self.done(budget, may_scout);
            self.publish(done);
        }
    }

    fn done(&mut self, budget: &Budget, may_scout: bool) -> f64 {
        let steps = may_scout.then_some(self.stats().steps);
        let mut scout = Scout::new(self.walks.problem(), budget, steps);
        (self.plan.remainder(self.walks.task())).done_by(&mut self.census, &mut scout)
    }

    fn publish(&self, done: f64) {
        let is_over =
            !self.is_working && self.plan.agenda.is_empty() && self.walks.task().is_none();
        match &self.plan.agenda.progress {
            Some(progress) if is_over => progress.finish(),
            Some(progress) => progress.report(done),
            None => {}
        }
    }
}
