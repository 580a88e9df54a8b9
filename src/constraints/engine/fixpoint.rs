//! Running propagators until none has anything left to remove.

use alloc::{boxed::Box, vec::Vec};

use super::causes::Causes;
use super::domains::{Conflict, Domains, event};
use super::log::{Cause, Log};
use super::network::{Network, WAKES, Watcher};
use super::propagator::{Propagated, Wake};
use super::queues::Queues;
use super::sweep;
use super::tracker::Tracker;
use crate::constraints::Var;

/// Propagation pauses after this much work, counted in variables read, and goes on at the next
/// step. Bounds can creep for 10¹² rounds, and only between steps is the budget checked.
pub(crate) const WORK_A_STEP: u64 = 1 << 14;

/// The steps that a propagation takes before it is hastened. A tree's fingerprint and the cut of its
/// shards see its first 256 levels, so those must stay as they are.
const PATIENCE: u64 = 32;
const TREE_PATIENCE: u64 = 260;

/// What a step of the tree may spend on jobs that can be cut short: some 50 ms. It is this much so
/// that only a tree which outlasted its budgets has pauses that its stored checkpoints lack.
const TREE_ALLOWANCE: u64 = 1 << 25;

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
enum Culprit {
    Decision,
    Propagator(u32),
    Pair([u32; 2]),
}

/// What propagates beside the network, and before it: the learned clauses, or nothing.
pub(crate) trait Companion {
    /// Whether the engine keeps a log, and so must tell it the cause of each change.
    const LOGS: bool = false;
    /// Whether work is counted as it is in the model's tree, which must pause where it always has.
    const IS_TREE: bool = false;

    /// Draws all its conclusions, and [charges](Domains::charge) for them.
    #[inline(always)]
    fn propagate(&mut self, _: &mut Domains) -> Result<(), Conflict> {
        Ok(())
    }
}

impl Companion for () {}

struct InTree;

impl Companion for InTree {
    const IS_TREE: bool = true;
}

/// The domains of one search, with its queues and trails.
#[derive(Clone, Debug)]
pub(crate) struct Engine {
    pub(crate) domains: Domains,
    pub(crate) standing: Standing,
    /// Fixed variables whose implications and cliques are still to be acted on.
    fixed: Vec<Var>,
    queues: Queues,
    entailed: Vec<u32>,
    /// The length of `entailed`, and the standing, at each ancestor.
    levels: Vec<(usize, Standing)>,
    culprit: Culprit,
    /// All that it has done, in about the time that it takes to read a variable.
    work: u64,
    /// How many steps the present propagation has taken, beyond its first.
    pauses: u64,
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

    fn settle<C: Companion>(
        &mut self,
        network: &Network,
        companion: &mut C,
        changed: Result<(), Conflict>,
        most_work: u64,
    ) {
        let mut work = 0;
        (self.culprit, self.domains.charged) = (Culprit::Decision, 0);
        self.domains.allowance = match C::IS_TREE && most_work < u64::MAX {
            true => TREE_ALLOWANCE,
            false => most_work,
        };
        let changed = match self.standing {
            Standing::Paused if C::IS_TREE => {
                changed.and_then(|()| self.hasten(network, TREE_PATIENCE))
            }
            Standing::Paused => changed.and_then(|()| self.hasten(network, PATIENCE)),
            _ => {
                self.pauses = 0;
                changed
            }
        };
        let standing =
            changed.and_then(|()| self.propagate(network, companion, &mut work, most_work));
        self.work += work + self.domains.charged;
        self.standing = standing.unwrap_or_else(|Conflict| {
            self.clear_queues();
            Standing::Failed
        });
    }

    #[inline(always)]
    fn propagate<C: Companion>(
        &mut self,
        network: &Network,
        companion: &mut C,
        work: &mut u64,
        most_work: u64,
    ) -> Result<Standing, Conflict> {
        // The propagator that has just run, unless it is to stay busy or has been released.
        let mut finished = None;
        loop {
            if !C::IS_TREE {
                *work += 3 * self.domains.changes.len() as u64;
            }
            self.wake_watchers(network);
            if let Some(number) = finished.take() {
                self.queues.set_busy(number, false);
            }
            companion.propagate(&mut self.domains)?;
            if C::LOGS && !self.domains.changes.is_empty() {
                continue;
            }
            let charged = if C::IS_TREE { 0 } else { self.domains.charged };
            if *work + charged >= most_work || self.domains.allowance == 0 {
                return Ok(Standing::Paused);
            }
            if let Some(var) = self.fixed.pop() {
                if C::LOGS {
                    self.domains.set_cause(Cause::Fixed(var.number));
                }
                *work += self.act_on(network, var)?;
                continue;
            }
            let Some(number) = self.queues.pop() else {
                return Ok(Standing::Fixpoint);
            };
            let entry = &network.entries[number as usize];
            *work += u64::from(if C::IS_TREE {
                entry.work
            } else {
                entry.least_work
            });
            self.domains.running = (number, entry.first_cell);
            if C::LOGS {
                self.domains.set_cause(Cause::Propagator(number));
            }
            let Ok(result) = entry.propagator.propagate(&mut self.domains) else {
                self.queues.set_busy(number, false);
                self.culprit = Culprit::Propagator(number);
                return Err(Conflict);
            };
            // A propagator that stays busy while its changes are told is not woken by them.
            self.queues.set_busy(number, result != Propagated::Again);
            finished = (result == Propagated::Fixpoint).then_some(number);
            if result == Propagated::Entailed {
                self.entailed.push(number);
            } else if self.domains.allowance == 0 {
                self.queues
                    .wake(&[Watcher::new(number as usize, &*entry.propagator)]);
            }
        }
    }

