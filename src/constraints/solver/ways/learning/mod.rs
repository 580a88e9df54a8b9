//! A search that learns a clause from each conflict, and restarts often.
//!
//! Each attempt has a guide. The model's phases are one. The other is the facts that have been in the
//! most conflicts lately, mostly decided as they are in the best solution (Demirović, Chu and Stuckey
//! 2018). Both use the same clauses.

mod attempts;

use alloc::{vec, vec::Vec};

use super::dive::{first_weights, route};
use super::{Board, Fading, Guide, Seeds, Step, Way};
use crate::constraints::BuiltModel;
use crate::constraints::engine::{Fact, Standing};
use crate::constraints::learning::{Learner, Refutation};
use crate::constraints::search::Advice;
use attempts::{Attempts, Ending};

/// Its share is 1 if the length times the glue of its clauses is the square of this. Below that it rises
/// with the root of the product, and above it falls with the product itself.
const FAIR_CLAUSE: f32 = 50.0;
const LEAST_SHARE: f32 = 0.0625;
/// The most that it has while better solutions keep coming, and after that.
const BUSY_SHARE: f32 = 3.0;
const MOST_SHARE: f32 = 8.0;

/// The second thread takes so many of its first decisions the other way, and each further one another set.
const CONTRARY_DECISIONS: u32 = 4;

/// No variable has this value.
const NO_VALUE: i64 = i64::MIN;

pub(in crate::constraints::solver) struct Learning {
    model: BuiltModel,
    pub(in crate::constraints::solver) learner: Learner,
    attempts: Attempts,
    restarts: u64,
    has_failed: bool,
    /// Its success here is any way's better solution.
    lull: Fading,
    /// For each level, a place in the route before which every variable is fixed.
    cursors: Vec<usize>,
    weights: Vec<f32>,
    /// The hinted value of each variable, or nothing if there is no hint.
    hinted: Vec<i64>,
    value_seed: u64,
    /// A bit for each of a dive's first decisions that it takes the other way. Threads would else all search
    /// the same part of the tree.
    contrary: u64,
    at_solution: bool,
    /// How often the log has been full.
    overflows: u32,
    /// Clauses from other threads, to be added at the next restart.
    pub(in crate::constraints::solver) inbox: Vec<Vec<Fact>>,
    /// Whether its clauses rule out solutions of the model, and so cannot serve another question.
    pub(in crate::constraints::solver) is_narrowed: bool,
    /// The places of the premises that its proof needed, once it has one.
    pub(in crate::constraints::solver) core: Option<Vec<usize>>,
    work: u64,
}

impl Learning {
    pub(super) fn new(model: &BuiltModel, only_guide: Option<Guide>, seeds: Seeds) -> Self {
        let parts = &*model.0;
        let count = if parts.hints.is_empty() {
            0
        } else {
            parts.declared
        };
        let mut hinted = vec![NO_VALUE; count];
        (parts.hints.iter()).for_each(|&(var, value)| hinted[var.index()] = value);
        Self {
            model: model.clone(),
            learner: Learner::new(model.clone()),
            attempts: Attempts::new(model, only_guide, 0),
            restarts: 0,
            has_failed: false,
            lull: Fading::new(model),
            cursors: Vec::new(),
            weights: first_weights(parts, seeds.own),
            hinted,
            value_seed: seeds.values,
            contrary: (0..CONTRARY_DECISIONS).fold(0, |bits, shift| bits ^ seeds.thread << shift),
            at_solution: false,
            overflows: 0,
            inbox: Vec::new(),
            is_narrowed: false,
            core: None,
            work: 0,
        }
    }

    /// Gets ready for another question, and keeps its clauses.
    pub(in crate::constraints::solver) fn begin_anew(&mut self) {
        self.learner.dive_anew(false);
        self.cursors.clear();
        self.attempts = self.attempts.anew(&self.model, self.work());
        (self.at_solution, self.core) = (false, None);
    }

    fn restart(&mut self, ending: Ending, board: &Board) {
        self.attempts.next(ending, self.work(), board);
        (self.restarts, self.at_solution) = (self.restarts + 1, false);
        self.cursors.clear();
        self.learner.dive_anew(false);
    }

    /// The bound on the cost, if that is a premise.
    fn probe(&self, board: &Board) -> Option<Fact> {
        let margin = self.attempts.margin;
        (board.beaten_by(margin)).filter(|_| margin > 1 || !board.is_last)
    }

    fn judge(&mut self, board: &Board, result: Result<(), Refutation>) -> Step {
        let Err(Refutation(mut core)) = result else {
            return Step::Taken;
        };
        let needs_probe = core.contains(&board.premises.len());
        if let Some(probe) = self
            .probe(board)
            .filter(|_| needs_probe && self.attempts.margin > 1)
        {
            self.restart(Ending::Refuted(probe.value + 1), board);
            return Step::Bound(probe.value + 1);
        }
        core.retain(|&place| place < board.premises.len());
        self.core = Some(core);
        Step::Exhausted
    }

