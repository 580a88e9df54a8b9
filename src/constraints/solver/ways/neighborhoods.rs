//! Large-neighborhood search (Shaw 1998): keep most of the best solution, and search the rest.
//!
//! It finds good solutions soon, and proves nothing.

use alloc::vec::Vec;

use super::dive::Dive;
use super::shapes::Shapes;
use super::{Board, Fading, Guide, Seeds, Step, Way};
use crate::Random;
use crate::constraints::BuiltModel;
use crate::constraints::engine::Fact;

/// The failures after which a neighborhood is given up.
const PATIENCE: u64 = 50;

pub(super) struct Neighborhoods {
    model: BuiltModel,
    dive: Dive,
    shapes: Shapes,
    random: Random,
    /// What is left to keep of the present neighborhood, last first.
    kept: Vec<Fact>,
    /// The cost to beat when that was drawn.
    drawn_for: Option<i64>,
    /// By how much a solution must improve. It doubles on success, so that a wide objective is not
    /// climbed one by one.
    stride: i64,
    fading: Fading,
    work: u64,
}

impl Neighborhoods {
    pub(super) fn new(model: &BuiltModel, board: &Board, seeds: Seeds) -> Self {
        Self {
            model: model.clone(),
            dive: Dive::new(model, board, Guide::Conflicts, seeds),
            shapes: Shapes::new(),
            random: Random::new(!seeds.own),
            kept: Vec::new(),
            drawn_for: None,
            stride: 1,
            fading: Fading::new(model),
            work: 0,
        }
    }

    fn draw(&mut self, board: &Board) {
        let plan = &self.model.0.plan;
        self.dive.restart();
        self.kept = self.shapes.draw(plan, &board.best, &mut self.random);
        self.drawn_for = board.to_beat;
        self.work += 10 * (plan.subjects.len() + plan.task_pairs.len()) as u64;
    }

    /// Leaves a neighborhood that had no better solution, or none that came soon.
    fn give_up(&mut self, board: &Board, is_exhausted: bool) {
        match self.stride {
            1 => self.shapes.adapt(is_exhausted),
            stride => self.stride = (stride / 4).max(1),
        }
        self.draw(board);
    }
}

impl Way for Neighborhoods {
    fn step(&mut self, board: &Board) -> Step {
        if board.best.is_empty() {
            return Step::Taken;
        } else if self.drawn_for != board.to_beat {
            self.draw(board);
        } else if self.dive.failures >= PATIENCE {
            self.give_up(board, false);
        }
        match self
            .dive
            .step(board.beaten_by(self.stride), &mut self.kept, &board.best)
        {
            Step::Exhausted => self.give_up(board, true),
            Step::Taken => {}
            solved => {
                self.stride = self.stride.saturating_mul(2);
                self.fading.work_at_success = self.work();
                return solved;
            }
        }
        Step::Taken
    }

    fn work(&self) -> u64 {
        self.work + self.dive.work()
    }

    fn share(&self, board: &Board) -> f32 {
        match board.best.is_empty() {
            true => 0.0,
            false => self.fading.factor(self.work(), 3),
        }
    }

    fn restarts(&self) -> u64 {
        self.dive.restarts
    }
}
