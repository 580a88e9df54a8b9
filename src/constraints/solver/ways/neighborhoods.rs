//! Large-neighborhood search (Shaw 1998): keep most of the best solution, and search the rest.
//!
//! It finds good solutions soon, and proves nothing. Where it is stuck, it steps aside to a solution that
//! is no better, and improves that (Lourenço, Martin and Stützle 2003).

use alloc::{sync::Arc, vec::Vec};

use super::dive::Dive;
use super::shapes::Shapes;
use super::{Board, Fading, Guide, Seeds, Step, Way};
use crate::Random;
use crate::constraints::engine::{Fact, Test};
use crate::constraints::{BuiltModel, Var};

/// The failures after which a neighborhood is given up.
const PATIENCE: u64 = 50;
/// After this many neighborhoods in a row with nothing better, it steps aside.
const STUCK: u32 = 30;

pub(super) struct Neighborhoods {
    model: BuiltModel,
    dive: Dive,
    shapes: Shapes,
    random: Random,
    /// The solution that it draws neighborhoods of: the best, or one that it has stepped aside to.
    center: Arc<[i64]>,
    /// How many neighborhoods in a row have had nothing better than that.
    misses: u32,
    /// By how much the best cost last fell. A step aside may cost so much more than the best.
    last_gain: i64,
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
            center: Arc::default(),
            misses: 0,
            last_gain: 0,
            kept: Vec::new(),
            drawn_for: None,
            stride: 1,
            fading: Fading::new(model),
            work: 0,
        }
    }

    fn is_stuck(&self) -> bool {
        self.misses >= STUCK
    }

    fn draw(&mut self) {
        let plan = &self.model.0.plan;
        self.dive.restart();
        self.kept = self.shapes.draw(plan, &self.center, &mut self.random);
        // To step aside, it denies the fact that is tried first.
        if self.is_stuck()
            && let Some(fact) = self.kept.last_mut()
        {
            *fact = !*fact;
        }
        self.work += 10 * (plan.subjects.len() + plan.task_pairs.len()) as u64;
    }

    /// Leaves a neighborhood that had no better solution, or none that came soon.
    fn give_up(&mut self, is_exhausted: bool) {
        match self.stride {
            // The next try to step aside comes after one more plain neighborhood.
            1 if self.is_stuck() => self.misses = STUCK - 2,
            1 => self.shapes.adapt(is_exhausted),
            stride => self.stride = (stride / 4).max(1),
        }
        self.misses += 1;
        self.draw();
    }

    fn goal(&self, cost: Var, to_beat: i64) -> Fact {
        let most = match self.is_stuck() {
            true => to_beat.saturating_add(self.last_gain),
            false => self.center[cost.index()].saturating_sub(self.stride),
        };
        Fact::new(cost, Test::AtMost, most)
    }
}

impl Way for Neighborhoods {
    fn step(&mut self, board: &Board) -> Step {
        let (Some(cost), Some(to_beat), false) = (board.cost, board.to_beat, board.best.is_empty())
        else {
            return Step::Taken;
        };
        if self.drawn_for != board.to_beat {
            let old = self.drawn_for.replace(to_beat).unwrap_or(to_beat);
            (self.center, self.misses) = (board.best.clone(), 0);
            self.last_gain = old.saturating_sub(to_beat);
            self.draw();
        } else if self.dive.failures >= PATIENCE {
            self.give_up(false);
        }
        let goal = self.goal(cost, to_beat);
        match self.dive.step(Some(goal), &mut self.kept, &self.center) {
            Step::Exhausted => self.give_up(true),
            Step::Solved(values) if values[cost.index()] < to_beat => {
                self.stride = self.stride.saturating_mul(2);
                self.fading.work_at_success = self.work();
                return Step::Solved(values);
            }
            Step::Solved(values) => {
                (self.center, self.misses) = (values.into(), 0);
                self.draw();
            }
            Step::Taken | Step::Bound(_) => {}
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
