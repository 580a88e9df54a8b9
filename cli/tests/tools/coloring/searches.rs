//! The model, against brute force.

use backtrail::prelude::*;
use proptest::prelude::*;

use super::oracle::assert_counts_agree;
use crate::support::seeded;
use backtrail_cli::problems::coloring::graph::Graph;
use backtrail_cli::problems::coloring::model::Coloring;

const VERTICES: u32 = 7;

fn edge_lists() -> impl proptest::strategy::Strategy<Value = Vec<(u32, u32)>> {
    let edge = (0..VERTICES, 1..VERTICES).prop_map(|(a, apart)| (a, (a + apart) % VERTICES));
    prop::collection::vec(edge, 1..30)
}

fn is_proper(edges: &[(u32, u32)], colors: &[u32]) -> bool {
    edges
        .iter()
        .all(|&(a, b)| colors[a as usize] != colors[b as usize])
}

fn chromatic_number(edges: &[(u32, u32)]) -> u32 {
    let works = |&k: &u32| {
        let digits = |code: u32| std::array::from_fn::<_, 7, _>(|at| code / k.pow(at as u32) % k);
        (0..k.pow(VERTICES)).any(|code| is_proper(edges, &digits(code)))
    };
    (1..).find(works).unwrap()
}

#[test]
fn a_cancel_cuts_short_the_growth_of_one_large_clique() {
    let edges = (0..500).flat_map(|a| (0..a).map(move |b| (a, b)));
    let graph = Graph::new(500, edges);
    assert_eq!(graph.greedy_clique(&mut Budget::unlimited()).len(), 500);

    let cancel = Cancel::new();
    cancel.cancel();
    let clique = graph.greedy_clique(&mut Budget::unlimited().with_cancel(&cancel));
    assert!((1..50).contains(&clique.len()), "{}", clique.len());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_search_agrees_with_brute_force(edges in edge_lists(), with_clique: bool) {
        let (graph, least) = (Graph::new(VERTICES, edges.clone()), chromatic_number(&edges));
        let mut clique = graph.greedy_clique(&mut Budget::unlimited());
        clique.retain(|_| with_clique);
        prop_assert!(clique.len() <= least as usize);
        let cancel = Cancel::new();
        cancel.cancel();
        for mut budget in [Budget::unlimited(), Budget::unlimited().with_cancel(&cancel)] {
            prop_assert!(is_proper(&edges, &graph.greedy_coloring(&mut budget)));
        }
        let model = |colors| Coloring::new(&graph, &clique, colors).unwrap();

        let (ample, exact) = (model(VERTICES), model(least));
        let mut budget = Budget::unlimited().with_steps(1_000_000);
        let outcomes = [
            BranchAndBound::new().solve(&ample),
            DepthFirst::new().solve(&exact),
            MinConflicts::new().solve_within(&exact, &mut budget),
            Tabu::new().solve_within(&exact, &mut budget),
            Annealing::new().solve_within(&exact, &mut budget),
        ];
        for colors in outcomes.map(|outcome| outcome.found().unwrap()) {
            prop_assert!(is_proper(&edges, &colors) && colors.iter().all(|&color| color < least));
        }
        prop_assert_eq!(DepthFirst::new().solve(&model(least - 1)), Outcome::Exhausted);
    }

    #[test]
    fn the_counts_agree_with_a_recount(
        edges in edge_lists(),
        start in prop::collection::vec(0..2u32, VERTICES as usize),
        changes in prop::collection::vec((0..VERTICES, 0..2u32), 0..30),
    ) {
        let graph = Graph::new(VERTICES, edges.clone());
        let joined = |a, b| edges.contains(&(a, b)) || edges.contains(&(b, a));
        let clash = |a: (u32, u32), b: (u32, u32)| a.1 == b.1 && joined(a.0, b.0);
        assert_counts_agree(&Coloring::new(&graph, &[], 3).unwrap(), clash, &start, changes);
    }
}
