//! The published verdicts of CSPLib's problem 080.

use serde_json::from_value;

use crate::support::{is_solution, shared, shared_table};
use crate::tool;

#[test]
#[ignore = "reads ../shared"]
fn all_blocked_boards_get_their_published_verdict() {
    let answers = shared_table("data/blocked-queens/answers.tsv");
    assert_eq!(answers.len(), 100);
    for answer in answers {
        let text =
            std::fs::read_to_string(shared(&format!("data/blocked-queens/{}", answer[0]))).unwrap();
        let output = tool::run_with_input("queens solve --file - --json", &text);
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