    /// Posts what a fixed variable implies, removes its value from the rest of its cliques, and
    /// returns the work done.
    #[inline(always)]
    fn act_on(&mut self, network: &Network, var: Var) -> Result<u64, Conflict> {
        let value = self.domains.min(var);
        let implied = network
            .implications
            .get(2 * var.index() + (value & 1) as usize);
        for consequence in implied {
            if consequence.post(&mut self.domains).is_err() {
                self.culprit = Culprit::Pair([var.number, consequence.var.number]);
                return Err(Conflict);
            }
        }
        let mut work = implied.len() as u64;
        for membership in network.memberships.get(var.index()) {
            let members = network.cliques.get(membership.clique as usize);
            let taken = value + membership.offset;
            for other in members {
                if other.var.number != var.number && other.remove(&mut self.domains, taken).is_err()
                {
                    self.culprit = Culprit::Pair([var.number, other.var.number]);
                    return Err(Conflict);
                }
            }
            work += members.len() as u64;
        }
        Ok(work)
    }

    #[inline(always)]
    fn wake_watchers(&mut self, network: &Network) {
        if network.trackers.is_some() {
            self.tell_trackers(network);
        }
        for at in 0..self.domains.changes.len() {
            let (var, events) = self.domains.changes[at];
            // The lists to wake, by which bounds moved: neither, the least, the greatest, or both.
            const FIRST: [Wake; 4] = [Wake::Any, Wake::Min, Wake::Bounds, Wake::Min];
            const LAST: [Wake; 4] = [Wake::Any, Wake::Any, Wake::Max, Wake::Max];
            let moved = usize::from(events & (event::MIN | event::MAX));
            let (first, last) = (FIRST[moved], LAST[moved]);
            let lists = var.index() * WAKES;
            self.queues
                .wake((network.watchers).joined(lists + first as usize..lists + last as usize + 1));
            if events & event::FIXED != 0 {
                self.queues
                    .wake(network.watchers.get(lists + Wake::Fixed as usize));
                self.domains.tally(&network.tallies, var);
                if network.acts[var.index()] {
                    self.fixed.push(var);
                }
            }
        }
        self.domains.changes.clear();
    }

    #[cold]
    fn tell_trackers(&mut self, network: &Network) {
        for at in 0..self.domains.changes.len() {
            let var = self.domains.changes[at].0;
            for &(first, place) in network
                .trackers
                .iter()
                .flat_map(|lists| lists.get(var.index()))
            {
                Tracker::note(&mut self.domains, first, place);
            }
        }
    }

    /// Counts a step of a propagation that has paused. Now and then it also runs the cheap propagators
    /// in an order that suits chains, but not within the first `patience` steps.
    #[cold]
    fn hasten(&mut self, network: &Network, patience: u64) -> Result<(), Conflict> {
        self.pauses += 1;
        if !(self.pauses).is_multiple_of(patience.max(8 * network.size() / WORK_A_STEP)) {
            return Ok(());
        }
        let order = sweep::order(network);
        self.work += 4 * network.size();
        for &number in order.iter().rev().chain(&order) {
            let entry = &network.entries[number as usize];
            self.domains.running = (number, entry.first_cell);
            self.domains.set_cause(Cause::Propagator(number));
            entry.propagator.propagate(&mut self.domains)?;
        }
        Ok(())
    }

    #[cold]
    fn wake_everything(&mut self, network: &Network) {
        for (number, entry) in network.entries.iter().enumerate() {
            self.queues
                .wake(&[Watcher::new(number, &*entry.propagator)]);
        }
        self.fixed
            .extend(self.vars().filter(|&var| self.domains.is_fixed(var)));
    }

    fn clear_queues(&mut self) {
        self.queues.clear();
        self.fixed.clear();
        self.domains.changes.clear();
    }
}
