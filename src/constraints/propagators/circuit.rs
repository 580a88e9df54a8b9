//! Successors that form one cycle through all nodes.
//!
//! No chain of fixed successors may close early (Caseau and Laburthe 1997), and the graph of the
//! possible ones must be strongly connected. A run takes a pass over all domains. The successors
//! also have a clique, which has done its work before this runs. In a very large rule, a node with
//! no fixed successor is taken to reach any other.

use alloc::vec;
use core::iter;

use super::components::Components;
use super::is_quick;
use super::prelude::*;

/// The values are nodes.
pub(crate) struct Circuit(pub(crate) Box<[View]>);

#[derive(Default)]
struct Work {
    has_predecessor: Vec<bool>,
    components: Components,
}

impl Circuit {
    fn filter(&self, domains: &mut Domains, work: &mut Work) -> Run {
        let Work {
            has_predecessor,
            components,
        } = work;
        has_predecessor.clear();
        has_predecessor.resize(self.0.len(), false);
        components.graph.clear();
        let nodes = self.0.len() as u32;
        let is_whole = is_quick(self.0.len(), self.0.len());
        // One more node, which leads to all, stands in for the edges of those that are not fixed.
        let mut needs_hub = false;
        for view in &self.0 {
            let fixed = view.value(domains);
            if is_whole || fixed.is_some() {
                (components.graph).push(view.values(domains).map(|next| next as u32));
            } else {
                // The edge is doubled, as a single one means a fixed successor.
                components.graph.push([nodes, nodes]);
                needs_hub = true;
            }
            if let Some(next) = fixed {
                has_predecessor[next as usize] = true;
            }
        }
        if needs_hub {
            components.graph.push(0..nodes);
        }
        components.find();
        domains.charge(3 * components.graph.values().len());
        if components.of.iter().any(|&own| own != components.of[0]) {
            return Err(Conflict);
        }
        // The graph is as the run began. Being strongly connected, it has no short fixed cycle.
        for first in (0..self.0.len()).filter(|&node| !has_predecessor[node]) {
            let (mut last, mut length) = (first, 1);
            while let &[next] = components.graph.get(last) {
                (last, length) = (next as usize, length + 1);
            }
            if length < self.0.len() {
                self.0[last].remove(domains, first as i64)?;
            }
        }
        Ok(Again)
    }

    /// Explains by fixed successors that form a cycle through only some of the nodes.
    fn has_short_cycle(&self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past;
        let next = |&node: &usize| self.0[node].value(&past).map(|next| next as usize);
        // For each node, the first node of the walk that came to it.
        let mut walks = vec![usize::MAX; self.0.len()];
        for first in 0..self.0.len() {
            let mut walk = iter::successors(Some(first), next);
            let end = walk.find(|&node| {
                let is_known = walks[node] != usize::MAX;
                walks[node] = walks[node].min(first);
                is_known
            });
            if let Some(end) = end.filter(|&end| walks[end] == first) {
                let cycle = iter::successors(Some(end), |node| next(node).filter(|&to| to != end));
                if cycle.clone().count() == self.0.len() {
                    return false;
                }
                for var in cycle.map(|node| self.0[node].var) {
                    reason.equals(var, reason.min(var));
                }
                return true;
            }
        }
        false
    }

    /// Explains by a set of nodes with no way out.
    fn has_trap(&self, reason: &mut Reason<'_>) -> bool {
        let (past, mut components) = (reason.past, Components::default());
        for view in &self.0 {
            (components.graph).push(view.values(&past).map(|next| next as u32));
        }
        components.find();
        reason.work += 4 * components.graph.values().len() as u64;
        let is_inside = |node: usize| Some(components.of[node]) == components.sink;
        for view in (0..self.0.len())
            .filter(|&node| is_inside(node))
            .map(|node| self.0[node])
        {
            for next in view
                .values(&past.outset())
                .filter(|&next| !is_inside(next as usize))
            {
                reason.differs(view.var, next - view.offset);
            }
        }
        !(0..self.0.len()).all(is_inside)
    }
}

impl Propagator for Circuit {
    fn watches(&self, watch: Watch<'_>) {
        self.0.iter().for_each(|view| watch(view.var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, work| self.filter(domains, work))
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.has_short_cycle(reason)
            || is_quick(self.0.len(), self.0.len()) && self.has_trap(reason)
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }
}
