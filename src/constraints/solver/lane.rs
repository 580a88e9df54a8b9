//! One of the searches that the solver runs side by side.

use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::dive::{Dive, Step};
use super::neighborhood::Neighborhoods;
use crate::constraints::BuiltModel;
use crate::{Best, Budget, Optimization, Outcome, Random, Search, Stats};

/// The failures of the first attempt. Each next one may have a third more (Walsh 1999), so the one
/// that ends in a proof has a fixed share of all the work.
const FIRST_PATIENCE: u64 = 100;
/// An attempt may take this many times its failures if that looks enough to finish.
const OVERTIME: f64 = 16.0;
/// The failures after which a neighborhood is given up.
const NEIGHBORHOOD_FAILURES: u64 = 100;
/// Neighborhoods get this many steps, and as many as led to the best solution, before they slow.
const GRACE: u64 = 1 << 12;
/// Each further time that many pass, they slow to half, up to this often.
const MOST_DOUBLINGS: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// One search of the model's own tree.
    Ordered,
    /// Restarts, which keep the weights, and try the best solution's values first.
    Restarts,
    /// As `Restarts` until there is a solution, and then its neighborhoods. That proves nothing.
    Neighborhoods,
}

/// The values of the best solution, which the solver posts between rounds for all lanes to read.
/// It has no lock, as `alloc` has none; each value is two halves, as not every target has wider
/// atomics.
#[derive(Debug)]
pub(super) struct Board(Vec<[AtomicU32; 2]>);

impl Board {
    pub(super) fn new(variables: usize) -> Self {
        Self((0..variables).map(|_| Default::default()).collect())
    }

    pub(super) fn post(&self, values: &[i64]) {
        for ([high, low], &value) in self.0.iter().zip(values) {
            high.store((value >> 32) as u32, Relaxed);
            low.store(value as u32, Relaxed);
        }
    }

    fn read(&self) -> Vec<i64> {
        let join = |[high, low]: &[AtomicU32; 2]| {
            i64::from(high.load(Relaxed)) << 32 | i64::from(low.load(Relaxed))
        };
        self.0.iter().map(join).collect()
    }
}

/// Its solutions have the values of the helpers too.
pub(super) struct Lane {
    method: Method,
    dive: Dive,
    random: Random,
    /// The failures after which this attempt ends.
    patience: u64,
    /// The best solution that it knows, and its cost. Until there is one, any values to try first.
    best: Vec<i64>,
    best_cost: Option<i64>,
    board: Arc<Board>,
    neighborhoods: Neighborhoods,
    /// Whether the dive is confined to a neighborhood.
    confined: bool,
    /// By how much a neighborhood must improve. It doubles on success, so that a wide objective is
    /// not climbed one by one.
    stride: i64,
    /// Its steps when the best solution came, and what it must still pay for its next step.
    improved_at: u64,
    owed: u64,
    /// Whether time that it leaves goes to another lane.
    shares_thread: bool,
    stats: Stats,
}

impl Lane {
    pub(super) fn new(
        model: &BuiltModel,
        method: Method,
        seed: u64,
        board: Arc<Board>,
        shares_thread: bool,
    ) -> Self {
        let mut lane = Self {
            method,
            dive: Dive::new(model.clone(), method == Method::Ordered),
            random: Random::new(seed),
            patience: u64::MAX,
            best: Vec::new(),
            best_cost: None,
            board,
            neighborhoods: Neighborhoods::new(),
            confined: false,
            stride: 1,
            shares_thread,
            improved_at: 0,
            owed: 1,
            stats: Stats::default(),
        };
        if method != Method::Ordered {
            lane.patience = FIRST_PATIENCE;
            // A little noise breaks the ties, differently for each seed.
            for weight in &mut lane.dive.weights {
                *weight += 0.25 * lane.random.fraction() as f32;
            }
        }
        lane
    }

    fn restart(&mut self) {
        self.dive.restart();
        self.stats.restarts += 1;
        match self
            .best_cost
            .filter(|_| self.method == Method::Neighborhoods)
        {
            Some(cost) => {
                self.neighborhoods
                    .draw(&self.dive.model.0.plan, &self.best, &mut self.random);
                self.dive.to_beat = Some(cost.saturating_sub(self.stride - 1));
                (self.confined, self.patience) = (true, NEIGHBORHOOD_FAILURES);
            }
            None => {
                self.patience = self.patience.saturating_add(self.patience / 3);
                if self.best_cost.is_none() {
                    self.choose_first_values();
                }
            }
        }
    }

