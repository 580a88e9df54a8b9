//! Open boards, row by row.

use std::ops::RangeInclusive;

use backtrail::prelude::*;
use backtrail::queens::Queens;

/// For each n from 0: solutions (OEIS A000170), and nodes with the root.
const COUNTS: [(u128, u64); 16] = [
    (1, 1),
    (1, 2),
    (0, 3),
    (0, 6),
    (2, 17),
    (10, 54),
    (4, 153),
    (40, 552),
    (92, 2_057),
    (352, 8_394),
    (724, 35_539),
    (2_680, 166_926),
    (14_200, 856_189),
    (73_712, 4_674_890),
    (365_596, 27_358_553),
    (2_279_184, 171_129_072),
];

/// For each n from 0: the nodes entered up to the first solution, and its columns.
#[rustfmt::skip]
const FIRST: [(u64, &str); 29] = [
    (1, ""),
    (2, "0"),
    (3, "none"),
    (6, "none"),
    (9, "1 3 0 2"),
    (6, "0 2 4 1 3"),
    (32, "1 3 5 0 2 4"),
    (10, "0 2 4 6 1 3 5"),
    (114, "0 4 7 5 2 6 1 3"),
    (42, "0 2 5 7 1 3 8 6 4"),
    (103, "0 2 5 7 9 4 8 1 3 6"),
    (53, "0 2 4 6 8 10 1 3 5 7 9"),
    (262, "0 2 4 7 9 11 5 10 1 6 8 3"),
    (112, "0 2 4 1 8 11 9 12 3 5 7 10 6"),
    (1_900, "0 2 4 6 11 9 12 3 13 8 1 5 7 10"),
    (1_360, "0 2 4 1 9 11 13 3 12 8 5 14 6 10 7"),
    (10_053, "0 2 4 1 12 8 13 11 14 5 15 6 3 10 7 9"),
    (5_375, "0 2 4 1 7 10 14 6 15 13 16 3 5 8 11 9 12"),
    (41_300, "0 2 4 1 7 14 11 15 12 16 5 17 6 3 10 8 13 9"),
    (2_546, "0 2 4 1 3 8 12 14 16 18 6 15 17 10 5 7 9 11 13"),
    (199_636, "0 2 4 1 3 12 14 11 17 19 16 8 15 18 7 9 6 13 5 10"),
    (8_563, "0 2 4 1 3 8 10 14 20 17 19 16 18 6 11 9 7 5 13 15 12"),
    (1_737_189, "0 2 4 1 3 9 13 16 19 12 18 21 17 7 20 11 8 5 15 6 10 14"),
    (25_429, "0 2 4 1 3 8 10 12 17 19 21 18 20 9 7 5 22 6 15 11 14 16 13"),
    (411_609, "0 2 4 1 3 8 10 13 17 21 18 22 19 23 9 20 5 7 11 15 12 6 16 14"),
    (48_684, "0 2 4 1 3 8 10 12 14 18 20 23 19 24 22 5 7 9 6 13 15 17 11 16 21"),
    (397_700, "0 2 4 1 3 8 10 12 14 20 22 24 19 21 23 25 9 6 15 11 7 5 17 13 18 16"),
    (454_214, "0 2 4 1 3 8 10 12 14 16 18 22 24 26 23 25 5 9 6 15 7 11 13 20 17 19 21"),
    (3_006_299, "0 2 4 1 3 8 10 12 14 16 22 24 21 27 25 23 26 6 11 15 17 7 9 13 19 5 20 18"),
];

fn check_counts(sizes: RangeInclusive<u32>) {
    for n in sizes {
        let mut run = DepthFirst::new().run(Queens::new(n).unwrap());
        let (solutions, nodes) = COUNTS[n as usize];
        assert_eq!(run.count(&mut Budget::unlimited()), Count::Exact(solutions));
        assert_eq!(run.stats().steps, nodes);
    }
}

#[test]
fn counts_and_nodes_to_12() {
    check_counts(0..=12);
}

#[test]
#[ignore = "slow"]
fn counts_and_nodes_to_15() {
    check_counts(13..=15);
}

#[test]
fn fewest_first_counts_the_same() {
    for (n, (solutions, _)) in (0..=11).zip(COUNTS) {
        let tree = Queens::new(n).unwrap().fewest_first().unwrap();
        assert_eq!(DepthFirst::new().count(&tree), Count::Exact(solutions));
    }
}

#[test]
fn first_solutions_to_28() {
    for (n, (nodes, expected)) in (0..).zip(FIRST) {
        let mut run = DepthFirst::new().run(Queens::new(n).unwrap());
        let columns = match run.resume(&mut Budget::unlimited()).into_result().unwrap() {
            Some(solution) => solution.columns().iter().map(u32::to_string).collect(),
            None => vec!["none".to_string()],
        };
        assert_eq!(
            (run.stats().steps, columns.join(" ")),
            (nodes, expected.into())
        );
    }
}

#[test]
fn uniqueness_is_one_call() {
    let up_to_two = |n| DepthFirst::new().count_up_to(&Queens::new(n).unwrap(), 2);
    assert_eq!(
        [1, 2, 20].map(up_to_two),
        [
            Count::Exact(1),
            Count::Exact(0),
            Count::AtLeast(2, Stop::Limit)
        ]
    );
}

fn check_fewest_first_solves(n: u32) {
    let tree = Queens::new(n).unwrap().fewest_first().unwrap();
    let outcome =
        DepthFirst::new().solve_within(&tree, &mut Budget::unlimited().with_steps(20_000));
    let columns = outcome.found().unwrap().into_columns();
    assert!(columns.len() == n as usize && crate::is_solution(&columns));
}

#[test]
fn fewest_first_solves_open_boards_with_little_backtracking() {
    (4..140).for_each(check_fewest_first_solves);
}

#[test]
#[ignore = "slow"]
fn fewest_first_solves_the_largest_board() {
    check_fewest_first_solves(Queens::MAX_CONSTRAINED);
}
