//! Every model in the tools keeps its laws.

use backtrail::prelude::*;
use backtrail::testing::{Agreement, RepairLaws, TreeLaws};
use backtrail_cli::problems::coloring::{graph, model as coloring};
use backtrail_cli::problems::knapsack::{instance, model as knapsack};
use backtrail_cli::problems::sudoku::model as sudoku;
use proptest::prelude::*;

use crate::support::seeded;

fn graphs() -> impl Strategy<Value = graph::Graph> {
    let pairs = prop::collection::vec((0..10u32, 0..10u32), 0..40);
    (0..=10u32, pairs).prop_map(|(vertices, mut edges)| {
        edges.retain(|&(a, b)| a != b && a.max(b) < vertices);
        graph::Graph::new(vertices, edges)
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn coloring_keeps_the_laws(
        graph in graphs(),
        colors in 0..6u32,
        seeded_by_clique: bool,
        seed: u64,
    ) {
        let clique = if seeded_by_clique {
            graph.greedy_clique(&mut Budget::unlimited())
        } else {
            Vec::new()
        };
        let problem = coloring::Coloring::new(&graph, &clique, colors)?;
        TreeLaws::new(&problem)
            .comparing(Clone::clone)
            .with_max_calls(100_000)
            .check_bounded()?;
        let is_proper = |of: &[u32]| graph.edges().all(|(a, b)| of[a as usize] != of[b as usize]);
        RepairLaws::new(&problem)
            .with_judge(is_proper)
            .with_max_calls(100_000)
            .with_seed(seed)
            .check()?;
        let all = Agreement::new(&problem)
            .with_systematic()
            .with_branch_and_bound()
            .with_local();
        prop_assert!(all.with_max_steps(5000).check()?.has_solution().is_some());
    }

    #[test]
    fn knapsack_keeps_the_laws(
        items in prop::collection::vec((0..30u32, 0..30u32), 0..10),
        capacity in 0..100u32,
    ) {
        let items: Vec<_> = items
            .into_iter()
            .map(|(weight, value)| instance::Item { weight, value })
            .collect();
        let problem = knapsack::Knapsack::new(&items, capacity.into());
        prop_assert!(
            TreeLaws::new(&problem)
                .comparing(Clone::clone)
                .check_bounded()?
                .is_complete()
        );
        let consensus = Agreement::new(&problem)
            .with_systematic()
            .with_branch_and_bound()
            .check()?;
        prop_assert_eq!(consensus.has_solution(), Some(true));
    }

    #[test]
    fn sudoku_keeps_the_laws(
        givens in prop::collection::vec((0..81usize, 1..=9u8), 0..50),
        seed: u64,
    ) {
        let mut grid = [0; 81];
        for (cell, digit) in givens {
            let before = std::mem::replace(&mut grid[cell], digit);
            if sudoku::Sudoku::new(&grid).is_err() {
                grid[cell] = before;
            }
        }
        let puzzle = sudoku::Sudoku::new(&grid)?;
        TreeLaws::new(&puzzle)
            .comparing(Clone::clone)
            .with_max_calls(30_000)
            .with_seed(seed)
            .check()?;
        Agreement::new(&puzzle)
            .with_systematic()
            .with_max_steps(2000)
            .check()?;
    }
}
