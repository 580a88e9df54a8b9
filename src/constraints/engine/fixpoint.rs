//! Running propagators until none has anything left to remove.

use super::domains::{Conflict, Domains, event};
use super::log::Cause;
use super::network::{Network, WAKES, Watcher};
use super::propagator::{Propagated, Wake};
use super::state::{Culprit, Engine, Standing, WORK_A_STEP};
use super::sweep;
use super::tracker::Tracker;
use crate::constraints::Var;

/// The steps that a propagation takes before it is hastened. A tree's fingerprint and the cut of its
/// shards see its first 256 levels, so those must stay as they are.
const PATIENCE: u64 = 32;
const TREE_PATIENCE: u64 = 260;

/// What a step of the tree may spend on jobs that can be cut short: some 50 ms. It is this much so
/// that only a tree which outlasted its budgets has pauses that its stored checkpoints lack.
const TREE_ALLOWANCE: u64 = 1 << 25;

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

pub(super) struct InTree;

impl Companion for InTree {
    const IS_TREE: bool = true;
}

impl Engine {
    pub(super) fn settle<C: Companion>(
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
            if !self.domains.changes.is_empty() {
                if !C::IS_TREE {
                    *work += 3 * self.domains.changes.len() as u64;
                }
                self.wake_watchers(network);
            }
            if let Some(number) = finished.take() {
                self.queues.set_busy(number, false);
            }
            companion.propagate(&mut self.domains)?;
            if C::LOGS && !self.domains.changes.is_empty() {
                continue;
            }
            let charged = if C::IS_TREE { 0 } else { self.domains.charged };
            if *work + charged >= most_work {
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
            match result {
                Propagated::Fixpoint => {
                    finished = Some(number);
                    continue;
                }
                Propagated::Entailed => self.entailed.push(number),
                Propagated::Again => self.queues.set_busy(number, false),
            }
            if self.domains.allowance == 0 {
                // It may have cut a job short, and then has to run again in the next step.
                (self.queues).wake(&[Watcher::new(number as usize, &*entry.propagator)]);
                *work = most_work.max(*work);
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
    pub(super) fn wake_everything(&mut self, network: &Network) {
        for (number, entry) in network.entries.iter().enumerate() {
            self.queues
                .wake(&[Watcher::new(number, &*entry.propagator)]);
        }
        self.fixed
            .extend(self.vars().filter(|&var| self.domains.is_fixed(var)));
    }

    pub(super) fn clear_queues(&mut self) {
        self.queues.clear();
        self.fixed.clear();
        self.domains.changes.clear();
    }
}
