//! Random graphs, with cycles, loops, parallel edges, costs of 0 and estimates that fall.

use backtrail::model::Annotated;
use backtrail::prelude::*;
use backtrail::systematic::{BestFirst, BreadthFirst, IdaStar, Memoized};
use backtrail::{Optimization, Optimum};

use crate::graph::{Graph, Node, so_far, vertex};
use crate::steps;
use crate::support::trees::sorted;

pub fn graphs() -> impl Iterator<Item = Graph> {
    (0..1500).map(|seed| {
        let mut random = Random::new(seed);
        let mut below = |bound: usize| random.below(bound as u32) as usize;
        let size = 1 + below(10);
        let edges = (0..below(4 * size)).map(|_| (below(size), below(size), below(7) as u32));
        let mut graph = Graph {
            edges: edges.collect(),
            goals: (0..size)
                .filter(|&it| it == size - 1 || below(9) == 0)
                .collect(),
            estimates: vec![0; size],
        };
        // Each is either exact or far too low, so that the bound often falls.
        let estimate = |left: Option<u32>| left.unwrap_or(9) >> (3 * below(2));
        graph.estimates = graph.to_goal().into_iter().map(estimate).collect();
        graph
    })
}

type Run<'a> = &'a mut dyn Optimization<Solution = Vec<Node>, Cost = u32>;

/// Runs to the end in slices of so many steps, and gives the optimum and the steps that it took.
fn optimum(run: Run, slice: u64) -> (Optimum<Vec<Node>, u32>, u64) {
    loop {
        let optimum = run.optimize(&mut steps(slice));
        if optimum.stop() != Some(Stop::Steps) {
            return (optimum, run.stats().steps);
        }
    }
}

/// `search` lends a new search of `graph` to the function that it is given.
fn check_optimizer(graph: &Graph, search: impl Fn(&mut dyn FnMut(Run))) {
    let least = graph.to_goal()[0];
    let mut results = Vec::new();
    for slice in [u64::MAX, 1, 3] {
        search(&mut |run| results.push(optimum(run, slice)));
    }
    assert!(results.iter().all(|it| *it == results[0]), "{graph:?}");
    match &results[0].0 {
        Optimum::Proved(route, cost) => {
            assert_eq!(
                (graph.end_of(route).1, Some(*cost)),
                (*cost, least),
                "{graph:?}"
            );
        }
        other => assert_eq!((other, least), (&Optimum::Exhausted, None), "{graph:?}"),
    }
    search(&mut |run| {
        let mut costs = Vec::new();
        let last = run.optimize_with(&mut Budget::unlimited(), &mut |route, &cost| {
            assert_eq!(graph.end_of(route).1, cost);
            costs.push(cost);
        });
        assert!(costs.is_sorted_by(|a, b| a > b), "{graph:?}");
        assert_eq!((&last, costs.pop()), (&results[0].0, least), "{graph:?}");
    });
    // A cost that is known elsewhere hides only the solutions that do not beat it.
    search(&mut |run| {
        let _ = run.optimize(&mut steps(3));
        let own = run.best_cost().copied().filter(|&cost| cost <= 5);
        run.tighten(&5);
        let best = optimum(run, 2).0.found();
        let cost = best.map(|(route, _)| graph.end_of(&route).1);
        assert_eq!(cost, least.filter(|&cost| cost < 5).or(own), "{graph:?}");
    });
}

#[test]
fn the_graphs_have_the_hard_cases() {
    let count = |has: fn(&Graph) -> bool| graphs().filter(has).count();
    let falls = |graph: &Graph| {
        let estimates = &graph.estimates;
        (graph.edges.iter()).any(|&(from, to, cost)| estimates[from] > cost + estimates[to])
    };
    let has_free_cycle = |graph: &Graph| {
        let least = graph.distances();
        (graph.edges.iter()).any(|&(from, to, cost)| (cost, least[to][from]) == (0, Some(0)))
    };
    assert!(count(falls) > 300 && count(has_free_cycle) > 300);
    assert!(count(|graph| graph.to_goal()[0].is_none()) > 300);
}

