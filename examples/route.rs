//! The cheapest route, by best-first search (A*): across a map, round its walls and its swamp.
//!
//! ```text
//! cargo run --example route
//! ```

use backtrail::prelude::*;

const MAP: [&str; 6] = [
    "....#...........",
    "....#..~~~~.##..",
    ".~~.#..~~~~..#..",
    ".~~.#.#~~~~..#~~",
    ".~~...#~~~~..#~~",
    "......#......~..",
];
const START: Square = (0, 0);
const GOAL: Square = (5, 15);

/// A row and a column.
type Square = (usize, usize);

/// What it costs to enter a square, unless it is a wall or off the map.
fn toll((row, column): Square) -> Option<usize> {
    match MAP.get(row)?.as_bytes().get(column)? {
        b'.' => Some(1),
        b'~' => Some(5),
        _ => None,
    }
}

fn main() {
    let onward = |&(row, column): &Square| {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let around = [
            (up, column),
            (row, left),
            (row, column + 1),
            (row + 1, column),
        ];
        around
            .into_iter()
            .filter_map(move |square| Some((square, toll(square)?)))
    };
    // An estimate of the rest must never be too high. Each square costs at least 1.
    let estimate = |&(row, column): &Square| row.abs_diff(GOAL.0) + column.abs_diff(GOAL.1);
    let map = Graph::new(START, onward, |&square| square == GOAL).with_estimate(estimate);

    match BestFirst::new().optimize(&map) {
        Optimum::Proved(route, cost) => {
            println!("the cheapest route costs {cost}, where . costs 1 and ~ costs 5:");
            let mut picture = MAP.map(String::from);
            for (row, column) in route {
                picture[row].replace_range(column..=column, "*");
            }
            println!("{}", picture.join("\n"));
        }
        other => println!("no route: {other:?}"),
    }
    println!("{} routes cost that little", map.cheapest_routes().count());
    let near = map.distances().take_while(|&(_, cost)| cost <= 10);
    println!("{} squares can be reached for 10 or less", near.count());
}
