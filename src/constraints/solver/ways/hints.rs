//! A first try that keeps as many of the model's hints and wishes as it can.

use alloc::vec::Vec;

use super::dive::Dive;
use super::{Board, Guide, Seeds, Step, Way};
use crate::constraints::BuiltModel;
use crate::constraints::engine::{Fact, Test};

/// After this many failures, the other ways take over.
const PATIENCE: u64 = 100;

/// It goes before every other way, so that a whole hint that is valid is the first solution.
pub(in crate::constraints::solver) struct Hints {
    dive: Dive,
    /// What is left to try, last first.
    kept: Vec<Fact>,
    is_over: bool,
}

impl Hints {
    /// There is nothing to try if the model has no hint and no wish, or a solution is known.
    pub(in crate::constraints::solver) fn new(
        model: &BuiltModel,
        board: &Board,
        seeds: Seeds,
    ) -> Option<Self> {
        let hints = (model.0.hints.iter()).map(|&(var, value)| Fact::new(var, Test::Equal, value));
        let wishes = model.0.wishes.iter().map(|wish| wish.holds());
        let kept = Vec::from_iter(hints.chain(wishes).rev());
        (!kept.is_empty() && board.best.is_empty()).then(|| Self {
            dive: Dive::new(model, board, Guide::Model, seeds),
            kept,
            is_over: false,
        })
    }
}

impl Way for Hints {
    fn step(&mut self, board: &Board) -> Step {
        if self.is_over {
            return Step::Taken;
        }
        let step = self.dive.step(board.beaten_by(1), &mut self.kept, &[]);
        self.is_over = step != Step::Taken || self.dive.failures >= PATIENCE;
        // The end of what the hints leave proves nothing.
        if step == Step::Exhausted {
            Step::Taken
        } else {
            step
        }
    }

    fn work(&self) -> u64 {
        self.dive.work()
    }

    fn share(&self, _: &Board) -> f32 {
        1.0
    }
}
