//! A search on a pool of threads.
//!
//! A worker is a rayon task with a walk of its own. It runs in bursts of under a millisecond.
//! Between two bursts it settles with the shared budget. If a thread is idle, it also starts a new
//! worker, on a waiting task or on half of its own work. Work travels as a `Position`, which the new
//! worker replays, so states never cross threads. A worker that finds no task simply ends. Nobody
//! blocks, so searches can nest in other rayon work.
//!
//! To stop, each worker puts what it has left back on the agenda.

use alloc::collections::BTreeMap;
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

use super::census::{Census, Scout};
use super::job::{Host, Job, Throttle, work};
use super::plan::Plan;
use super::{Driver, Task, Timer, Walks};
use crate::threads::lock;
use crate::walk::{Burst, Walk};
use crate::{Budget, Outcome, Stop, Threads, Tree};

/// The job of one worker among several.
pub(crate) trait SharedJob<P: Tree>: Job<P> {
    /// Ends the job, and returns how many solutions it has met.
    fn finish(self) -> u64;
}

#[derive(Debug)]
pub(crate) struct Workers<P> {
    problem: P,
    threads: Threads,
    is_first_order: bool,
    /// Whether the last call ended before any worker had finished its replay.
    is_stalled: bool,
}

impl<P: Tree> Walks for Workers<P> {
    type Tree = P;

    fn problem(&self) -> &P {
        &self.problem
    }

    fn is_first_order(&self) -> bool {
        self.is_first_order
    }

    fn set_first_order(&mut self, is_first_order: bool) {
        self.is_first_order = is_first_order;
    }
}

impl<P: Tree + Sync> Driver<Workers<P>> {
    pub(crate) fn on_threads(problem: P, threads: Threads) -> Self {
        Self::new(Workers {
            problem,
            threads,
            is_first_order: false,
            is_stalled: false,
        })
    }

    /// Works through all that is left, with a job from `new_job` for each worker. `Found` means that
    /// one of the jobs broke.
    pub(crate) fn run<J: for<'p> SharedJob<&'p P>>(
        &mut self,
        budget: &mut Budget,
        new_job: impl Fn() -> J + Sync,
    ) -> Outcome<()> {
        let outcome = self.search(budget, |driver, budget| {
            // One worker may run out of steps while another holds some that it then hands back.
            while !driver.plan.agenda.is_empty() {
                budget.check()?;
                match driver.run_workers(budget, &new_job) {
                    Ok(None) | Err(Stop::Steps) => {}
                    end => return end,
                }
            }
            Ok(None)
        });
        self.report(budget, true);
        outcome
    }

    fn run_workers<J: for<'p> SharedJob<&'p P>>(
        &mut self,
        budget: &mut Budget,
        new_job: &(impl Fn() -> J + Sync),
    ) -> Result<Option<()>, Stop> {
        let steps = budget.steps_left();
        let pool = Pool {
            problem: &self.walks.problem,
            is_first_order: self.walks.is_first_order,
            new_job,
            budget,
            steps: steps.map(AtomicU64::new),
            idle: AtomicUsize::new(self.walks.threads.count() - 1),
            started: AtomicUsize::new(0),
            is_halted: AtomicBool::new(false),
            is_watched: self.plan.agenda.progress.is_some(),
            has_overtime: self.walks.is_stalled,
            census: Mutex::new(&mut self.census),
            shared: Mutex::new(Shared {
                plan: &mut self.plan,
                doing: BTreeMap::new(),
                has_searched: false,
                end: Ok(None),
            }),
        };
        self.walks.threads.scope(|scope| match scope {
            Some(scope) => scope.spawn(|scope| pool.run_worker(Some(scope))),
            None => pool.run_worker(None),
        });
        let Shared {
            has_searched, end, ..
        } = *lock(&pool.shared);
        let left = pool.steps.map(AtomicU64::into_inner);
        budget.spend(steps.zip(left).map_or(0, |(steps, left)| steps - left));
        self.walks.is_stalled = !has_searched;
        end
    }
}

