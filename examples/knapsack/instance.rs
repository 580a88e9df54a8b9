//! Seeded knapsack instances.

use backtrail::Random;

use super::model::Item;

/// `count` items, and a capacity of half their weight.
///
/// Each is worth a little more than its weight. With independent values the bound prunes nearly
/// everything, and with values that follow the weights exactly it prunes nearly nothing.
pub fn generate(count: u32, seed: u64) -> (Vec<Item>, u32) {
    let mut random = Random::new(seed);
    let mut draw = |_| {
        let weight = 1 + random.below(1000);
        let value = weight + 100 + random.below(20);
        Item { weight, value }
    };
    let items: Vec<Item> = (0..count).map(&mut draw).collect();
    let capacity = items.iter().map(|item| item.weight).sum::<u32>() / 2;
    (items, capacity)
}
