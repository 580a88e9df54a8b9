//! The strongly connected components of a graph (Tarjan 1972), without recursion.

use alloc::vec::Vec;

use crate::support::lists::Lists;

const UNSET: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Components {
    /// The successors of each node. The caller fills this.
    pub(super) graph: Lists<u32>,
    /// For each node, a number that just the nodes of its component have.
    pub(super) of: Vec<u32>,
    /// The number of a component that no edge leaves.
    pub(super) sink: Option<u32>,
    /// The earliest place in `open` that each visited node is known to reach.
    low: Vec<u32>,
    /// The visited nodes that have no component yet.
    open: Vec<u32>,
    /// Each node being visited, its place in `open`, and how many of its edges are done.
    path: Vec<(usize, u32, usize)>,
}

impl Components {
    pub(super) fn find(&mut self) {
        self.sink = None;
        for numbers in [&mut self.of, &mut self.low] {
            numbers.clear();
            numbers.resize(self.graph.len(), UNSET);
        }
        for root in 0..self.graph.len() {
            if self.low[root] == UNSET {
                self.enter(root);
            }
            while let Some((node, place, done)) = self.path.last_mut() {
                let (node, place) = (*node, *place);
                match self.graph.get(node).get(*done).map(|&next| next as usize) {
                    // The edge is looked at again once the visit is over.
                    Some(next) if self.low[next] == UNSET => self.enter(next),
                    Some(next) => {
                        *done += 1;
                        if self.of[next] == UNSET {
                            self.low[node] = self.low[node].min(self.low[next]);
                        }
                    }
                    None => {
                        self.path.pop();
                        if self.low[node] == place {
                            self.sink.get_or_insert(node as u32);
                            for member in self.open.drain(place as usize..) {
                                self.of[member as usize] = node as u32;
                            }
                        }
                    }
                }
            }
        }
    }

    fn enter(&mut self, node: usize) {
        self.low[node] = self.open.len() as u32;
        self.path.push((node, self.low[node], 0));
        self.open.push(node as u32);
    }
}
