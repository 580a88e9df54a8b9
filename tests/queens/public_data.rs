//! The published verdicts of CSPLib's problem 079.

use backtrail::prelude::*;
use backtrail::queens::Queens;

use crate::is_solution;
use crate::support::shared_table;

#[test]
#[ignore = "reads ../shared"]
fn all_excluded_diagonals_get_their_published_verdict() {
    let rows = shared_table("data/excluded-diagonals.tsv");
    assert_eq!(rows.len(), 600);
    for row in rows {
        let numbers = |cell: usize| -> Vec<i32> {
            row[cell]
                .split_terminator(',')
                .map(|number| number.parse().unwrap())
                .collect()
        };
        let (mut board, sums, differences) = (
            Queens::new(row[0].parse().unwrap()).unwrap(),
            numbers(1),
            numbers(2),
        );
        sums.iter()
            .for_each(|&sum| _ = board.exclude_sum(sum as u32).unwrap());
        differences
            .iter()
            .for_each(|&difference| _ = board.exclude_difference(difference).unwrap());
        for outcome in [
            DepthFirst::new().solve(&board),
            DepthFirst::new().solve(&board.fewest_first().unwrap()),
        ] {
            let solution = outcome.into_result().unwrap();
            assert_eq!(solution.is_some(), row[3] == "yes", "{row:?}");
            let columns = solution
                .map(|solution| solution.into_columns())
                .unwrap_or_default();
            let mut squares = (0..).zip(columns.iter().map(|&column| column as i32));
            assert!(
                is_solution(&columns)
                    && squares
                        .all(|(r, c)| !sums.contains(&(r + c)) && !differences.contains(&(r - c)))
            );
        }
    }
}