    /// Least values first can be wrong from the start, so every third attempt tries random ones.
    fn choose_first_values(&mut self) {
        self.best.clear();
        if self.stats.restarts.is_multiple_of(3) {
            let (engine, random) = (&self.dive.engine, &mut self.random);
            self.best.extend(engine.vars().map(|var| {
                let (min, max) = engine.domains.bounds(var);
                min + (random.bits() % (max.abs_diff(min) + 1)) as i64
            }));
        }
    }

    /// Whether the share of its tree that this attempt has searched suggests that it would end
    /// within its overtime (Anderson et al. 2019).
    fn looks_near_its_end(&self) -> bool {
        self.dive.failures as f64 <= self.dive.searched * OVERTIME * self.patience as f64
    }

    fn give_up_neighborhood(&mut self, exhausted: bool) {
        match self.stride {
            1 => self.neighborhoods.adapt(exhausted),
            stride => self.stride = (stride / 4).max(1),
        }
        self.restart();
    }

    fn step(&mut self) -> Step {
        if self.dive.failures >= self.patience {
            match self.confined {
                true => self.give_up_neighborhood(false),
                false if self.looks_near_its_end() => {}
                false => self.restart(),
            }
        }
        while self.dive.is_open()
            && let Some(kept) = self.neighborhoods.kept.pop()
        {
            let domains = &self.dive.engine.domains;
            if !domains.is_fixed(kept.var) && domains.contains(kept.var, kept.value) {
                return self.dive.assume(kept);
            }
        }
        match self.dive.step(if self.method == Method::Ordered {
            &[]
        } else {
            &self.best
        }) {
            Step::Exhausted if self.confined => {
                self.give_up_neighborhood(true);
                Step::Taken
            }
            step => step,
        }
    }

    /// What a step costs of the lane's turn. Neighborhoods that have long found nothing better pay
    /// more, which leaves more of the time to the proof.
    fn price(&self) -> u64 {
        let drought = (self.stats.steps - self.improved_at) / (self.improved_at + GRACE);
        match self.confined && self.shares_thread {
            true => 1 << drought.min(MOST_DOUBLINGS),
            false => 1,
        }
    }

    /// Searches on to a solution, whose values it returns.
    fn search(&mut self, budget: &mut Budget) -> Outcome<Vec<i64>> {
        let mut meter = budget.meter();
        while !self.dive.is_exhausted() {
            while self.owed > 0 {
                if let Err(stop) = meter.step() {
                    return Outcome::Stopped(stop);
                }
                self.owed -= 1;
            }
            self.owed = self.price();
            self.stats.steps += 1;
            if self.step() == Step::Solved {
                self.stats.solutions += 1;
                let engine = &self.dive.engine;
                return Outcome::Found(engine.vars().map(|var| engine.domains.min(var)).collect());
            }
        }
        Outcome::Exhausted
    }

    fn adopt(&mut self, values: Vec<i64>, cost: i64) {
        (self.best, self.best_cost, self.dive.to_beat) = (values, Some(cost), Some(cost));
        self.improved_at = self.stats.steps;
        if self.method == Method::Neighborhoods {
            self.restart();
        }
    }
}

impl Search for Lane {
    type Solution = Vec<i64>;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<Vec<i64>> {
        let outcome = self.search(budget);
        if outcome.is_found() {
            // The attempt that found a solution runs to its end, so that none comes twice.
            self.patience = u64::MAX;
        }
        outcome
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn best(&self) -> Option<Best<Vec<i64>>> {
        self.best_cost.map(|_| Best::Solution(self.best.clone()))
    }

    fn lists_each_once(&self) -> bool {
        true
    }
}

impl Optimization for Lane {
    type Cost = i64;

    fn improve(&mut self, budget: &mut Budget) -> Outcome<(Vec<i64>, i64)> {
        self.search(budget).map(|values| {
            let cost = (self.dive.model.0.levels.first()).map_or(0, |level| values[level.index()]);
            self.stride = self.stride.saturating_mul(1 + i64::from(self.confined));
            self.adopt(values.clone(), cost);
            (values, cost)
        })
    }

    fn best_cost(&self) -> Option<&i64> {
        self.best_cost.as_ref()
    }

    fn best_so_far(&self) -> Option<(Vec<i64>, i64)> {
        self.best_cost.map(|cost| (self.best.clone(), cost))
    }

    /// Takes over the board's solution, which has this cost.
    fn tighten(&mut self, &cost: &i64) {
        if self.best_cost.is_none_or(|own| cost < own) {
            self.adopt(self.board.read(), cost);
        }
    }
}
