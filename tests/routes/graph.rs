//! Weighted graphs as models, and the plain Floyd–Warshall that the searches are held to.

use backtrail::prelude::*;

/// A route starts at vertex 0.
#[derive(Clone, Debug)]
pub struct Graph {
    /// From, to, and the cost.
    pub edges: Vec<(usize, usize, u32)>,
    pub goals: Vec<usize>,
    /// For each vertex, at most the cost from there to a goal.
    pub estimates: Vec<u32>,
}

/// A vertex, and the cost of the way there.
pub type Node = (usize, u32);

pub fn vertex(node: &Node) -> usize {
    node.0
}

pub fn so_far(node: &Node) -> u32 {
    node.1
}

impl Graph {
    pub fn tree(&self) -> impl Bounded<State = Node, Solution = Vec<Node>, Cost = u32> {
        let next = |&(here, so_far): &Node| {
            let leaving = self.edges.iter().filter(move |edge| edge.0 == here);
            leaving.map(move |&(_, to, cost)| (to, so_far + cost))
        };
        NodeTree::new((0, 0), next, |node| self.goals.contains(&node.0))
            .minimize(|node| node.1, |node| node.1 + self.estimates[node.0])
    }

    /// The least cost from each vertex to each.
    pub fn distances(&self) -> Vec<Vec<Option<u32>>> {
        let all = 0..self.estimates.len();
        let row = |from| all.clone().map(|to| (from == to).then_some(0)).collect();
        let mut least: Vec<Vec<_>> = all.clone().map(row).collect();
        let lower = |old: Option<u32>, new: u32| Some(old.map_or(new, |old| old.min(new)));
        for &(from, to, cost) in &self.edges {
            least[from][to] = lower(least[from][to], cost);
        }
        for via in all.clone() {
            for from in all.clone() {
                for to in all.clone() {
                    if let (Some(first), Some(second)) = (least[from][via], least[via][to]) {
                        least[from][to] = lower(least[from][to], first + second);
                    }
                }
            }
        }
        least
    }

    /// The least cost from each vertex to any goal.
    pub fn to_goal(&self) -> Vec<Option<u32>> {
        let least = |row: Vec<Option<u32>>| self.goals.iter().filter_map(|&it| row[it]).min();
        self.distances().into_iter().map(least).collect()
    }

    /// The last node of `route`, which must follow edges from the start to a goal.
    #[track_caller]
    pub fn end_of(&self, route: &[Node]) -> Node {
        assert_eq!(route[0], (0, 0));
        for pair in route.windows(2) {
            let edge = (pair[0].0, pair[1].0, pair[1].1 - pair[0].1);
            assert!(self.edges.contains(&edge), "{route:?}");
        }
        let end = route[route.len() - 1];
        assert!(self.goals.contains(&end.0), "{route:?}");
        end
    }
}
