//! Graph coloring as a `Tree`, a `Bounded` tree and a `Repair`, so that every strategy fits it.

use std::borrow::Cow;
use std::ops::Range;

use backtrail::ParameterError;
use backtrail::prelude::*;

use super::graph::Graph;

/// The limit on vertices × colors. A search keeps a table with four bytes for each such pair.
const MAX_TABLE: u64 = 1 << 28;

/// Gives each vertex one of so many colors, with no edge inside a color.
#[derive(Clone, Copy, Debug)]
pub struct Coloring<'a> {
    graph: &'a Graph,
    clique: &'a [u32],
    colors: u32,
}

impl<'a> Coloring<'a> {
    /// The vertices of `clique`, which may be empty, must all be joined to each other.
    pub fn new(graph: &'a Graph, clique: &'a [u32], colors: u32) -> Result<Self, ParameterError> {
        // No graph needs more colors than its highest degree plus one.
        let enough = (0..graph.vertices()).map(|vertex| graph.degree(vertex) as u32 + 1);
        let colors = colors.min(enough.max().unwrap_or(0));
        let most = MAX_TABLE / u64::from(graph.vertices().max(1));
        if u64::from(colors) > most {
            let expected = format!("at most {most} to search {} vertices", graph.vertices());
            return Err(ParameterError::new(
                "the number of colors",
                colors,
                expected,
            ));
        }
        Ok(Self {
            graph,
            clique,
            colors,
        })
    }

    fn new_table(&self) -> Vec<u32> {
        vec![0; self.cell(self.graph.vertices(), 0)]
    }

    /// The index, in a `neighbors_with` table, of the number of neighbors of `vertex` with `color`.
    #[inline]
    fn cell(&self, vertex: u32, color: u32) -> usize {
        vertex as usize * self.colors as usize + color as usize
    }
}

impl Problem for Coloring<'_> {
    /// The color of each vertex.
    type Solution = Vec<u32>;
}

/// Some vertices colored, with no conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partial {
    neighbors_with: Vec<u32>,
    /// For each vertex, a key by which the next one to color is chosen: the highest goes first. It
    /// is the sum of `UNCOLORED` if the vertex has no color, `SEEN_COLOR` for each color among its
    /// neighbors, and its degree.
    urgency: Vec<u64>,
    next: Option<u32>,
    colored: Vec<(u32, u32)>,
    colors_used: u32,
}

const UNCOLORED: u64 = 1 << 63;
const SEEN_COLOR: u64 = 1 << 32;

impl Coloring<'_> {
    /// The clique first, and then the vertex with the fewest colors left (DSATUR; Brélaz, 1979).
    #[inline]
    fn next_vertex(&self, partial: &Partial) -> Option<u32> {
        self.clique.get(partial.colored.len()).copied().or_else(|| {
            let vertices = (0..).zip(&partial.urgency);
            let (vertex, &urgency) = vertices.max_by_key(|&(_, &urgency)| urgency)?;
            (urgency >= UNCOLORED).then_some(vertex)
        })
    }
}

impl Tree for Coloring<'_> {
    type State = Partial;
    /// A color for the next vertex.
    type Move = u32;
    type Moves = Range<u32>;
    /// How many colors were used before.
    type Undo = u32;

    fn root(&self) -> Partial {
        let urgency = |vertex| UNCOLORED + self.graph.degree(vertex) as u64;
        let mut partial = Partial {
            neighbors_with: self.new_table(),
            urgency: (0..self.graph.vertices()).map(urgency).collect(),
            next: None,
            colored: Vec::new(),
            colors_used: 0,
        };
        partial.next = self.next_vertex(&partial);
        partial
    }

    #[inline]
    fn status(&self, partial: &Partial) -> Status {
        match partial.next {
            None => Status::Solved,
            Some(_) if self.bound(partial) > self.colors => Status::Dead,
            Some(_) => Status::Open,
        }
    }

    /// Unused colors are all alike, so only the first of them is offered.
    #[inline]
    fn moves(&self, partial: &Partial) -> Range<u32> {
        let offered = |_| self.colors.min(partial.colors_used + 1);
        0..partial.next.map_or(0, offered)
    }

    #[inline]
    fn allows(&self, partial: &Partial, &color: &u32) -> bool {
        (partial.next).is_some_and(|vertex| partial.neighbors_with[self.cell(vertex, color)] == 0)
    }

    #[inline]
    fn apply(&self, partial: &mut Partial, &color: &u32) -> u32 {
        let vertex = partial.next.expect("a solved node has no moves");
        partial.colored.push((vertex, color));
        partial.urgency[vertex as usize] -= UNCOLORED;
        for &other in self.graph.neighbors(vertex) {
            let count = &mut partial.neighbors_with[self.cell(other, color)];
            partial.urgency[other as usize] += SEEN_COLOR * u64::from(*count == 0);
            *count += 1;
        }
        partial.next = self.next_vertex(partial);
        let used_before = partial.colors_used;
        partial.colors_used = used_before.max(color + 1);
        used_before
    }

    #[inline]
    fn undo(&self, partial: &mut Partial, used_before: u32) {
        let (vertex, color) = partial.colored.pop().expect("a move was made");
        partial.urgency[vertex as usize] += UNCOLORED;
        for &other in self.graph.neighbors(vertex) {
            let count = &mut partial.neighbors_with[self.cell(other, color)];
            *count -= 1;
            partial.urgency[other as usize] -= SEEN_COLOR * u64::from(*count == 0);
        }
        partial.next = Some(vertex);
        partial.colors_used = used_before;
    }

    fn solution(&self, partial: &Partial, _: &[u32]) -> Vec<u32> {
        let mut colors = vec![0; partial.colored.len()];
        for &(vertex, color) in &partial.colored {
            colors[vertex as usize] = color;
        }
        colors
    }
}

