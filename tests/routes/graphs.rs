//! `Graph`, held to Floyd–Warshall and to a list of every route.

use std::collections::BTreeSet;

use backtrail::graph::{EdgeCost, Reached};
use backtrail::prelude::*;
use backtrail::{Optimizer, checkpoint::Checkpoint};

use crate::graph::Graph as Plain;
use crate::random::graphs;
use crate::support::trees::sorted;

type Edges<'a, C> = Box<dyn Fn(&usize) -> Vec<(usize, C)> + 'a>;
type Question<'a, T> = Box<dyn Fn(&usize) -> T + 'a>;
type Roads<'a, C> = Graph<usize, C, Edges<'a, C>, Question<'a, bool>, Question<'a, C>>;

fn roads<'a, C: EdgeCost>(
    edges: &'a [(usize, usize, C)],
    goals: &'a [usize],
    estimates: &'a [C],
) -> Roads<'a, C> {
    let leaving: Edges<'_, C> = Box::new(|&from| {
        let leaving = edges.iter().filter(|edge| edge.0 == from);
        leaving.map(|&(_, to, cost)| (to, cost)).collect()
    });
    let is_goal: Question<'_, bool> = Box::new(|node| goals.contains(node));
    Graph::new(0, leaving, is_goal).with_estimate(Box::new(|&node: &usize| estimates[node]) as _)
}

fn of(plain: &Plain) -> Roads<'_, u32> {
    roads(&plain.edges, &plain.goals, &plain.estimates)
}

/// Every route to a goal that repeats no node, with its cost.
fn every_route(plain: &Plain) -> Vec<(Vec<usize>, u32)> {
    let (mut routes, mut at) = (vec![(vec![0], 0)], 0);
    while let Some((route, so_far)) = routes.get(at).cloned() {
        for &(from, to, cost) in &plain.edges {
            if route.ends_with(&[from]) && !route.contains(&to) {
                routes.push(([&route[..], &[to]].concat(), so_far + cost));
            }
        }
        at += 1;
    }
    routes.retain(|(route, _)| plain.goals.contains(&route[route.len() - 1]));
    routes
}

fn optimizers<'a, C: EdgeCost + 'a>() -> [Box<dyn Optimizer<Roads<'a, C>, Cost = C::Total>>; 3] {
    [
        Box::new(BestFirst::new()),
        Box::new(BranchAndBound::new()),
        Box::new(IdaStar::new()),
    ]
}

#[test]
fn every_optimizer_proves_the_cheapest_route_in_slices() {
    for plain in graphs() {
        let (graph, routes) = (of(&plain), every_route(&plain));
        for optimizer in optimizers() {
            let mut run = optimizer.start_optimizing(&graph);
            while run.optimize(&mut Budget::steps(3)).stop() == Some(Stop::Steps) {}
            let optimum = run.optimize(&mut Budget::unlimited());
            assert_eq!(optimum.stop(), None, "{plain:?}");
            let best = optimum.found();
            assert!(best.iter().all(|best| routes.contains(best)), "{plain:?}");
            assert_eq!(best.map(|best| best.1), plain.to_goal()[0], "{plain:?}");
        }
    }
}

#[test]
fn the_other_strategies_see_routes_or_nodes() {
    for plain in graphs() {
        let (graph, routes) = (of(&plain), every_route(&plain));
        assert_eq!(
            DepthFirst::new().count(&graph),
            Count::Exact(routes.len() as u128)
        );
        let goals = BTreeSet::from_iter(routes.iter().map(|(route, _)| route.last()));
        assert_eq!(
            Distinct::new().count(&graph),
            Count::Exact(goals.len() as u128)
        );
        let fewest = BreadthFirst::new()
            .solve(&graph)
            .found()
            .map(|route| route.len());
        assert_eq!(fewest, routes.iter().map(|(route, _)| route.len()).min());
        let count = Memoized::new().count(&graph);
        assert!(count == Count::Exact(routes.len() as u128) || count.stop() == Some(Stop::Cycle));
    }
}

#[test]
fn distances_come_nearest_first_and_once_each() {
    for plain in graphs() {
        let found = Vec::from_iter(of(&plain).distances());
        assert!(found.is_sorted_by_key(|&(_, cost)| cost));
        let expected = (0..).zip(plain.distances().swap_remove(0));
        let expected = expected.filter_map(|(node, cost)| Some((node, cost?)));
        assert_eq!(sorted(found), Vec::from_iter(expected));
    }
}

#[test]
fn the_cheapest_routes_come_once_each_in_any_slices() {
    let mut ties = 0;
    for plain in graphs() {
        let (graph, least) = (of(&plain), plain.to_goal()[0]);
        let cheapest = every_route(&plain)
            .into_iter()
            .filter(|it| Some(it.1) == least);
        let expected = Vec::from_iter(BTreeSet::from_iter(cheapest.map(|(route, _)| route)));
        assert_eq!(
            sorted(graph.cheapest_routes().collect()),
            expected,
            "{plain:?}"
        );
        let (mut routes, mut found) =
            (graph.cheapest_routes().within(Budget::steps(0)), Vec::new());
        found.extend(&mut routes);
        while routes.stop() == Some(Stop::Steps) {
            routes = routes.within(Budget::steps(2));
            found.extend(&mut routes);
        }
        assert_eq!(
            (sorted(found), routes.cost(), routes.stop()),
            (expected.clone(), least, None)
        );
        ties += usize::from(expected.len() > 1);
    }
    assert!(ties > 30, "{ties}");
}

