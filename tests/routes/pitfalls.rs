//! Small cases that searches for routes often get wrong.

use backtrail::prelude::*;
use backtrail::systematic::{BestFirst, BreadthFirst, IdaStar, Memoized};

use crate::graph::{Graph, so_far, vertex};
use crate::steps;

const S: usize = 0;
const A: usize = 1;
const B: usize = 2;
const G: usize = 3;

#[track_caller]
fn assert_cheapest(edges: &[(usize, usize, u32)], estimates: [u32; 4], cost: u32) {
    let graph = Graph {
        edges: edges.into(),
        goals: vec![G],
        estimates: estimates.into(),
    };
    let best_first = BestFirst::by_key(vertex, so_far).solve(&graph.tree());
    let ida_star = IdaStar::new().solve(&graph.tree().acyclic(vertex));
    for route in [best_first, ida_star] {
        assert_eq!(graph.end_of(&route.found().unwrap()), (G, cost));
    }
}

#[test]
fn a_state_that_is_reached_more_cheaply_is_reopened() {
    let edges = [(S, A, 1), (S, B, 4), (A, B, 1), (B, G, 5)];
    assert_cheapest(&edges, [0, 5, 0, 0], 7);
}

#[test]
fn the_first_goal_seen_is_not_taken() {
    assert_cheapest(&[(S, G, 5), (S, A, 1), (A, G, 1)], [0; 4], 2);
}

#[test]
fn a_cycle_that_costs_nothing_ends() {
    assert_cheapest(&[(S, A, 0), (A, S, 0), (A, G, 2)], [0; 4], 2);
}

#[test]
fn a_goal_outside_an_open_grid_is_proved_out_of_reach() {
    let across = (0..49).filter(|it| it % 7 < 6).map(|it| (it, it + 1));
    let pairs = across.chain((0..42).map(|it| (it, it + 7)));
    let grid = Graph {
        edges: pairs.flat_map(|(a, b)| [(a, b, 1), (b, a, 1)]).collect(),
        goals: vec![49],
        estimates: vec![0; 50],
    };
    let tree = grid.tree();
    assert_eq!(
        BreadthFirst::by_key(vertex).solve(&tree),
        Outcome::Exhausted
    );
    assert_eq!(
        BestFirst::by_key(vertex, so_far).solve(&tree),
        Outcome::Exhausted
    );
    let forgetful = IdaStar::new().solve_within(&tree.acyclic(vertex), &mut steps(10_000));
    assert_eq!(forgetful, Outcome::Stopped(Stop::Steps));
}

#[test]
fn five_discs_of_hanoi_take_31_moves() {
    // The peg of each disc, smallest first, and the moves so far.
    type Node = ([u8; 5], u32);
    let next = |&(pegs, moves): &Node| {
        let all = (0..5).flat_map(|disc| (0..3).map(move |peg| (disc, peg)));
        all.filter_map(move |(disc, peg)| {
            let is_blocked = pegs[..disc].iter().any(|it| [pegs[disc], peg].contains(it));
            let mut next = pegs;
            next[disc] = peg;
            (!is_blocked && next != pegs).then_some((next, moves + 1))
        })
    };
    let hanoi = NodeTree::new(([0; 5], 0), next, |node| node.0 == [2; 5])
        .minimize(|node| node.1, |node| node.1);
    let pegs = |node: &Node| node.0;
    let breadth_first = BreadthFirst::by_key(pegs).solve_within(&hanoi, &mut steps(1000));
    let best_first =
        BestFirst::by_key(pegs, |node: &Node| node.1).solve_within(&hanoi, &mut steps(1000));
    for route in [breadth_first, best_first] {
        assert_eq!(route.found().unwrap()[31..], [([2; 5], 31)]);
    }
}

#[test]
fn a_count_of_routes_does_not_count_states() {
    let stairs = crate::counts::stairs(10);
    assert_eq!(Memoized::new().count(&stairs), Count::Exact(89));
    assert_eq!(Distinct::new().count(&stairs), Count::Exact(1));
}

#[test]
fn remembering_whole_paths_stops_and_says_why() {
    let bits = PathTree::new(
        |path| 0..if path.len() < 17 { 2 } else { 0 },
        |path| path.len() == 17,
    )
    .minimize(Vec::len, Vec::len);
    assert_eq!(Memoized::new().count(&bits).stop(), Some(Stop::NoRepeats));
    let blind = (&bits).minimize(|_| 1, |_| 0);
    assert_eq!(
        BestFirst::new().optimize(&blind).stop(),
        Some(Stop::NoRepeats)
    );
    assert_eq!(
        BestFirst::new()
            .with_max_states(1 << 20)
            .optimize(&blind)
            .stop(),
        None
    );
    let by_length = Memoized::by_key(|path: &Vec<u8>| path.len());
    assert_eq!(by_length.count(&bits), Count::Exact(1 << 17));
}

#[test]
fn of_many_equal_bounds_the_state_that_has_come_furthest_goes_first() {
    type Node = (u32, u32);
    // A node is a number and a cost so far. Only node 1, which is made first, leads to the goal.
    let next = |&(number, _): &Node| match number {
        0 => Vec::from_iter((1..=1000).map(|next| (next, if next == 1 { 9 } else { 1 }))),
        1 => vec![(9999, 10)],
        2..=1000 => vec![(number + 1000, 2)],
        _ => vec![],
    };
    let routes = NodeTree::new((0, 0), next, |it: &Node| it.0 == 9999)
        .minimize(|it| it.1, |it| if it.0 == 0 { 0 } else { 10 });
    let mut run = BestFirst::by_key(|it: &Node| it.0, |it: &Node| it.1).run(routes);
    assert!(matches!(
        run.optimize(&mut steps(5000)),
        Optimum::Proved(_, 10)
    ));
    assert_eq!(run.stats().steps, 1002);
}
