//! All different, by matching.
//!
//! Domain consistency (Régin 1994). The last run's matching of variables to values is repaired, in
//! O(m) for each variable that lost its value, where m is the sum of the domains' sizes. A variable
//! can then take another's value exactly if the two are in one strongly connected component of the
//! graph of who could take whose. An extra node stands for the free values.

use super::components::Components;
use super::prelude::*;

const NOBODY: u32 = u32::MAX;

pub(crate) struct DistinctMatching {
    pub(crate) views: Box<[View]>,
    /// All values are within `base..base + span`.
    pub(crate) base: i64,
    pub(crate) span: usize,
}

#[derive(Default)]
struct Work {
    /// The value of each variable, less the base.
    matched: Vec<Option<usize>>,
    owners: Vec<u32>,
    /// For each variable that the search for a free value has reached, who wants its value.
    wanted_by: Vec<u32>,
    queue: Vec<usize>,
    components: Components,
}

impl DistinctMatching {
    fn values(&self, domains: &impl ReadDomains, item: usize) -> impl Iterator<Item = usize> {
        (self.views[item].values(domains)).map(|value| (value - self.base) as usize)
    }

    /// Gives `root` a value, by a breadth-first search for a chain of variables that can move over.
    fn augment(
        &self,
        domains: &impl ReadDomains,
        work: &mut Work,
        root: usize,
    ) -> Result<(), Conflict> {
        work.wanted_by.clear();
        work.wanted_by.resize(self.views.len(), NOBODY);
        work.queue.clear();
        work.queue.push(root);
        let mut done = 0;
        while let Some(&item) = work.queue.get(done) {
            done += 1;
            for value in self.values(domains, item) {
                let owner = work.owners[value];
                if owner == NOBODY {
                    let (mut item, mut given) = (item, Some(value));
                    while let Some(value) = given {
                        work.owners[value] = item as u32;
                        given = work.matched[item].replace(value);
                        item = work.wanted_by[item] as usize;
                    }
                    return Ok(());
                }
                if work.wanted_by[owner as usize] == NOBODY {
                    work.wanted_by[owner as usize] = item as u32;
                    work.queue.push(owner as usize);
                }
            }
        }
        Err(Conflict)
    }

    fn filter(&self, domains: &mut Domains, work: &mut Work) -> Run {
        let count = self.views.len();
        work.matched.resize(count, None);
        work.owners.resize(self.span, NOBODY);
        for (view, matched) in self.views.iter().zip(&mut work.matched) {
            if let Some(lost) =
                matched.take_if(|value| !view.contains(domains, self.base + *value as i64))
            {
                work.owners[lost] = NOBODY;
            }
        }
        for item in 0..count {
            if work.matched[item].is_none() {
                self.augment(domains, work, item)?;
            }
        }
        let node_of = |value: usize| work.owners[value].min(count as u32);
        let components = &mut work.components;
        components.graph.clear();
        for item in 0..count {
            components
                .graph
                .push(self.values(domains, item).map(node_of));
        }
        components.graph.push(0..count as u32);
        components.find();
        domains.charge(4 * components.graph.values().len());
        for (view, own) in self.views.iter().zip(&components.of) {
            domains.retain(view.var, |_, value| {
                components.of[node_of((value + view.offset - self.base) as usize) as usize] == *own
            })?;
        }
        Ok(Fixpoint)
    }
}

impl Propagator for DistinctMatching {
    fn watches(&self, watch: Watch<'_>) {
        self.views
            .iter()
            .for_each(|view| watch(view.var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, work| self.filter(domains, work))
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let (past, count, mut work) = (reason.past, self.views.len(), Work::default());
        work.matched.resize(count, None);
        work.owners.resize(self.span, NOBODY);
        reason.work += (count * self.span) as u64;
        let Some(root) = (0..count).find(|&item| self.augment(&past, &mut work, item).is_err())
        else {
            return false;
        };
        // The variables that the failed search has reached have only each other's values.
        let is_inside = |owner: u32| {
            owner != NOBODY && (owner as usize == root || work.wanted_by[owner as usize] != NOBODY)
        };
        for view in work.queue.iter().map(|&item| self.views[item]) {
            for value in view.values(&past.outset()) {
                if !is_inside(work.owners[(value - self.base) as usize]) {
                    reason.differs(view.var, value - view.offset);
                }
            }
        }
        true
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }
}
