//! Branch and bound on the linear relaxation.
//!
//! It settles some models at once and is useless for others, so its share follows how much it has
//! raised the bound.

use super::{Board, Guide, Step, Way};
use crate::constraints::BuiltModel;
use crate::constraints::relaxation::{Finding, Relaxation};

/// Its share while the root is not solved, and its share once the bound has risen by a promising part of
/// the gap. Both halve each time that it has done `TRIAL` more work.
const FIRST_SHARE: f32 = 0.2;
const TRIAL_SHARE: f32 = 1.5;
const PROMISING: f64 = 0.4;
const TRIAL: u64 = 1 << 23;
const LEAST_SHARE: f32 = 0.015;
/// A search from hints starts near its optimum, so the proof is most of what is left.
const FIRST_SHARE_WITH_HINTS: f32 = 2.0;

/// Its share once the root's bound has closed at least some part of the gap between the bound from
/// propagation and the best cost.
const SHARES: [(f64, f32); 4] = [(0.95, 4.0), (0.85, 0.6), (0.5, 0.1), (0.1, 0.03)];

pub(super) struct Relaxing {
    relaxation: Relaxation,
    /// With the model as the guide, the first solution must be the one that its phases lead to.
    guide: Guide,
    is_retired: bool,
    has_hints: bool,
    /// The best bound that it has proved itself.
    bound: i64,
}

impl Relaxing {
    pub(super) fn new(model: &BuiltModel, board: &Board, guide: Guide, seed: u64) -> Self {
        Self {
            relaxation: Relaxation::new(model, board.cost, board.premises.clone(), seed),
            guide,
            // Without a sum or a cost, there is nothing to add up.
            is_retired: board.cost.is_none() && !model.0.facts.has_sums(),
            has_hints: board.cost.is_some() && !model.0.hints.is_empty(),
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
                self.bound = bound;
                Step::Bound(bound)
            }
            Finding::Solution(values) if has_cost => Step::Solved(values),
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
        let gained = self.relaxation.root_estimate().abs_diff(first_bound) as f64;
        let closed = board
            .to_beat
            .map(|best| gained / best.abs_diff(first_bound).max(1) as f64);
        let earned = SHARES
            .iter()
            .find(|share| closed >= Some(share.0))
            .map_or(LEAST_SHARE, |share| share.1);
        // The best cost may still be poor, so a bound that has risen gets a trial.
        let is_promising = gained > 0.0 && closed.is_none_or(|closed| closed >= PROMISING);
        let trial = match root_bound {
            _ if is_promising => TRIAL_SHARE,
            None if self.has_hints => FIRST_SHARE_WITH_HINTS,
            None => FIRST_SHARE,
            Some(_) => 0.0,
        };
        let share = earned.max(trial / (1 << (work / TRIAL).min(8)) as f32);
        let is_outdone = root_bound.is_some() && board.bound > self.bound;
        if is_outdone {
            share.min(FIRST_SHARE)
        } else {
            share
        }
    }
}
