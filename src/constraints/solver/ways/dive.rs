//! Plain depth-first search, one node at a time, for the ways that learn no clauses.
//!
//! It branches where failures have been most (Boussemart et al. 2004), unless the model's phases guide
//! it.

use alloc::vec::Vec;

use super::{Board, Guide, Seeds, Step};
use crate::Random;
use crate::constraints::built::Parts;
use crate::constraints::engine::{Branch, Domains, Engine, Fact, Standing, Test};
use crate::constraints::search::{Advice, Route};
use crate::constraints::{BuiltModel, Var};

/// In a model too large to compare all variables at every node, each failure pays for comparing this
/// many.
const CREDIT_A_FAILURE: usize = 1 << 16;

/// What is left of a failure's weight after each later one.
const FADING: f32 = 0.99;

/// What to go back to on leaving a node.
struct Ancestor {
    cursor: usize,
    share: f32,
    /// The branch whose second child is still to come.
    pending: Option<Branch>,
}

/// How the search came to the present node.
#[derive(Clone, Copy)]
enum Entrance {
    /// With no decision.
    Plain,
    Decided(Var),
    /// By a fact that is given up if it fails.
    Tried,
}

/// It is not a `Walk`, because its order changes as it goes, and a restart keeps what it has learned.
pub(super) struct Dive {
    model: BuiltModel,
    pub(super) engine: Engine,
    guide: Guide,
    value_seed: u64,
    /// The place in the route of the first unfixed variable.
    cursor: usize,
    path: Vec<Ancestor>,
    entrance: Entrance,
    /// Whether the present node is a dead end or a solution.
    at_leaf: bool,
    /// The share of the root's assignments that lie below this node, going by the decisions alone.
    share: f32,
    /// The share that has been searched, and the failures met, since the last restart.
    pub(super) searched: f64,
    pub(super) failures: u64,
    pub(super) restarts: u64,
    weights: Vec<f32>,
    /// What the next failure adds to a weight. It grows, so that old failures fade.
    bump: f32,
    /// The variable of the last conflict, which goes first until it has a value (Lecoutre et al.
    /// 2009). That finds out soon which earlier decision was to blame.
    stubborn: Option<Var>,
    credit: usize,
    work: u64,
}

pub(super) fn route(parts: &Parts, guide: Guide) -> &Route {
    match guide {
        Guide::Model => &parts.plan.ordered,
        Guide::Conflicts => &parts.plan.free,
    }
}

/// The weights that variables begin with. A little noise breaks the ties, differently for each seed.
pub(super) fn first_weights(parts: &Parts, seed: u64) -> Vec<f32> {
    let mut random = Random::new(seed);
    let noisy = |degree: &f32| degree + 0.25 * random.fraction() as f32;
    parts.network.degrees.iter().map(noisy).collect()
}

/// About what share of the values of its variable a fact leaves.
fn share_of(fact: Fact, domains: &Domains) -> f32 {
    let one = 1.0 / domains.size(fact.var) as i64 as f32;
    match fact.test {
        Test::Equal => one,
        Test::Differs => 1.0 - one,
        Test::AtMost | Test::AtLeast => 0.5,
    }
}

