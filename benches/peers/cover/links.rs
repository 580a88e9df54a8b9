//! The baseline: dancing links in arrays, after Algorithm C of Knuth's *The Art of Computer
//! Programming*, 7.2.2.1. It branches by the same rule as `Cover`, so it enters the same nodes.

use crate::problems::Problem;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The item of an entry, the length of a header's list, or 0 in a spacer between two options.
    pub top: u32,
    pub up: u32,
    pub down: u32,
    /// 0 for none, and -1 once the item is known to have this entry's color.
    color: i32,
}

/// Item 0 heads the list of open primary items. The lengths of both vectors are powers of two, so
/// that a mask does the work of a bounds check.
pub struct Links<const COLORS: bool> {
    pub nodes: Vec<Node>,
    /// The items before and after each.
    pub neighbors: Vec<[u32; 2]>,
    primaries: u32,
    solutions_left: u64,
    pub steps: u64,
}

/// Counts up to `problem.limit` solutions, and returns them with the nodes that it entered.
pub fn count(problem: &Problem) -> (u64, u64) {
    match problem.has_colors() {
        true => Links::<true>::new(problem).count(),
        false => Links::<false>::new(problem).count(),
    }
}

#[inline(always)]
pub fn at<T>(values: &mut [T], index: u32) -> &mut T {
    assert!(!values.is_empty());
    &mut values[index as usize & (values.len() - 1)]
}

impl<const COLORS: bool> Links<COLORS> {
    pub fn new(problem: &Problem) -> Self {
        let (primaries, items) = (problem.primaries, problem.primaries + problem.secondaries);
        let header = |item| Node {
            up: item,
            down: item,
            ..Node::default()
        };
        let mut nodes = Vec::from_iter((0..=items + 1).map(header));
        for option in &problem.options {
            let first = nodes.len() as u32;
            nodes[first as usize - 1].down = first + option.len() as u32 - 1;
            for &(item, color) in option {
                let (top, color, new) = (item + 1, color as i32, nodes.len() as u32);
                let (up, down) = (nodes[top as usize].up, top);
                nodes.push(Node {
                    top,
                    up,
                    down,
                    color,
                });
                nodes[up as usize].down = new;
                nodes[top as usize].up = new;
                nodes[top as usize].top += 1;
            }
            nodes.push(header(first));
        }
        nodes.resize(nodes.len().next_power_of_two(), Node::default());
        let ring = |item: u32| [item + primaries, item + 1].map(|it| it % (primaries + 1));
        Self {
            nodes,
            neighbors: (0..(primaries + 1).next_power_of_two()).map(ring).collect(),
            primaries,
            solutions_left: problem.limit,
            steps: 0,
        }
    }

    fn count(mut self) -> (u64, u64) {
        let limit = self.solutions_left;
        self.search();
        (limit - self.solutions_left, self.steps)
    }

    fn search(&mut self) {
        self.steps += 1;
        let (mut item, mut best, mut fewest) = (self.neighbors[0][1], 0, u32::MAX);
        let (nodes, neighbors) = (&mut self.nodes[..], &mut self.neighbors[..]);
        while item != 0 && fewest > 1 {
            if at(nodes, item).top < fewest {
                (best, fewest) = (item, at(nodes, item).top);
            }
            item = at(neighbors, item)[1];
        }
        if best == 0 {
            self.solutions_left -= 1;
        }
        if best == 0 || fewest == 0 {
            return;
        }
        self.cover(best);
        let mut chosen = self.node(best).down;
        while chosen != best && self.solutions_left > 0 {
            let mut other = chosen + 1;
            while other != chosen {
                let Node { top, up, color, .. } = self.node(other);
                match color {
                    _ if top == 0 => other = up - 1,
                    _ if !COLORS || color == 0 => self.cover(top),
                    1.. => self.purify(top, color),
                    _ => {}
                }
                other += 1;
            }
            self.search();
            other = chosen - 1;
            while other != chosen {
                let Node {
                    top, down, color, ..
                } = self.node(other);
                match color {
                    _ if top == 0 => other = down + 1,
                    _ if !COLORS || color == 0 => self.uncover(top),
                    1.. => self.unpurify(top, color),
                    _ => {}
                }
                other -= 1;
            }
            chosen = self.node(chosen).down;
        }
        self.uncover(best);
    }

    #[inline(always)]
    pub fn node(&mut self, index: u32) -> Node {
        *at(&mut self.nodes, index)
    }

    #[inline(always)]
    pub fn cover(&mut self, item: u32) {
        let nodes = &mut self.nodes[..];
        let mut entry = at(nodes, item).down;
        while entry != item {
            Self::hide(nodes, entry);
            entry = at(nodes, entry).down;
        }
        if item <= self.primaries {
            let [before, after] = *at(&mut self.neighbors, item);
            at(&mut self.neighbors, before)[1] = after;
            at(&mut self.neighbors, after)[0] = before;
        }
    }

    #[inline(always)]
    pub fn uncover(&mut self, item: u32) {
        if item <= self.primaries {
            let [before, after] = *at(&mut self.neighbors, item);
            at(&mut self.neighbors, before)[1] = item;
            at(&mut self.neighbors, after)[0] = item;
        }
        let nodes = &mut self.nodes[..];
        let mut entry = at(nodes, item).up;
        while entry != item {
            Self::unhide(nodes, entry);
            entry = at(nodes, entry).up;
        }
    }

    #[inline(always)]
    fn purify(&mut self, item: u32, color: i32) {
        let nodes = &mut self.nodes[..];
        let mut entry = at(nodes, item).down;
        while entry != item {
            match at(nodes, entry).color == color {
                true => at(nodes, entry).color = -1,
                false => Self::hide(nodes, entry),
            }
            entry = at(nodes, entry).down;
        }
    }

    #[inline(always)]
    fn unpurify(&mut self, item: u32, color: i32) {
        let nodes = &mut self.nodes[..];
        let mut entry = at(nodes, item).up;
        while entry != item {
            match at(nodes, entry).color < 0 {
                true => at(nodes, entry).color = color,
                false => Self::unhide(nodes, entry),
            }
            entry = at(nodes, entry).up;
        }
    }

    /// Takes the other entries of an option out of their lists.
    #[inline(always)]
    pub fn hide(nodes: &mut [Node], entry: u32) {
        Self::for_others(nodes, entry, |nodes, _, node| {
            at(nodes, node.up).down = node.down;
            at(nodes, node.down).up = node.up;
            at(nodes, node.top).top -= 1;
        });
    }

    /// The entries are in different lists, so they can go back in any order.
    #[inline(always)]
    pub fn unhide(nodes: &mut [Node], entry: u32) {
        Self::for_others(nodes, entry, |nodes, other, node| {
            at(nodes, node.up).down = other;
            at(nodes, node.down).up = other;
            at(nodes, node.top).top += 1;
        });
    }

    #[inline(always)]
    fn for_others(nodes: &mut [Node], entry: u32, act: impl Fn(&mut [Node], u32, Node)) {
        let mut other = entry + 1;
        while other != entry {
            let node = *at(nodes, other);
            if node.top == 0 {
                other = node.up;
                continue;
            }
            if !COLORS || node.color >= 0 {
                act(nodes, other, node);
            }
            other += 1;
        }
    }
}
