//! `--svg FILE`, read back with an XML parser.

use std::fs;
use std::path::Path;

use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::tool::{Output, command, finish};

fn run_with_svg(line: &str, path: &Path) -> Output {
    finish(command(line).args(["--json", "--svg"]).arg(path), b"")
}

/// The result, and the picture.
fn draw(line: &str) -> (Value, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a <board> & more.svg");
    let output = run_with_svg(line, &path);
    assert_eq!(output.code, 0, "{line}: {output:?}");
    (output.json(), fs::read_to_string(path).unwrap())
}

fn elements<'a>(svg: &'a Document, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    let tag = ("http://www.w3.org/2000/svg", name);
    svg.descendants().filter(move |node| node.has_tag_name(tag))
}

/// The row or column of a coordinate.
fn line_of(coordinate: &str) -> u32 {
    coordinate.parse::<u32>().unwrap() / 100
}

#[test]
fn every_queens_strategy_draws_the_solution_that_it_prints() {
    let searches = "auto dfs fewest-first deepening discrepancy restarts min-conflicts tabu annealing portfolio";
    let constrained = searches
        .split(' ')
        .map(|name| format!("8 --place 0,3 --block 1,0 --strategy {name}"));
    let open = [
        "0",
        "1",
        "1000",
        "9 --strategy random",
        "9 --strategy formula",
    ];
    for flags in constrained.chain(open.map(String::from)) {
        let (result, text) = draw(&format!("queens solve {flags}"));
        let svg = Document::parse(&text).unwrap();
        let mut columns = Vec::new();
        for (row, queen) in (0..).zip(elements(&svg, "use")) {
            assert_eq!(line_of(queen.attribute("y").unwrap()), row);
            columns.push(line_of(queen.attribute("x").unwrap()));
        }
        assert_eq!(json!(columns), result["solution"], "{flags}");
        assert_eq!(text.contains(r#"d="M0 100h100"#), flags.contains("--block"));
    }
}

#[test]
fn every_knights_strategy_draws_the_tour_that_it_prints() {
    for strategy in ["auto", "warnsdorff"] {
        for board in ["8", "5 6 --closed", "3 4 --start 0,0", "7 --hole 3,3", "30"] {
            let (result, text) = draw(&format!("knights tour {board} --strategy {strategy}"));
            let svg = Document::parse(&text).unwrap();
            let lines = elements(&svg, "polyline").map(|line| line.attribute("points").unwrap());
            let points = lines
                .flat_map(str::split_whitespace)
                .map(|point| point.split_once(',').unwrap());
            let mut squares: Vec<_> = points.map(|(x, y)| (line_of(y), line_of(x))).collect();
            squares.dedup();
            assert_eq!(json!(squares), result["solution"], "{board} {strategy}");
            assert_eq!(result["closed"], elements(&svg, "line").count() == 1);
        }
    }
}

#[test]
fn a_summary_still_draws_and_one_square_is_a_tour() {
    let (_, text) = draw("knights tour 1 --summary");
    assert_eq!(
        elements(&Document::parse(&text).unwrap(), "circle").count(),
        1
    );
}

#[test]
fn an_unwritable_path_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("missing/board.svg");
    // The first would outlast the test if it were searched.
    for line in [
        "queens solve 60 --strategy dfs",
        "queens solve 8",
        "knights tour 8",
    ] {
        run_with_svg(line, &missing).assert_refused("missing/board.svg");
        run_with_svg(line, folder.path()).assert_refused("cannot write");
        run_with_svg(line, Path::new("-")).assert_refused("needs a file name");
    }
}

#[test]
fn a_board_too_large_to_draw_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    for line in [
        "queens solve 1001 --strategy dfs",
        "queens solve 4000000000",
        "knights tour 30000",
    ] {
        run_with_svg(line, &path).assert_refused("too large to draw");
    }
    assert!(!path.exists());
}

#[test]
fn without_a_solution_no_file_is_made_or_changed() {
    let folder = tempfile::tempdir().unwrap();
    let (new, old) = (folder.path().join("new.svg"), folder.path().join("old.svg"));
    let earlier = "an earlier picture ".repeat(1000);
    fs::write(&old, &earlier).unwrap();
    for (line, code) in [
        ("queens solve 3", 1),
        ("queens solve 30 --strategy dfs --max-steps 9", 3),
        ("knights tour 4", 1),
        ("knights tour 8 --strategy warnsdorff --max-steps 9", 3),
    ] {
        for path in [&new, &old] {
            let output = run_with_svg(line, path);
            assert!(
                output.code == code && output.stderr.contains("was not written"),
                "{output:?}"
            );
        }
    }
    assert!(!new.exists());
    assert_eq!(fs::read_to_string(&old).unwrap(), earlier);
    run_with_svg("queens solve 4", &old);
    Document::parse(&fs::read_to_string(&old).unwrap()).unwrap();
}

#[test]
fn the_picture_in_the_docs_is_what_its_command_makes() {
    let kept = include_str!("../../../../docs/tour.svg").replace("\r\n", "\n");
    let line = "knights tour 8 --strategy warnsdorff --closed";
    assert!(draw(line).1 == kept, "run `{line} --svg docs/tour.svg`");
}
