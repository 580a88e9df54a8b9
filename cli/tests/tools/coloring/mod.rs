//! The coloring tool: its model, its reader and its command line.

#[path = "../../../../tests/local/oracle.rs"]
mod oracle;

mod command;
mod parts;
mod published;
mod reader;
mod searches;

use std::collections::BTreeSet;

use serde_json::Value;

/// Mycielski's graph that has no triangle and needs `colors` colors, as a DIMACS file.
fn mycielski(colors: u32) -> String {
    dimacs_file(&mycielski_edges(colors))
}

fn mycielski_edges(colors: u32) -> Vec<(u32, u32)> {
    let (mut vertices, mut edges) = (2, vec![(1, 2)]);
    for _ in 2..colors {
        let twins = edges
            .iter()
            .flat_map(|&(a, b)| [(a, b + vertices), (b, a + vertices)]);
        let hub = (1..=vertices).map(|vertex| (vertex + vertices, 2 * vertices + 1));
        edges.extend(twins.chain(hub).collect::<Vec<_>>());
        vertices = 2 * vertices + 1;
    }
    edges
}

/// The vertices count from 1.
fn dimacs_file(edges: &[(u32, u32)]) -> String {
    let vertices = edges.iter().map(|&(a, b)| a.max(b)).max().unwrap_or(0);
    let lines: String = edges.iter().map(|(a, b)| format!("e {a} {b}\n")).collect();
    format!("p edge {vertices} {}\n{lines}", edges.len())
}

/// Checks a result against the text of a clean file, and returns its number of colors.
#[track_caller]
fn checked_colors(file: &str, result: &Value) -> u64 {
    let solution = result["solution"].as_array().unwrap();
    let colors: Vec<u64> = solution
        .iter()
        .map(|color| color.as_u64().unwrap())
        .collect();
    let color = |vertex: &str| colors[vertex.parse::<usize>().unwrap() - 1];
    for line in file.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["p", _, vertices, _] => assert_eq!(vertices, colors.len().to_string()),
            ["e", a, b] if a != b => assert_ne!(color(a), color(b)),
            _ => {}
        }
    }
    let count = result["colors"].as_u64().unwrap();
    assert!(
        colors
            .into_iter()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .eq(0..count)
    );
    count
}
