//! The published verdicts of CSPLib's problems 079 and 080.

use backtrail::prelude::*;
use backtrail::queens::Queens;
use serde_json::from_value;

use crate::is_solution;
use crate::support::{example, shared, shared_table};

#[test]
#[ignore = "reads ../shared"]
fn all_blocked_boards_get_their_published_verdict() {
    let answers = shared_table("data/blocked-queens/answers.tsv");
    assert_eq!(answers.len(), 100);
    for answer in answers {
        let text =
            std::fs::read_to_string(shared(&format!("data/blocked-queens/{}", answer[0]))).unwrap();
        let output = example::run_with_input("queens solve --file - --json", &text);
        assert_eq!(output.code, i32::from(answer[2] == "no"), "{answer:?}");
        if output.code == 0 {
            let columns: Vec<u32> = from_value(output.json()["solution"].take()).unwrap();
            assert!(columns.len().to_string() == answer[1] && is_solution(&columns));
            assert!(
                (1..)
                    .zip(columns)
                    .all(|(row, column)| !text.contains(&format!("[{row},{}]", column + 1)))
            );
        }
    }
}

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
