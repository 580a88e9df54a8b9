//! The ways of searching that take turns in a run of the solver, one a file.

mod backtracking;
mod dive;
mod hints;
mod learning;
mod neighborhoods;
mod relaxing;
mod shapes;

use alloc::{boxed::Box, vec::Vec};

use super::board::Board;
use crate::constraints::BuiltModel;
use backtracking::Backtracking;
pub(super) use hints::Hints;
pub(super) use learning::Learning;
use neighborhoods::Neighborhoods;
use relaxing::Relaxing;

/// What a step came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Taken,
    /// The value of every variable, the helpers included, in a solution that beats the best.
    Solved(Vec<i64>),
    /// No solution that beats the best costs less than this.
    Bound(i64),
    /// No solution is left that beats the best.
    Exhausted,
}

/// One way of answering the question on the board.
///
/// The cost and the premises stay the same for as long as it lives. All that it does follows from its
/// seed and from the boards that it is shown, so a run repeats.
pub(super) trait Way: Send {
    /// Does a little work: about one step of propagation at most. A step that counts no work ends its
    /// turn.
    fn step(&mut self, board: &Board) -> Step;

    /// All the work that it has done, in about the time that it takes to read a variable.
    fn work(&self) -> u64;

    /// How much of the work it should get now, where 1 is an ordinary share. With 0 it waits.
    fn share(&self, board: &Board) -> f32;

    /// How often it has begun again from the root.
    fn restarts(&self) -> u64 {
        0
    }

    /// Itself, if it is the way that learns.
    fn as_learning(&mut self) -> Option<&mut Learning> {
        None
    }
}

/// Who chooses the decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guide {
    /// The model's phases.
    Model,
    /// The conflicts so far.
    Conflicts,
}

/// A way that is still to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// With one guide, or with both in turn.
    Learning(Option<Guide>),
    Backtracking(Guide),
    Neighborhoods,
    Relaxing(Guide),
}

/// What sets one thread's ways apart from another's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seeds {
    /// For the way's own choices.
    pub(super) own: u64,
    /// For the values that the model asks to be random. All threads have the same.
    pub(super) values: u64,
    /// The number of the thread, from 0.
    pub(super) thread: u64,
}

impl Kind {
    /// What a unit of its work counts for in a round. Plain search does one in about half the time, and
    /// its thread would else wait for the others.
    pub(super) fn price(self) -> u64 {
        match self {
            Self::Backtracking(_) | Self::Neighborhoods => 1,
            Self::Learning(_) | Self::Relaxing(_) => 2,
        }
    }

    pub(super) fn start(self, model: &BuiltModel, board: &Board, seeds: Seeds) -> Box<dyn Way> {
        match self {
            Self::Learning(guide) => Box::new(Learning::new(model, guide, seeds)),
            Self::Backtracking(guide) => Box::new(Backtracking::new(model, board, guide, seeds)),
            Self::Neighborhoods => Box::new(Neighborhoods::new(model, board, seeds)),
            Self::Relaxing(guide) => Box::new(Relaxing::new(model, board, guide, seeds.own)),
        }
    }
}

/// Lowers the share of a way that has long been fruitless.
#[derive(Clone, Copy, Debug)]
struct Fading {
    /// Its work when it last found a solution.
    work_at_success: u64,
    /// The work that any way is allowed before its share first halves.
    grace: u64,
}

impl Fading {
    fn new(model: &BuiltModel) -> Self {
        Self {
            work_at_success: 0,
            grace: (1 << 20) + 200 * model.0.network.size(),
        }
    }

    /// 1, halved for each time that it has worked in vain for as long as its last success took, but
    /// at most `most_halvings` times.
    fn factor(self, work: u64, most_halvings: u64) -> f32 {
        let halvings = (work - self.work_at_success) / (self.work_at_success + self.grace);
        1.0 / (1 << halvings.min(most_halvings)) as f32
    }
}
