//! Walking the top of a tree before it is searched, in a way that time can interrupt.

use super::Timer;
use crate::walk::{Halt, Position, Walk};
use crate::{Budget, Stop, Tree};

/// A walk from the root that learns something about a tree. It takes no steps from a budget.
pub(crate) trait Survey {
    /// Walks on with at most this much fuel, and says whether the survey is complete.
    fn advance<P: Tree>(&mut self, walk: &mut Walk<P>, fuel: u64) -> bool;
}

/// A survey that is not complete, and the place that it has got to.
#[derive(Debug)]
pub(crate) struct Surveying<S> {
    pub(super) survey: S,
    /// Where its walk goes on from, or `None` if that has no node left to enter.
    position: Option<Position>,
    /// Whether the last call ended before its walk had got back to that place.
    is_stalled: bool,
}

impl<S: Survey> Surveying<S> {
    pub(super) fn new(survey: S) -> Self {
        Self {
            survey,
            position: Some(Position::root()),
            is_stalled: false,
        }
    }

    /// Goes on to the end of the survey, or of the budget's time. `is_fresh` says that `walk` is not the one
    /// of the last call.
    pub(super) fn run<P: Tree>(
        &mut self,
        walk: &mut Walk<P>,
        is_fresh: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut timer = Timer::new(false, self.is_stalled && is_fresh);
        match self.position.clone() {
            Some(position) => walk.aim(position),
            None => walk.abandon(),
        }
        let (mut has_replayed, mut has_advanced) = (false, false);
        let stop = loop {
            match timer.fuel(budget, walk.is_replaying()) {
                Err(stop) => break stop,
                Ok(fuel) if walk.is_replaying() => {
                    has_replayed = true;
                    if walk.replay(fuel).halt == Halt::Broken {
                        break Stop::Incomplete;
                    }
                }
                Ok(fuel) if self.survey.advance(walk, fuel) => return Ok(()),
                Ok(_) => has_advanced = true,
            }
        };
        (self.position, self.is_stalled) = (walk.position(), has_replayed && !has_advanced);
        Err(stop)
    }
}
