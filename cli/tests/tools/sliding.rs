//! The tool `sliding`.

use serde_json::Value;

use crate::tool::run;

const STRATEGIES: [&str; 3] = ["ida", "best-first", "breadth-first"];

/// The cost of a solution, after playing it.
#[track_caller]
fn solve(tiles: &str, strategy: &str) -> usize {
    let output = run(&format!("sliding {tiles} --json --strategy {strategy}"));
    let (json, number) = (output.json(), |tile: &Value| tile.as_u64().unwrap());
    assert_eq!((output.code, json["outcome"].as_str()), (0, Some("found")));
    let mut board: Vec<u64> = tiles.split(' ').map(|it| it.parse().unwrap()).collect();
    let (slides, side) = (json["solution"].as_array().unwrap(), board.len().isqrt());
    for tile in slides.iter().map(number) {
        let [a, b] = [tile, 0].map(|tile| board.iter().position(|&it| it == tile).unwrap());
        assert_eq!(
            (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side),
            1
        );
        board.swap(a, b);
    }
    assert!(board.is_sorted());
    assert_eq!(json["cost"], slides.len());
    slides.len()
}

#[test]
fn each_strategy_finds_the_fewest_moves() {
    for strategy in STRATEGIES {
        assert_eq!(solve("0 1 2 3 4 5 6 7 8", strategy), 0);
        assert_eq!(solve("8 0 6 5 4 7 2 3 1", strategy), 31);
        assert_eq!(solve("1 5 2 3 4 6 0 7 8 9 10 11 12 13 14 15", strategy), 3);
    }
    assert!(run("sliding").stdout.starts_with("fewest moves: 31\n"));
}

#[test]
#[ignore = "slow"]
fn a_random_15_puzzle_takes_its_published_moves() {
    // The twelfth of Korf's hundred (1985).
    for strategy in &STRATEGIES[..2] {
        assert_eq!(solve("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", strategy), 45);
    }
}

#[test]
fn an_unsolvable_position_is_told_with_no_step() {
    let swapped = ["0 2 1 3 4 5 6 7 8", "4 1 2 3 0 5 6 7 8 9 10 11 12 13 15 14"];
    for (tiles, strategy) in swapped.into_iter().zip(STRATEGIES) {
        let output = run(&format!("sliding {tiles} --json --strategy {strategy}"));
        let json = output.json();
        assert_eq!((output.code, json["outcome"].as_str()), (1, Some("none")));
        assert_eq!(json["steps"], 0);
    }
}

#[test]
fn a_stop_says_which_limit_it_met() {
    let limits = [
        ("--max-steps 9", "steps"),
        ("--timeout 0", "timeout"),
        ("--strategy best-first --max-states 9", "states"),
        ("--strategy breadth-first --max-states 9", "states"),
    ];
    for (flags, reason) in limits {
        let output = run(&format!("sliding --json {flags}"));
        assert_eq!(
            (output.code, output.json()["reason"].as_str()),
            (3, Some(reason))
        );
    }
}

#[test]
fn tiles_are_read_as_people_type_them_or_refused_with_the_place() {
    for tiles in ["1,2,0,3,4,5,6,7,8", "[[1, 2, _], [3, 4, 5], [6, 7, 8]]"] {
        assert!(
            run(&format!("sliding {tiles}"))
                .stdout
                .ends_with("slide 2 1\n")
        );
    }
    run("sliding 1 2 0").assert_refused("this has 3");
    run("sliding 1 2 3 4 5 6 7 8 9").assert_refused("place 9 has \"9\"");
    run("sliding 0 -1 2 3 4 5 6 7 8").assert_refused("place 2 has \"-1\"");
    run("sliding 0 1 2 3 4 5 6 7 1").assert_refused("places 2 and 9 both have 1");
}

#[test]
fn the_goal_may_have_the_gap_last() {
    let solved = |tiles: &str| run(&format!("sliding {tiles} --goal gap-last --json")).json();
    assert_eq!(
        solved("1 2 3 4 0 6 7 5 8")["solution"],
        serde_json::json!([5, 8])
    );
    // One of the two hardest positions for this goal (Reinefeld 1993).
    assert_eq!(solved("8 6 7 2 5 4 3 0 1")["cost"], 31);
    let toy = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
    assert_eq!(solved(toy)["cost"], 1);
    assert_eq!(solved(&toy.replace("13 14", "14 13"))["outcome"], "none");
    assert!(
        run(&format!("sliding {toy}"))
            .stdout
            .contains("--goal gap-last")
    );
}
