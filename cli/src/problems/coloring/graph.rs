//! An undirected graph, and two quick bounds on the colors that it needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use backtrail::Budget;

/// Once the search for a clique has looked at this many vertices, it begins no further clique.
const CLIQUE_EFFORT: usize = 20_000_000;
/// It also begins no more cliques than this, as on a huge sparse graph each waits for memory.
const MOST_CLIQUES: usize = 50_000;
/// It checks the budget each time that it has looked at this many more.
const EFFORT_BETWEEN_CHECKS: usize = 10_000;
/// Stands for the color of a vertex that has none yet.
pub const BLANK: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// Each list is sorted, and has no repeats.
    neighbors: Vec<Vec<u32>>,
}

impl Graph {
    /// Each edge joins two different vertices below `vertices`. Repeated edges count once.
    pub fn new(vertices: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut neighbors = vec![Vec::new(); vertices as usize];
        for (a, b) in edges {
            neighbors[a as usize].push(b);
            neighbors[b as usize].push(a);
        }
        for list in &mut neighbors {
            list.sort_unstable();
            list.dedup();
        }
        Self { neighbors }
    }

    pub fn vertices(&self) -> u32 {
        self.neighbors.len() as u32
    }

    #[inline]
    pub fn neighbors(&self, vertex: u32) -> &[u32] {
        &self.neighbors[vertex as usize]
    }

    pub fn degree(&self, vertex: u32) -> usize {
        self.neighbors(vertex).len()
    }

    /// Each edge once, with its lower vertex first.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        let ends = |a| self.neighbors(a).iter().map(move |&b| (a, b));
        (0..self.vertices()).flat_map(ends).filter(|(a, b)| a < b)
    }

    /// The edges inside a color.
    pub fn conflicts(&self, colors: &[u32]) -> impl Iterator<Item = (u32, u32)> {
        (self.edges()).filter(|&(a, b)| colors[a as usize] == colors[b as usize])
    }

    /// A clique: vertices that are all joined to each other, so that each needs its own color.
    ///
    /// It grows a clique from each vertex in turn, always adding the vertex of highest degree that
    /// fits, and returns the largest. It takes no steps, and settles for less when time is up.
    pub fn greedy_clique(&self, budget: &mut Budget) -> Vec<u32> {
        let mut starts: Vec<u32> = (0..self.vertices()).collect();
        starts.sort_by_key(|&vertex| Reverse(self.degree(vertex)));
        let (mut largest, mut effort) = (Vec::new(), 0);
        let (mut next_check, mut time_is_up) = (EFFORT_BETWEEN_CHECKS, false);
        for start in starts.into_iter().take(MOST_CLIQUES) {
            if self.degree(start) < largest.len() || effort > CLIQUE_EFFORT || time_is_up {
                break;
            }
            let (mut clique, mut fitting) = (vec![start], self.neighbors(start).to_vec());
            while let Some(&next) = fitting.iter().max_by_key(|&&vertex| self.degree(vertex)) {
                effort += fitting.len();
                clique.push(next);
                fitting.retain(|vertex| self.neighbors(next).binary_search(vertex).is_ok());
                if effort >= next_check {
                    next_check = effort + EFFORT_BETWEEN_CHECKS;
                    time_is_up = budget.meter().tick().is_err();
                    if time_is_up {
                        break;
                    }
                }
            }
            if clique.len() > largest.len() {
                largest = clique;
            }
        }
        largest
    }

    /// Colors the graph by DSATUR (Brélaz, 1979): it gives the lowest free color to the vertex whose
    /// neighbors have the most colors, and never goes back.
    ///
    /// It takes no steps. When time is up it colors the remaining vertices in their own order,
    /// which is one quick pass over their edges.
    pub fn greedy_coloring(&self, budget: &mut Budget) -> Vec<u32> {
        let mut meter = budget.meter();
        let mut colors = vec![BLANK; self.neighbors.len()];
        let mut seen: Vec<Vec<u32>> = vec![Vec::new(); self.neighbors.len()];
        // Only vertices with a colored neighbor are queued, which keeps the heap small.
        let mut queue = BinaryHeap::new();
        let mut starts = Vec::from_iter(0..self.vertices());
        starts.sort_by_key(|&vertex| self.degree(vertex));
        while meter.tick().is_ok()
            && let Some(vertex) =
                (queue.pop().map(|(_, _, vertex)| vertex)).or_else(|| starts.pop())
        {
            if colors[vertex as usize] != BLANK {
                continue;
            }
            let color = lowest_free(&std::mem::take(&mut seen[vertex as usize]));
            colors[vertex as usize] = color;
            for &other in self.neighbors(vertex) {
                let seen = &mut seen[other as usize];
                if let (BLANK, Err(place)) = (colors[other as usize], seen.binary_search(&color)) {
                    seen.insert(place, color);
                    queue.push((seen.len(), self.degree(other), other));
                }
            }
        }
        self.fill_in(&mut colors, 0..self.vertices(), u32::MAX);
        colors
    }

    /// Gives each blank one of `vertices` in turn the lowest color that its neighbors lack, or any
    /// color if they have all that are below `limit`.
    pub fn fill_in(&self, colors: &mut [u32], vertices: impl Iterator<Item = u32>, limit: u32) {
        for vertex in vertices {
            if colors[vertex as usize] == BLANK {
                let neighbors = self.neighbors(vertex).iter();
                let mut taken = Vec::from_iter(neighbors.map(|&other| colors[other as usize]));
                taken.sort_unstable();
                taken.dedup();
                let free = lowest_free(&taken);
                colors[vertex as usize] = if free < limit { free } else { vertex % limit };
            }
        }
    }
}

/// The lowest color that is not in `taken`, which must be sorted and have no repeats.
fn lowest_free(taken: &[u32]) -> u32 {
    (0..)
        .zip(taken)
        .take_while(|&(color, &taken)| color == taken)
        .count() as u32
}