    /// Does one of the things that come before an attempt's first decision, if any is left.
    fn prepare(&mut self, board: &Board) -> Option<Step> {
        let (engine, probe) = (self.learner.engine(), self.probe(board));
        let (level, domains) = (engine.level(), &engine.domains);
        let has_premises = probe.is_some() || !board.premises.is_empty();
        if let Some(cost) = board.cost
            && level <= usize::from(has_premises && self.attempts.margin == 1)
            && domains.min(cost) > board.bound
        {
            return Some(Step::Bound(domains.min(cost)));
        }
        let goal = board
            .beaten_by(1)
            .filter(|goal| board.is_last && goal.truth(domains) != Some(true));
        if level > 0 {
            return None;
        } else if goal.is_some() {
            self.is_narrowed = true;
            self.learner.require(goal.into_iter());
        } else if let Some(clause) = self.inbox.pop() {
            self.work += 20 * clause.len() as u64;
            self.learner.require(clause.into_iter());
        } else if has_premises {
            self.learner
                .suppose(board.premises.iter().copied().chain(probe));
        } else {
            return None;
        }
        Some(Step::Taken)
    }

    /// The next decision, unless every variable is fixed.
    fn choose(&mut self, board: &Board) -> Option<Fact> {
        let guide = self.attempts.guide();
        let values = if board.best.is_empty() {
            &self.hinted[..]
        } else {
            &board.best
        };
        if guide == Guide::Conflicts
            && let Some(fact) = self.learner.most_active()
        {
            // Where better solutions have stopped coming, every other attempt leaves the best one behind.
            let is_free = self.attempts.is_odd()
                && !board.best.is_empty()
                && self.lull.factor(self.work(), 1) < 1.0;
            let value =
                (values.get(fact.var.index())).filter(|&&value| value != NO_VALUE && !is_free);
            let holds = value.is_none_or(|&value| fact.admits(value));
            let is_contrary = (self.contrary >> self.learner.decisions().min(63)) & 1 == 1;
            return Some(if holds == is_contrary { !fact } else { fact });
        }
        let (parts, engine) = (&*self.model.0, self.learner.engine());
        let (route, known) = (
            route(parts, guide),
            self.cursors.last().map_or(0, |&last| last),
        );
        let cursor = route.advance(&engine.domains, known);
        self.cursors.resize(engine.level() + 1, known);
        self.cursors[engine.level()] = cursor;
        let advice = Advice {
            weights: &self.weights,
            values: if guide == Guide::Model { &[] } else { values },
            tries_ends: !self.has_failed,
            seed: self.value_seed,
            ..Advice::none(&parts.network)
        };
        (!route.ends_at(cursor)).then(|| {
            self.work += route.effort(cursor, advice) + (cursor - known) as u64;
            parts.plan.choose(route, cursor, &engine.domains, advice)
        })
    }

    fn branch(&mut self, board: &Board) -> Step {
        let level = self.learner.engine().level();
        if level > 0 && (self.attempts.patience == 0 || self.learner.has_too_many_clauses()) {
            self.restart(Ending::GivenUp, board);
            return Step::Taken;
        } else if self.attempts.guide() == Guide::Conflicts && self.learner.quality.is_astray() {
            self.cursors.clear();
            self.learner.dive_anew(true);
            self.restarts += 1;
            return Step::Taken;
        }
        self.cursors.truncate(level + 1);
        if level <= 1
            && let Some(step) = self.prepare(board)
        {
            return step;
        }
        let Some(fact) = self.choose(board) else {
            self.at_solution = true;
            return Step::Solved(self.learner.engine().values());
        };
        self.learner.decide(fact);
        Step::Taken
    }
}

impl Way for Learning {
    fn step(&mut self, board: &Board) -> Step {
        self.work += 20;
        if self.attempts.to_beat != board.to_beat {
            self.lull.work_at_success = self.work();
            self.restart(
                if self.at_solution {
                    Ending::Solved
                } else {
                    Ending::Overtaken
                },
                board,
            );
        } else if self.learner.is_log_full() {
            self.overflows += 1;
            self.restart(Ending::GivenUp, board);
        }
        let result = match self.learner.engine().standing {
            Standing::Fixpoint if self.at_solution => {
                (self.at_solution, self.is_narrowed) = (false, true);
                self.learner.block()
            }
            Standing::Fixpoint => return self.branch(board),
            Standing::Failed => {
                self.attempts.patience = self.attempts.patience.saturating_sub(1);
                self.has_failed = true;
                self.learner.resolve()
            }
            Standing::Paused | Standing::Forgotten => self.learner.go_on(),
        };
        self.judge(board, result)
    }

    fn work(&self) -> u64 {
        self.work + self.learner.work()
    }

    fn share(&self, board: &Board) -> f32 {
        // Long clauses are slow to learn, and seldom apply again. Short ones lead to a proof, which is
        // what is left once solutions have stopped coming.
        let most = MOST_SHARE.min(BUSY_SHARE / self.lull.factor(self.work(), 2));
        let ratio = FAIR_CLAUSE / (1 + self.learner.quality.bulk as u64).isqrt() as f32;
        let worth = ratio.min(ratio * ratio).clamp(LEAST_SHARE, most);
        // A model whose every dive fills the log is better left to the ways that keep none.
        let room = 1.0 / (1u32 << (2 * self.overflows.min(5))) as f32;
        if board.only_walks { 0.0 } else { worth * room }
    }

    fn restarts(&self) -> u64 {
        self.restarts
    }

    fn as_learning(&mut self) -> Option<&mut Learning> {
        Some(self)
    }
}
