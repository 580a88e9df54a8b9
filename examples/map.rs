//! A random map from tiles, rules and weights, as in wave function collapse.
//!
//! ```text
//! cargo run --example map [SEED]
//! ```

use backtrail::constraints::*;
use backtrail::prelude::*;

const SIDE: usize = 40;

/// From the lowest ground to the highest: how each tile is drawn, and its weight.
const TILES: [(&str, u32); 6] = [
    ("██", 7),
    ("~~", 9),
    ("..", 9),
    ("\"\"", 9),
    ("♣♣", 9),
    ("/\\", 7),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| {
        let error = format!("the seed must be a whole number, not {text:?}");
        text.parse().or(Err(error))
    })?;
    let heights = 0..TILES.len() as i64;
    let mut model = Model::new();
    let squares = model.var_vec(SIDE * SIDE, heights.clone());
    model.weigh(
        &squares,
        heights.clone().zip(TILES.map(|(_, weight)| weight)),
    );

    // A tile may touch its own kind, and the kinds just above and below it.
    let pairs = heights
        .clone()
        .flat_map(|a| heights.clone().map(move |b| [a, b]));
    let may_touch: Vec<_> = pairs.filter(|[a, b]| a.abs_diff(*b) <= 1).collect();
    for (at, &square) in squares.iter().enumerate() {
        let right = squares.get(at + 1).filter(|_| (at + 1) % SIDE > 0);
        for &neighbor in right.into_iter().chain(squares.get(at + SIDE)) {
            model.require(table([square, neighbor], may_touch.iter().copied()));
        }
    }
    // There is deep water in one corner, and a mountain in the other.
    model.require(squares[0].equals(0) & squares[SIDE * SIDE - 1].equals(5));

    // The search takes a square with the fewest tiles left, and draws one of them by the weights.
    // That gives varied maps, though not every map with the same chance.
    let map = Restarts::new().with_seed(seed).solve(&model.build()?);
    let map = map.expect("the rules allow a map");
    for row in squares.chunks(SIDE) {
        let tiles = row.iter().map(|&square| TILES[map[square] as usize].0);
        println!("{}", String::from_iter(tiles));
    }
    Ok(())
}
