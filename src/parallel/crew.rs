//! Several walks working through one agenda.
//!
//! A worker is a rayon task with a walk of its own. It runs in bursts of under a millisecond.
//! Between two it settles with the shared budget and, if a thread is idle, starts a new worker on a
//! waiting task or on half of its own work. Work travels as a `Position`, which the new worker
//! replays, so states never cross threads. A worker that finds nothing waiting simply ends: nobody
//! blocks, so searches can nest in other rayon work.
//!
//! To stop, each worker puts what it has left back on the agenda. So between calls the agenda holds
//! all the work there is, and a checkpoint is a copy of it.

use core::ops::ControlFlow;
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use core::time::Duration;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::checkpoint::{Agenda, Task, Throttle};
use crate::clock::{self, Pace};
use crate::walk::{Entered, Halt, Share, Visit, Walk};
use crate::{Budget, Outcome, Stop, Threads, Tree};

/// What one worker does with the nodes that it enters.
pub(super) trait Hand<P: Tree> {
    fn visit(&mut self, node: Entered<'_, &P>) -> Visit;

    /// Deals with the node at which `visit` paused. `Break` stops the whole crew.
    fn paused(&mut self, walk: &mut Walk<&P>) -> ControlFlow<()>;

    /// Catches up with the other workers, before each burst.
    fn refresh(&mut self) {}

    /// The solutions that this worker has met.
    fn solutions(&self) -> u64;
}

/// A lock whose holder panicked is still good here, as the panic itself reaches the caller.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Works through `agenda` with a `Hand` from `hire` for each worker. `Found` means that one broke.
pub(super) fn run<P: Tree + Sync, H: Hand<P>>(
    problem: &P,
    agenda: &mut Agenda,
    threads: &Threads,
    budget: &mut Budget,
    hire: impl Fn() -> H + Sync,
) -> Outcome<()> {
    // A worker may run out of steps while another holds some that it then hands back.
    while !agenda.in_use {
        if agenda.is_empty() {
            return Outcome::Exhausted;
        }
        if let Err(stop) = budget.check() {
            return Outcome::Stopped(stop);
        }
        agenda.in_use = true;
        let steps = budget.steps_left();
        let crew = Crew {
            problem,
            hire: &hire,
            budget,
            steps: steps.map(AtomicU64::new),
            idle: AtomicUsize::new(threads.count() - 1),
            halted: AtomicBool::new(false),
            watched: agenda.is_watched(),
            board: Mutex::new(Board {
                agenda,
                in_hand: Share::NOTHING,
                outcome: None,
            }),
        };
        threads.scope(|scope| scope.spawn(|scope| crew.work(scope)));
        let (outcome, left) = (
            lock(&crew.board).outcome,
            crew.steps.map(AtomicU64::into_inner),
        );
        budget.spend(steps.zip(left).map_or(0, |(steps, left)| steps - left));
        agenda.in_use = false;
        agenda.report(None);
        match outcome {
            Some(Outcome::Stopped(Stop::Steps)) | None => {}
            Some(outcome) => return outcome,
        }
    }
    Outcome::Stopped(Stop::Incomplete)
}

struct Crew<'a, P, F> {
    problem: &'a P,
    hire: &'a F,
    /// For its time and cancellation. Its steps are in `steps`, if they are limited.
    budget: &'a Budget,
    steps: Option<AtomicU64>,
    /// Threads without a worker.
    idle: AtomicUsize,
    halted: AtomicBool,
    watched: bool,
    board: Mutex<Board<'a>>,
}

struct Board<'a> {
    agenda: &'a mut Agenda,
    /// The sum of the workers' shares, as they last told them.
    in_hand: Share,
    outcome: Option<Outcome<()>>,
}