impl Bounded for Coloring<'_> {
    type Cost = u32;

    #[inline]
    fn cost(&self, partial: &Partial) -> u32 {
        partial.colors_used
    }

    /// The next vertex needs one more color than its neighbors have among them.
    #[inline]
    fn bound(&self, partial: &Partial) -> u32 {
        let needs = |vertex| (partial.urgency[vertex as usize] - UNCOLORED) / SEEN_COLOR + 1;
        let needed = partial.next.map_or(0, needs) as u32;
        (partial.colors_used.max(needed)).max(self.clique.len() as u32)
    }
}

/// Every vertex colored. A conflict is an edge inside a color.
#[derive(Clone, Debug)]
pub struct Complete {
    colors: Vec<u32>,
    neighbors_with: Vec<u32>,
    conflicts: u64,
    conflicted: Vec<u32>,
    /// Where each conflicted vertex is in that list.
    places: Vec<u32>,
}

impl Complete {
    #[inline]
    fn list(&mut self, vertex: u32) {
        self.places[vertex as usize] = self.conflicted.len() as u32;
        self.conflicted.push(vertex);
    }

    #[inline]
    fn unlist(&mut self, vertex: u32) {
        let place = self.places[vertex as usize];
        self.conflicted.swap_remove(place as usize);
        if let Some(&moved) = self.conflicted.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }
}

impl Repair for Coloring<'_> {
    type Assignment = Complete;

    #[inline]
    fn variables(&self) -> u32 {
        self.graph.vertices()
    }

    #[inline]
    fn domain(&self, _: u32) -> u32 {
        self.colors
    }

    fn is_impossible(&self) -> bool {
        self.clique.len() > self.colors as usize
    }

    fn blank(&self) -> Complete {
        let vertices = self.graph.vertices() as usize;
        Complete {
            colors: vec![u32::MAX; vertices],
            neighbors_with: self.new_table(),
            conflicts: 0,
            conflicted: Vec::new(),
            places: vec![0; vertices],
        }
    }

    /// The lowest free color, or else a random one.
    fn initial_value(&self, complete: &mut Complete, vertex: u32, random: &mut Random) -> u32 {
        let free = (0..self.colors).find(|&color| self.conflicts_of(complete, vertex, color) == 0);
        free.unwrap_or_else(|| random.below(self.colors))
    }

    fn initialize(&self, complete: &mut Complete, vertex: u32, color: u32) {
        complete.colors[vertex as usize] = color;
        for &other in self.graph.neighbors(vertex) {
            let count = &mut complete.neighbors_with[self.cell(other, color)];
            *count += 1;
            if complete.colors[other as usize] == color && *count == 1 {
                complete.list(other);
            }
        }
        let conflicts = self.conflicts_of(complete, vertex, color);
        complete.conflicts += conflicts;
        if conflicts > 0 {
            complete.list(vertex);
        }
    }

    #[inline]
    fn value(&self, complete: &Complete, vertex: u32) -> u32 {
        complete.colors[vertex as usize]
    }

    #[inline]
    fn assign(&self, complete: &mut Complete, vertex: u32, color: u32) {
        let old = self.value(complete, vertex);
        for &other in self.graph.neighbors(vertex) {
            let count = &mut complete.neighbors_with[self.cell(other, old)];
            *count -= 1;
            if complete.colors[other as usize] == old && *count == 0 {
                complete.unlist(other);
            }
        }
        let conflicts = self.conflicts_of(complete, vertex, old);
        complete.conflicts -= conflicts;
        if conflicts > 0 {
            complete.unlist(vertex);
        }
        self.initialize(complete, vertex, color);
    }

    #[inline]
    fn conflicts(&self, complete: &Complete) -> u64 {
        complete.conflicts
    }

    #[inline]
    fn conflicts_of(&self, complete: &Complete, vertex: u32, color: u32) -> u64 {
        complete.neighbors_with[self.cell(vertex, color)].into()
    }

    #[inline]
    fn conflicted<'a>(&self, complete: &'a Complete) -> Cow<'a, [u32]> {
        Cow::Borrowed(&complete.conflicted)
    }

    fn finish(&self, complete: Complete) -> Vec<u32> {
        complete.colors
    }
}
