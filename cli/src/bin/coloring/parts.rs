//! What can be settled about a coloring without a search, and the parts that are left to search.

use std::borrow::Cow;

use backtrail_cli::problems::coloring::graph::{BLANK, Graph};

/// A graph, taken apart for coloring with so many colors.
pub struct Split {
    /// Each of these has fewer neighbors than there are colors, apart from those before it. Colored
    /// last and in reverse, each finds a color free (Matula and Beck, 1983).
    pub easy: Vec<u32>,
    /// The other vertices, in sorted lists that no edge joins. The smallest is first, as it is the
    /// quickest to prove impossible.
    pub parts: Vec<Vec<u32>>,
}

pub fn split(graph: &Graph, colors: u32) -> Split {
    let (vertices, colors) = (0..graph.vertices(), colors as usize);
    let mut degrees = Vec::from_iter(vertices.clone().map(|vertex| graph.degree(vertex)));
    let few = (vertices.clone()).filter(|&vertex| graph.degree(vertex) < colors);
    let easy = spread(graph, few.collect(), |_, other| {
        degrees[other as usize] -= 1;
        degrees[other as usize] + 1 == colors
    });
    let mut is_left = Vec::from_iter(degrees.iter().map(|&degree| degree >= colors));
    let mut take = |vertex: u32| std::mem::take(&mut is_left[vertex as usize]);
    let mut parts = Vec::new();
    for first in vertices {
        if take(first) {
            let mut part = spread(graph, vec![first], |_, other| take(other));
            part.sort_unstable();
            parts.push(part);
        }
    }
    parts.sort_by_key(Vec::len);
    Split { easy, parts }
}

/// The graph on the sorted vertices of `part`, which are numbered by their places in it.
pub fn subgraph<'a>(graph: &'a Graph, part: &[u32]) -> Cow<'a, Graph> {
    if part.len() == graph.vertices() as usize {
        return Cow::Borrowed(graph);
    }
    let edges = (0..).zip(part).flat_map(|(place, &vertex)| {
        let lower = (graph.neighbors(vertex).iter()).take_while(move |&&other| other < vertex);
        lower.filter_map(move |&other| Some((place, place_in(part, other)?)))
    });
    Cow::Owned(Graph::new(part.len() as u32, edges))
}

pub fn place_in(part: &[u32], vertex: u32) -> Option<u32> {
    part.binary_search(&vertex).ok().map(|place| place as u32)
}

/// A coloring with at most two colors, or else an edge that is on a cycle of odd length.
pub fn two_colors(graph: &Graph) -> Result<Vec<u32>, (u32, u32)> {
    let mut colors = vec![BLANK; graph.vertices() as usize];
    for first in 0..graph.vertices() {
        if colors[first as usize] == BLANK {
            colors[first as usize] = 0;
            spread(graph, vec![first], |vertex, other| {
                let is_new = colors[other as usize] == BLANK;
                if is_new {
                    colors[other as usize] = 1 - colors[vertex as usize];
                }
                is_new
            });
        }
    }
    let clash = graph.conflicts(&colors).next();
    clash.map_or(Ok(colors), Err)
}

/// Follows each edge from each vertex of `list`, and appends the far end if `joins` says so.
fn spread(graph: &Graph, mut list: Vec<u32>, mut joins: impl FnMut(u32, u32) -> bool) -> Vec<u32> {
    let mut done = 0;
    while let Some(&vertex) = list.get(done) {
        list.extend((graph.neighbors(vertex).iter()).filter(|&&other| joins(vertex, other)));
        done += 1;
    }
    list
}
