//! `Graph`, on a weighted grid and on a sparse random graph of a million nodes each.

use std::hash::Hash;
use std::hint::black_box;

use backtrail::prelude::*;
use pathfinding::prelude::{astar, dijkstra, dijkstra_reach};

use crate::compare;
use crate::grid::{Grid, Square};
use crate::support::{Bench, size};

pub fn measure(bench: &mut Bench) {
    let grid = &Grid::of_side(size(10, 1000));
    let edges = |&it: &Square| grid.neighbors(it).map(|next| (next, grid.weight(next)));
    let corner = (grid.side - 1, grid.side - 1);
    searches(bench, "graph, grid", [(0, 0), corner], edges, |&it| {
        grid.steps_left(it)
    });

    // Each node has four edges to any others, which cost from 1 to 100.
    let (nodes, mut random) = (size(100, 1_000_000), Random::new(1));
    let mut edge = |_| (random.below(nodes), 1 + random.below(100));
    let lists: Vec<[_; 4]> = (0..nodes).map(|_| std::array::from_fn(&mut edge)).collect();
    let edges = |&node: &u32| lists[node as usize];
    let (farthest, _) = Graph::new(0, edges, |_| false).distances().last().unwrap();
    // Such a graph has no geometry, so the estimate knows only a node's cheapest edge.
    let cheapest = |node: &u32| {
        edges(node)
            .map(|(_, cost)| cost)
            .into_iter()
            .fold(100, u32::min)
    };
    let estimate = |node: &u32| if *node == farthest { 0 } else { cheapest(node) };
    searches(bench, "graph, random", [0, farthest], edges, estimate);
}

fn searches<N: Copy + Eq + Hash, I: IntoIterator<Item = (N, u32)>>(
    bench: &mut Bench,
    name: &str,
    [start, goal]: [N; 2],
    edges: impl Fn(&N) -> I + Copy,
    estimate: impl Fn(&N) -> u32 + Copy,
) {
    let (start, is_goal) = (|| black_box(start), |node: &N| *node == goal);
    let graph = || Graph::new(start(), edges, is_goal);
    let mut beside = |work: &str, ours: &dyn Fn() -> u64, theirs: &dyn Fn() -> u64| {
        let work = format!("{name}, {work}");
        compare(
            bench,
            &work,
            ["at most 0.8"; 2],
            ours,
            ("pathfinding", theirs),
        );
    };
    let cost = |best: Option<(Vec<N>, u32)>| best.unwrap().1.into();
    beside(
        "dijkstra",
        &|| cost(BestFirst::new().optimize(&graph()).found()),
        &|| cost(dijkstra(&start(), edges, is_goal)),
    );
    let guided = || graph().with_estimate(estimate);
    let a_star = || BestFirst::new().optimize(&guided()).found();
    beside("astar", &|| cost(a_star()), &|| {
        cost(astar(&start(), edges, estimate, is_goal))
    });
    beside(
        "distances",
        &|| graph().distances().map(|(_, cost)| u64::from(cost)).sum(),
        &|| {
            dijkstra_reach(&start(), edges)
                .map(|it| u64::from(it.total_cost))
                .sum()
        },
    );

    let hasty = || {
        BestFirst::new()
            .with_weight(4.0)
            .unwrap()
            .optimize(&guided())
            .found()
    };
    let (group, label) = (
        format!("{name}, weighted"),
        format!("{name}, a weight of 4 / none"),
    );
    if bench.compare((&group, &label, ""), ("4", hasty), ("1", a_star)) {
        let costs = format!("{} / {}", cost(hasty()), cost(a_star()));
        bench.figure(&format!("{label}, in cost"), costs, "");
    }
}