#[test]
fn an_endless_graph_is_searched_only_as_far_as_it_is_asked() {
    let around =
        |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|it| (it, 1));
    let plane = Graph::new((0, 0), around, |&it| it == (30, 30));
    assert_eq!(
        plane.distances().take_while(|it| it.1 <= 70).count(),
        2 * 70 * 71 + 1
    );
    let routes = BTreeSet::from_iter(plane.cheapest_routes().take(1000));
    assert!(routes.len() == 1000 && routes.iter().all(|route| route.len() == 61));

    let free = Graph::new(0_u64, |&n| [(n + 1, 0)], |&n| n == 3);
    assert_eq!(free.cheapest_routes().next(), Some(vec![0, 1, 2, 3]));
    let mut near = free.distances().within(Budget::steps(9));
    assert_eq!((near.by_ref().count(), near.stop()), (9, Some(Stop::Steps)));
}

#[test]
fn weighted_search_claims_no_proof_at_first_and_then_has_one() {
    let mut dearer = 0;
    for mut plain in graphs() {
        for is_exact in [false, true] {
            if is_exact {
                plain.estimates = plain.to_goal().iter().map(|it| it.unwrap_or(99)).collect();
            }
            let (graph, least) = (of(&plain), plain.to_goal()[0]);
            let mut run = BestFirst::new().with_weight(3.0).unwrap().run(&graph);
            match run.optimize(&mut Budget::unlimited()) {
                Optimum::BestSoFar(_, cost, Stop::GoodEnough) => {
                    assert!(!is_exact || cost <= 3 * least.unwrap());
                    dearer += usize::from(Some(cost) > least);
                }
                // A start that is a goal needs no search.
                Optimum::Proved(route, 0) => assert_eq!(route, [0]),
                other => assert_eq!((other, least), (Optimum::Exhausted, None)),
            }
            let last = run.optimize(&mut Budget::unlimited());
            assert_eq!(
                (last.stop(), last.found().map(|best| best.1)),
                (None, least),
                "{plain:?}"
            );
        }
    }
    assert!(dearer > 10, "{dearer}");
    for weight in [0.5, f64::NAN, f64::INFINITY] {
        assert!(BestFirst::new().with_weight(weight).is_err());
    }
}

#[track_caller]
fn assert_no_proof<C: EdgeCost>(edges: &[(usize, usize, C)], estimates: [C; 3]) {
    let graph = || roads(edges, &[2], &estimates);
    for optimizer in optimizers() {
        assert_eq!(optimizer.optimize(&graph()).stop(), Some(Stop::BadCost));
        let graph = graph();
        let outcome = optimizer
            .start_optimizing(&graph)
            .resume(&mut Budget::unlimited());
        assert_eq!(outcome, Outcome::Stopped(Stop::BadCost));
    }
    let graph = graph();
    let mut routes = graph.cheapest_routes();
    assert_eq!((routes.next(), routes.stop()), (None, Some(Stop::BadCost)));
}

#[test]
fn a_bad_cost_never_ends_in_a_proof() {
    assert_no_proof(&[(0, 1, 1), (1, 0, -3), (1, 2, 5)], [0; 3]);
    assert_no_proof(&[(0, 1, f64::NAN), (0, 2, 1.0)], [0.0; 3]);
    assert_no_proof(&[(0, 1, f64::MAX), (1, 2, f64::MAX)], [0.0; 3]);
    assert_no_proof(&[(0, 1, 200_u8), (1, 2, 100)], [0; 3]);
    assert_no_proof(&[(0, 1, 1_u8), (1, 2, 1), (0, 2, 9)], [0, 255, 0]);
    assert_no_proof(&[(0, 1, 1), (1, 2, 1)], [0, 2, 0]);
    assert_no_proof(&[(0, 1, 1), (1, 2, 1)], [0, 0, 1]);
    assert_no_proof(&[(0, 1, 1.0), (1, 2, 1.0)], [0.0, f64::NAN, 0.0]);

    let overflowing = roads(&[(0, 1, 200_u8), (1, 2, 100)], &[], &[0; 3]);
    let mut distances = overflowing.distances();
    assert!(distances.by_ref().eq([(0, 0), (1, 200)]));
    assert_eq!(distances.stop(), Some(Stop::BadCost));
    let negative = roads(&[(0, 1, 1), (0, 2, 3), (1, 2, -1)], &[], &[0; 3]);
    let mut distances = negative.distances();
    assert_eq!(
        (distances.by_ref().count(), distances.stop()),
        (2, Some(Stop::BadCost))
    );
}

