//! Branch and bound on the linear relaxation.
//!
//! It settles some models at once and is useless for others, so its share follows how much it has
//! raised the bound.

use super::{Board, Fading, Guide, Step, Way};
use crate::constraints::BuiltModel;
use crate::constraints::relaxation::{Finding, Relaxation};

const LEAST_SHARE: f32 = 0.015;
/// Its share while the root is not solved, which may yet prove that there is no solution. It lasts twice
/// as long while none is known.
const ROOT_SHARE: f32 = 0.2;
const ROOT_HALF_LIFE: u64 = 1 << 21;
/// A search from hints starts near its optimum, so the proof is most of what is left.
const HINTED_SHARE: f32 = 2.0;
const HINTED_HALF_LIFE: u64 = 1 << 23;

/// Once the root's bound has closed some part of the gap between the bound from propagation and the
/// best cost, it gets a trial: the part, the share, and the work after which that halves. The best cost
/// may still be poor, so any gain earns a short one.
const TRIALS: [(f64, f32, u64); 4] = [
    (0.0, 1.5, 1 << 20),
    (0.15, 0.5, 1 << 22),
    (0.4, 1.5, 1 << 22),
    (0.65, 0.6, 1 << 24),
];

/// With this part closed, it has most of the work for as long as it makes progress.
const NEARLY_CLOSED: f64 = 0.9;
const LEADING_SHARE: f32 = 4.0;
const LEADING_GRACE: u64 = 1 << 25;

pub(super) struct Relaxing {
    relaxation: Relaxation,
    /// With the model as the guide, the first solution must be the one that its phases lead to.
    guide: Guide,
    is_retired: bool,
    has_hints: bool,
    fading: Fading,
    /// The best bound that it has proved itself.
    bound: i64,
}

impl Relaxing {
    pub(super) fn new(model: &BuiltModel, board: &Board, guide: Guide, seed: u64) -> Self {
        Self {
            relaxation: Relaxation::new(model, board.cost, board.premises.clone(), seed),
            guide,
            // Without a sum or a cost, there is nothing to add up.
            is_retired: board.cost.is_none() && !model.0.records.has_sums(),
            has_hints: board.cost.is_some() && !model.0.hints.is_empty(),
            fading: Fading {
                work_at_success: 0,
                grace: LEADING_GRACE,
            },
            bound: i64::MIN,
        }
    }
}

impl Way for Relaxing {
    fn step(&mut self, board: &Board) -> Step {
        if self.is_retired {
            return Step::Taken;
        }
        let has_cost = board.cost.is_some();
        let to_beat = board.to_beat.filter(|_| has_cost);
        match self.relaxation.step(to_beat, board.bound, &board.best) {
            Finding::Exhausted => Step::Exhausted,
            Finding::Bound(bound) if has_cost => {
                (self.bound, self.fading.work_at_success) = (bound, self.work());
                Step::Bound(bound)
            }
            Finding::Solution(values) if has_cost => {
                self.fading.work_at_success = self.work();
                Step::Solved(values)
            }
            // It does not list solutions, and there is now nothing to refute.
            Finding::Solution(values) => {
                self.is_retired = true;
                match self.guide {
                    Guide::Model => Step::Taken,
                    Guide::Conflicts => Step::Solved(values),
                }
            }
            Finding::Useless => {
                self.is_retired = true;
                Step::Taken
            }
            Finding::Nothing | Finding::Bound(_) => Step::Taken,
        }
    }

    fn work(&self) -> u64 {
        self.relaxation.work
    }

    fn share(&self, board: &Board) -> f32 {
        if self.is_retired || board.only_walks {
            return 0.0;
        }
        let Relaxation {
            work,
            first_bound,
            root_bound,
            ..
        } = self.relaxation;
        let halved = |share: f32, half_life: u64| share / (1 << (work / half_life).min(16)) as f32;
        let gained = root_bound.abs_diff(first_bound) as f64;
        // Without a solution, the gap is taken to be half closed.
        let gap = (board.to_beat).map_or(2.0 * gained, |best| best.abs_diff(first_bound) as f64);
        let mut share = LEAST_SHARE;
        for (part, trial, half_life) in TRIALS {
            if gained > part * gap || work == 0 {
                share = share.max(halved(trial, half_life));
            }
        }
        if self.has_hints && (gained > 0.0 || !self.relaxation.has_solved_root()) {
            share = share.max(halved(HINTED_SHARE, HINTED_HALF_LIFE));
        }
        if gained > NEARLY_CLOSED * gap {
            share = share.max(LEADING_SHARE * self.fading.factor(work, 4));
        }
        if !self.relaxation.has_solved_root() {
            share
                .max(halved(
                    ROOT_SHARE,
                    ROOT_HALF_LIFE << u32::from(board.best.is_empty()),
                ))
                .max(2.0 * LEAST_SHARE)
        } else if board.bound > self.bound.max(root_bound) {
            // Another way has proved more.
            share.min(ROOT_SHARE)
        } else {
            share
        }
    }
}
