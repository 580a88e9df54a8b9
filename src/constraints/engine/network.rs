//! The propagators of a model, and which of them each variable wakes.

use alloc::{boxed::Box, vec, vec::Vec};

use super::branch::{Branch, Consequence};
use super::domains::Domains;
use super::propagator::{Propagator, Wake};
use super::tracker::Tracker;
use super::views::{Literal, View};
use crate::constraints::Var;
use crate::support::lists::Lists;

/// How many kinds of [`Wake`] there are. A variable has a list of watchers for each.
pub(super) const WAKES: usize = 5;

pub(super) struct Entry {
    pub(super) propagator: Box<dyn Propagator>,
    pub(super) first_cell: u32,
    /// What a run counts for against the work that one step of the model's tree may do. Stored paths
    /// depend on it.
    pub(super) work: u32,
    /// What a run counts for in the solver, apart from what it [charges](Domains::charge).
    pub(super) least_work: u32,
    /// Whether it is a user's.
    pub(super) is_foreign: bool,
}

/// A propagator's number, with the queue that it waits in as the low two bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watcher(u32);

impl Watcher {
    pub(super) fn new(number: usize, propagator: &dyn Propagator) -> Self {
        Self((number as u32) << 2 | propagator.effort() as u32)
    }

    #[inline(always)]
    pub(super) fn number(self) -> u32 {
        self.0 >> 2
    }

    #[inline(always)]
    pub(super) fn queue(self) -> usize {
        self.0 as usize & 3
    }
}

/// Says that a variable, plus `offset`, differs from the other members of a clique.
#[derive(Clone, Copy, Debug)]
pub(super) struct Membership {
    pub(super) clique: u32,
    pub(super) offset: i64,
}

/// A [`Network`] under construction.
#[derive(Default)]
pub(crate) struct Wiring {
    entries: Vec<Entry>,
    watchers: Vec<(u32, Watcher)>,
    scopes: Lists<u32>,
    cliques: Lists<View>,
    memberships: Vec<(u32, Membership)>,
    implications: Vec<(u32, Consequence)>,
    tallies: Vec<(u32, (usize, u64))>,
    trackers: Vec<(u32, (usize, usize))>,
}

impl Wiring {
    pub(crate) fn add(&mut self, propagator: Box<dyn Propagator>, domains: &mut Domains) {
        let watcher = Watcher::new(self.entries.len(), &*propagator);
        let first = self.watchers.len();
        propagator.watches(&mut |var, wake| {
            if !domains.is_fixed(var) {
                // Of two values any loss fixes it, and one list is quicker to wake than two.
                let is_pair = wake == Wake::Fixed && domains.size(var) == 2;
                let list = var.index() * WAKES + if is_pair { Wake::Bounds } else { wake } as usize;
                self.watchers.push((list as u32, watcher));
            }
        });
        let watched = &self.watchers[first..];
        (self.scopes).push(watched.iter().map(|(list, _)| list / WAKES as u32));
        let work = 2 + watched.len() as u32;
        self.entries.push(Entry {
            first_cell: domains.add_cells(propagator.cells()),
            work,
            least_work: work,
            is_foreign: false,
            propagator,
        });
    }

    /// Says that the latest propagator is a user's.
    pub(crate) fn mark_foreign(&mut self) {
        (self.entries.last_mut().into_iter()).for_each(|entry| entry.is_foreign = true);
    }

    /// Says that the latest propagator seldom reads all its variables, and charges for those it does.
    pub(crate) fn mark_incremental(&mut self) {
        (self.entries.last_mut().into_iter()).for_each(|entry| entry.least_work = 5);
    }

    /// Makes `members` differ from each other, but for those that are views of one variable.
    ///
    /// The engine does this itself, before any propagator runs: it is the commonest rule, and
    /// cheaper than a trip through a queue.
    pub(crate) fn add_clique(&mut self, members: &[View]) {
        let clique = self.cliques.len() as u32;
        self.cliques.push(members.iter().copied());
        for &View { var, offset } in members {
            (self.memberships).push((var.number, Membership { clique, offset }));
        }
    }

    /// Makes `consequence` hold once `cause` is true. The engine does this itself too.
    pub(crate) fn add_implication(&mut self, cause: Literal, consequence: Branch) {
        self.implications.push((cause.number(), consequence.into()));
    }

    /// Adds `amount` to a cell as soon as `cause` is true, before any propagator runs.
    pub(crate) fn add_tally(&mut self, cause: Literal, cell: usize, amount: u64) {
        self.tallies.push((cause.number(), (cell, amount)));
    }

    /// Has the next propagator told which of `vars` change. The tracker's cells begin at `first_cell`,
    /// among that propagator's.
    pub(crate) fn track(
        &mut self,
        domains: &Domains,
        first_cell: usize,
        vars: impl ExactSizeIterator<Item = Var>,
    ) -> Tracker {
        let (first, places) = (domains.next_cell() + first_cell, vars.len());
        (self.trackers).extend(
            vars.enumerate()
                .map(|(place, var)| (var.number, (first, place))),
        );
        Tracker { first_cell, places }
    }

    pub(crate) fn finish(self, variables: usize) -> Network {
        let (mut degrees, mut acts) = (vec![0.0; variables], vec![false; variables]);
        for (list, _) in &self.watchers {
            degrees[*list as usize / WAKES] += 1.0;
        }
        let causes = self.implications.iter().map(|(list, _)| list / 2);
        for var in causes.chain(self.memberships.iter().map(|entry| entry.0)) {
            degrees[var as usize] += 1.0;
            acts[var as usize] = true;
        }
        let work = self.entries.iter().map(|entry| u64::from(entry.work));
        let has_trackers = !self.trackers.is_empty();
        Network {
            size: work.sum::<u64>()
                + (self.cliques.values().len() + self.implications.len()) as u64,
            trackers: has_trackers
                .then(|| Lists::grouped(variables, self.trackers.iter().copied())),
            entries: self.entries,
            watchers: Lists::grouped(variables * WAKES, self.watchers.iter().copied()),
            scopes: self.scopes,
            cliques: self.cliques,
            memberships: Lists::grouped(variables, self.memberships.iter().copied()),
            implications: Lists::grouped(2 * variables, self.implications.iter().copied()),
            tallies: Lists::grouped(2 * variables, self.tallies.iter().copied()),
            acts,
            degrees,
        }
    }
}

pub(crate) struct Network {
    pub(super) entries: Vec<Entry>,
    pub(super) watchers: Lists<Watcher>,
    /// The variables that each propagator watches.
    pub(super) scopes: Lists<u32>,
    pub(super) cliques: Lists<View>,
    pub(super) memberships: Lists<Membership>,
    /// For each variable, what follows from its being 0, and then from its being 1.
    pub(super) implications: Lists<Consequence>,
    /// In the same order, the cells to add to, and how much.
    pub(super) tallies: Lists<(usize, u64)>,
    /// For each variable, the first cell of each tracker that has it, and its place there.
    pub(super) trackers: Option<Lists<(usize, usize)>>,
    size: u64,
    /// Whether each variable has a clique or an implication to act on when it is fixed.
    pub(super) acts: Vec<bool>,
    /// How many propagators, cliques and implications each variable is in.
    pub(crate) degrees: Vec<f32>,
}

impl Network {
    /// The work of running everything once.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }
}