impl<P: Tree + Sync, H: Hand<P>, F: Fn() -> H + Sync> Crew<'_, P, F> {
    /// The life of one worker.
    fn work<'scope>(&'scope self, scope: &rayon::Scope<'scope>) {
        let _alarm = HaltOnPanic(&self.halted);
        let (mut walk, mut hand) = (Walk::new(self.problem), (self.hire)());
        let (hired, mut grace) = (clock::now(), None);
        while let Some(task) = self.take() {
            let mut share = task.share;
            let rest = if walk.go_to(&task.position) {
                // A worker walks for as long as its first replay took before it heeds the deadline,
                // so that a search in slices shorter than a replay still gets on.
                let replayed = || {
                    clock::now()
                        .zip(hired)
                        .map(|(now, hired)| now + (now - hired))
                };
                let grace = *grace.get_or_insert_with(replayed);
                if let ControlFlow::Break(outcome) =
                    self.drive(scope, &mut walk, &mut hand, &mut share, grace)
                {
                    self.halt(outcome);
                }
                Task::rest_of(&walk)
            } else {
                self.halt(Outcome::Stopped(Stop::Incomplete));
                Some(task)
            };
            self.update(&mut share, Share::NOTHING, rest);
        }
        let mut board = lock(&self.board);
        board.agenda.add_steps(walk.steps());
        board.agenda.add_solutions(hand.solutions());
        self.idle.fetch_add(1, Relaxed);
    }

    /// Walks to the end of a task, or until the crew halts.
    fn drive<'scope>(
        &'scope self,
        scope: &rayon::Scope<'scope>,
        walk: &mut Walk<&P>,
        hand: &mut H,
        share: &mut Share,
        grace: Option<Duration>,
    ) -> ControlFlow<Outcome<()>> {
        let (mut pace, mut throttle) = (Pace::default(), Throttle::default());
        let mut last_split = walk.steps();
        while !self.halted.load(Relaxed) {
            let now = clock::now();
            let checked = self.budget.check_at(now.filter(|_| now > grace));
            let fuel = match checked.and_then(|()| self.grant(pace.next_stride(now))) {
                Ok(fuel) => fuel,
                Err(stop) => return ControlFlow::Break(Outcome::Stopped(stop)),
            };
            hand.refresh();
            let (halt, cost) = walk.burst(fuel, &mut |node| hand.visit(node));
            if let Some(steps) = self.steps.as_ref().filter(|_| cost < fuel) {
                steps.fetch_add(fuel - cost, Relaxed);
            }
            match halt {
                Halt::Paused => hand.paused(walk).map_break(Outcome::Found)?,
                Halt::Broken => return ControlFlow::Break(Outcome::Stopped(Stop::Incomplete)),
                Halt::Done => break,
                Halt::OutOfFuel => {}
            }
            // A split reads the whole stack, so a deep walk must earn it.
            if self.idle.load(Relaxed) > 0 && walk.steps() >= last_split + walk.depth() as u64 / 2 {
                last_split = walk.steps();
                self.recruit(scope, walk, share);
            }
            if self.watched && throttle.is_due(fuel, walk.depth()) {
                self.update(share, walk.share_left(), None);
            }
        }
        ControlFlow::Continue(())
    }

    fn grant(&self, stride: u64) -> Result<u64, Stop> {
        let Some(steps) = &self.steps else {
            return Ok(stride);
        };
        let take = |left: u64| (left > 0).then(|| left.saturating_sub(stride));
        let before = steps.fetch_update(Relaxed, Relaxed, take);
        before.map(|left| left.min(stride)).or(Err(Stop::Steps))
    }

    /// Starts a worker on an idle thread, if there is work for it or `walk` can spare some.
    fn recruit<'scope>(
        &'scope self,
        scope: &rayon::Scope<'scope>,
        walk: &mut Walk<&P>,
        share: &mut Share,
    ) {
        let claim = |idle: usize| idle.checked_sub(1);
        if self.idle.fetch_update(Relaxed, Relaxed, claim).is_err() {
            return;
        }
        if lock(&self.board).agenda.is_empty() {
            let before = walk.share_left();
            let Some(position) = walk.split() else {
                self.idle.fetch_add(1, Relaxed);
                return;
            };
            let kept = walk.share_left();
            let given = Task {
                position,
                share: before - kept,
            };
            self.update(share, kept, Some(given));
        }
        scope.spawn(|scope| self.work(scope));
    }

    fn take(&self) -> Option<Task> {
        if self.halted.load(Relaxed) {
            return None;
        }
        let mut board = lock(&self.board);
        let task = board.agenda.take()?;
        board.in_hand = board.in_hand + task.share;
        Some(task)
    }

    /// Records that a worker's `share` is now `kept`, and that it gives up `given`.
    fn update(&self, share: &mut Share, kept: Share, given: Option<Task>) {
        let mut board = lock(&self.board);
        board.in_hand = board.in_hand - *share + kept;
        *share = kept;
        if let Some(task) = given {
            board.agenda.put_back(task);
        }
        board.agenda.report(Some(board.in_hand));
    }

    fn halt(&self, outcome: Outcome<()>) {
        self.halted.store(true, Relaxed);
        let earlier = &mut lock(&self.board).outcome;
        // What was found must reach the caller, even if the budget ended at the same moment.
        if earlier.is_none() || outcome == Outcome::Found(()) {
            *earlier = Some(outcome);
        }
    }
}

struct HaltOnPanic<'a>(&'a AtomicBool);

impl Drop for HaltOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}