#[test]
fn a_checkpoint_does_not_forget_a_bad_cost() {
    let graph = || roads(&[(0, 1, -1), (0, 2, 1)], &[2], &[0; 3]);
    let (mut run, budget) = (BranchAndBound::new().run(graph()), &mut Budget::unlimited());
    assert_eq!(run.advance(budget).stop(), Some(Stop::BadCost));
    let saved: Checkpoint = run.checkpoint("");
    assert!(!saved.is_finished());
}

#[test]
fn rounding_is_not_taken_for_an_estimate_that_is_too_high() {
    let line = Graph::new(0, |&n| [(n + 1, 0.1)], |&n| n == 1000)
        .with_estimate(|&n| f64::from(1000 - n) * 0.1);
    assert_eq!(BestFirst::new().optimize(&line).stop(), None);
}

#[test]
fn a_stopped_run_shows_where_it_is() {
    let line = Graph::new(0, |&n| [(n + 1, 2)], |_| false);
    let (mut deep, mut best) = (DepthFirst::new().run(&line), BestFirst::new().run(&line));
    let _ = (
        deep.resume(&mut Budget::steps(5)),
        best.resume(&mut Budget::steps(5)),
    );
    assert_eq!(
        (deep.state().node(), deep.state().cost(), deep.path().len()),
        (&4, 8, 4)
    );
    assert_eq!(best.state().map(Reached::node), Some(&3));
}

#[test]
fn an_estimate_that_a_route_refutes_is_noticed_even_if_a_cheaper_route_follows() {
    let edges = [(0, 1, 1), (0, 3, 8), (0, 2, 1), (1, 3, 9), (2, 3, 1)];
    let outcome = BranchAndBound::new().solve(&roads(&edges, &[3], &[0, 50, 50, 0]));
    assert_eq!(outcome, Outcome::Stopped(Stop::BadCost));

    let graph = roads(&[(0, 1, 1), (0, 2, 10), (1, 2, 1)], &[2], &[0, 9, 0]);
    let mut routes = graph.cheapest_routes();
    assert!(routes.by_ref().count() <= 1);
    assert_eq!(routes.stop(), Some(Stop::BadCost));
}

#[test]
fn an_edge_of_infinite_cost_is_no_way() {
    let graph = roads(&[(0, 1, f64::INFINITY)], &[1], &[0.0; 2]);
    for optimizer in optimizers() {
        assert_eq!(optimizer.optimize(&graph), Optimum::Exhausted);
    }
    assert_eq!(BreadthFirst::new().solve(&graph), Outcome::Exhausted);
    assert_eq!(graph.distances().count(), 1);
    assert_eq!(graph.cheapest_routes().count(), 0);
}

#[test]
fn the_iterators_stop_among_the_edges_of_one_node_and_go_on() {
    let cancel = Cancel::new();
    let cancelling = |&from: &u32| {
        let ends = 1..=if from == 0 { 100_000 } else { 0 };
        (ends.map(|to| (to, 1))).inspect(|_| cancel.cancel())
    };
    let star = Graph::new(0, cancelling, |&node| node == 100_000);
    let budget = || Budget::unlimited().with_cancel(&cancel);
    let mut distances = star.distances().within(budget());
    assert_eq!(distances.by_ref().count(), 1);
    assert_eq!(distances.stop(), Some(Stop::Cancelled));
    assert_eq!(distances.within(Budget::unlimited()).count(), 100_000);

    let mut routes = star.cheapest_routes().within(Budget::steps(1));
    assert_eq!((routes.next(), routes.stop()), (None, Some(Stop::Steps)));
    assert!(routes.within(Budget::unlimited()).eq([[0, 100_000]]));

    let endless = Graph::new(0, |_| std::iter::repeat((0, 1)), |_| false);
    assert_eq!(endless.distances().within(Budget::steps(2)).count(), 1);
    assert_eq!(
        endless.cheapest_routes().within(Budget::steps(2)).count(),
        0
    );
}

#[test]
fn a_dead_end_of_free_edges_is_not_read_in_every_order() {
    let room = (3..16).chain([1]);
    let doors = room
        .clone()
        .flat_map(|a| room.clone().map(move |b| (a, b, 0)));
    let edges = Vec::from_iter(doors.chain([(0, 1, 1), (1, 2, 1)]));
    let graph = roads(&edges, &[2], &[0; 16]);
    let mut routes = graph.cheapest_routes().within(Budget::steps(1000));
    assert!(routes.by_ref().eq([[0, 1, 2]]) && routes.stop().is_none());
}

#[test]
fn weighted_search_goes_on_to_a_proof_in_a_race_too() {
    let hops = Graph::new(0, |&n| [(n + 1, 2), (n + 3, 5)], |&n| n == 10)
        .with_estimate(|&n: &i32| (10 - n) * 5 / 3);
    let mut race = Interleave::new().with(BestFirst::new().with_weight(2.0).unwrap().run(&hops));
    let budget = &mut Budget::unlimited();
    assert_eq!(race.optimize(budget).stop(), Some(Stop::GoodEnough));
    assert!(matches!(race.optimize(budget), Optimum::Proved(_, 17)));
}
