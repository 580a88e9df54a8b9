//! The DIMACS benchmark graphs, with their known numbers of colors.

use serde_json::Value;

use super::checked_colors;
use crate::support::{shared, shared_table};
use crate::tool::run_with_input;

fn color(name: &str, flags: &str) -> (String, Value) {
    let file = std::fs::read_to_string(shared(&format!("data/coloring/{name}"))).unwrap();
    let result = run_with_input(&format!("coloring - --json {flags}"), &file).json();
    (file, result)
}

#[test]
#[ignore = "reads the public data sets"]
fn every_known_number_is_reached_and_every_proved_one_is_proved() {
    let rows = shared_table("data/coloring/answers.tsv");
    assert_eq!(rows.len(), 16);
    for row in rows {
        // A graph that is not proved uses up its budget, so only the hardest gets a large one.
        let steps = if row[0] == "DSJC250.5.col" {
            15_000_000
        } else {
            1_000_000
        };
        let (file, result) = color(&row[0], &format!("--max-steps {steps}"));
        assert_eq!(
            checked_colors(&file, &result).to_string(),
            row[1],
            "{row:?}"
        );
        assert_eq!(result["optimal"], row[2] == "proved", "{row:?}");
    }
}

#[test]
#[ignore = "reads the public data sets"]
fn tabu_search_gives_dsjc250_5_its_28_colors_on_three_of_five_seeds() {
    let reaches = |seed: &u32| {
        let flags = format!("--colors 28 --strategy tabu --max-steps 30000000 --seed {seed}");
        let (file, result) = color("DSJC250.5.col", &flags);
        result["outcome"] == "found" && checked_colors(&file, &result) == 28
    };
    assert_eq!((0..5).filter(reaches).take(3).count(), 3);
}