/// What the workers of one call share.
struct Pool<'a, P, F> {
    problem: &'a P,
    is_first_order: bool,
    new_job: &'a F,
    /// For its time and cancellation. Its steps are in `steps`, if they are limited.
    budget: &'a Budget,
    steps: Option<AtomicU64>,
    /// Threads that have no worker.
    idle: AtomicUsize,
    /// Workers that have started, which gives each a number.
    started: AtomicUsize,
    is_halted: AtomicBool,
    is_watched: bool,
    has_overtime: bool,
    /// Nobody waits for this lock, as its holder runs the model's code.
    census: Mutex<&'a mut Census>,
    shared: Mutex<Shared<'a>>,
}

struct Shared<'a> {
    plan: &'a mut Plan,
    /// If the search is watched, each worker's task as it last told it.
    doing: BTreeMap<usize, Task>,
    has_searched: bool,
    end: Result<Option<()>, Stop>,
}

impl<'a, P, J, F> Pool<'a, P, F>
where
    P: Tree + Sync,
    J: for<'p> SharedJob<&'p P>,
    F: Fn() -> J + Sync,
{
    /// The life of one worker.
    fn run_worker<'scope>(&'scope self, scope: Option<&rayon::Scope<'scope>>) {
        let _alarm = HaltOnPanic(&self.is_halted);
        let mut worker = Worker {
            pool: self,
            scope,
            number: self.started.fetch_add(1, Relaxed),
            timer: Timer::new(true, self.has_overtime),
            throttle: Throttle::default(),
            steps_recorded: 0,
            last_split: 0,
            has_searched: false,
        };
        let (mut walk, mut job) = (
            Walk::in_order(self.problem, self.is_first_order),
            (self.new_job)(),
        );
        // A new walk has the whole tree to do, but a worker takes its work from the agenda.
        walk.abandon();
        let end = work(&mut walk, &mut job, &mut worker);
        let (rest, solutions) = (Task::rest_of(&walk), job.finish());

        let mut shared = lock(&self.shared);
        // What was found must reach the caller, even if the budget ended at the same moment.
        if end != Ok(None) && (shared.end == Ok(None) || end.is_ok()) {
            shared.end = end;
            self.is_halted.store(true, Relaxed);
        }
        shared.has_searched |= worker.has_searched;
        shared.doing.remove(&worker.number);
        shared.plan.agenda.unfinished.extend(rest);
        (shared.plan.agenda).record(walk.steps() - worker.steps_recorded, solutions.into());
        self.idle.fetch_add(1, Relaxed);
    }
}

struct Worker<'a, 'scope, 'task, P, F> {
    pool: &'scope Pool<'a, P, F>,
    scope: Option<&'task rayon::Scope<'scope>>,
    number: usize,
    timer: Timer,
    throttle: Throttle,
    /// The walk's count of steps when it last added to the totals, and when it last tried a split.
    steps_recorded: u64,
    last_split: u64,
    has_searched: bool,
}

