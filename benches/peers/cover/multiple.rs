//! Multiplicities, beside Algorithm M of Knuth's *The Art of Computer Programming*, 7.2.2.1.

use backtrail::cover::Builder;
use backtrail::prelude::*;

use crate::links::{Links, Node, at};
use crate::problems::Problem;
use crate::support::{Bench, size};

/// Dancing links without colors or secondary items. Items are numbered from 1.
struct Multiple {
    links: Links<false>,
    /// How many more times each item may be covered, and how many of those it can do without.
    bounds: Vec<(i32, i32)>,
}

impl Multiple {
    fn count(&mut self) -> u64 {
        let (mut item, mut best, mut fewest) = (self.links.neighbors[0][1], 0, i32::MAX);
        while item != 0 && fewest > 1 {
            let (bound, slack) = *at(&mut self.bounds, item);
            let ways = self.links.node(item).top as i32 + 1 - (bound - slack).max(0);
            if ways < fewest {
                (best, fewest) = (item, ways);
            }
            item = at(&mut self.links.neighbors, item)[1];
        }
        if best == 0 || fewest <= 0 {
            return (best == 0).into();
        }
        let (first, mut total) = (self.links.node(best).down, 0);
        self.take(best);
        let (bound, slack) = *at(&mut self.bounds, best);
        let (mut chosen, is_tweaked) = (first, (bound, slack) != (0, 0));
        while !is_tweaked || self.links.node(best).top as i32 > bound - slack {
            if chosen == best {
                total += if is_tweaked {
                    self.count_without(best, bound)
                } else {
                    0
                };
                break;
            }
            if is_tweaked {
                self.tweak(chosen, best, bound);
            }
            total += self.count_with(chosen);
            chosen = self.links.node(chosen).down;
        }
        if is_tweaked {
            self.untweak(first, best, bound);
        }
        self.give_back(best);
        total
    }

    #[inline(always)]
    fn count_with(&mut self, chosen: u32) -> u64 {
        let mut other = chosen + 1;
        while other != chosen {
            match self.links.node(other) {
                Node { top: 0, up, .. } => other = up - 1,
                Node { top, .. } => self.take(top),
            }
            other += 1;
        }
        let total = self.count();
        other = chosen - 1;
        while other != chosen {
            match self.links.node(other) {
                Node { top: 0, down, .. } => other = down + 1,
                Node { top, .. } => self.give_back(top),
            }
            other -= 1;
        }
        total
    }

    fn count_without(&mut self, item: u32, bound: i32) -> u64 {
        if bound == 0 {
            return self.count();
        }
        let [before, after] = self.links.neighbors[item as usize].map(|it| it as usize);
        self.links.neighbors[before][1] = after as u32;
        self.links.neighbors[after][0] = before as u32;
        let total = self.count();
        self.links.neighbors[before][1] = item;
        self.links.neighbors[after][0] = item;
        total
    }

    #[inline(always)]
    fn take(&mut self, item: u32) {
        let bound = &mut at(&mut self.bounds, item).0;
        *bound -= 1;
        if *bound == 0 {
            self.links.cover(item);
        }
    }

    #[inline(always)]
    fn give_back(&mut self, item: u32) {
        let bound = &mut at(&mut self.bounds, item).0;
        *bound += 1;
        if *bound == 1 {
            self.links.uncover(item);
        }
    }

    #[inline(always)]
    fn tweak(&mut self, entry: u32, item: u32, bound: i32) {
        let nodes = &mut self.links.nodes[..];
        if bound != 0 {
            Links::<false>::hide(nodes, entry);
        }
        let next = at(nodes, entry).down;
        (at(nodes, item).down, at(nodes, next).up) = (next, item);
        at(nodes, item).top -= 1;
    }

    #[inline(always)]
    fn untweak(&mut self, first: u32, item: u32, bound: i32) {
        let nodes = &mut self.links.nodes[..];
        let end = std::mem::replace(&mut at(nodes, item).down, first);
        let (mut entry, mut above) = (first, item);
        while entry != end {
            at(nodes, entry).up = above;
            at(nodes, item).top += 1;
            if bound != 0 {
                Links::<false>::unhide(nodes, entry);
            }
            (above, entry) = (entry, at(nodes, entry).down);
        }
        at(nodes, end).up = above;
    }
}

/// `times` has the least and the most for each item.
fn compare(bench: &mut Bench, name: &str, times: &[(u32, u32)], options: Vec<Vec<u32>>) {
    let entries = |option: &Vec<u32>| option.iter().map(|&item| (item, 0)).collect();
    let problem = Problem {
        primaries: times.len() as u32,
        secondaries: 0,
        options: options.iter().map(entries).collect(),
        limit: u64::MAX,
    };
    let ours = || {
        let mut builder = Builder::new();
        for (item, &(least, most)) in (0..).zip(times) {
            builder.primary_times([item], least..=most).unwrap();
        }
        for option in &options {
            builder.option((), option.iter().copied()).unwrap();
        }
        DepthFirst::new().count(&builder.build().unwrap()).so_far() as u64
    };
    let plain = || {
        let bound = |&(least, most): &(u32, u32)| (most as i32, (most - least) as i32);
        let mut bounds = Vec::from_iter([(0, 0)].iter().chain(times).map(bound));
        bounds.resize(bounds.len().next_power_of_two(), (0, 0));
        let links = Links::new(&problem);
        Multiple { links, bounds }.count()
    };
    let (group, ratio) = (
        format!("{name} multiple"),
        format!("{name}, cover ÷ Algorithm M"),
    );
    if bench.compare(
        (&group, &ratio, "at most 0.5"),
        ("cover", ours),
        ("links", plain),
    ) {
        assert_eq!(ours(), plain());
        bench.figure(&format!("{name}, solutions"), ours(), "");
    }
}

pub fn measure(bench: &mut Bench) {
    let cells = |n: u32| Vec::from_iter((0..n * n).map(|cell| vec![cell / n, n + cell % n]));
    let n = size(4, 6);
    compare(
        bench,
        "matrices with two ones a line",
        &vec![(2, 2); 2 * n as usize],
        cells(n),
    );
    let n = size(3, 5);
    compare(
        bench,
        "matrices with one or two",
        &vec![(1, 2); 2 * n as usize],
        cells(n),
    );

    // Sets of triples of so many points, which have each pair twice.
    let points = size(4, 7);
    let pair = |low: u32, high: u32| high * (high - 1) / 2 + low;
    let triples = (0..points).flat_map(|c| {
        (0..c).flat_map(move |b| (0..b).map(move |a| vec![pair(a, b), pair(a, c), pair(b, c)]))
    });
    compare(
        bench,
        "triple systems",
        &vec![(2, 2); pair(0, points) as usize],
        triples.collect(),
    );

    // Squares of sides 1 to n, with k of side k, in a square of side n(n + 1)/2. None exists below 8.
    let kinds = size(2, 5);
    let side = kinds * (kinds + 1) / 2;
    let mut times = vec![(1, 1); (side * side) as usize];
    times.extend((1..=kinds).map(|kind| (kind, kind)));
    let placements = (1..=kinds).flat_map(|kind| {
        let corners = (0..side * side).filter(move |at| (at / side).max(at % side) + kind <= side);
        corners.map(move |corner| {
            let squares = (0..kind * kind).map(|at| corner + at / kind * side + at % kind);
            squares.chain([side * side + kind - 1]).collect()
        })
    });
    compare(bench, "partridge puzzle", &times, placements.collect());
}
