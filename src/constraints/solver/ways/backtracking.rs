//! A search of the whole tree that learns no clauses.
//!
//! Its steps are several times cheaper than those of learning, which pays where clauses are long and
//! seldom apply again. It keeps nothing but a path, so it is also the way that can list any number of
//! solutions, and that is sure to end in bounded memory.

use alloc::vec::Vec;

use super::dive::Dive;
use super::{Board, Fading, Guide, Seeds, Step, Way};
use crate::Random;
use crate::constraints::BuiltModel;

/// The failures of the first attempt. Each next one may have a third more (Walsh 1999), so the one
/// that ends in a proof has a fixed share of all the work.
const FIRST_PATIENCE: u64 = 100;
/// An attempt may take this many times its failures, if that looks enough to finish.
const OVERTIME: f64 = 16.0;

/// It gets a full share while its pace suggests that it would end within this many times its work.
const HORIZON: f64 = 32.0;

/// Guided by the model, it walks the model's own tree once. Guided by conflicts, it restarts.
pub(super) struct Backtracking {
    dive: Dive,
    guide: Guide,
    /// The failures after which this attempt ends.
    patience: u64,
    random: Random,
    /// The values to try first until there is a solution, if any.
    first_values: Vec<i64>,
    fading: Fading,
    /// Its work when its pace was last judged, the share of its tree that it had searched then, and
    /// whether its end looked near.
    judged_at: u64,
    searched: f64,
    is_promising: bool,
    /// Whether another walk lists the solutions, once only one may.
    yields: bool,
}

impl Backtracking {
    pub(super) fn new(model: &BuiltModel, board: &Board, guide: Guide, seeds: Seeds) -> Self {
        Self {
            dive: Dive::new(model, board, guide, seeds),
            guide,
            patience: match guide {
                Guide::Model => u64::MAX,
                Guide::Conflicts => FIRST_PATIENCE,
            },
            random: Random::new(!seeds.own),
            first_values: Vec::new(),
            fading: Fading::new(model),
            judged_at: 1 << 16,
            searched: 0.0,
            is_promising: false,
            yields: guide == Guide::Conflicts && model.0.plan.has_phases,
        }
    }

    /// Whether the share of its tree that this attempt has searched suggests that it would end within
    /// `attempts` times its patience (Anderson et al. 2019).
    fn would_end_within(&self, attempts: f64) -> bool {
        self.dive.failures as f64 <= self.dive.searched * attempts * self.patience as f64
    }

    /// Looks at how much of its tree it has searched while its work doubled.
    fn judge_pace(&mut self) {
        let gained =
            self.dive.searched - core::mem::replace(&mut self.searched, self.dive.searched);
        self.is_promising = gained > 0.0 && gained * HORIZON >= 1.0 - self.searched;
        self.judged_at = self.work();
    }

    fn restart(&mut self) {
        self.dive.restart();
        self.patience = self.patience.saturating_add(self.patience / 3);
        // Least values first can be wrong from the start, so every third attempt tries random ones.
        self.first_values.clear();
        if self.dive.restarts.is_multiple_of(3) {
            let (engine, random) = (&self.dive.engine, &mut self.random);
            self.first_values.extend(engine.vars().map(|var| {
                let (min, max) = engine.domains.bounds(var);
                min + (random.bits() % (max.abs_diff(min) + 1)) as i64
            }));
        }
    }
}

impl Way for Backtracking {
    fn step(&mut self, board: &Board) -> Step {
        if self.dive.failures >= self.patience && !self.would_end_within(OVERTIME) {
            self.restart();
        }
        if self.work() / 2 > self.judged_at {
            self.judge_pace();
        }
        let values = match self.guide {
            Guide::Model => &[],
            Guide::Conflicts if board.best.is_empty() => &self.first_values[..],
            Guide::Conflicts => &board.best,
        };
        let step = self.dive.step(board.beaten_by(1), &mut Vec::new(), values);
        if let Step::Solved(_) = step {
            self.fading.work_at_success = self.work();
            // An attempt that has begun to list solutions runs to its end, so that none comes twice.
            if board.cost.is_none() {
                self.patience = u64::MAX;
            }
        }
        step
    }

    fn work(&self) -> u64 {
        self.dive.work()
    }

    fn share(&self, board: &Board) -> f32 {
        match self.guide {
            _ if self.yields && board.only_walks => 0.0,
            Guide::Model if self.is_promising => 1.0,
            _ if board.best.is_empty() => 0.5 * self.fading.factor(self.work(), 1),
            _ => 0.15 * self.fading.factor(self.work(), 2),
        }
    }

    fn restarts(&self) -> u64 {
        self.dive.restarts
    }
}