impl<P, J, F> Host<&P> for Worker<'_, '_, '_, P, F>
where
    P: Tree + Sync,
    J: for<'p> SharedJob<&'p P>,
    F: Fn() -> J + Sync,
{
    fn next_task(&mut self) -> Result<Option<Task>, Stop> {
        let mut shared = lock(&self.pool.shared);
        let task = shared.plan.take();
        if let Some(task) = task.as_ref().filter(|_| self.pool.is_watched) {
            shared.doing.insert(self.number, task.clone());
        }
        Ok(task)
    }

    fn fuel(&mut self, is_replaying: bool) -> Result<u64, Stop> {
        if self.pool.is_halted.load(Relaxed) {
            // The worker that halted first has given the real reason.
            return Err(Stop::Cancelled);
        }
        let fuel = self.timer.fuel(self.pool.budget, is_replaying)?;
        let Some(steps) = self.pool.steps.as_ref().filter(|_| !is_replaying) else {
            return Ok(fuel);
        };
        let take = |left: u64| (left > 0).then(|| left.saturating_sub(fuel));
        let before = steps.fetch_update(Relaxed, Relaxed, take);
        before.map(|left| left.min(fuel)).or(Err(Stop::Steps))
    }

    fn pay(&mut self, fuel: u64, burst: Burst) {
        if let Some(steps) = self.pool.steps.as_ref().filter(|_| burst.cost < fuel) {
            steps.fetch_add(fuel - burst.cost, Relaxed);
        }
        self.throttle.add(fuel, burst);
        self.has_searched = true;
    }

    fn between_bursts(&mut self, walk: &mut Walk<&P>) {
        // A split reads the whole stack, so a walk splits only after steps in proportion to its depth.
        // Under a limit on steps it must have taken at least one. Otherwise workers that meet only
        // refused moves would divide the fuel until none could refuse enough to be charged a step.
        let price = (walk.depth() as u64 / 2).max(self.pool.steps.is_some().into());
        let has_earned = walk.steps() >= self.last_split + price;
        if self.pool.idle.load(Relaxed) > 0 && has_earned {
            self.last_split = walk.steps();
            self.start_another(walk);
        }
        if self.pool.is_watched && self.throttle.is_due(walk.depth(), false) {
            self.report(walk);
        }
    }
}

impl<P, J, F> Worker<'_, '_, '_, P, F>
where
    P: Tree + Sync,
    J: for<'p> SharedJob<&'p P>,
    F: Fn() -> J + Sync,
{
    /// Starts a worker on an idle thread, if a task is waiting or `walk` can spare some of its own.
    fn start_another(&self, walk: &mut Walk<&P>) {
        let (pool, claim) = (self.pool, |idle: usize| idle.checked_sub(1));
        let Some(scope) = self.scope else { return };
        if pool.idle.fetch_update(Relaxed, Relaxed, claim).is_err() {
            return;
        }
        if lock(&pool.shared).plan.agenda.is_empty() {
            let before = walk.share_left();
            let Some(position) = walk.split() else {
                pool.idle.fetch_add(1, Relaxed);
                return;
            };
            let share = before - walk.share_left();
            (self.update(walk).plan.agenda.unfinished).push(Task { position, share });
        }
        scope.spawn(move |scope| pool.run_worker(Some(scope)));
    }
}

impl<'a, 'scope, P: Tree, F> Worker<'a, 'scope, '_, P, F> {
    /// Tells the others what this worker has left, and returns the lock that this took.
    fn update(&self, walk: &Walk<&P>) -> std::sync::MutexGuard<'scope, Shared<'a>> {
        let task = self.pool.is_watched.then(|| Task::rest_of(walk)).flatten();
        let mut shared = lock(&self.pool.shared);
        shared.doing.remove(&self.number);
        shared.doing.extend(task.map(|task| (self.number, task)));
        shared
    }

    fn report(&mut self, walk: &Walk<&P>) {
        let mut shared = self.update(walk);
        let agenda = &mut shared.plan.agenda;
        agenda.record(walk.steps() - self.steps_recorded, 0);
        self.steps_recorded = walk.steps();
        let (steps, progress) = (agenda.stats.steps, agenda.watch());
        if let Ok(mut census) = self.pool.census.try_lock() {
            let remainder = shared.plan.remainder(shared.doing.values().cloned());
            drop(shared);
            let mut scout = Scout::new(self.pool.problem, self.pool.budget, Some(steps));
            progress.report(remainder.done_by(&mut census, &mut scout));
        }
    }
}

/// Stops the other workers if this one panics.
struct HaltOnPanic<'a>(&'a AtomicBool);

impl Drop for HaltOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}