#[test]
fn best_first_needs_no_more_of_a_bound_than_that_it_is_lawful() {
    for graph in graphs() {
        check_optimizer(&graph, |check| {
            let blind = graph.tree().minimize(so_far, |_| 0);
            check(&mut BestFirst::by_key(vertex, so_far).run(blind));
        });
    }
}

#[test]
fn best_first_agrees_with_floyd_warshall() {
    for graph in graphs() {
        check_optimizer(&graph, |check| {
            check(&mut BestFirst::by_key(vertex, so_far).run(graph.tree()));
        });
    }
}

#[test]
fn ida_star_over_acyclic_agrees_with_floyd_warshall() {
    for graph in graphs() {
        check_optimizer(&graph, |check| {
            check(&mut IdaStar::new().run(graph.tree().acyclic(vertex)));
        });
    }
}

#[test]
fn breadth_first_reaches_each_goal_by_the_fewest_moves_and_the_nearest_first() {
    for mut graph in graphs() {
        graph.edges.iter_mut().for_each(|edge| edge.2 = 1);
        let from_start = graph.distances().swap_remove(0);
        let reached = |&goal: &usize| Some((goal, from_start[goal]?));
        let expected: Vec<Node> = graph.goals.iter().filter_map(reached).collect();

        let (strategy, tree) = (BreadthFirst::by_key(vertex), graph.tree());
        let (mut run, mut ends) = (strategy.start(&tree), Vec::new());
        loop {
            match run.resume(&mut steps(2)) {
                Outcome::Found(route) => ends.push(graph.end_of(&route)),
                Outcome::Stopped(stop) => assert_eq!(stop, Stop::Steps),
                Outcome::Exhausted => break,
            }
        }
        assert!(ends.is_sorted_by_key(|end| end.1), "{graph:?}");
        assert_eq!(sorted(ends), expected, "{graph:?}");
        assert_eq!(strategy.count(&tree), Count::Exact(expected.len() as u128));
    }
}

#[test]
fn without_cycles_the_memoized_count_is_the_depth_first_count() {
    for mut graph in graphs() {
        graph.edges.retain(|edge| edge.0 != edge.1);
        for (from, to, _) in &mut graph.edges {
            (*from, *to) = (*from.min(to), *from.max(to));
        }
        let (strategy, tree) = (Memoized::by_key(vertex), graph.tree());
        let expected = DepthFirst::new().count(&tree);
        assert_eq!(strategy.count(&tree), expected, "{graph:?}");
        let up_to_3 = DepthFirst::new().count_up_to(&tree, 3);
        assert_eq!(strategy.count_up_to(&tree, 3), up_to_3, "{graph:?}");

        // Listing, counting up to a limit and stopping may follow each other in any order.
        let mut run = strategy.start(&tree);
        while run.resume(&mut steps(3)) != Outcome::Exhausted {
            let _ = run.count_up_to(run.stats().solutions + 2, &mut steps(2));
        }
        assert_eq!(run.count(&mut steps(1)), expected, "{graph:?}");

        let mut run = strategy.start(&tree);
        let listed = std::iter::from_fn(|| run.resume(&mut Budget::unlimited()).found());
        assert!(listed.eq(Walk::new(&tree).solutions()), "{graph:?}");
    }
}

#[test]
fn a_memoized_count_is_a_number_only_if_no_cycle_is_in_reach() {
    for graph in graphs() {
        let least = graph.distances();
        let is_on_cycle = |&(from, to, _): &(usize, usize, u32)| {
            least[0][from].is_some() && least[to][from].is_some()
        };
        let simple = graph.tree().acyclic(vertex);
        let counts = [
            Memoized::by_key(vertex).count(&graph.tree()),
            Memoized::by_key(|node: &Annotated<Node, _>| node.0).count(&simple),
        ];
        let routes = DepthFirst::new().count(&simple);
        for count in counts {
            if graph.edges.iter().any(is_on_cycle) {
                assert_eq!(count.stop(), Some(Stop::Cycle), "{graph:?}");
                assert!(count.so_far() <= routes.so_far(), "{graph:?}");
            } else {
                assert_eq!(count, routes, "{graph:?}");
            }
        }
    }
}
