//! The state of one search, and its moves between levels.

use alloc::{boxed::Box, vec::Vec};

use super::causes::Causes;
use super::domains::{Conflict, Domains};
use super::fixpoint::{Companion, InTree};
use super::log::Log;
use super::network::Network;
use super::queues::Queues;
use crate::constraints::Var;

/// Propagation pauses after this much work, counted in variables read, and goes on at the next
/// step. Bounds can creep for 10¹² rounds, and only between steps is the budget checked.
pub(crate) const WORK_A_STEP: u64 = 1 << 14;

/// How far propagation has got at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Fixpoint,
    /// The queues hold the work that is left.
    Paused,
    /// It paused here, but the search has been below since, so the queues are lost.
    Forgotten,
    Failed,
}

/// What found the latest conflict.
#[derive(Clone, Copy, Debug)]
pub(super) enum Culprit {
    Decision,
    Propagator(u32),
    Pair([u32; 2]),
}

/// The domains of one search, with its queues and trails.
#[derive(Clone, Debug)]
pub(crate) struct Engine {
    pub(crate) domains: Domains,
    pub(crate) standing: Standing,
    /// Fixed variables whose implications and cliques are still to be acted on.
    pub(super) fixed: Vec<Var>,
    pub(super) queues: Queues,
    pub(super) entailed: Vec<u32>,
    /// The length of `entailed`, and the standing, at each ancestor.
    levels: Vec<(usize, Standing)>,
    pub(super) culprit: Culprit,
    /// All that it has done, in about the time that it takes to read a variable.
    pub(super) work: u64,
    /// How many steps the present propagation has taken, beyond its first.
    pub(super) pauses: u64,
    /// The model's mark on its variables.
    pub(crate) model: u32,
}

impl Engine {
    /// Propagates at the root, for a time in proportion to the model's size.
    pub(crate) fn root(network: &Network, domains: Domains, model: u32, failed: bool) -> Self {
        let mut engine = Self {
            domains,
            standing: Standing::Failed,
            fixed: Vec::new(),
            queues: Queues::new(network.entries.len()),
            entailed: Vec::new(),
            levels: Vec::new(),
            culprit: Culprit::Decision,
            work: 0,
            pauses: 0,
            model,
        };
        engine.domains.changes.clear();
        if !failed {
            for var in engine.vars() {
                if engine.domains.is_fixed(var) {
                    engine.domains.tally(&network.tallies, var);
                }
            }
            engine.wake_everything(network);
            let work = WORK_A_STEP + 16 * network.size();
            engine.settle(network, &mut InTree, Ok(()), work);
        }
        (engine.entailed, engine.work) = (Vec::new(), 0);
        engine.domains.make_root();
        engine
    }

    /// The user's variables, and then the helpers.
    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        let model = self.model;
        (0..self.domains.len() as u32).map(move |number| Var { number, model })
    }

    /// The least value of each variable, which at a solution is its value.
    pub(crate) fn values(&self) -> Vec<i64> {
        self.vars().map(|var| self.domains.min(var)).collect()
    }

    /// Enters a child node of the model's tree: makes `change`, and propagates for about `work`.
    #[inline]
    pub(crate) fn descend(
        &mut self,
        network: &Network,
        work: u64,
        change: impl FnOnce(&mut Domains) -> Result<(), Conflict>,
    ) {
        self.levels.push((self.entailed.len(), self.standing));
        self.domains.push_level();
        match self.standing {
            Standing::Failed => return,
            Standing::Forgotten => self.wake_everything(network),
            Standing::Fixpoint | Standing::Paused => {}
        }
        let changed = change(&mut self.domains);
        self.settle(network, &mut InTree, changed, work);
    }

    /// Opens a level, which `ascend` takes back. Propagation has not paused.
    #[inline]
    pub(crate) fn push_level(&mut self) {
        self.levels.push((self.entailed.len(), self.standing));
        self.domains.push_level();
        if let Some(log) = &mut self.domains.log {
            log.push_level();
        }
    }

    /// Makes `change` on the present level, and propagates for about one step.
    #[inline]
    pub(crate) fn narrow(
        &mut self,
        network: &Network,
        companion: &mut impl Companion,
        change: impl FnOnce(&mut Domains) -> Result<(), Conflict>,
    ) {
        if self.standing != Standing::Failed {
            let changed = change(&mut self.domains);
            self.settle(network, companion, changed, WORK_A_STEP);
        }
    }

    /// Takes one more step of a propagation that has paused, on the same level.
    pub(crate) fn go_on(&mut self, network: &Network) {
        self.narrow(network, &mut (), |_| Ok(()));
    }

    /// How many levels are open.
    #[inline]
    pub(crate) fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Keeps a log from now on. No level is open.
    pub(crate) fn start_log(&mut self) {
        self.domains.log = Some(Box::new(Log::new(&self.domains, self.vars())));
    }

    /// The log, with what explains its events, if one is kept.
    #[inline]
    pub(crate) fn causes<'a>(&'a self, network: &'a Network) -> Option<Causes<'a>> {
        Some(Causes {
            network,
            log: self.domains.log.as_deref()?,
            domains: &self.domains,
        })
    }

    /// Frees what only backtracking above this node would need. No level is open.
    pub(crate) fn make_root(&mut self) {
        self.domains.forget_trail();
        self.entailed.clear();
        if let Some(log) = &mut self.domains.log {
            log.make_root();
        }
    }

    /// Goes back to the parent node.
    #[inline]
    pub(crate) fn ascend(&mut self) {
        let Some((entailed, standing)) = self.levels.pop() else {
            return;
        };
        if self.standing == Standing::Paused {
            self.clear_queues();
        }
        for number in self.entailed.drain(entailed..) {
            self.queues.set_busy(number, false);
        }
        self.domains.pop_level();
        if let Some(log) = &mut self.domains.log {
            log.pop_level();
        }
        self.standing = match standing {
            Standing::Paused => Standing::Forgotten,
            other => other,
        };
    }

    /// The variables of whatever found the latest conflict.
    pub(crate) fn culprits<'a>(&'a self, network: &'a Network) -> &'a [u32] {
        match &self.culprit {
            Culprit::Decision => &[],
            Culprit::Propagator(number) => network.scopes.get(*number as usize),
            Culprit::Pair(pair) => pair,
        }
    }
}
