//! A k-d tree (Bentley, 1975), to find near cities without looking at every pair.

use std::ops::Range;

use super::map::{Point, square_apart};

/// The least and the greatest corner of a box.
pub type Region = [Point; 2];

pub const EVERYWHERE: Region = [[f64::NEG_INFINITY; 3], [f64::INFINITY; 3]];

/// A subtree is a range of `nodes`, with its root in the middle.
pub struct KdTree {
    nodes: Vec<Node>,
    /// Each city's place among the nodes.
    places: Vec<usize>,
}

struct Node {
    city: u32,
    point: Point,
    is_removed: bool,
    /// The box around the subtree, and how many of its cities are not removed.
    bounds: Region,
    left: u32,
}

/// A search for the `count` cities in `region` that are nearest to `from`.
struct Query {
    from: Point,
    region: Region,
    count: usize,
    /// Squares of distances with their cities, in rising order.
    found: Vec<(f64, u32)>,
}

impl KdTree {
    pub fn new(points: impl Iterator<Item = Point>) -> Self {
        let leaf = |(city, point)| Node {
            city,
            point,
            is_removed: false,
            bounds: [point; 2],
            left: 1,
        };
        let mut nodes: Vec<_> = (0..).zip(points).map(leaf).collect();
        arrange(&mut nodes);
        let mut places = vec![0; nodes.len()];
        for (place, node) in nodes.iter().enumerate() {
            places[node.city as usize] = place;
        }
        Self { nodes, places }
    }

    pub fn point(&self, city: u32) -> Point {
        self.nodes[self.places[city as usize]].point
    }

    /// The cities in an order that keeps near ones together.
    pub fn cities(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().map(|node| node.city)
    }

    /// Up to `count` cities in `region`, nearest to `from` first.
    pub fn nearest(&self, from: Point, region: Region, count: usize) -> Vec<u32> {
        let mut query = Query {
            from,
            region,
            count,
            found: Vec::with_capacity(count + 1),
        };
        self.visit(0..self.nodes.len(), &mut query);
        query.found.iter().map(|&(_, city)| city).collect()
    }

    /// Leaves `city` out of all later answers.
    pub fn remove(&mut self, city: u32) {
        let (place, mut range) = (self.places[city as usize], 0..self.nodes.len());
        self.nodes[place].is_removed = true;
        while range.contains(&place) {
            let (root, [below, above]) = split(range);
            self.nodes[root].left -= 1;
            range = if place < root { below } else { above };
        }
    }

    fn visit(&self, range: Range<usize>, query: &mut Query) {
        let (root, mut halves) = split(range);
        let node = &self.nodes[root];
        let gap = query.gap_to([node.point; 2]);
        if !node.is_removed && gap < query.reach() {
            let place = query.found.partition_point(|other| other.0 <= gap);
            query.found.insert(place, (gap, node.city));
            query.found.truncate(query.count);
        }
        let mut gaps = halves
            .clone()
            .map(|half| match self.nodes.get(split(half.clone()).0) {
                Some(child) if !half.is_empty() && child.left > 0 => query.gap_to(child.bounds),
                _ => f64::INFINITY,
            });
        if gaps[1] < gaps[0] {
            gaps.reverse();
            halves.reverse();
        }
        for (half, gap) in halves.into_iter().zip(gaps) {
            if gap < query.reach() {
                self.visit(half, query);
            }
        }
    }
}

impl Query {
    /// The square of the distance that a city must beat.
    fn reach(&self) -> f64 {
        (self.found.get(self.count - 1)).map_or(f64::INFINITY, |worst| worst.0)
    }

    /// The square of the distance to a box, or infinity if it is outside the region.
    fn gap_to(&self, [low, high]: Region) -> f64 {
        let [least, most] = &self.region;
        if (0..3).any(|axis| high[axis] < least[axis] || low[axis] > most[axis]) {
            return f64::INFINITY;
        }
        let closest = std::array::from_fn(|axis| self.from[axis].clamp(low[axis], high[axis]));
        square_apart(&self.from, &closest)
    }
}

/// The root of a subtree, and its two halves.
fn split(range: Range<usize>) -> (usize, [Range<usize>; 2]) {
    let root = range.start + range.len() / 2;
    (root, [range.start..root, root + 1..range.end])
}

/// Parts the nodes at their median along the longest side of their box, and then each half.
fn arrange(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let [mut high, mut low] = EVERYWHERE;
    for node in &*nodes {
        for (axis, &at) in node.point.iter().enumerate() {
            (low[axis], high[axis]) = (low[axis].min(at), high[axis].max(at));
        }
    }
    let side = |axis: usize| high[axis] - low[axis];
    let longer = |a, b| if side(b) > side(a) { b } else { a };
    let (axis, count) = (longer(longer(0, 1), 2), nodes.len());
    let (below, root, above) = nodes.select_nth_unstable_by(count / 2, |a, b| {
        (a.point[axis].total_cmp(&b.point[axis])).then(a.city.cmp(&b.city))
    });
    (root.bounds, root.left) = ([low, high], count as u32);
    arrange(below);
    arrange(above);
}
