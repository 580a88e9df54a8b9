//! The DOT export.

use std::cell::Cell;
use std::process::Command;

use backtrail::dot::{export, export_with};
use backtrail::prelude::*;
use backtrail::queens::Queens;

use crate::tool::finish;

fn edges(graph: &str) -> Vec<&str> {
    let lines = graph.lines().map(str::trim);
    lines.filter(|line| line.contains(" -> ")).collect()
}

/// A root with one child, reached by a move that has this label.
fn labeled(label: &str) -> String {
    export_with(NodeTree::new(1, |&n| 0..n, |_| false), 9, |_| label)
}

#[test]
fn edges_join_each_node_to_its_parent_in_the_order_of_the_walk() {
    let graph = export(Queens::new(3).unwrap(), 100);
    let expected = [(1, 2, 0), (2, 3, 2), (1, 4, 1), (1, 5, 2), (5, 6, 0)];
    let edge = |(from, to, column)| format!("{from} -> {to} [label=\"{column}\"];");
    assert_eq!(edges(&graph), expected.map(edge));
}

#[test]
fn solved_and_dead_nodes_are_marked() {
    let graph = export(Queens::new(4).unwrap(), 100);
    let marked = |class: &str| -> Vec<&str> {
        let lines = graph.lines().filter(|line| line.contains(class));
        lines
            .filter_map(|line| line.split_whitespace().next())
            .collect()
    };
    assert_eq!(marked("\"solved\""), ["9", "13"]);
    assert_eq!(marked("\"dead\""), ["3", "5", "16", "17"]);
}

#[test]
fn only_a_tree_that_ended_is_called_whole() {
    let graph = |limit| export(Queens::new(4).unwrap(), limit);
    assert!(graph(0).contains("the first 0 nodes") && !graph(0).contains("[label"));
    assert!(graph(1).contains("the first 1 node\""));
    assert!(graph(16).contains("the first 16 nodes"));
    assert!(graph(usize::MAX).contains("all 17 nodes"));
}

#[test]
fn an_endless_tree_is_walked_no_further_than_the_limit() {
    let made = Cell::new(0);
    let children = |_: &u64| (0..).inspect(|_| made.set(made.get() + 1));
    let graph = export_with(NodeTree::new(0, children, |_| false), 50_000, |_| "");
    assert_eq!((edges(&graph).len(), made.get()), (49_999, 49_999));
}

#[test]
fn labels_are_escaped() {
    let graph = labeled("\"]; \\N &lt;\n\0\\");
    assert_eq!(
        edges(&graph),
        [r#"1 -> 2 [label="\"]; \\N &amp;lt;\n\\u{0}\\"];"#]
    );
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_any_label_as_it_was_written() {
    let long = "é\"\\ and so on\n".repeat(2000);
    for label in [
        "\"]; 7 -> 8 [label=\"",
        "\\N\\l\\",
        "<b>&amp;</b>",
        "{a|b} ♛",
        long.trim(),
    ] {
        let output = finish(Command::new("dot").arg("-Tsvg"), labeled(label).as_bytes());
        assert_eq!((output.code, output.stderr.as_str()), (0, ""));
        let start = output.stdout.find("<svg").unwrap();
        let svg = roxmltree::Document::parse(&output.stdout[start..]).unwrap();
        let edge = svg
            .descendants()
            .find(|node| node.attribute("class") == Some("edge"));
        let texts = edge
            .unwrap()
            .children()
            .filter(|node| node.has_tag_name("text"));
        let lines: Vec<&str> = texts.filter_map(|node| node.text()).collect();
        assert_eq!(lines.join("\n"), label);
    }
}
