//! Depth-first search that learns from its failures, one node at a time.

use alloc::vec::Vec;

use crate::constraints::built::Parts;
use crate::constraints::engine::{Branch, Domains, Engine, Standing, Test, WORK_A_STEP};
use crate::constraints::search::{Advice, Route};
use crate::constraints::{BuiltModel, Var};

/// Each failure pays for comparing this many variables, in a model too large to compare them all
/// at every node.
const CREDIT_A_FAILURE: usize = 1 << 16;

/// What is left of a failure's weight after each later one.
const FADING: f32 = 0.99;

/// What a step came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Taken,
    Solved,
    /// No node was left to enter.
    Exhausted,
}

/// It is not a `Walk`, as its order changes as it goes, and a restart keeps its state.
pub(super) struct Dive {
    pub(super) model: BuiltModel,
    pub(super) engine: Engine,
    /// Whether it follows the user's order.
    ordered: bool,
    cursor: usize,
    /// For each ancestor, its cursor, its share, and its branch if the second child is to come.
    path: Vec<(usize, f32, Option<Branch>)>,
    /// The share of the root's assignments that lie below this node, going by the decisions alone,
    /// and the share that has been searched since the last restart.
    share: f32,
    pub(super) searched: f64,
    /// Whether the current node is a dead end or a solution.
    at_leaf: bool,
    pub(super) weights: Vec<f32>,
    pub(super) failures: u64,
    /// What the next failure adds to a weight. It grows, so that old failures fade.
    bump: f32,
    /// The variable of the last conflict, which goes first until it has a value (Lecoutre et al.
    /// 2009). That finds out soon which earlier decision was to blame.
    stubborn: Option<Var>,
    credit: usize,
    pub(super) to_beat: Option<i64>,
}

fn route(parts: &Parts, ordered: bool) -> &Route {
    if ordered {
        &parts.plan.ordered
    } else {
        &parts.plan.free
    }
}

/// About what share of the values of its variable one side of a branch has.
fn share_of(branch: Branch, holds: bool, domains: &Domains) -> f32 {
    let one = 1.0 / domains.size(branch.var) as i64 as f32;
    match (branch.test, holds) {
        (Test::Equal, true) | (Test::Differs, false) => one,
        (Test::Equal | Test::Differs, _) => 1.0 - one,
        (Test::AtMost | Test::AtLeast, _) => 0.5,
    }
}

impl Dive {
    pub(super) fn new(model: BuiltModel, ordered: bool) -> Self {
        Self {
            engine: model.0.root.clone(),
            weights: model.0.network.degrees.clone(),
            model,
            ordered,
            cursor: 0,
            path: Vec::new(),
            at_leaf: false,
            failures: 0,
            credit: 0,
            share: 1.0,
            searched: 0.0,
            bump: 1.0,
            stubborn: None,
            to_beat: None,
        }
    }

    /// Enters the next node. `values` are those to try first, if there are any.
    pub(super) fn step(&mut self, values: &[i64]) -> Step {
        if self.at_leaf {
            let Some(branch) = self.backtrack() else {
                return Step::Exhausted;
            };
            return self.enter(Some((branch, false)), None);
        }
        // The first node below the root posts the cost to beat.
        if self.path.is_empty() || self.engine.standing != Standing::Fixpoint {
            return self.enter(None, None);
        }
        let parts = &*self.model.0;
        let route = route(parts, self.ordered);
        let credit = self.credit.checked_sub(route.len() - self.cursor);
        self.credit = credit.unwrap_or(self.credit);
        let advice = Advice {
            degrees: &parts.network.degrees,
            weights: &self.weights,
            values,
            is_thorough: credit.is_some(),
            stubborn: self.stubborn,
        };
        let branch = (parts.plan).choose(route, self.cursor, &self.engine.domains, advice);
        self.enter(Some((branch, true)), Some(branch))
    }

    /// Enters a node where `branch` holds, with no sibling, or stays put if that fails.
    pub(super) fn assume(&mut self, branch: Branch) -> Step {
        let step = self.enter(Some((branch, true)), None);
        if self.engine.standing == Standing::Failed {
            self.leave();
            self.failures -= 1;
        }
        step
    }

    /// Whether it is below the root, at a node that may have children.
    pub(super) fn is_open(&self) -> bool {
        !self.at_leaf && !self.path.is_empty()
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.at_leaf && self.path.is_empty()
    }

    /// Goes back to the root.
    pub(super) fn restart(&mut self) {
        while self.leave().is_some() {}
        (self.failures, self.searched, self.at_leaf, self.stubborn) = (0, 0.0, false, None);
    }

    fn enter(&mut self, decision: Option<(Branch, bool)>, second: Option<Branch>) -> Step {
        let (parts, to_beat) = (&*self.model.0, self.to_beat);
        self.path.push((self.cursor, self.share, second));
        if let Some((branch, holds)) = decision {
            self.share *= share_of(branch, holds, &self.engine.domains);
        }
        self.engine.descend(&parts.network, WORK_A_STEP, |domains| {
            decision.map_or(Ok(()), |(branch, holds)| branch.post(domains, holds))?;
            parts.post_bound(domains, to_beat.as_slice())
        });
        if self.engine.standing == Standing::Failed {
            self.searched += f64::from(self.share);
            self.blame(decision.map(|(branch, _)| branch.var));
            self.credit = self.credit.saturating_add(CREDIT_A_FAILURE);
            (self.failures, self.at_leaf) = (self.failures + 1, true);
            return Step::Taken;
        }
        self.stubborn
            .take_if(|var| self.engine.domains.is_fixed(*var));
        let route = route(parts, self.ordered);
        self.cursor = route.advance(&self.engine.domains, self.cursor);
        self.at_leaf = self.engine.standing == Standing::Fixpoint && route.ends_at(self.cursor);
        if self.at_leaf {
            Step::Solved
        } else {
            Step::Taken
        }
    }

    /// Learns from a failure that followed a decision on `decided`.
    fn blame(&mut self, decided: Option<Var>) {
        let culprits = self.engine.culprits(&self.model.0.network);
        // A rule over many variables says little about each.
        let share = self.bump * 2.0 / culprits.len().max(2) as f32;
        for &var in culprits {
            self.weights[var as usize] += share;
        }
        if let Some(var) = decided {
            self.weights[var.index()] += self.bump;
        }
        self.stubborn = self.stubborn.or(decided);
        self.bump /= FADING;
        if self.bump > 1e20 {
            for weight in self.weights.iter_mut().chain([&mut self.bump]) {
                *weight = (*weight * 1e-20).max(1e-10);
            }
        }
    }

    /// Goes up to the parent, and returns its branch if that has a child left.
    fn leave(&mut self) -> Option<Option<Branch>> {
        let (cursor, share, second) = self.path.pop()?;
        self.engine.ascend();
        (self.cursor, self.share, self.at_leaf) = (cursor, share, false);
        Some(second)
    }

    fn backtrack(&mut self) -> Option<Branch> {
        while let Some(second) = self.leave() {
            if second.is_some() {
                return second;
            }
        }
        self.at_leaf = true;
        None
    }
}
