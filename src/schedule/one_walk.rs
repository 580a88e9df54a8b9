//! A search on the calling thread. Its walk is kept between calls, so it goes on at no cost.

use super::census::{Census, Scout};
use super::job::{Host, Job, Throttle, work};
use super::plan::Plan;
use super::survey::{Survey, Surveying};
use super::{Driver, Task, Timer, Walks};
use crate::walk::{Burst, Walk};
use crate::{Budget, Outcome, Stop, Tree};

#[derive(Debug)]
pub(crate) struct OneWalk<P: Tree> {
    walk: Walk<P>,
    /// Whether the walk was last used to search, and not for a survey.
    is_searching: bool,
    throttle: Throttle,
}

impl<P: Tree> Walks for OneWalk<P> {
    type Tree = P;

    fn problem(&self) -> &P {
        self.walk.problem()
    }

    fn is_first_order(&self) -> bool {
        self.walk.is_first_order
    }

    fn set_first_order(&mut self, is_first_order: bool) {
        self.walk.set_first_order(is_first_order);
    }

    fn task(&self) -> Option<Task> {
        self.is_searching.then(|| Task::rest_of(&self.walk))?
    }

    fn drop_task(&mut self) {
        // Starting from a new root is quicker than taking back a long path, and safe after a panic.
        if core::mem::take(&mut self.is_searching) {
            self.walk.restart();
        }
    }

    fn survey(&mut self, survey: &mut Surveying<impl Survey>, budget: &Budget) -> Result<(), Stop> {
        self.is_searching = false;
        survey.run(&mut self.walk, false, budget)
    }
}

impl<P: Tree> Driver<OneWalk<P>> {
    pub(crate) fn on_one_walk(problem: P) -> Self {
        let mut driver = Self::new(OneWalk {
            walk: Walk::new(problem),
            is_searching: true,
            throttle: Throttle::default(),
        });
        // The only piece is the whole tree, which a new walk is about to begin.
        driver.plan.take();
        driver
    }

    /// After [`run`](Self::run) has returned `Found`, it stands at the node where the job broke.
    pub(crate) fn walk(&mut self) -> &mut Walk<P> {
        &mut self.walks.walk
    }

    pub(crate) fn shown(&self) -> &Walk<P> {
        &self.walks.walk
    }

    /// As [`Walk::run`], over all the work that is left.
    pub(crate) fn run(&mut self, budget: &mut Budget, mut job: impl Job<P>) -> Outcome<()> {
        let outcome = self.search(budget, |driver, budget| {
            let (walks, plan) = (&mut driver.walks, &mut driver.plan);
            if !core::mem::replace(&mut walks.is_searching, true) {
                walks.walk.abandon();
            }
            let mut caller = Caller {
                timer: Timer::new(plan.agenda.progress.is_some(), false),
                plan,
                census: &mut driver.census,
                throttle: &mut walks.throttle,
                budget,
            };
            work(&mut walks.walk, &mut job, &mut caller)
        });
        let OneWalk { walk, throttle, .. } = &mut self.walks;
        if matches!(outcome, Outcome::Stopped(_)) && throttle.is_due(walk.depth(), true) {
            self.report(budget, true);
        }
        outcome
    }
}

struct Caller<'a> {
    plan: &'a mut Plan,
    census: &'a mut Census,
    throttle: &'a mut Throttle,
    budget: &'a mut Budget,
    timer: Timer,
}

impl<P: Tree> Host<P> for Caller<'_> {
    fn next_task(&mut self) -> Result<Option<Task>, Stop> {
        // A piece that is not begun takes no room in a checkpoint.
        if self.budget.steps_left() == Some(0) && !self.plan.agenda.is_empty() {
            self.budget.check()?;
        }
        Ok(self.plan.take())
    }

    #[inline]
    fn fuel(&mut self, is_replaying: bool) -> Result<u64, Stop> {
        let fuel = self.timer.fuel(self.budget, is_replaying)?;
        match self.budget.steps_left() {
            Some(0) => Err(Stop::Steps),
            Some(steps) if !is_replaying => Ok(fuel.min(steps)),
            _ => Ok(fuel),
        }
    }

    #[inline]
    fn pay(&mut self, fuel: u64, burst: Burst) {
        self.budget.spend(burst.cost);
        self.plan.agenda.record(burst.steps, 0);
        self.throttle.add(fuel, burst);
    }

    fn between_bursts(&mut self, walk: &mut Walk<P>) {
        if let Some(progress) = &self.plan.agenda.progress
            && self.throttle.is_due(walk.depth(), false)
        {
            let steps = Some(self.plan.agenda.stats.steps);
            let mut scout = Scout::new(walk.problem(), self.budget, steps);
            let remainder = self.plan.remainder(Task::rest_of(walk));
            progress.report(remainder.done_by(self.census, &mut scout));
        }
    }
}
