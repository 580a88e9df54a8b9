//! Simulated annealing: shortens a round trip by small random changes, with nothing to tune.
//!
//! It gives a good answer soon and a better one later, but never proves that one is the best.
//!
//! ```text
//! cargo run --example annealing
//! ```

use backtrail::prelude::*;

const CITIES: usize = 30;

fn main() {
    let mut random = Random::new(1);
    let places = [(); CITIES].map(|()| [(); 2].map(|()| f64::from(random.below(100))));
    let length = |trip: &[usize]| -> f64 {
        let leg = |stop: usize| {
            let ([x, y], [to_x, to_y]) = (places[trip[stop]], places[trip[(stop + 1) % CITIES]]);
            f64::hypot(to_x - x, to_y - y)
        };
        (0..CITIES).map(leg).sum()
    };

    // A start, a random change, and a cost. The change reverses a stretch of the trip.
    let start = Vec::from_iter(0..CITIES);
    println!(
        "a round trip through {CITIES} cities is {:.1} long before annealing",
        length(&start)
    );
    let trips = CopyNeighborhood::new(
        start,
        |trip, random| {
            let (a, b) = (random.index(CITIES), random.index(CITIES));
            trip[a.min(b)..=a.max(b)].reverse();
        },
        |trip| FloatCost(length(trip)),
    );

    // A search goes on from where its last budget ended.
    let mut search = AutoAnnealing::new().run(&trips);
    for steps in [100, 1000, 50_000] {
        if let Some((_, FloatCost(best))) = search.optimize(&mut Budget::steps(steps)).found() {
            println!("{best:.1} after {} steps", search.stats().steps);
        }
    }
}
