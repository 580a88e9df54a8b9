//! Graphs that fall into parts, or that need no search.

use backtrail::Random;

use super::command::SYSTEMATIC;
use super::{checked_colors, dimacs_file, mycielski_edges};
use crate::tool::run_with_input;

type Edges = Vec<(u32, u32)>;

fn cycle(length: u32) -> Edges {
    (1..=length).map(|at| (at, at % length + 1)).collect()
}

fn all_pairs(left: u32, right: u32) -> Edges {
    let from = |a| (1..=right).map(move |b| (a, left + b));
    (1..=left).flat_map(from).collect()
}

fn side_by_side(parts: impl IntoIterator<Item = Edges>) -> Edges {
    parts.into_iter().fold(Vec::new(), |mut all, part| {
        let before = all.iter().map(|&(a, b)| a.max(b)).max().unwrap_or(0);
        all.extend(part.iter().map(|(a, b)| (a + before, b + before)));
        all
    })
}

#[track_caller]
fn proved_colors(edges: &Edges, flags: &str) -> u64 {
    let file = dimacs_file(edges);
    let result = run_with_input(&format!("coloring - --json {flags}"), &file).json();
    assert_eq!(result["optimal"], true, "{flags}");
    checked_colors(&file, &result)
}

#[test]
fn easy_parts_do_not_multiply_the_work_on_a_hard_one() {
    let beside = |easy, hard| side_by_side(vec![easy; 40].into_iter().chain([hard]));
    let mut hung_with_stars = beside(all_pairs(1, 9), mycielski_edges(4));
    hung_with_stars.extend((0..40).map(|star| (star * 10 + 2, 401)));
    for (edges, colors) in [
        (beside(all_pairs(1, 3), cycle(5)), 3),
        (beside(all_pairs(6, 6), mycielski_edges(4)), 4),
        (hung_with_stars, 4),
    ] {
        for strategy in SYSTEMATIC {
            let flags = format!("--max-steps 20000 --strategy {strategy}");
            assert_eq!(proved_colors(&edges, &flags), colors);
        }
    }
}

#[test]
fn two_colors_are_settled_without_a_step() {
    assert_eq!(proved_colors(&cycle(99_999), "--max-steps 0"), 3);
    let output = run_with_input("coloring - --json --colors 2", dimacs_file(&cycle(5)));
    let reason = "the edge between 3 and 4 is on a cycle of odd length";
    assert_eq!((output.code, &output.json()["reason"]), (1, &reason.into()));
}

#[test]
fn the_fewest_colors_are_those_of_the_part_that_needs_most() {
    fn can_color(edges: &Edges, colors: &mut Vec<u32>, limit: u32) -> bool {
        let color = |vertex: u32| colors.get(vertex as usize - 1);
        if (edges.iter()).any(|&(a, b)| color(a).is_some() && color(a) == color(b)) {
            return false;
        }
        colors.len() == 12
            || (0..limit).any(|color| {
                colors.push(color);
                let works = can_color(edges, colors, limit);
                colors.pop();
                works
            })
    }
    let mut random = Random::new(0);
    for _ in 0..10 {
        let pairs = || (1..=12).flat_map(|a| (1..a).map(move |b| (a, b)));
        let parts =
            [3, 4, 5].map(|tenths| Edges::from_iter(pairs().filter(|_| random.below(10) < tenths)));
        let fewest = |edges| (1..).find(|&limit| can_color(edges, &mut Vec::new(), limit));
        let most = parts.iter().filter_map(fewest).max().unwrap();
        let edges = side_by_side(parts);
        let file = dimacs_file(&edges);
        for strategy in ["auto", "dfs", "branch-and-bound"] {
            assert_eq!(
                proved_colors(&edges, &format!("--strategy {strategy}")),
                u64::from(most)
            );
            let with = |colors| {
                run_with_input(
                    &format!("coloring - --json --strategy {strategy} --colors {colors}"),
                    &file,
                )
            };
            assert_eq!(checked_colors(&file, &with(most).json()), u64::from(most));
            assert_eq!(with(most - 1).code, 1);
        }
    }
}

#[test]
fn a_stopped_search_of_one_part_gives_a_try_for_the_whole_graph() {
    let edges = side_by_side([mycielski_edges(7), all_pairs(1, 3), mycielski_edges(7)]);
    let line = "coloring - --json --colors 6 --max-steps 500";
    let result = run_with_input(line, dimacs_file(&edges)).json();
    let color = |vertex: u32| result["assignment"][vertex as usize - 1].as_u64().unwrap();
    assert!(edges.iter().all(|&(a, b)| color(a).max(color(b)) < 6));
    let conflicts = edges.iter().filter(|&&(a, b)| color(a) == color(b));
    assert_eq!(result["conflicts"], conflicts.count());
}
