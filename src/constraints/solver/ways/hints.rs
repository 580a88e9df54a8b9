//! A first try that keeps as many of the model's hints and wishes as it can.
//!
//! It supposes all the hints, or if there are none the wishes. Each refutation names some that cannot
//! all hold, and those are from then on only tried first. So a broken plan is mended where it is broken,
//! and stays as it was elsewhere. If any had to go, it improves on its solution in the same way for as
//! long as that is quick.

use alloc::vec::Vec;

use super::dive::route;
use super::{Board, Guide, Seeds, Step, Way};
use crate::constraints::BuiltModel;
use crate::constraints::engine::{Fact, Standing, Test};
use crate::constraints::learning::{Learner, Refutation};
use crate::constraints::search::Advice;

/// After this much work without a solution, and some for each part of the network, a conflict makes
/// it give way.
const PATIENCE: u64 = 1 << 19;
/// Each refutation takes a pass over the hints, so after this many none is supposed any more.
const MOST_REFUTATIONS: u32 = 64;

/// It goes before every other way, so that a whole hint that is valid is the first solution.
pub(in crate::constraints::solver) struct Hints {
    model: BuiltModel,
    learner: Learner,
    /// What is still to be required: the premises, and each new bound on the cost.
    pending: Vec<Fact>,
    to_beat: Option<i64>,
    supposed: Vec<Fact>,
    released: Vec<Fact>,
    /// How many at its end are wishes that give way to every hint.
    yielding: usize,
    /// The places in `released` and in the route before which all is decided.
    cursors: (usize, usize),
    refutations: u32,
    size: u64,
    value_seed: u64,
    work: u64,
    work_at_success: u64,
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
        let possible = |fact: &Fact| fact.truth(&model.0.root.domains) != Some(false);
        let (hints, wishes) = (hints.filter(possible), wishes.filter(possible));
        let (supposed, released) = match (Vec::from_iter(hints), Vec::from_iter(wishes)) {
            (hints, wishes) if hints.is_empty() => (wishes, hints),
            both => both,
        };
        (!supposed.is_empty() && board.best.is_empty()).then(|| Self {
            model: model.clone(),
            learner: Learner::new(model.clone()),
            pending: board.premises.clone(),
            to_beat: None,
            supposed,
            yielding: released.len(),
            released,
            cursors: (0, 0),
            refutations: 0,
            size: model.0.network.size(),
            value_seed: seeds.values,
            work: 0,
            work_at_success: 0,
            is_over: false,
        })
    }

    /// Supposes no more the facts at these places.
    fn release(&mut self, mut places: Vec<usize>) {
        self.refutations += 1;
        if self.refutations == MOST_REFUTATIONS {
            places = (0..self.supposed.len()).collect();
        }
        places.sort_unstable();
        places.dedup();
        let end = self.released.len() - self.yielding;
        (self.released).splice(end..end, places.iter().map(|&place| self.supposed[place]));
        let mut kept = (0..).map(|place| places.binary_search(&place).is_err());
        self.supposed.retain(|_| kept.next() == Some(true));
    }

    /// The next decision, unless every variable is fixed.
    fn choose(&mut self) -> Option<Fact> {
        let (parts, (first, known)) = (&*self.model.0, self.cursors);
        let domains = &self.learner.engine().domains;
        let decided = self.released[first..]
            .iter()
            .take_while(|fact| fact.truth(domains).is_some());
        self.cursors.0 += decided.count();
        self.work += (self.cursors.0 - first) as u64;
        if let Some(&fact) = self.released.get(self.cursors.0) {
            return Some(fact);
        }
        let route = route(parts, Guide::Model);
        let cursor = route.advance(domains, known);
        let advice = Advice {
            seed: self.value_seed,
            ..Advice::none(&parts.network)
        };
        self.cursors.1 = cursor;
        (!route.ends_at(cursor)).then(|| {
            self.work += route.effort(cursor, advice) + (cursor - known) as u64;
            parts.plan.choose(route, cursor, domains, advice)
        })
    }

    fn branch(&mut self, board: &Board) -> Step {
        if self.to_beat != board.to_beat {
            (self.to_beat, self.cursors) = (board.to_beat, (0, 0));
            self.pending.extend(board.beaten_by(1));
            self.learner.backjump(0);
        } else if let Some(fact) = self.pending.pop() {
            self.learner.require([fact].into_iter());
        } else if self.learner.engine().level() == 0 && !self.supposed.is_empty() {
            self.work += self.supposed.len() as u64;
            self.learner.suppose(self.supposed.iter().copied());
        } else if let Some(fact) = self.choose() {
            self.learner.decide(fact);
        } else {
            let values = self.learner.engine().values();
            self.is_over = board.cost.is_none() || self.refutations == 0;
            self.work_at_success = self.work();
            return Step::Solved(values);
        }
        Step::Taken
    }
}

impl Way for Hints {
    fn step(&mut self, board: &Board) -> Step {
        let is_weary = self.work() - self.work_at_success > PATIENCE + 16 * self.size;
        self.is_over |= is_weary && self.learner.engine().standing == Standing::Failed
            || self.learner.is_log_full();
        if self.is_over {
            return Step::Taken;
        }
        self.work += 20;
        let level = self.learner.engine().level();
        let result = match self.learner.engine().standing {
            Standing::Fixpoint => return self.branch(board),
            Standing::Failed => self.learner.resolve(),
            Standing::Paused | Standing::Forgotten => self.learner.go_on(),
        };
        if self.learner.engine().level() < level {
            self.cursors = (0, 0);
        }
        match result {
            Ok(()) => {}
            Err(Refutation(places)) if !places.is_empty() => self.release(places),
            // Which premises are to blame is for the way that learns to say.
            Err(_) if self.work_at_success == 0 => self.is_over = true,
            Err(_) => return Step::Exhausted,
        }
        Step::Taken
    }

    fn work(&self) -> u64 {
        self.work + self.learner.work()
    }

    fn share(&self, _: &Board) -> f32 {
        1.0
    }
}