impl Dive {
    pub(super) fn new(model: &BuiltModel, board: &Board, guide: Guide, seeds: Seeds) -> Self {
        let (parts, mut engine) = (&*model.0, model.0.root.clone());
        engine.narrow(&parts.network, &mut (), |domains| {
            (board.premises.iter()).try_for_each(|fact| fact.post(domains, true))
        });
        Self {
            model: model.clone(),
            engine,
            guide,
            value_seed: seeds.values,
            cursor: 0,
            path: Vec::new(),
            entrance: Entrance::Plain,
            at_leaf: false,
            share: 1.0,
            searched: 0.0,
            failures: 0,
            restarts: 0,
            weights: match guide {
                Guide::Model => parts.network.degrees.clone(),
                Guide::Conflicts => first_weights(parts, seeds.own),
            },
            bump: 1.0,
            stubborn: None,
            credit: 0,
            work: 0,
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.work + self.engine.work()
    }

    /// Goes on towards a solution in which `goal` holds. Each of `kept` is tried first, from the last,
    /// and is given up if it fails at once. `values` are those to try first after that, if any.
    #[inline]
    pub(super) fn step(
        &mut self,
        goal: Option<Fact>,
        kept: &mut Vec<Fact>,
        values: &[i64],
    ) -> Step {
        self.work += 20;
        if self.engine.standing == Standing::Paused {
            if self.path.is_empty() {
                self.engine.make_root();
            }
            self.engine.go_on(&self.model.0.network);
        } else if self.at_leaf {
            let Some(branch) = self.backtrack() else {
                return Step::Exhausted;
            };
            self.enter(Some(!branch), None, goal);
        } else if self.path.is_empty() {
            // The first node below the root posts only the goal, so that a restart can change it.
            self.enter(None, None, goal);
        } else if let Some(fact) = self.next_open(kept) {
            self.enter(Some(fact), None, goal);
            self.entrance = Entrance::Tried;
        } else {
            let branch = self.choose(values);
            self.enter(Some(branch), Some(branch), goal);
        }
        self.arrive()
    }

    /// Goes back to the root.
    pub(super) fn restart(&mut self) {
        while self.leave().is_some() {}
        (self.failures, self.searched, self.at_leaf, self.stubborn) = (0, 0.0, false, None);
        self.restarts += 1;
    }

    fn next_open(&self, kept: &mut Vec<Fact>) -> Option<Fact> {
        core::iter::from_fn(|| kept.pop()).find(|fact| fact.truth(&self.engine.domains).is_none())
    }

    #[inline]
    fn choose(&mut self, values: &[i64]) -> Branch {
        let parts = &*self.model.0;
        let route = route(parts, self.guide);
        let credit = self.credit.checked_sub(route.len() - self.cursor);
        self.credit = credit.unwrap_or(self.credit);
        let advice = Advice {
            weights: &self.weights,
            values,
            is_thorough: credit.is_some(),
            stubborn: self.stubborn,
            tries_ends: self.bump == 1.0,
            seed: self.value_seed,
            ..Advice::none(&parts.network)
        };
        self.work += route.effort(self.cursor, advice);
        (parts.plan).choose(route, self.cursor, &self.engine.domains, advice)
    }

    #[inline]
    fn enter(&mut self, fact: Option<Fact>, pending: Option<Branch>, goal: Option<Fact>) {
        let (cursor, share) = (self.cursor, self.share);
        self.path.push(Ancestor {
            cursor,
            share,
            pending,
        });
        self.share *= fact.map_or(1.0, |fact| share_of(fact, &self.engine.domains));
        self.entrance = fact.map_or(Entrance::Plain, |fact| Entrance::Decided(fact.var));
        self.engine.push_level();
        self.engine
            .narrow(&self.model.0.network, &mut (), |domains| {
                fact.map_or(Ok(()), |fact| fact.post(domains, true))?;
                goal.map_or(Ok(()), |goal| goal.post(domains, true))
            });
    }

    /// Takes stock of the present node, after a step of propagation.
    #[inline]
    fn arrive(&mut self) -> Step {
        match (self.engine.standing, self.entrance) {
            (Standing::Failed, Entrance::Tried) => _ = self.leave(),
            (Standing::Failed, entrance) => {
                self.blame(entrance);
                self.searched += f64::from(self.share);
                self.credit = self.credit.saturating_add(CREDIT_A_FAILURE);
                (self.failures, self.at_leaf) = (self.failures + 1, true);
            }
            (Standing::Fixpoint, _) if !self.path.is_empty() => {
                let (route, domains) = (route(&self.model.0, self.guide), &self.engine.domains);
                self.stubborn.take_if(|var| domains.is_fixed(*var));
                self.cursor = route.advance(domains, self.cursor);
                self.at_leaf = route.ends_at(self.cursor);
                if self.at_leaf {
                    return Step::Solved(self.engine.values());
                }
            }
            _ => {}
        }
        Step::Taken
    }

    /// Adds to the weights of the variables that took part in a failure.
    fn blame(&mut self, entrance: Entrance) {
        let culprits = self.engine.culprits(&self.model.0.network);
        // A rule over many variables says little about each.
        let share = self.bump * 2.0 / culprits.len().max(2) as f32;
        for &var in culprits {
            self.weights[var as usize] += share;
        }
        if let Entrance::Decided(var) = entrance {
            self.weights[var.index()] += self.bump;
            self.stubborn.get_or_insert(var);
        }
        self.bump /= FADING;
        if self.bump > 1e20 {
            for weight in self.weights.iter_mut().chain([&mut self.bump]) {
                *weight = (*weight * 1e-20).max(1e-10);
            }
        }
    }

    /// Goes up to the parent, unless this is the root.
    #[inline]
    fn leave(&mut self) -> Option<Ancestor> {
        let parent = self.path.pop()?;
        self.engine.ascend();
        (self.cursor, self.share, self.at_leaf) = (parent.cursor, parent.share, false);
        self.entrance = Entrance::Plain;
        Some(parent)
    }

    /// Goes up to the nearest node with a child left, and returns its branch.
    fn backtrack(&mut self) -> Option<Branch> {
        let pending = core::iter::from_fn(|| self.leave()).find_map(|parent| parent.pending);
        self.at_leaf = pending.is_none();
        pending
    }
}
