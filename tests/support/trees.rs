//! Random trees, and the plain recursion that every search is held to.

use std::ops::Range;

use backtrail::walk::Event;
use backtrail::{Bounded, Problem, Status, Tree};
use proptest::prelude::*;

/// A tree written out in full. Node 0 is the root, and a solution is a node's number.
#[derive(Clone, Debug)]
pub struct Table {
    pub nodes: Vec<TableNode>,
}

#[derive(Clone, Debug)]
pub struct TableNode {
    pub status: Status,
    /// Whether the move to it is allowed.
    pub allowed: bool,
    pub children: Vec<usize>,
    pub bound: u32,
    pub cost: u32,
}

/// Trees of up to `size` nodes, from bushes to chains, with solutions and dead ends anywhere.
pub fn tables(size: usize) -> impl Strategy<Value = Table> {
    let status =
        prop_oneof![6 => Just(Status::Open), 3 => Just(Status::Solved), 1 => Just(Status::Dead)];
    let node = (
        any::<u16>(),
        status,
        prop::bool::weighted(0.92),
        0..3u32,
        0..12u32,
    );
    (1..=size, prop::collection::vec(node, 1..=size)).prop_map(|(reach, drawn)| {
        let mut nodes: Vec<TableNode> = Vec::new();
        for (id, (back, status, allowed, rise, extra)) in drawn.into_iter().enumerate() {
            let mut bound = rise;
            if id > 0 {
                let parent = &mut nodes[id - 1 - usize::from(back) % id.min(reach)];
                parent.children.push(id);
                bound += parent.bound;
            }
            let (children, cost) = (Vec::new(), bound + extra);
            nodes.push(TableNode {
                status,
                allowed,
                children,
                bound,
                cost,
            });
        }
        Table { nodes }
    })
}

impl Table {
    /// Each entry and exit, with the node and its depth, by recursion.
    pub fn events(&self) -> Vec<(Event, usize, usize)> {
        fn visit(table: &Table, id: usize, depth: usize, events: &mut Vec<(Event, usize, usize)>) {
            events.push((Event::Enter, id, depth));
            for &child in &table.nodes[id].children {
                if table.nodes[id].status != Status::Dead && table.nodes[child].allowed {
                    visit(table, child, depth + 1, events);
                }
            }
            events.push((Event::Leave, id, depth));
        }
        let mut events = Vec::new();
        visit(self, 0, 0, &mut events);
        events
    }

    /// The nodes that can be reached, in order, with their depths.
    pub fn reached(&self) -> Vec<(usize, usize)> {
        let entries = self
            .events()
            .into_iter()
            .filter(|entry| entry.0 == Event::Enter);
        entries.map(|(_, id, depth)| (id, depth)).collect()
    }

    pub fn solutions(&self) -> Vec<usize> {
        let ids = self.reached().into_iter().map(|(id, _)| id);
        ids.filter(|&id| self.nodes[id].status == Status::Solved)
            .collect()
    }

    pub fn least_cost(&self) -> Option<u32> {
        self.solutions()
            .into_iter()
            .map(|id| self.nodes[id].cost)
            .min()
    }
}

impl Problem for Table {
    type Solution = usize;
}

impl Tree for Table {
    type State = usize;
    type Move = usize;
    type Moves = Range<usize>;
    type Undo = usize;

    fn root(&self) -> usize {
        0
    }
    fn status(&self, &id: &usize) -> Status {
        self.nodes[id].status
    }
    fn moves(&self, &id: &usize) -> Range<usize> {
        assert_ne!(
            self.nodes[id].status,
            Status::Dead,
            "a dead node was asked for its moves"
        );
        0..self.nodes[id].children.len()
    }
    fn allows(&self, &id: &usize, &index: &usize) -> bool {
        self.nodes[self.nodes[id].children[index]].allowed
    }
    fn apply(&self, id: &mut usize, &index: &usize) -> usize {
        std::mem::replace(id, self.nodes[*id].children[index])
    }
    fn undo(&self, id: &mut usize, parent: usize) {
        *id = parent;
    }
    fn solution(&self, &id: &usize, path: &[usize]) -> usize {
        let end = path
            .iter()
            .fold(0, |node, &index| self.nodes[node].children[index]);
        assert_eq!(end, id, "the path does not lead to the state");
        id
    }
}

impl Bounded for Table {
    type Cost = u32;

    fn cost(&self, &id: &usize) -> u32 {
        assert_eq!(self.nodes[id].status, Status::Solved);
        self.nodes[id].cost
    }
    fn bound(&self, &id: &usize) -> u32 {
        self.nodes[id].bound
    }
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}
